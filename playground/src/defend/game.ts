/** The state of a game, as plain data, and the player's moves. */

import * as v from "valibot";
import { between, type Cell, contains, distance, isSame, type Point } from "../board/layout";
import type { Routes } from "./routes";
import * as rules from "./rulebook";
import {
  BREEDS,
  DESIGNS,
  GATES,
  LAYOUT,
  type MobKind,
  sizeOf,
  type TowerKind,
  WAVES,
  worthOf,
} from "./rulebook";

const Place = v.custom<Cell>((cell) => Array.isArray(cell) && contains(LAYOUT, cell as never));

const Tower = v.object({
  kind: v.picklist(rules.TOWER_KINDS),
  cell: Place,
  level: v.number(),
  /** The seconds until it can shoot. */
  reload: v.number(),
  aim: v.number(),
});
export type Tower = v.InferOutput<typeof Tower>;

const Mob = v.object({
  kind: v.picklist(rules.MOB_KINDS),
  /** The step that it is taking, and how far along that it is. */
  from: Place,
  to: Place,
  along: v.number(),
  /** Where it is drawn. This trails a little, which rounds the corners. */
  x: v.number(),
  y: v.number(),
  health: v.number(),
  fullHealth: v.number(),
  /** The share of its speed that frost leaves it. */
  pace: v.number(),
  /** One that the player placed pays no bounty and does no harm. */
  isPractice: v.boolean(),
});
export type Mob = v.InferOutput<typeof Mob>;

export const Game = v.object({
  gold: v.number(),
  lives: v.number(),
  /** How many waves have been called. */
  wave: v.number(),
  time: v.number(),
  /** Replaced, never changed, when a tower comes, goes or grows. */
  towers: v.array(Tower),
  mobs: v.array(Mob),
  /** Those that have yet to come through a gate. */
  coming: v.array(v.object({ time: v.number(), mob: Mob })),
});
export type Game = v.InferOutput<typeof Game>;

export function newGame(): Game {
  return {
    gold: rules.FIRST_GOLD,
    lives: rules.FIRST_LIVES,
    wave: 0,
    time: 0,
    towers: [],
    mobs: [],
    coming: [],
  };
}

export function newMob(kind: MobKind, cell: Cell, wave: number, isPractice: boolean): Mob {
  const health = BREEDS[kind].health * rules.toughness(wave);
  const mob = {
    kind,
    from: cell,
    to: cell,
    along: 0,
    x: 0,
    y: 0,
    health,
    fullHealth: health,
    pace: 1,
    isPractice,
  };
  [mob.x, mob.y] = middleOf(mob);
  return mob;
}

export function middleOf({ kind, from, to, along }: Mob): Point {
  const [x, y] = between(from, to, Math.min(along / (distance(from, to) || 1), 1));
  const half = (sizeOf(kind) - 1) / 2;
  return [x + half, y + half];
}

export const isUnderAttack = (game: Game): boolean =>
  game.coming.length > 0 || game.mobs.some((mob) => !mob.isPractice);

export function outcomeOf(game: Game): "won" | "lost" | undefined {
  if (game.lives <= 0) return "lost";
  return game.wave === WAVES.length && !isUnderAttack(game) ? "won" : undefined;
}

export const towerAt = (game: Game, cell: Cell): Tower | undefined =>
  game.towers.find((tower) => isSame(tower.cell, cell));
export const refundOf = (tower: Tower): number => Math.round(worthOf(tower) * rules.REFUND);

const covers = ([left, top]: Cell, size: number, cell: Cell): boolean =>
  contains({ left, top, width: size, height: size }, cell);

/** A move that can be made, or why it can't. */
export type Offer =
  { text: string; take(game: Game): void; refusal?: never } | { refusal: string; text?: never };

/** Builds on open ground or on a wall, or upgrades a tower of the same kind. */
export function offerTower(game: Game, routes: Routes, kind: TowerKind, cell: Cell): Offer {
  const old = towerAt(game, cell);
  const name = DESIGNS[kind].label.toLowerCase();
  const isUpgrade = old?.kind === kind;
  if (isUpgrade && (kind === "wall" || old.level === rules.MAX_LEVEL))
    return { refusal: `This ${name} can’t get any better` };
  if (old && !isUpgrade && old.kind !== "wall") return { refusal: "Another tower stands here" };
  const refusal = old ? undefined : whyNoRoom(game, routes, cell);
  if (refusal) return { refusal };

  const tower: Tower = {
    kind,
    cell,
    level: isUpgrade ? old.level + 1 : 1,
    reload: 0,
    aim: old?.aim ?? Math.PI,
  };
  const price = worthOf(tower) - (old ? worthOf(old) : 0);
  if (price > game.gold)
    return { refusal: `Not enough gold: ${isUpgrade ? "the upgrade" : "it"} costs ${price}` };
  return {
    text: `${isUpgrade ? `Upgrade to level ${tower.level}` : `Build a ${name}`} for ${price} gold`,
    take(game) {
      game.gold -= price;
      game.towers = [...game.towers.filter((other) => !isSame(other.cell, cell)), tower];
    },
  };
}

function whyNoRoom(game: Game, routes: Routes, cell: Cell): string | undefined {
  if (rules.isRock(cell)) return "Nothing can be built on rock";
  if (isSame(cell, rules.BASE)) return "This is what you defend";
  if (GATES.some((gate) => covers(gate, 2, cell))) return "The mobs come in here";
  routes.follow(game.towers);
  const sealed = routes.sealed(game.mobs)(cell);
  if (sealed) return `That would seal the way${sealed === "brute" ? " for brutes, who are 2×2" : ""}`;
  const isOn = ({ kind, from, to }: Mob): boolean =>
    kind !== "flier" && [from, to].some((at) => covers(at, sizeOf(kind), cell));
  return game.mobs.some(isOn) ? "A mob is in the way" : undefined;
}

export function offerSale(game: Game, cell: Cell): Offer {
  const tower = towerAt(game, cell);
  if (!tower) return { refusal: "No tower to sell here" };
  return {
    text: `Sell for ${refundOf(tower)} gold`,
    take(game) {
      game.gold += refundOf(tower);
      game.towers = game.towers.filter((other) => !isSame(other.cell, cell));
    },
  };
}

export function offerMob(game: Game, routes: Routes, kind: MobKind, cell: Cell): Offer {
  const name = BREEDS[kind].label.toLowerCase();
  routes.follow(game.towers);
  if (!routes.hasWay(kind, cell)) return { refusal: `A ${name} has no way to the X from here` };
  return { text: `Place a ${name}`, take: (game) => game.mobs.push(newMob(kind, cell, game.wave, true)) };
}

export const mayCallWave = (game: Game): boolean =>
  game.wave < WAVES.length && !game.coming.length && game.lives > 0;

export function callWave(game: Game): void {
  if (isUnderAttack(game)) game.gold += rules.EARLY_BONUS;
  const wave = WAVES[game.wave++]!;
  game.coming = rules.MOB_KINDS.flatMap((kind) =>
    Array.from({ length: wave[kind] ?? 0 }, (_, index) => ({
      time: game.time + (index / wave[kind]!) * rules.WAVE_SECONDS,
      mob: newMob(kind, GATES[index % GATES.length]!, game.wave, false),
    })),
  );
}
