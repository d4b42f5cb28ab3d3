// What the user's functions are handed, and how those become scripts.

import type { Axes, Cell, CellLike } from "./cell.js";
import * as check from "./check.js";
import { type Grid, type Metric, WALL, type Watcher, WEIGHTS } from "./grid.js";
import type { Script } from "./host.js";

/** What stands at a cell. It can be read only until the function that was handed it returns. */
export interface Tile {
  readonly weight: number;
  layer(name: string): number;
}

/** A cell as a rule sees it. */
export interface Spot extends Tile {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly cell: Cell;
  /** Whether the mover covers this cell at the start of the request. A baked rule never sees that. */
  readonly isStart: boolean;
  /** The tile at an offset, across a seam if the grid wraps; `undefined` off the grid. */
  near(dx: number, dy: number, dz?: number): Tile | undefined;
  /** The tiles of the adjacent cells, diagonals included. */
  neighbours(): Tile[];
  /** The distance to a cell, which heeds the grid's shape and wrapping. */
  distance(metric: Metric, cell: CellLike): number;
}

type Look = (which: number, dx: number, dy: number, dz: number, layer: number) => number;

const IS_START = -2;

/** The engine's means of reading tiles around a spot, for as long as it lends them. */
class Sight implements Watcher {
  constructor(
    readonly grid: Grid,
    public look: Look,
    readonly x: number,
    readonly y: number,
    readonly z: number,
    readonly outer: Watcher | undefined,
  ) {}

  /** The engine measures how far a rule reads, to know what an edit can change. It must see these reads too. */
  noteRead(cell: Axes): void {
    this.outer?.noteRead(cell);
    this.look(0, cell[0] - this.x, cell[1] - this.y, cell[2] - this.z, WEIGHTS);
  }
}

function expired(): never {
  throw new Error("a tile can be read only while its rule is being asked; keep its cell instead");
}

class SeenTile implements Tile {
  readonly #grid: Grid;
  readonly #read: (layer: number) => number;

  constructor(grid: Grid, read: (layer: number) => number) {
    this.#grid = grid;
    this.#read = read;
  }

  get weight(): number {
    return this.#read(WEIGHTS);
  }

  layer(name: string): number {
    return this.#read(this.#grid.layerIndex(name));
  }
}

class SeenSpot implements Spot {
  readonly #sight: Sight;
  readonly #which: number;

  constructor(
    sight: Sight,
    which: number,
    readonly x: number,
    readonly y: number,
    readonly z: number,
  ) {
    this.#sight = sight;
    this.#which = which;
  }

  get cell(): Cell {
    return this.#sight.grid.hasZ ? [this.x, this.y, this.z] : [this.x, this.y];
  }

  get weight(): number {
    return this.#sight.look(this.#which, 0, 0, 0, WEIGHTS);
  }

  get isStart(): boolean {
    return this.#sight.look(this.#which, 0, 0, 0, IS_START) === 1;
  }

  layer(name: string): number {
    return this.#sight.look(this.#which, 0, 0, 0, this.#sight.grid.layerIndex(name));
  }

  near(dx: number, dy: number, dz = 0): Tile | undefined {
    const offset = [check.whole(dx, "dx"), check.whole(dy, "dy"), check.whole(dz, "dz")] as const;
    const read = (layer: number): number => this.#sight.look(this.#which, ...offset, layer);
    return Number.isNaN(read(WEIGHTS)) ? undefined : new SeenTile(this.#sight.grid, read);
  }

  neighbours(): Tile[] {
    const cells = this.#sight.grid.neighbours(this);
    return cells.flatMap(([x, y, z = 0]) => this.near(x - this.x, y - this.y, z - this.z) ?? []);
  }

  distance(metric: Metric, cell: CellLike): number {
    return this.#sight.grid.distance(metric, this, cell);
  }
}

/** @internal A script that hands `ask` the spot in question, or the two ends of a step. */
export function spotScript(
  grid: Grid,
  ask: (from: Spot, to: Spot) => number,
  fallback: number,
  isBaked: boolean,
): Script {
  const run = (
    x: number,
    y: number,
    z: number,
    toX: number,
    toY: number,
    toZ: number,
    look: Look,
  ): number => {
    const sight = new Sight(grid, look, x, y, z, grid.watcher);
    grid.watcher = sight;
    try {
      return ask(new SeenSpot(sight, 0, x, y, z), new SeenSpot(sight, 1, toX, toY, toZ));
    } finally {
      sight.look = expired;
      grid.watcher = sight.outer;
    }
  };
  return { run, fallback, isBaked };
}

/** @internal */
export function readingScript(grid: Grid, reading: (tile: Tile) => number): Script {
  const run = (lent: (layer: number) => number): number => {
    let read = lent;
    try {
      const weight = reading(new SeenTile(grid, (layer) => read(layer)));
      const isWeight = typeof weight === "number" && weight > 0;
      return isWeight ? weight : check.refuse("the result of reading", "a positive number or WALL", weight);
    } finally {
      read = expired;
    }
  };
  return { run, fallback: WALL, isBaked: true };
}
