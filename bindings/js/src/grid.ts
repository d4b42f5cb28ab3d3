import * as engine from "../wasm/engine.js";
import { type Axes, axes, type Cell, type CellLike, corners, type Point, type Rect } from "./cell.js";
import * as check from "./check.js";
import { Resource } from "./resource.js";
import { checkSize, flatten, sidesOf, type Values } from "./values.js";
import { ends, putText, Reader, sent } from "./wire.js";

/** The weight of a tile that can't be entered. */
export const WALL: number = Number.POSITIVE_INFINITY;

/** What the cells are. Hexes have their odd or even rows shifted right (`r`), or columns shifted down (`q`). */
export type Shape = "square" | "hex_odd_r" | "hex_even_r" | "hex_odd_q" | "hex_even_q" | "voxel";

export type Axis = "x" | "y" | "z";

export type Metric = "manhattan" | "chebyshev" | "euclidean";

/** A one-way jump between any two cells. */
export interface Link {
  readonly from: Cell;
  readonly to: Cell;
  readonly cost: number;
}

export interface GridOptions {
  /** By default squares, or voxels if there are floors. */
  shape?: Shape;
  /** The first cell, which may be negative. */
  origin?: CellLike;
  /** The axes whose two ends are joined. */
  wrap?: readonly Axis[];
  /** More numbers for each cell, for rules to read. One number fills its layer. */
  layers?: Readonly<Record<string, Values | number>>;
  links?: readonly Link[];
  /** The weights that characters or numbers stand for. */
  legend?: Readonly<Record<string, number>>;
}

/** @internal In the order of engine/request.rs. */
export const METRICS: readonly Metric[] = ["manhattan", "chebyshev", "euclidean"];

/** @internal Stands for the weights, in place of a layer. */
export const WEIGHTS = -1;

const AXES: readonly Axis[] = ["x", "y", "z"];
const OPTIONS = ["shape", "origin", "wrap", "layers", "links", "legend"];

/** @internal While a rule is being asked, is told of each cell that is read. */
export interface Watcher {
  noteRead(cell: Axes): void;
}

/** Where a new grid's tiles come from. */
class Source {
  constructor(
    readonly hasFloors: boolean,
    readonly build: (layout: Float64Array) => engine.Grid,
  ) {}
}

type Options = GridOptions & { depth?: number };

/** A map of weights and named layers. Edit it at any time: every finder sees the change at its next query. */
export class Grid extends Resource {
  readonly width: number;
  readonly height: number;
  /** The number of floors: 1, unless the cells are voxels. */
  readonly depth: number;
  /** The top left cell of the lowest floor. */
  readonly origin: Cell;
  readonly shape: Shape;
  readonly wrap: readonly Axis[];
  /** @internal */
  readonly hasZ: boolean;
  /** @internal */
  watcher: Watcher | undefined;
  readonly #first: Axes;
  readonly #layers = new Map<string, number>();

