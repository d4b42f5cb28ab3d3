/** The numbers of the game. Distances are in cells, and times in seconds. */

import type { FinderOptions } from "tilepath";
import { type Cell, cellsOf, type Layout } from "../board/layout";

const ROWS = [
  "......##............",
  "....................",
  "..............#.....",
  "..............#.....",
  "....................",
  "##.......##.........",
  "##.......##.........",
  "....................",
  "....................",
  "..............#.....",
  "..............#.....",
  ".......##..........#",
];

export const LAYOUT: Layout = {
  shape: "square",
  left: 0,
  top: 0,
  width: ROWS[0]!.length,
  height: ROWS.length,
};
export const CELLS = cellsOf(LAYOUT);
export const isRock = ([x, y]: Cell): boolean => ROWS[y]![x] === "#";
/** Each is 2×2, so that a brute fits. */
export const GATES: Cell[] = [
  [0, 1],
  [0, 9],
];
export const BASE: Cell = [18, 6];

export const FIRST_GOLD = 120;
export const FIRST_LIVES = 15;
export const REFUND = 0.75;
export const MAX_LEVEL = 3;
/** For calling a wave while mobs of the last are still about. */
export const EARLY_BONUS = 15;
export const SWARM = 5000;

interface Breed {
  label: string;
  habit: string;
  /** How it finds its way. */
  mover: FinderOptions;
  health: number;
  speed: number;
  bounty: number;
  /** The lives that it takes at the base. */
  harm: number;
}

export const BREEDS = {
  walker: {
    label: "Walker",
    habit: "Takes the shortest way",
    mover: {},
    health: 20,
    speed: 1.9,
    bounty: 4,
    harm: 1,
  },
  flier: {
    label: "Flier",
    habit: "Flies over all. Only bows hit it",
    mover: { reading: () => 1 },
    health: 13,
    speed: 1.6,
    bounty: 5,
    harm: 1,
  },
  brute: {
    label: "Brute",
    habit: "Is 2×2, so needs wide gaps",
    mover: { size: 2 },
    health: 120,
    speed: 1.2,
    bounty: 18,
    harm: 3,
  },
  coward: {
    label: "Coward",
    habit: "Keeps away from towers",
    mover: { rules: [{ toll: { layer: "fear" } }] },
    health: 16,
    speed: 2.5,
    bounty: 5,
    harm: 1,
  },
} satisfies Record<string, Breed>;
export type MobKind = keyof typeof BREEDS;
export const MOB_KINDS = Object.keys(BREEDS) as MobKind[];
export const sizeOf = (kind: MobKind): number => (BREEDS[kind].mover as FinderOptions).size ?? 1;

interface Design {
  label: string;
  hint: string;
  price: number;
  range: number;
  damage: number;
  reload: number;
}

export const DESIGNS = {
  wall: {
    label: "Wall",
    hint: "A cheap block to build a maze with",
    price: 3,
    range: 0,
    damage: 0,
    reload: 0,
  },
  bow: {
    label: "Bow",
    hint: "Shoots quickly, also at fliers",
    price: 25,
    range: 2.8,
    damage: 6,
    reload: 0.5,
  },
  cannon: {
    label: "Cannon",
    hint: "Hits a whole group on the ground",
    price: 50,
    range: 2.6,
    damage: 22,
    reload: 1.3,
  },
  frost: { label: "Frost", hint: "Slows all that come near", price: 35, range: 2, damage: 0, reload: 0 },
} satisfies Record<string, Design>;
export type TowerKind = keyof typeof DESIGNS;
export const TOWER_KINDS = Object.keys(DESIGNS) as TowerKind[];

export const BLAST = 1.2;
/** What a coward would rather walk than spend a step in range of one tower. */
export const FEAR = 4;

export interface Build {
  kind: TowerKind;
  level: number;
}

export const rangeOf = ({ kind, level }: Build): number => DESIGNS[kind].range * (0.9 + level / 10);
export const damageOf = ({ kind, level }: Build): number => DESIGNS[kind].damage * 2.1 ** (level - 1);
export const slowingOf = ({ level }: Build): number => 0.7 - level / 10;
/** All that has been paid for a tower of this level. */
export const worthOf = ({ kind, level }: Build): number => DESIGNS[kind].price * 2 ** (level - 1);

export const WAVES: Partial<Record<MobKind, number>>[] = [
  { walker: 8 },
  { walker: 14 },
  { walker: 6, coward: 8 },
  { flier: 10 },
  { walker: 10, brute: 2 },
  { coward: 12, flier: 8 },
  { walker: 28 },
  { brute: 5, coward: 8 },
  { flier: 16, walker: 12 },
  { walker: 14, brute: 6 },
  { coward: 22, flier: 8 },
  { walker: 16, coward: 10, flier: 8, brute: 6 },
];

export const toughness = (wave: number): number => 1.24 ** Math.max(wave - 1, 0);
/** How long a wave takes to come through the gates. */
export const WAVE_SECONDS = 13;
