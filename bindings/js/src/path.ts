import * as engine from "../wasm/engine.js";
import { axes, type Cell, type CellLike, type Point } from "./cell.js";
import * as check from "./check.js";
import { ENGINES, type Engine, type Request, type RequestOptions } from "./request.js";
import { Reader, sent } from "./wire.js";

/** Which engine ran, and how much it did. */
export interface Effort {
  readonly engine: Engine;
  /** The cells taken from the open list. */
  readonly expanded: number;
  /** In the units of budgets. */
  readonly work: number;
  /** Whether edits kept undoing the search, so that it stopped going back over its work. */
  readonly isHurried: boolean;
}

/** @internal */
export function readEffort(wire: Reader): Effort {
  return {
    engine: ENGINES[wire.whole()],
    expanded: wire.number(),
    work: wire.number(),
    isHurried: wire.flag(),
  };
}

/** What paths of both kinds have. They hold nothing in the engine, so they need no `free`. */
abstract class Route {
  readonly found: true = true;
  readonly status: "found" = "found";
  /** The sum of each step's length times the weight entered, plus links, tolls and turns. */
  readonly cost: number;
  /** The cost, the number of waypoints, their axes, and then what only the engine reads. */
  readonly #packed: number[];
  readonly #hasZ: boolean;
  #waypoints: Cell[] | undefined;

  /** @internal */
  constructor(wire: Reader) {
    this.#packed = wire.rest();
    this.#hasZ = wire.hasZ;
    this.cost = this.#packed[0];
  }

  /** @internal */
  get packed(): Float64Array {
    return sent(this.#packed);
  }

  /** @internal */
  protected read(reply: number): Reader {
    return new Reader(reply, this.#hasZ);
  }

  /** The start, each cell at which the path turns, and the goal. */
  get waypoints(): readonly Cell[] {
    if (!this.#waypoints) {
      this.#waypoints = [];
      for (let place = 0; place < this.#packed[1]; place++) this.#waypoints.push(this.#waypoint(place));
    }
    return this.#waypoints;
  }

  #waypoint(place: number): Cell {
    const packed = this.#packed;
    const x = packed[2 + 3 * place] | 0;
    const y = packed[3 + 3 * place] | 0;
    return this.#hasZ ? [x, y, packed[4 + 3 * place] | 0] : [x, y];
  }

  get start(): Cell {
    return this.#waypoint(0);
  }

  get goal(): Cell {
    return this.#waypoint(this.#packed[1] - 1);
  }

  /** The two ends of each link that it takes. */
  get links(): readonly (readonly [from: Cell, to: Cell])[] {
    const wire = this.read(engine.routeLinks(this.packed));
    return wire.list(() => [wire.cell(), wire.cell()]);
  }

  /** The distance walked, in cell widths. A link has none. */
  get length(): number {
    return engine.routeLength(this.packed);
  }

  /** Where a mover is after walking this much of the `length`. */
  positionAt(distance: number): Point {
    return this.read(engine.routePositionAt(this.packed, check.number(distance, "a distance"))).point();
  }
}

/** A path pulled taut: straight lines at any angle between the centres of cells. */
export class SmoothPath extends Route {
  toJSON(): Pick<this, "found" | "status" | "cost" | "waypoints"> {
    return { found: this.found, status: this.status, cost: this.cost, waypoints: this.waypoints };
  }
}

interface Facts {
  steps: number;
  isCheapest: boolean;
  goalIndex: number | undefined;
  effort: Effort;
}

/** A route from a start to a goal, both included. */
export class Path extends Route {
  #cells: Cell[] | undefined;
  #facts: Facts | undefined;
  readonly #terms: RequestOptions | undefined;

  /** @internal */
  constructor(wire: Reader) {
    super(wire);
    this.#terms = wire.terms;
  }

  /** @internal From its start to its goal, under the rules that it was found with. */
  get request(): Request {
    return { from: this.start, to: this.goal, ...this.#terms };
  }

  /** Every cell, from the start to the goal. */
  get cells(): readonly Cell[] {
    this.#cells ??= this.read(engine.pathCells(this.packed)).cells();
    return this.#cells;
  }

  #learn(): Facts {
    if (!this.#facts) {
      const wire = this.read(engine.pathFacts(this.packed));
      const [steps, isCheapest] = [wire.number(), wire.flag()];
      this.#facts = {
        steps,
        isCheapest,
        goalIndex: wire.option(() => wire.whole()),
        effort: readEffort(wire),
      };
    }
    return this.#facts;
  }

  /** The number of steps and links: one less than that of the cells. */
  get steps(): number {
    return this.#learn().steps;
  }

  /** False only under an estimate that overshoots, or if the search was hurried or ran out of work. */
  get isCheapest(): boolean {
    return this.#learn().isCheapest;
  }

  /** Which of the request's goals it reaches. */
  get goalIndex(): number | undefined {
    return this.#learn().goalIndex;
  }

  get effort(): Effort {
    return this.#learn().effort;
  }

  /** The cell that comes after this one; `undefined` at the goal, and off the path. */
  next(cell: CellLike): Cell | undefined {
    const wire = this.read(engine.pathNext(this.packed, ...axes(cell)));
    return wire.option(() => wire.cell());
  }

  /** The last cell whose centre a mover has reached after walking this much of the `length`. */
  cellAt(distance: number): Cell {
    return this.read(engine.pathCellAt(this.packed, check.number(distance, "a distance"))).cell();
  }

  toJSON(): Pick<this, "found" | "status" | "cost" | "cells"> {
    return { found: this.found, status: this.status, cost: this.cost, cells: this.cells };
  }
}

/** Why there is no path. The last two statuses come only from checking a path or a step. */
export interface NoPath {
  readonly found: false;
  readonly status:
    | "out_of_bounds"
    | "start_blocked"
    | "goal_blocked"
    | "unreachable"
    | "over_budget"
    | "partial"
    | "step_blocked"
    | "off_path";
  /** The reason, as a sentence. */
  readonly message: string;
  /** The cell that is blocked, or off the grid. */
  readonly cell: Cell | undefined;
  /** What refused: a rule's name, or `wall`, `diagonals`, `gravity` or `distance`. */
  readonly rule: string | undefined;
  /** The work that it took to learn this, if it took a search. */
  readonly effort: Effort | undefined;
  /** The path that comes nearest, if the request asked for the `closest`. */
  readonly closest: Path | undefined;
  /** Infinite. */
  readonly cost: number;
  readonly cells: readonly [];
  readonly waypoints: readonly [];
}

/** A path, or why there is none. `found` tells which. */
export type Answer = Path | NoPath;

/** @internal Reads the head of an outcome. Bad input is thrown; after `undefined`, the answer follows. */
export function readFailure(wire: Reader): NoPath | undefined {
  const kind = wire.number();
  if (kind === 0) return undefined;
  if (kind === 2) throw new Error(wire.text());
  return {
    found: false,
    status: wire.text() as NoPath["status"],
    message: wire.text(),
    cell: wire.option(() => wire.cell()),
    rule: wire.option(() => wire.text()),
    effort: wire.option(() => readEffort(wire)),
    closest: wire.option(() => new Path(wire)),
    cost: Number.POSITIVE_INFINITY,
    cells: [],
    waypoints: [],
  };
}

/** @internal */
export function readAnswer(wire: Reader): Answer {
  return readFailure(wire) ?? new Path(wire);
}