  /** A grid of open ground. With a `depth` it is of voxels. */
  constructor(width: number, height: number, options?: Omit<GridOptions, "legend"> & { depth?: number });
  /** @internal */
  constructor(width: number, height: number, options: Options, source: Source);
  constructor(width: number, height: number, options: Options = {}, source?: Source) {
    super();
    const { origin = [0, 0], wrap = [], layers = {}, links = [], depth } = options;
    this.width = check.whole(width, "a grid's width", 0);
    this.height = check.whole(height, "a grid's height", 0);
    this.depth = check.whole(depth ?? 1, "a grid's depth", 1);
    const count = checkSize([width, height, this.depth]);
    if (!source) check.keys(options, "a grid's options", [...OPTIONS, "depth"]);
    const { hasFloors, build } =
      source ??
      new Source(depth !== undefined, (layout) =>
        engine.Grid.fromWeights(width, height, new Float64Array(count).fill(1), layout),
      );

    this.shape = check.text(options.shape ?? (hasFloors ? "voxel" : "square"), "shape") as Shape;
    this.hasZ = this.shape === "voxel";
    if (hasFloors && !this.hasZ) check.refuse("the shape of a grid with floors", '"voxel"', this.shape);
    this.#first = axes(origin, "origin");
    this.origin = Object.freeze(this.#spelled(...this.#first));
    const wrapped = check.list(wrap, "wrap").map((axis) => check.choice(axis, "an axis", AXES));
    this.wrap = Object.freeze([...wrap]);
    const layout: number[] = [];
    putText(layout, this.shape);
    layout.push(...this.#first, ...AXES.map((_, axis) => Number(wrapped.includes(axis))));
    this.hold(build(sent(layout)));

    for (const [name, values] of Object.entries(check.object(layers, "layers"))) this.setLayer(name, values);
    for (const link of check.list(links, "links")) {
      const { from, to, cost } = check.keys(link, "a link", ["from", "to", "cost"]);
      this.addLink(from, to, cost);
    }
  }

  /** Reads rows of text, in which `.` weighs 1, `1` to `9` weigh that, and `#` is a wall. */
  static fromRows(rows: readonly string[], options: GridOptions = {}): Grid {
    return Grid.#fromText([rows], false, options);
  }

  /** Reads voxels from floors of rows, the lowest first. */
  static fromFloors(floors: readonly (readonly string[])[], options: GridOptions = {}): Grid {
    return Grid.#fromText(check.list(floors, "floors"), true, options);
  }

  static #fromText(floors: readonly (readonly string[])[], hasFloors: boolean, options: GridOptions): Grid {
    const entries = legendOf(check.keys(options, "a grid's options", OPTIONS));
    const legend = entries.flatMap(([key, weight]) => {
      if ([...key].length !== 1) check.refuse("a key of the legend", "one character", key);
      return [key.codePointAt(0) as number, weight];
    });
    const height = check.list(floors[0] ?? [], "rows").length;
    const rows = floors.flatMap((floor) => {
      if (check.list(floor, "rows").length !== height) check.refuse("each floor", `${height} rows`, floor);
      return Array.from(floor, (row) => check.text(row, "a row"));
    });
    const source = new Source(hasFloors, (layout) =>
      engine.Grid.fromRows(rows, height, sent([entries.length, ...legend]), layout),
    );
    return new Grid([...(rows[0] ?? "")].length, height, { ...options, depth: floors.length || 1 }, source);
  }

  /**
   * Takes weights, or numbers that a `legend` gives weights for. A flat array needs a `width`, and with a
   * `height` as well it may hold several floors.
   */
  static fromArray(weights: Values, options: GridOptions & { width?: number; height?: number } = {}): Grid {
    const entries = legendOf(check.keys(options, "a grid's options", [...OPTIONS, "width", "height"]));
    const numbers = flatten(weights, "the weights");
    const nested = sidesOf(weights, "the weights");
    const given = nested.length > 1 ? nested : [];
    const width = check.whole(options.width ?? given[0], "the width of an array", 1);
    const height = check.whole(options.height ?? given[1] ?? Math.ceil(numbers.length / width), "height", 1);
    const mayHaveFloors = nested.length === 3 || options.shape === "voxel";
    const depth = mayHaveFloors ? Math.ceil(numbers.length / (width * height)) : 1;
    checkFit(nested, [width, height, depth], "the weights");

    const legend = new Map(entries.map(([key, weight]) => [check.number(Number(key), "a key"), weight]));
    const flat = legend.size > 0 ? numbers.map((value) => legend.get(value) ?? value) : numbers;
    if (flat.includes(0)) {
      throw new RangeError(
        "0 is not a weight: say what the numbers mean, as in { legend: { 0: 1, 1: WALL } }",
      );
    }
    const source = new Source(mayHaveFloors, (layout) =>
      engine.Grid.fromWeights(width, height, flat, layout),
    );
    return new Grid(width, height, { ...options, depth }, source);
  }

  /** @internal */
  get raw(): engine.Grid {
    return this.held() as engine.Grid;
  }

  get #editable(): engine.Grid {
    return this.idle() as engine.Grid;
  }

