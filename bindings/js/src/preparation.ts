import * as engine from "../wasm/engine.js";
import * as check from "./check.js";
import { type Mover, NO_SCRIPTS } from "./mover.js";
import { Resource } from "./resource.js";

export interface PrepareOptions {
  /** The most memory for the index and the work on it. The default is 256 bytes a cell, up to 1 GiB. */
  maxBytes?: number;
}

/** What preparing built. */
export interface Index {
  readonly bytes: number;
  /** How many far places each cell knows its cost to and from. */
  readonly landmarks: number;
}

/** An index in the making. It has its own copy of the map, so the game can go on meanwhile. */
export class Preparation extends Resource {
  readonly #finder: Mover;

  /** @internal */
  constructor(finder: Mover, options: PrepareOptions) {
    super();
    const { maxBytes } = check.keys(options, "the options", ["maxBytes"]);
    const limit = maxBytes === undefined ? undefined : check.amount(maxBytes, "maxBytes");
    this.#finder = finder;
    this.hold(finder.run(NO_SCRIPTS, (raw, grid) => new engine.Preparation(raw, grid, limit)));
  }

  /** How far it has come, from 0 to 1. */
  get progress(): number {
    return (this.held() as engine.Preparation).progress();
  }

  /** Does about this many units of work, and returns whether nothing is left to do. */
  advance(budget: number): boolean {
    return (this.held() as engine.Preparation).advance(check.amount(budget, "a budget"));
  }

  /** Does all that is left, and has the finder use the index from now on. That frees the preparation. */
  finish(): Index {
    const reply = this.#finder.run(NO_SCRIPTS, (finder, grid) =>
      (this.release() as engine.Preparation).finish(finder, grid),
    );
    const wire = this.#finder.grid.read(reply);
    return { bytes: wire.number(), landmarks: wire.number() };
  }
}
