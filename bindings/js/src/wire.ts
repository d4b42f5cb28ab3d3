// Loads the engine, and is this end of the lists of numbers that engine/wire.rs describes.

import start from "../wasm/engine.js";
import { axes, type Cell, type CellLike } from "./cell.js";
import { list } from "./check.js";
import { located } from "./load.js";

const { memory } = await start(located(new URL("../wasm/engine_bg.wasm", import.meta.url)));

let heap = new Float64Array(memory.buffer);

/** The glue copies from any array, so a typed one would only be a copy more. */
export function sent(numbers: readonly number[]): Float64Array {
  return numbers as unknown as Float64Array;
}

export function putText(numbers: number[], text: string): void {
  numbers.push(text.length);
  for (let place = 0; place < text.length; place++) numbers.push(text.charCodeAt(place));
}

export function putCells(numbers: number[], cells: readonly CellLike[], what: string): void {
  numbers.push(list(cells, what).length);
  for (const cell of cells) numbers.push(...axes(cell, `a cell of ${what}`));
}

export function ends(from: CellLike, to: CellLike): Float64Array {
  return sent([...axes(from, "from"), ...axes(to, "to")]);
}

/** Reads a reply. It must be done with before the engine is called again. */
export class Reader {
  #place: number;
  readonly #end: number;

  constructor(
    reply: number,
    readonly hasZ = false,
    /** For a path in the reply to keep. */
    readonly terms?: object,
  ) {
    // When the memory grows, its old views become empty.
    if (heap.length === 0) heap = new Float64Array(memory.buffer);
    this.#place = (reply >>> 3) + 1;
    this.#end = this.#place + heap[reply >>> 3];
  }

  number(): number {
    return heap[this.#place++];
  }

  /** As a small integer, which takes less room than a float. */
  whole(): number {
    return this.number() | 0;
  }

  flag(): boolean {
    return this.number() === 1;
  }

  list<V>(item: () => V): V[] {
    const items: V[] = [];
    for (let left = this.whole(); left > 0; left--) items.push(item());
    return items;
  }

  option<V>(item: () => V): V | undefined {
    return this.flag() ? item() : undefined;
  }

  text(): string {
    let text = "";
    for (let left = this.whole(); left > 0; left--) text += String.fromCharCode(this.whole());
    return text;
  }

  cell(): Cell {
    const x = this.whole();
    const y = this.whole();
    const z = this.whole();
    return this.hasZ ? [x, y, z] : [x, y];
  }

  cells(): Cell[] {
    return this.list(() => this.cell());
  }

  point(): Cell {
    const x = this.number();
    const y = this.number();
    const z = this.number();
    return this.hasZ ? [x, y, z] : [x, y];
  }

  /** All that is left. */
  rest(): number[] {
    const [first, from] = [this.#place, heap];
    const numbers = new Array<number>(this.#end - first);
    for (let place = 0; place < numbers.length; place++) numbers[place] = from[first + place];
    return numbers;
  }
}
