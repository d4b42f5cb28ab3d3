import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { Camera, Pose } from "../board/camera";
import { type Drag, Input } from "../board/input";
import type { Cell } from "../board/layout";
import { History, Timeline } from "../shell/history";
import { remember } from "../shell/store";
import {
  callWave,
  Game,
  isUnderAttack,
  mayCallWave,
  newGame,
  type Offer,
  offerMob,
  offerSale,
  offerTower,
  outcomeOf,
  towerAt,
} from "./game";
import { Routes } from "./routes";
import { BREEDS, LAYOUT, MOB_KINDS, type MobKind, TOWER_KINDS, type TowerKind } from "./rulebook";
import { type Happening, newSwarm, tick, tickSwarm } from "./tick";

const TOOL_NAMES = [...TOWER_KINDS, "sell", ...MOB_KINDS] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

/** How long a happening is shown, and the longest tick, in seconds. */
export const AFTERGLOW = 0.7;
const LONGEST_TICK = 1 / 30;

/** The present is played on in place. Each move is made on a copy, so undo goes back to just before it. */
export const history = new History(newGame());
export const game = history.present;
export const routes = new Routes();
export const tool = signal<ToolName>("bow");
export const isPaused = signal(false);
export const isFast = signal(false);
export const isStressed = signal(false);
export const swarm = computed(() => (isStressed.value ? newSwarm() : []));
export const happenings = signal<(Happening & { time: number })[]>([]);
/** Milliseconds of pathfinding a frame, over the last half second or so. */
export const timing = signal({ mean: 0, worst: 0 });

export const camera = new Camera(signal(LAYOUT), { mayTurn: true });
export const input = new Input(camera, { press });

export const isRunning = computed(() => {
  const { mobs, coming, lives } = game.value;
  const isBusy = mobs.length + coming.length + happenings.value.length > 0;
  return !isPaused.value && (isStressed.value || (isBusy && lives > 0));
});

export const isMob = (name: ToolName): name is MobKind => name in BREEDS;

export function offerAt(cell: Cell, name = tool.value): Offer {
  if (outcomeOf(game.value) === "lost") return { refusal: "The game is over" };
  if (name === "sell") return offerSale(game.value, cell);
  if (isMob(name)) return offerMob(game.value, routes, name, cell);
  return offerTower(game.value, routes, kindAt(name, cell), cell);
}

/** Any tower in hand upgrades the one that it is used on. */
export function kindAt(inHand: TowerKind, cell: Cell): TowerKind {
  const standing = towerAt(game.value, cell)?.kind ?? "wall";
  return inHand === "wall" || standing === "wall" ? inHand : standing;
}

function made(move: (game: Game) => void): Game {
  const next = structuredClone(game.value);
  move(next);
  return next;
}

function press(first: Cell): Drag {
  const [name, change] = [tool.value, history.gesture()];
  const use = (cell: Cell): void => {
    const offer = offerAt(cell, name);
    if (offer.refusal === undefined) change(made(offer.take));
  };
  use(first);
  // A slip of the hand must not buy a row of towers.
  return name === "wall" || name === "sell" || isMob(name) ? use : () => {};
}

export function startWave(): void {
  if (!mayCallWave(game.value)) return;
  history.commit(made(callWave));
  isPaused.value = false;
}

export function restart(): void {
  history.commit(newGame());
  isPaused.value = false;
}

let frames: number[] = [];

export function play(realSeconds: number): void {
  const [now, seconds] = [game.value, realSeconds * (isFast.value ? 2.5 : 1)];
  const fresh: Happening[] = [];
  routes.follow(now.towers);
  const ticks = Math.ceil(seconds / LONGEST_TICK);
  for (let done = 0; done < ticks && now.lives > 0; done++) fresh.push(...tick(now, routes, seconds / ticks));
  tickSwarm(swarm.value, routes, seconds);

  frames.push(routes.spent);
  routes.spent = 0;
  batch(() => {
    const lasting = happenings.value.filter(({ time }) => time <= now.time && now.time < time + AFTERGLOW);
    happenings.value = [...lasting, ...fresh.map((happening) => ({ ...happening, time: now.time }))];
    history.amend({ ...now });
    if (frames.length < 30) return;
    timing.value = { mean: frames.reduce((a, b) => a + b) / frames.length, worst: Math.max(...frames) };
    frames = [];
  });
}

export async function restore(): Promise<void> {
  await Promise.all([
    remember("defend/history", history.timeline, Timeline(Game)),
    remember("defend/camera", camera.chosen, Pose),
    remember("defend/tool", tool, v.picklist(TOOL_NAMES)),
    remember("defend/fast", isFast, v.boolean()),
    remember("defend/stress", isStressed, v.boolean()),
  ]);
  // No life is lost before the player has looked round.
  isPaused.value = isUnderAttack(game.value) && !outcomeOf(game.value);
}
