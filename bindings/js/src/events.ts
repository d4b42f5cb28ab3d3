import type { Cell } from "./cell.js";
import type { Reader } from "./wire.js";

/** A step that a mover may not take. */
export interface RefusedStep<N = Cell> {
  readonly from: N;
  readonly to: N;
  /** A rule's name, or `wall`, `diagonals`, `gravity` or `distance`. */
  readonly by: string;
}

/** A way to a cell: the first, a cheaper one, or the one with which it leaves the open list. */
export interface Visit<N = Cell> {
  readonly kind: "opened" | "improved" | "closed";
  readonly cell: N;
  /** The cost from the start. */
  readonly g: number;
  /** The estimate of the cost that remains. */
  readonly h: number;
  readonly f: number;
  readonly parent: N | undefined;
}

/** One thing that a search did. */
export type Event<N = Cell> = Visit<N> | ({ readonly kind: "refused" } & RefusedStep<N>);

/** What the numbers in `Events.kinds` stand for. */
export const EVENT_KINDS = ["opened", "improved", "closed", "refused"] as const;

/** @internal Events on their way out of the engine. */
export class EventLog {
  length = 0;
  kinds = new Uint8Array();
  cells = new Int32Array();
  parents = new Int32Array();
  g = new Float64Array();
  h = new Float64Array();
  blockers = new Int32Array();
  readonly names: string[] = [];

  append(wire: Reader): this {
    const firstName = this.names.length;
    for (const name of wire.list(() => wire.text())) this.names.push(name);
    const end = this.length + wire.whole();
    if (end > this.kinds.length) this.#grow(Math.max(end, 2 * this.length));
    const { kinds, cells, parents, g, h, blockers } = this;
    for (let place = this.length; place < end; place++) {
      kinds[place] = wire.number();
      cells[place] = wire.number();
      parents[place] = wire.number();
      g[place] = wire.number();
      h[place] = wire.number();
      blockers[place] = firstName + wire.number();
    }
    this.length = end;
    return this;
  }

  #grow(room: number): void {
    const moved = <A extends Uint8Array | Int32Array | Float64Array>(old: A, larger: A): A => {
      larger.set(old);
      return larger;
    };
    this.kinds = moved(this.kinds, new Uint8Array(room));
    this.cells = moved(this.cells, new Int32Array(room));
    this.parents = moved(this.parents, new Int32Array(room));
    this.g = moved(this.g, new Float64Array(room));
    this.h = moved(this.h, new Float64Array(room));
    this.blockers = moved(this.blockers, new Int32Array(room));
  }
}

/** What a search did, in order. It is kept in columns, since a large map gives millions of events. */
export class Events<N = Cell> implements Iterable<Event<N>> {
  readonly length: number;
  /** Places in `EVENT_KINDS`. */
  readonly kinds: Uint8Array;
  /** Each event's cell, as `Grid.indexOf` numbers it. For a refusal, where the step would end. */
  readonly cells: Int32Array;
  /** Likewise the parent, or -1. For a refusal, where the step would begin. */
  readonly parents: Int32Array;
  readonly g: Float64Array;
  readonly h: Float64Array;
  readonly #log: EventLog;
  readonly #node: (index: number) => N;

  /** @internal */
  constructor(log: EventLog, node: (index: number) => N) {
    this.length = log.length;
    this.kinds = log.kinds.subarray(0, log.length);
    this.cells = log.cells.subarray(0, log.length);
    this.parents = log.parents.subarray(0, log.length);
    this.g = log.g.subarray(0, log.length);
    this.h = log.h.subarray(0, log.length);
    this.#log = log;
    this.#node = node;
  }

  /** One event as an object. A negative index counts from the end. */
  at(index: number): Event<N> | undefined {
    const place = index < 0 ? index + this.length : index;
    const kind = EVENT_KINDS[this.kinds[place]];
    if (kind === undefined) return undefined;
    const [cell, from, g, h] = [
      this.#node(this.cells[place]),
      this.parents[place],
      this.g[place],
      this.h[place],
    ];
    if (kind !== "refused")
      return { kind, cell, g, h, f: g + h, parent: from < 0 ? undefined : this.#node(from) };
    return { kind, from: this.#node(from), to: cell, by: this.#log.names[this.#log.blockers[place]] };
  }

  *[Symbol.iterator](): Iterator<Event<N>> {
    for (let place = 0; place < this.length; place++) yield this.at(place) as Event<N>;
  }
}
