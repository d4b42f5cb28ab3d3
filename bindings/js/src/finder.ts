import * as engine from "../wasm/engine.js";
import { axes, type Cell, type CellLike } from "./cell.js";
import * as check from "./check.js";
import type { Events, RefusedStep } from "./events.js";
import { Field } from "./field.js";
import { Mover, NO_SCRIPTS } from "./mover.js";
import { type Answer, type NoPath, Path, readAnswer, readFailure, SmoothPath } from "./path.js";
import { type Index, Preparation, type PrepareOptions } from "./preparation.js";
import { Range } from "./range.js";
import {
  type BetweenRequest,
  encode,
  type FieldRequest,
  OPTIONS,
  type RangeRequest,
  type Request,
  type RequestOptions,
} from "./request.js";
import { type Chokepoints, Search } from "./search.js";
import { ends, putCells, type Reader, sent } from "./wire.js";

/** All that a search did, and how it came out. */
export interface Trace {
  readonly events: Events;
  /** A path here follows the parents in the events. It costs the same as that of `solve`, but can take other cells. */
  readonly answer: Answer;
}

/** The region that a start can reach, and what closes it. */
export interface Explanation {
  /** Why there is no region, if there is none. */
  readonly failure: NoPath | undefined;
  readonly region: Range;
  /** Each step and link from the region to a cell outside. */
  readonly border: readonly RefusedStep[];
  /** What refuses those, the most frequent first. */
  readonly blockers: readonly (readonly [name: string, steps: number])[];
}

/** Whether searches use an index. It is outdated while some cell is more open or cheaper than when it was built. */
export type Readiness = "unprepared" | "prepared" | "outdated";

const READINESS: readonly Readiness[] = ["unprepared", "prepared", "outdated"];

type Call = (finder: engine.Finder, grid: engine.Grid, request: Float64Array) => number;

function packed(path: Path): Float64Array {
  return check.instance(path, Path, "the path").packed;
}

/** For questions whose answer has no room for a failure. */
function orThrow(wire: Reader): Reader {
  const failure = readFailure(wire);
  if (failure) throw new Error(failure.message, { cause: failure });
  return wire;
}

/** One kind of mover on one grid. Keep it between queries: it holds tables, which it keeps current by itself. */
export class Finder extends Mover {
  /** The cheapest path between two cells, or why there is none. */
  find(from: CellLike, to: CellLike, options?: RequestOptions): Answer {
    if (options !== undefined || this.hasScripts) {
      return this.solve({ from, to, ...check.keys(options ?? {}, "the options", OPTIONS) });
    }
    const [a, b, { grid }] = [axes(from, "from"), axes(to, "to"), this];
    return readAnswer(grid.read(this.raw.find(grid.raw, a[0], a[1], a[2], b[0], b[1], b[2])));
  }

