/** What happens as time passes. */

import { type Cell, distance, type Point } from "../board/layout";
import { type Game, type Mob, middleOf, newMob, type Tower } from "./game";
import type { Routes } from "./routes";
import {
  BASE,
  BLAST,
  BREEDS,
  CELLS,
  DESIGNS,
  damageOf,
  MOB_KINDS,
  rangeOf,
  SWARM,
  slowingOf,
} from "./rulebook";

/** Something to show for a moment. */
export type Happening =
  | { kind: "bow" | "cannon"; from: Cell; at: Point }
  | { kind: "death"; mob: Mob; at: Point }
  | { kind: "breach"; at: Cell };

/** In seconds: how far a mob's picture trails behind it. */
const TRAIL = 0.12;

/** Moves the mobs on. Returns those that have nowhere further to go. */
function march(mobs: readonly Mob[], routes: Routes, seconds: number): Mob[] {
  const arrived: Mob[] = [];
  const pull = 1 - Math.exp(-seconds / TRAIL);
  for (const mob of mobs) {
    const [x, y] = middleOf(mob);
    mob.x += (x - mob.x) * pull;
    mob.y += (y - mob.y) * pull;
    mob.along += BREEDS[mob.kind].speed * mob.pace * seconds;
    const length = distance(mob.from, mob.to);
    if (mob.along < length) continue;
    mob.along -= length;
    mob.from = mob.to;
    arrived.push(mob);
  }
  return routes.steer(arrived);
}

/** A tower shoots at whoever is nearest to the base. */
function shoot(tower: Tower, mobs: readonly Mob[], seconds: number): Happening[] {
  const { kind, cell } = tower;
  const isWithin = (point: Cell, reach: number) => (mob: Mob) => distance([mob.x, mob.y], point) <= reach;
  if (kind === "frost") {
    for (const mob of mobs.filter(isWithin(cell, rangeOf(tower))))
      mob.pace = Math.min(mob.pace, slowingOf(tower));
  }
  if (kind !== "bow" && kind !== "cannon") return [];
  const prey = mobs.filter((mob) => mob.health > 0 && (kind === "bow" || mob.kind !== "flier"));
  const [target] = prey
    .filter(isWithin(cell, rangeOf(tower)))
    .sort((a, b) => distance(a.to, BASE) - distance(b.to, BASE));
  if (tower.reload > 0) tower.reload -= seconds;
  if (!target) return [];
  tower.aim = Math.atan2(target.y - cell[1], target.x - cell[0]);
  if (tower.reload > 0) return [];
  tower.reload += DESIGNS[kind].reload;
  const at: Point = [target.x, target.y];
  for (const mob of kind === "cannon" ? prey.filter(isWithin(at, BLAST)) : [target])
    mob.health -= damageOf(tower);
  return [{ kind, from: cell, at }];
}

/** No mob may cross more than one cell in `seconds`. */
export function tick(game: Game, routes: Routes, seconds: number): Happening[] {
  routes.follow(game.towers);
  game.time += seconds;
  game.mobs.push(...game.coming.filter(({ time }) => time <= game.time).map(({ mob }) => mob));
  game.coming = game.coming.filter(({ time }) => time > game.time);

  const through = march(game.mobs, routes, seconds);
  game.mobs = game.mobs.filter((mob) => !through.includes(mob));
  for (const mob of game.mobs) mob.pace = 1;
  const happenings = game.towers.flatMap((tower) => shoot(tower, game.mobs, seconds));
  for (const mob of through.filter((mob) => !mob.isPractice)) {
    game.lives = Math.max(game.lives - BREEDS[mob.kind].harm, 0);
    happenings.push({ kind: "breach", at: BASE });
  }
  for (const mob of game.mobs.filter((mob) => mob.health <= 0)) {
    if (!mob.isPractice) game.gold += BREEDS[mob.kind].bounty;
    happenings.push({ kind: "death", mob, at: [mob.x, mob.y] });
  }
  game.mobs = game.mobs.filter((mob) => mob.health > 0);
  return happenings;
}

const anywhere = (): Cell => CELLS[Math.floor(Math.random() * CELLS.length)]!;

/** The stress test: mobs that find their way like any other, but neither fight nor block building. */
export function newSwarm(): Mob[] {
  return Array.from({ length: SWARM }, (_, index) => ({
    ...newMob(MOB_KINDS[index % MOB_KINDS.length]!, anywhere(), 0, true),
    pace: 0.7 + Math.random() * 0.6,
  }));
}

export function tickSwarm(swarm: readonly Mob[], routes: Routes, seconds: number): void {
  for (let idle = march(swarm, routes, seconds); idle.length; idle = routes.steer(idle)) {
    for (const mob of idle) Object.assign(mob, newMob(mob.kind, anywhere(), 0, true), { pace: mob.pace });
  }
}
