import * as engine from "../wasm/engine.js";
import * as check from "./check.js";
import type { Finder } from "./finder.js";
import { type Fault, register, type Scripts } from "./host.js";
import { Mover } from "./mover.js";
import { type Answer, readAnswer } from "./path.js";
import { type Encoded, encode, type Request } from "./request.js";
import { Resource } from "./resource.js";

/** The work between two looks at the clock. */
const CLOCK_SLICE = 256;

interface Entry extends Encoded {
  reject(reason: unknown): void;
}

/** Requests for one finder, which share a budget of work each tick. The highest `priority` goes first. */
export class Queue extends Resource {
  readonly #finder: Mover;
  readonly #waiting = new Map<number, Entry>();
  /** Those that are settled but still known to the engine, which can't be told during a tick. */
  readonly #settled = new Map<number, Entry>();
  readonly #scripts: Scripts = new Map();
  #wasRejected = false;

  constructor(finder: Finder) {
    super();
    this.#finder = check.instance(finder, Mover, "the finder");
    this.hold(new engine.Queue());
  }

  get #raw(): engine.Queue {
    return this.idle() as engine.Queue;
  }

  /** How many requests are waiting for their answers. */
  get length(): number {
    return this.#waiting.size;
  }

  /**
   * Adds a request. A later `tick` resolves the promise, with a path or the reason why there is none. It is
   * rejected for bad input, if a rule of the request throws, or when the `signal` is aborted.
   */
  submit(request: Request, options: { signal?: AbortSignal } = {}): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const { signal } = check.keys(options, "the options", ["signal"]);
      signal?.throwIfAborted();
      const [raw, { grid }] = [this.#raw, this.#finder];
      const { numbers, scripts, terms } = encode("path", request, grid);
      const settle = (): void => {
        signal?.removeEventListener("abort", abort);
        if (this.#waiting.delete(id)) this.#settled.set(id, entry);
      };
      const fail = (reason: unknown): void => {
        settle();
        reject(reason);
      };
      const abort = (): void => {
        fail(signal?.reason);
        this.#tidy();
      };
      const deliver = (reply: number): number => {
        try {
          resolve(readAnswer(grid.read(reply, terms)));
          settle();
        } catch (error) {
          fail(error);
        }
        return 0;
      };
      const entry = { numbers, scripts, terms, reject: fail };
      const id = register(scripts, { run: deliver, fallback: 0, isBaked: false });
      raw.submit(grid.raw, id, numbers);
      for (const [number, script] of scripts) this.#scripts.set(number, script);
      this.#waiting.set(id, entry);
      signal?.addEventListener("abort", abort);
    });
  }

  /** Does this many units of work, or less if no request is left, and returns the work done. */
  tick(budget: number): number {
    const work = check.amount(budget, "a budget");
    for (;;) {
      const done = this.#attempt(work);
      if (done !== undefined) return done;
    }
  }

  /** Gives `undefined` if a request's rule threw, which must not use up the turn of the others. */
  #attempt(work: number): number | undefined {
    const raw = this.#raw;
    this.#wasRejected = false;
    try {
      return this.#finder.run(this.#scripts, (finder, grid) => raw.tick(finder, grid, work), this);
    } catch (error) {
      if (!this.#wasRejected) throw error;
      return undefined;
    } finally {
      this.#tidy();
    }
  }

  /** Ticks for as long as `hasTime` says so and a request is left, and returns the work done. */
  tickWhile(hasTime: () => boolean): number {
    check.callable(hasTime, "hasTime");
    let work = 0;
    while (this.length > 0 && hasTime()) work += this.tick(CLOCK_SLICE);
    return work;
  }

  #tidy(): void {
    if (this.users > 0) return;
    for (const [id, { scripts }] of this.#settled) {
      this.#raw.remove(id);
      for (const number of scripts.keys()) this.#scripts.delete(number);
    }
    this.#settled.clear();
  }

  /** @internal Whatever the engine did after the exception is void, so all that still waits goes in again. */
  startOver({ id, error }: Fault): void {
    const culprit = [...this.#waiting.values(), ...this.#settled.values()].find(({ scripts }) =>
      scripts.has(id),
    );
    culprit?.reject(error);
    this.#wasRejected = culprit !== undefined;
    this.hold(new engine.Queue());
    for (const [number, { numbers }] of this.#waiting)
      this.#raw.submit(this.#finder.grid.raw, number, numbers);
  }

  /** Also rejects the requests that are waiting. */
  override free(): void {
    super.free();
    for (const { reject } of this.#waiting.values()) reject(new Error("the queue has been freed"));
  }
}
