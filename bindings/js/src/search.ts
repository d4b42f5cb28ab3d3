import * as engine from "../wasm/engine.js";
import type { Cell } from "./cell.js";
import * as check from "./check.js";
import { EventLog, Events } from "./events.js";
import type { Finder } from "./finder.js";
import type { Grid } from "./grid.js";
import { Mover } from "./mover.js";
import { type Answer, type Effort, type NoPath, readAnswer, readEffort, readFailure } from "./path.js";
import { Range } from "./range.js";
import { type BetweenRequest, type Encoded, encode, type RangeRequest, type Request } from "./request.js";
import { Resource } from "./resource.js";
import type { Reader } from "./wire.js";

/** The open cells that, as walls, would cut off some start that reaches a goal now. */
export interface Chokepoints {
  /** Why there is no answer, if there is none. */
  readonly failure: NoPath | undefined;
  readonly effort: Effort | undefined;
  readonly cells: readonly Cell[];
  /** The same cells, by `Grid.indexOf`. */
  readonly indices: Int32Array;
}

/** A question, with its number in engine/frame.rs. */
interface Kind<A> {
  readonly code: number;
  readonly request: "path" | "range" | "between";
  read(wire: Reader, raw: engine.Search, grid: Grid): A;
}

const PATH: Kind<Answer> = { code: 0, request: "path", read: readAnswer };
const TRACE: Kind<Answer> = { ...PATH, code: 1 };
const RANGE: Kind<Range> = {
  code: 2,
  request: "range",
  read(wire, raw, grid) {
    const failure = readFailure(wire);
    return new Range(grid, raw.takeRange(), failure, wire.terms);
  },
};
const CHOKEPOINTS: Kind<Chokepoints> = {
  code: 3,
  request: "between",
  read(wire, _, grid) {
    const failure = readFailure(wire);
    const [effort, cells] = failure ? [failure.effort, []] : [readEffort(wire), wire.cells()];
    return { failure, effort, cells, indices: Int32Array.from(cells, (cell) => grid.indexOf(cell)) };
  },
};

/** A search that advances a slice at a time. The map may change between slices. `A` is its answer. */
export class Search<A = Answer> extends Resource {
  readonly #finder: Mover;
  readonly #kind: Kind<A>;
  readonly #request: Encoded;

  /** The search of `Finder.solve`. */
  constructor(finder: Finder, request: Request);
  /** @internal */
  constructor(finder: Finder, request: Request | RangeRequest | BetweenRequest, kind: Kind<A>);
  constructor(finder: Finder, request: Request | RangeRequest | BetweenRequest, kind = PATH as Kind<A>) {
    super();
    this.#finder = check.instance(finder, Mover, "the finder");
    this.#kind = kind;
    this.#request = encode(kind.request, request, finder.grid);
    this.startOver();
  }

  /** The search of `Finder.trace`. Get its events with `takeEvents`. */
  static traced(finder: Finder, request: Request): Search {
    return new Search(finder, request, TRACE);
  }

  /** The search of `Finder.range`. */
  static range(finder: Finder, request: RangeRequest): Search<Range> {
    return new Search(finder, request, RANGE);
  }

  /** The search of `Finder.chokepoints`. */
  static chokepoints(finder: Finder, request: BetweenRequest): Search<Chokepoints> {
    return new Search(finder, request, CHOKEPOINTS);
  }

  /** @internal */
  startOver(): void {
    this.hold(new engine.Search(this.#kind.code, this.#finder.grid.raw, this.#request.numbers));
  }

  get #raw(): engine.Search {
    return this.idle() as engine.Search;
  }

  /** Does this many units of work, and returns the answer if it has one. A call after that starts over. */
  advance(budget: number): A | undefined {
    const [raw, work, { grid }] = [this.#raw, check.amount(budget, "a budget"), this.#finder];
    const reply = this.#finder.run(
      this.#request.scripts,
      (finder, tiles) => raw.advance(finder, tiles, work),
      this,
    );
    return reply === undefined
      ? undefined
      : this.#kind.read(grid.read(reply, this.#request.terms), raw, grid);
  }

  /** The work so far. */
  get effort(): Effort {
    return readEffort(this.#finder.grid.read(this.#raw.effort()));
  }

  /** The events since the last call, if the search is traced. */
  takeEvents(): Events {
    return this.#events(this.#logEvents(new EventLog()));
  }

  #logEvents(log: EventLog): EventLog {
    const { grid } = this.#finder;
    return log.append(grid.read(this.#raw.takeEvents(grid.raw)));
  }

  #events(log: EventLog): Events {
    const { grid } = this.#finder;
    return new Events(log, (index) => grid.cellAt(index));
  }

  /** @internal Runs to the end, and frees itself. */
  finish(): { events: Events; answer: A } {
    const log = new EventLog();
    try {
      for (;;) {
        // Events take several times the room in the engine, so they leave it a slice at a time.
        const answer = this.advance(this.#kind === TRACE ? 1024 : Number.POSITIVE_INFINITY);
        this.#logEvents(log);
        if (answer !== undefined) return { events: this.#events(log), answer };
      }
    } finally {
      this.free();
    }
  }
}
