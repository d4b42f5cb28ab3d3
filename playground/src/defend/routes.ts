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
  /** By the starts that they were asked for, since the towers last changed. */
  chokepoints: Map<string, Int32Array>;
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
      this.movers[kind] = {
        finder,
        field: finder.field({ to: BASE }),
        nexts: new Int32Array(),
        lanes: [],
        chokepoints: new Map(),
      };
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
        mover.chokepoints.clear();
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
    const cellsOf = (...kinds: MobKind[]): Cell[] =>
      mobs.filter((mob) => kinds.includes(mob.kind)).map((mob) => mob.to);
    // The gates are asked apart, as a cell that a mob starts on is never a chokepoint. Cowards go wherever
    // walkers can. A brute costs a few searches, so each is asked alone, and those behind it reuse the answer.
    const walkers = [GATES, cellsOf("walker", "coward")].map((cells) => this.chokepoints("walker", cells));
    const brutes = [...GATES, ...cellsOf("brute")].map((cell) => this.chokepoints("brute", [cell]));
    return (cell) => {
      const has = (indices: Int32Array): boolean => indices.includes(indexOf(LAYOUT, cell));
      return walkers.some(has) ? "walker" : brutes.some(has) ? "brute" : undefined;
    };
  }

  private chokepoints(kind: MobKind, fromAny: Cell[]): Int32Array {
    if (!fromAny.length) return new Int32Array();
    const [{ finder, chokepoints }, key] = [this.movers[kind], `${fromAny}`];
    if (chokepoints.size > CELLS.length) chokepoints.clear();
    if (!chokepoints.has(key))
      chokepoints.set(
        key,
        this.timed(() => finder.chokepoints({ fromAny, to: BASE }).indices),
      );
    return chokepoints.get(key)!;
  }

  private timed<T>(work: () => T): T {
    const start = performance.now();
    const result = work();
    this.spent += performance.now() - start;
    return result;
  }
}