  /** The names of the layers. */
  get layers(): readonly string[] {
    return [...this.#layers.keys()];
  }

  /** @internal */
  layerIndex(name: string): number {
    const index = this.#layers.get(name);
    if (index !== undefined) return index;
    throw new Error(`the grid has no layer ${JSON.stringify(name)}; it has ${JSON.stringify(this.layers)}`);
  }

  contains(cell: CellLike): boolean {
    return this.indexOf(cell) >= 0;
  }

  /** A cell's place in flat arrays, which run row by row and floor by floor; -1 off the grid. */
  indexOf(cell: CellLike): number {
    const [x, y, z] = axes(cell);
    const [column, row, floor] = [x - this.#first[0], y - this.#first[1], z - this.#first[2]];
    const isOn =
      column >= 0 && column < this.width && row >= 0 && row < this.height && floor >= 0 && floor < this.depth;
    return isOn ? (floor * this.height + row) * this.width + column : -1;
  }

  /** The cell at a place in flat arrays. */
  cellAt(index: number): Cell {
    const { width, height } = this;
    const row = (check.whole(index, "an index", 0, width * height * this.depth - 1) / width) | 0;
    const [x, y, z] = this.#first;
    return this.#spelled(x + (index % width), y + (row % height), z + ((row / height) | 0));
  }

  /** Every cell, in the order of flat arrays. */
  *cells(): Generator<Cell> {
    for (let index = 0; index < this.width * this.height * this.depth; index++) yield this.cellAt(index);
  }

  #spelled(x: number, y: number, z: number): Cell {
    return this.hasZ ? [x, y, z] : [x, y];
  }

  /** The weight at a cell, or `undefined` off the grid. */
  get(cell: CellLike): number | undefined {
    return this.#get(axes(cell), WEIGHTS);
  }

  /** The value of a layer at a cell, or `undefined` off the grid. */
  getValue(cell: CellLike, layer: string): number | undefined {
    return this.#get(axes(cell), this.layerIndex(layer));
  }

  #get(cell: Axes, layer: number): number | undefined {
    this.watcher?.noteRead(cell);
    const value = this.raw.get(cell[0], cell[1], cell[2], layer);
    return Number.isNaN(value) ? undefined : value;
  }

  /** Sets the weight at a cell: a positive number, or `WALL`. */
  set(cell: CellLike, weight: number): void {
    this.#editable.set(...axes(cell), WEIGHTS, check.number(weight, "a weight"));
  }

  setValue(cell: CellLike, layer: string, value: number): void {
    this.#editable.set(...axes(cell), this.layerIndex(layer), check.number(value, "a value"));
  }

  /** Sets the weights in an area, on every floor, as one edit. The part that is off the grid is left out. */
  fill(area: Rect, weight: number): void {
    this.#editable.fill(sent(corners(area)), check.number(weight, "a weight"));
  }

  /** A copy of all the weights. */
  weights(): Float64Array {
    return this.#values(WEIGHTS);
  }

  /** A copy of a layer. */
  layer(name: string): Float64Array {
    return this.#values(this.layerIndex(name));
  }

  #values(layer: number): Float64Array {
    this.watcher?.noteRead(this.#first);
    this.watcher?.noteRead(axes(this.cellAt(this.width * this.height * this.depth - 1)));
    return this.raw.values(layer);
  }

  /** Sets all the weights. Only those that differ count as edits. */
  setWeights(weights: Values): void {
    this.#editable.setValues(WEIGHTS, this.#fitted(weights, "the weights"));
  }

