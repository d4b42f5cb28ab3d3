/// <reference lib="esnext.disposable" preserve="true" />

interface Raw {
  free(): void;
}

/**
 * Something that holds memory in the engine. The garbage collector gives that back; `free` or `using` does
 * so at once, which helps in a long loop that never yields.
 */
export abstract class Resource {
  #raw: Raw | undefined;
  /** @internal How many calls that use it are waiting for a function of the user's. */
  users = 0;

  /** @internal */
  protected hold(raw: Raw | undefined): void {
    this.#raw?.free();
    this.#raw = raw;
  }

  /** @internal Gives up the engine's object, for a call that consumes it. */
  protected release(): Raw {
    const raw = this.idle();
    this.#raw = undefined;
    return raw;
  }

  /** @internal */
  protected held(): Raw {
    if (!this.#raw) throw new Error(`this ${this.constructor.name} has been freed`);
    return this.#raw;
  }

  /** @internal */
  protected idle(): Raw {
    if (this.users > 0) {
      throw new Error(`a rule can't do this to the ${this.constructor.name} that is waiting for its answer`);
    }
    return this.held();
  }

  /** @internal Keeps the user's functions from changing it while `work` runs. */
  locked<A>(work: () => A): A {
    this.users++;
    try {
      return work();
    } finally {
      this.users--;
    }
  }

  /** Gives the memory back now. Any later use throws. */
  free(): void {
    if (this.#raw) this.release().free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
