import type * as engine from "../wasm/engine.js";
import { axes, type Cell, type CellLike } from "./cell.js";
import { type Grid, WALL } from "./grid.js";
import { type Effort, type NoPath, Path, readEffort } from "./path.js";
import { Resource } from "./resource.js";

/** The cells that a mover can reach, each with its cost and its path, on the map as it was when asked. */
export class Range extends Resource {
  /** Why the range is empty, if it is: its start is blocked, say. */
  readonly failure: NoPath | undefined;
  readonly effort: Effort | undefined;
  readonly #grid: Grid;
  readonly #terms: object | undefined;
  #cells: Cell[] | undefined;

  /** @internal */
  constructor(grid: Grid, raw: engine.Range, failure: NoPath | undefined, terms: object | undefined) {
    super();
    this.hold(raw);
    this.#grid = grid;
    this.#terms = terms;
    this.failure = failure;
    const wire = grid.read(raw.effort());
    this.effort = wire.option(() => readEffort(wire)) ?? failure?.effort;
  }

  get #raw(): engine.Range {
    return this.held() as engine.Range;
  }

  /** Each cell in range, the start first. */
  get cells(): readonly Cell[] {
    this.#cells ??= this.#grid.read(this.#raw.cells()).cells();
    return this.#cells;
  }

  /** How many cells are in range. */
  get length(): number {
    return this.cells.length;
  }

  /** Every cell's cost, by `Grid.indexOf`. It is infinite out of range. */
  costs(): Float64Array {
    const grid = this.#grid;
    const costs = new Float64Array(grid.width * grid.height * grid.depth).fill(WALL);
    for (const cell of this.cells) costs[grid.indexOf(cell)] = this.cost(cell) ?? WALL;
    return costs;
  }

  contains(cell: CellLike): boolean {
    return this.cost(cell) !== undefined;
  }

  /** What it costs to reach a cell, if it is in range. */
  cost(cell: CellLike): number | undefined {
    return this.#raw.cost(...axes(cell));
  }

  /** The cheapest path to a cell, if it is in range. */
  path(cell: CellLike): Path | undefined {
    const wire = this.#grid.read(this.#raw.path(...axes(cell)), this.#terms);
    return wire.option(() => new Path(wire));
  }
}
