/** All of the game's pathfinding: a finder and a flow field for each kind of mob, on one grid. */

import { type Field, Finder, Grid, WALL } from "tilepath";
import { type Cell, distance, indexOf } from "../board/layout";
import type { Mob, Tower } from "./game";
import {
  BASE,
  BREEDS,
  CELLS,
  damageOf,
  FEAR,
  GATES,
  isRock,
  LAYOUT,
  MOB_KINDS,
  type MobKind,
  rangeOf,
} from "./rulebook";

interface Mover {
  finder: Finder;
  field: Field;
  /** The field's next cell from each, by index. */
  nexts: Int32Array;
  lanes: (readonly Cell[])[];
  seals?: { key: string; indices: Set<number> };
}

export class Routes {
  /** The milliseconds spent here. Whoever reads it may set it back. */
  spent = 0;
  private readonly grid = new Grid(LAYOUT.width, LAYOUT.height, { layers: { fear: CELLS.map(() => 0) } });
  private readonly movers = {} as Record<MobKind, Mover>;
  private towers?: readonly Tower[];

  constructor() {
    for (const kind of MOB_KINDS) {
      const finder = new Finder(this.grid, BREEDS[kind].mover);
      this.movers[kind] = { finder, field: finder.field({ to: BASE }), nexts: new Int32Array(), lanes: [] };
    }
  }

  /** Brings the grid and the fields up to date, if these are other towers than last time. */
  follow(towers: readonly Tower[]): void {
    if (towers === this.towers) return;
    this.towers = towers;
    const weights = CELLS.map((cell) => (isRock(cell) ? WALL : 1));
    for (const { cell } of towers) weights[indexOf(LAYOUT, cell)] = WALL;
    const armed = towers.filter(damageOf);
    const fear = CELLS.map(
      (cell) => FEAR * armed.filter((tower) => distance(tower.cell, cell) <= rangeOf(tower)).length,
    );
    this.timed(() => {
      this.grid.setWeights(weights);
      this.grid.setLayer("fear", fear);
      for (const mover of Object.values(this.movers)) {
        mover.field.repair();
        mover.nexts = mover.field.nexts();
        mover.seals = undefined;
        mover.lanes = GATES.map((gate) => mover.field.path(gate)?.waypoints ?? []);
      }
    });
  }

  /** The way from each gate to the base. */
  lanes(kind: MobKind): (readonly Cell[])[] {
    return this.movers[kind].lanes;
  }

  hasWay(kind: MobKind, from: Cell): boolean {
    return this.movers[kind].field.cost(from) !== undefined;
  }

  /** Gives each mob its next cell. Returns those that have none: they are at the base, or shut in. */
  steer(mobs: readonly Mob[]): Mob[] {
    return this.timed(() =>
      mobs.filter((mob) => {
        const next = CELLS[this.movers[mob.kind].nexts[indexOf(LAYOUT, mob.from)]!];
        if (next) mob.to = next;
        return !next;
      }),
    );
  }

  /** Whom a tower on this cell would cut off, at a gate or on the field. */
  sealed(mobs: readonly Mob[]): (cell: Cell) => MobKind | undefined {
    // Cowards go wherever walkers can, and nothing stops a flier.
    const [walkers, brutes] = [
      this.seals("walker", mobs, ["walker", "coward"]),
      this.seals("brute", mobs, ["brute"]),
    ];
    return (cell) =>
      walkers.has(indexOf(LAYOUT, cell)) ? "walker" : brutes.has(indexOf(LAYOUT, cell)) ? "brute" : undefined;
  }

  /** Asks the engine again only when one of the mobs has moved on to another cell. */
  private seals(kind: MobKind, mobs: readonly Mob[], kinds: MobKind[]): Set<number> {
    const mover = this.movers[kind];
    const cells = mobs.filter((mob) => kinds.includes(mob.kind)).map((mob) => mob.to);
    if (mover.seals?.key !== `${cells}`) {
      // The gates are also asked alone, as a cell that a mob starts on is never a chokepoint.
      const ask = (fromAny: Cell[]): number[] => [...mover.finder.chokepoints({ fromAny, to: BASE }).indices];
      const indices = this.timed(() => [GATES, ...(cells.length ? [cells] : [])].flatMap(ask));
      mover.seals = { key: `${cells}`, indices: new Set(indices) };
    }
    return mover.seals.indices;
  }

  private timed<T>(work: () => T): T {
    const start = performance.now();
    const result = work();
    this.spent += performance.now() - start;
    return result;
  }
}
