import * as engine from "../wasm/engine.js";
import { axes, type Cell, type CellLike } from "./cell.js";
import * as check from "./check.js";
import type { Finder } from "./finder.js";
import { WALL } from "./grid.js";
import { Mover } from "./mover.js";
import { type Effort, type NoPath, Path, readEffort, readFailure } from "./path.js";
import { type Encoded, encode, type FieldRequest } from "./request.js";
import { Resource } from "./resource.js";

/** The cost and the next step from every cell to the cheapest goal, on the map as it was at the last `repair`. */
export class Field extends Resource {
  readonly #finder: Mover;
  readonly #request: Encoded;
  #failure: NoPath | undefined;

  /** An empty field, to be built by `advance`. `Finder.field` builds one at once. */
  constructor(finder: Finder, request: FieldRequest) {
    super();
    this.#finder = check.instance(finder, Mover, "the finder");
    this.#request = encode("field", request, finder.grid);
    this.startOver();
  }

  /** @internal */
  startOver(): void {
    this.hold(new engine.Field(this.#finder.grid.raw, this.#request.numbers));
  }

  get #raw(): engine.Field {
    return this.idle() as engine.Field;
  }

  /** Why the field is empty, if the last build or repair failed: a goal is off the grid, say. */
  get failure(): NoPath | undefined {
    return this.#failure;
  }

  /** The work of the latest build or repair. */
  get effort(): Effort {
    return readEffort(this.#finder.grid.read(this.#raw.effort()));
  }

  /** Brings the field up to date with the grid and the finder, in time that follows the cells that change. */
  repair(): void {
    this.advance(Number.POSITIVE_INFINITY);
  }

  /** Builds or repairs for this many units of work, and returns whether nothing is left to do. */
  advance(budget: number): boolean {
    const [raw, work] = [this.#raw, check.amount(budget, "a budget")];
    const reply = this.#finder.run(
      this.#request.scripts,
      (finder, grid) => raw.advance(finder, grid, work),
      this,
    );
    const wire = this.#finder.grid.read(reply);
    this.#failure = readFailure(wire);
    return this.#failure !== undefined || wire.flag();
  }

  /** The cost from a cell to the cheapest goal, if it can reach one. */
  cost(cell: CellLike): number | undefined {
    const [x, y, z] = axes(cell);
    const cost = this.#raw.cost(x, y, z);
    return cost === WALL ? undefined : cost;
  }

  /** The cell to move to from this one; `undefined` at a goal, and where none can be reached. */
  next(cell: CellLike): Cell | undefined {
    const [x, y, z] = axes(cell);
    const { grid } = this.#finder;
    const index = this.#raw.next(grid.raw, x, y, z);
    return index < 0 ? undefined : grid.cellAt(index);
  }

  /** The whole path from a cell to its goal, if it has one. */
  path(from: CellLike): Path | undefined {
    const wire = this.#finder.grid.read(this.#raw.path(...axes(from)), this.#request.terms);
    return wire.option(() => new Path(wire));
  }

  /** Every cell's cost, by `Grid.indexOf`. It is infinite where no goal can be reached. */
  costs(): Float64Array {
    return this.#raw.costs(this.#finder.grid.raw);
  }

  /** The index of every cell's next, or -1, by `Grid.indexOf`. */
  nexts(): Int32Array {
    return this.#raw.nexts(this.#finder.grid.raw);
  }
}