  /** Sets all the values of a layer, which it adds if need be. Only those that differ count as edits. */
  setLayer(name: string, values: Values | number): void {
    const flat = this.#fitted(values, `the layer ${JSON.stringify(check.text(name, "a layer's name"))}`);
    if (!this.#layers.has(name)) {
      this.#editable.addLayer(name);
      this.#layers.set(name, this.#layers.size);
    }
    this.#editable.setValues(this.layerIndex(name), flat);
  }

  #fitted(values: Values | number, what: string): Float64Array {
    const sides = [this.width, this.height, this.depth];
    if (typeof values === "number")
      return new Float64Array(checkSize(sides)).fill(check.number(values, what));
    checkFit(sidesOf(values, what), sides, what);
    return flatten(values, what);
  }

  /** Adds a one-way jump, or changes its cost, which may be zero. */
  addLink(from: CellLike, to: CellLike, cost: number): void {
    this.#editable.addLink(ends(from, to), check.number(cost, "a link's cost"));
  }

  /** Takes a link away, and returns its cost if there was one. */
  removeLink(from: CellLike, to: CellLike): number | undefined {
    return this.#editable.removeLink(ends(from, to));
  }

  links(): Link[] {
    const wire = this.read(this.raw.links());
    return wire.list(() => ({ from: wire.cell(), to: wire.cell(), cost: wire.number() }));
  }

  /** The cells of the grid that are adjacent to this one, diagonals included. */
  neighbours(cell: CellLike): Cell[] {
    return this.read(this.raw.neighbours(...axes(cell))).cells();
  }

  /** The distance on this grid's shape, the shorter way round a wrapped axis. */
  distance(metric: Metric, from: CellLike, to: CellLike): number {
    return this.raw.distance(sent([check.choice(metric, "a metric", METRICS), ...ends(from, to)]));
  }

  /** Where to draw a cell, in the units of `Path.positionAt`. */
  centre(cell: CellLike): Point {
    return this.read(this.raw.centre(...axes(cell))).point();
  }

  /** The cell whose `centre` is nearest to a point, such as the pointer's. It may be off the grid. */
  nearest(point: Point): Cell {
    const [x, y, z = 0] = check.list(point as readonly number[], "a point");
    return this.read(
      this.raw.nearest(check.number(x, "x"), check.number(y, "y"), check.number(z, "z")),
    ).cell();
  }

  /** A hex's axial coordinates. Those of a square are its own. */
  toAxial(cell: CellLike): [q: number, r: number] {
    const [x, y] = axes(cell);
    return new Reader(this.raw.toAxial(x, y)).cell() as [number, number];
  }

  /** The cell at these axial coordinates. */
  toCell(q: number, r: number): Cell {
    return this.read(this.raw.toCell(check.whole(q, "q"), check.whole(r, "r"))).cell();
  }

  clone(): Grid {
    const { width, height, depth, shape, origin, wrap } = this;
    const source = new Source(this.hasZ, () => this.raw.copy());
    const copy = new Grid(width, height, { depth, shape, origin, wrap }, source);
    for (const [name, index] of this.#layers) copy.#layers.set(name, index);
    return copy;
  }

  /** @internal */
  read(reply: number, terms?: object): Reader {
    return new Reader(reply, this.hasZ, terms);
  }
}

function legendOf({ legend = {} }: GridOptions): [string, number][] {
  const entries = Object.entries(check.object(legend, "legend"));
  return entries.map(([key, weight]) => [key, check.number(weight, "a weight in the legend")]);
}

/** Refuses values whose sides are not the grid's. A flat array needs only the right length. */
function checkFit(nested: readonly number[], sides: readonly number[], what: string): void {
  const fits =
    nested.length === 1
      ? nested[0] === checkSize(sides)
      : sides.every((side, axis) => side === (nested[axis] ?? 1));
  if (!fits) {
    const grid = sides.slice(0, sides[2] === 1 ? 2 : 3).join("×");
    throw new RangeError(`${what} must fit a grid of ${grid}, but there are ${nested.join("×")} values`);
  }
}