  #ask(kind: "path" | "between", request: Request | BetweenRequest, call: Call): Reader {
    const { numbers, scripts, terms } = encode(kind, request, this.grid);
    return this.grid.read(
      this.run(scripts, (finder, grid) => call(finder, grid, numbers)),
      terms,
    );
  }

  /** The cheapest path for a request, or why there is none. */
  solve(request: Request): Answer {
    return readAnswer(this.#ask("path", request, (finder, grid, numbers) => finder.solve(grid, numbers)));
  }

  /** Whether there is a path. It throws if a cell is off the grid, or a limit runs out before it knows. */
  connects(request: Request): boolean {
    return orThrow(
      this.#ask("path", request, (finder, grid, numbers) => finder.connects(grid, numbers)),
    ).flag();
  }

  /** The cells that can be reached for a budget. */
  range(request: RangeRequest): Range {
    return Search.range(this, request).finish().answer;
  }

  /** The cost and the next step from every cell. Any number of movers can follow one field. */
  field(request: FieldRequest): Field {
    const field = new Field(this, request);
    field.repair();
    return field;
  }

  /** Each open cell that, as a wall, would cut off some start that reaches a goal now. */
  chokepoints(request: BetweenRequest): Chokepoints {
    return Search.chokepoints(this, request).finish().answer;
  }

  /** The starts that reach a goal now, and would not if all these cells were walls. The grid stays as it is. */
  cutOff(request: BetweenRequest, cells: readonly CellLike[]): Cell[] {
    const walls: number[] = [];
    putCells(walls, cells, "the walls");
    const call: Call = (finder, grid, numbers) => finder.cutOff(grid, numbers, sent(walls));
    return orThrow(this.#ask("between", request, call)).cells();
  }

  /** Whether the line between two centres touches no wall. Rules don't block sight. It throws off the grid. */
  sees(from: CellLike, to: CellLike): boolean {
    for (const end of [from, to]) this.grid.watcher?.noteRead(axes(end));
    return this.peek((finder, grid) => finder.sees(grid, ends(from, to)));
  }

  /** Whether all of a path can still be walked, under the finder's rules. */
  holds(path: Path): boolean {
    return this.run(NO_SCRIPTS, (finder, grid) => finder.holds(grid, packed(path)));
  }

  /**
   * What a path costs now, or what is in the way. By default the rules are those that it was found with. The
   * start of a `request` may be any of its cells, so a mover on its way checks only what lies ahead.
   */
  check(path: Path, request?: Request): number | NoPath {
    const route = packed(path);
    const wire = this.#ask("path", request ?? path.request, (finder, grid, numbers) =>
      finder.check(grid, numbers, route),
    );
    return readFailure(wire) ?? wire.number();
  }

  /** Pulls a path taut, which never costs more. It takes what `check` takes, and fails as that does. */
  smooth(path: Path, request?: Request): SmoothPath | NoPath {
    const route = packed(path);
    const wire = this.#ask("path", request ?? path.request, (finder, grid, numbers) =>
      finder.smooth(grid, numbers, route),
    );
    return readFailure(wire) ?? new SmoothPath(wire);
  }

  /** Solves a request as the textbook does, unless it asks for `"jump"`, and records all that the search does. */
  trace(request: Request): Trace {
    return Search.traced(this, request).finish();
  }

  /** The region that the request's start can reach, and what closes its border. */
  explain(request: Request): Explanation {
    const region = new engine.Range();
    const wire = this.#ask("path", request, (finder, grid, numbers) => region.explain(finder, grid, numbers));
    const failure = readFailure(wire);
    const border = failure ? [] : wire.list(() => ({ from: wire.cell(), to: wire.cell(), by: wire.text() }));
    const blockers = failure ? [] : wire.list(() => [wire.text(), wire.number()] as const);
    return { failure, region: new Range(this.grid, region, failure, wire.terms), border, blockers };
  }

  /** What one step or link costs under a request, or what refuses it. */
  checkStep(request: Request, from: CellLike, to: CellLike): number | NoPath {
    const call: Call = (finder, grid, numbers) => finder.checkStep(grid, numbers, ends(from, to));
    const wire = this.#ask("path", request, call);
    return readFailure(wire) ?? wire.number();
  }

  /** The name of what keeps the mover off a cell under a request, or `undefined` if it is open. */
  blockerAt(request: Request, cell: CellLike): string | undefined {
    const call: Call = (finder, grid, numbers) => finder.blockerAt(grid, numbers, ...axes(cell));
    const wire = orThrow(this.#ask("path", request, call));
    return wire.option(() => wire.text());
  }

  /** The finder's reading of a tile, before any rule. Off the grid it is `WALL`. */
  weight(cell: CellLike): number {
    this.grid.watcher?.noteRead(axes(cell));
    return this.peek((finder, grid) => finder.weight(grid, ...axes(cell)));
  }

  /** The grid as text, with a path on it. */
  draw(path?: Path): string {
    return this.run(NO_SCRIPTS, (finder, grid) => finder.draw(grid, path && packed(path)));
  }

  /** Reads the grid and takes the memory for a search now, so that the first query doesn't have to. */
  warmUp(): void {
    this.run(NO_SCRIPTS, (finder, grid) => finder.warmUp(grid));
  }

  /** Builds an index that makes searches for paths many times quicker. It changes no cost. */
  prepare(options: PrepareOptions = {}): Index {
    return this.preparation(options).finish();
  }

  /** Begins to prepare, so that it can be done a slice at a time. */
  preparation(options: PrepareOptions = {}): Preparation {
    return new Preparation(this, options);
  }

  /** Lets go of the index. */
  unprepare(): void {
    this.raw.unprepare();
  }

  get readiness(): Readiness {
    return READINESS[this.run(NO_SCRIPTS, (finder, grid) => finder.readiness(grid))];
  }
}
