/** A map with one question on it. It is never changed in place: edits share all rows but one, so undo is cheap. */

import type { BuiltInRule, Cell, Grid, Movement, Request, RequestOptions } from "tilepath";
import type { GameMap, Reading } from "tilepath/maps";
import * as v from "valibot";
import { type Layout, SHAPES } from "../board/layout";

/** A part that the engine checks when it is handed it. */
const enginePart = <T>(): v.CustomSchema<T, undefined> => v.custom<T>((part) => part instanceof Object);

/** Rows, floor after floor. */
const Table = v.array(v.custom<Float64Array>((row) => row instanceof Float64Array));
export type Table = Float64Array[];

/** All of a grid that painting leaves alone. */
const Frame = v.object({
  shape: v.picklist([...SHAPES, "voxel"]),
  width: v.number(),
  height: v.number(),
  depth: v.number(),
  origin: enginePart<Cell>(),
  wrap: enginePart<Grid["wrap"]>(),
  links: enginePart<ReturnType<Grid["links"]>>(),
});
export type Frame = v.InferOutput<typeof Frame>;

/** The files that a map came from, kept so that they can be read in another way. */
const Source = v.object({
  name: v.string(),
  files: v.array(v.instance(File)),
  reading: enginePart<Reading>(),
  choices: enginePart<GameMap["choices"]>(),
  format: v.optional(v.string()),
  places: enginePart<GameMap["places"]>(),
});
export type Source = v.InferOutput<typeof Source>;

/** How to search, which a scene doesn't say. */
export const Search = v.object({
  method: v.picklist(["astar", "dijkstra", "jump"]),
  estimate: v.picklist(["auto", "manhattan", "doubled"]),
});
export type Search = v.InferOutput<typeof Search>;
export const PLAIN_SEARCH: Search = { method: "astar", estimate: "auto" };

export const Sketch = v.object({
  title: v.optional(v.string()),
  frame: Frame,
  weights: Table,
  layers: v.map(v.string(), Table),
  movement: enginePart<Movement>(),
  rules: enginePart<BuiltInRule[]>(),
  start: enginePart<Cell>(),
  goals: enginePart<Cell[]>(),
  options: enginePart<RequestOptions>(),
  search: Search,
  source: v.optional(Source),
});
export type Sketch = v.InferOutput<typeof Sketch>;

export function layoutOf({ shape, origin, width, height }: Frame): Layout {
  return { shape: shape === "voxel" ? "square" : shape, left: origin[0], top: origin[1], width, height };
}

export function requestOf({ start, goals, options }: Sketch): Request {
  return { from: start, ...(goals.length === 1 ? { to: goals[0]! } : { toAny: goals }), ...options };
}

function locate({ origin, height }: Frame, [x, y, z = 0]: Cell): [row: number, column: number] {
  return [(z - (origin[2] ?? 0)) * height + y - origin[1], x - origin[0]];
}

/** A cell's weight, or its value in a layer. */
export function valueAt(sketch: Sketch, cell: Cell, layer?: string): number {
  const [row, column] = locate(sketch.frame, cell);
  return (layer ? sketch.layers.get(layer) : sketch.weights)?.[row]?.[column] ?? 0;
}

export function withLayer(sketch: Sketch, layer: string): Sketch {
  if (sketch.layers.has(layer)) return sketch;
  const zeros = new Float64Array(sketch.frame.width);
  return {
    ...sketch,
    layers: new Map(sketch.layers).set(
      layer,
      sketch.weights.map(() => zeros),
    ),
  };
}

export function withValue(sketch: Sketch, cell: Cell, value: number, layer?: string): Sketch {
  if (valueAt(sketch, cell, layer) === value) return sketch;
  const [row, column] = locate(sketch.frame, cell);
  const edit = (table: Table): Table => table.with(row, table[row]!.with(column, value));
  if (!layer) return { ...sketch, weights: edit(sketch.weights) };
  const { layers } = withLayer(sketch, layer);
  return { ...sketch, layers: new Map(layers).set(layer, edit(layers.get(layer)!)) };
}

/** The bytes that a sketch holds beyond those in `counted`, to which it adds its own. */
export function bytesOf({ weights, layers }: Sketch, counted: Set<unknown>): number {
  const isNew = (part: unknown): boolean => !counted.has(part) && !!counted.add(part);
  const rows = [weights, ...layers.values()].filter(isNew).flat().filter(isNew);
  return rows.reduce((sum, row) => sum + row.byteLength, 0);
}
