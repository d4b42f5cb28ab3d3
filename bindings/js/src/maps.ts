// Map files and scenes. This entry point has a .wasm of its own, which the engine alone doesn't load.

import start, * as readers from "../wasm/maps.js";
import { axes, type Cell, type CellLike } from "./cell.js";
import * as check from "./check.js";
import { Grid, WALL } from "./grid.js";
import { located } from "./load.js";
import type { Movement } from "./mover.js";
import type { BetweenRequest, FieldRequest, RangeRequest, Request } from "./request.js";
import type { BuiltInRule } from "./rules.js";

await start(located(new URL("../wasm/maps_bg.wasm", import.meta.url)));

/** What a file holds. Prefer its bytes, so that the reader can tell its encoding. */
export type Content = string | ArrayBuffer | ArrayBufferView;

/** What a file leaves unsaid, in the words of the command's options. */
export interface Reading {
  /** Such as `"layer:Rocks"`, `"property:solid"`, `"shapes"`, `"value:1,3"`, `"dark"` or `"none"`. */
  walls?: readonly string[];
  /** Such as `"property:cost"`, `"value"` or `"grey"`. */
  costs?: string;
  /** Such as `"~=3,T=wall"`. */
  legend?: string;
  /** The layers in which properties, shapes and values are sought. */
  layers?: readonly string[];
  /** An LDtk level. */
  level?: string;
  /** The darkest grey that counts as light. */
  threshold?: number;
  /** Reads an image's greys into the layer `height`, from 0 for black to this for white. */
  heights?: number;
}

export interface ReadOptions extends Reading {
  /** The file's name, for messages. */
  name?: string;
  /** The tilesets, templates and levels that the map names, by their paths or their bare names. */
  files?: Readonly<Record<string, Content>>;
}

/** A candidate for what a file leaves open, to offer to the user. */
export interface Choice {
  /** A few words for it. They can quote the file. */
  readonly label: string;
  /** What to add to the reading. The `walls` of several may be joined. */
  readonly reading: Reading;
}

/** An object or an entity that stands on a map. */
export interface Place {
  readonly name: string;
  readonly class: string;
  readonly id: string;
  /** It may be off the grid. */
  readonly cell: Cell;
  readonly pixel: readonly [x: number, y: number];
}

/** What a scene expects of an answer. */
export interface Expectation {
  status?: string;
  rule?: string;
  cost?: number;
  cheapest?: boolean;
  hurried?: boolean;
  engine?: string;
  work?: number;
  goalIndex?: number;
  path?: readonly Cell[];
  /** Cells; for a range or a field, each with its cost after it. */
  cells?: readonly (readonly number[])[];
}

/** A question, which a finder takes as it is, or an edit. */
export type Step =
  | { find: Request; expect?: Expectation }
  | { range: RangeRequest; expect?: Expectation }
  | { field: FieldRequest; expect?: Expectation }
  | { chokepoints: BetweenRequest; expect?: Expectation }
  | { set: { at: Cell; weight: number } | { at: Cell; layer: string; value: number } }
  | { prepare: Record<string, never> };

/** A map, a mover and a script. The mover is `new Finder(grid, { ...movement, rules })`. */
export interface Scene {
  title?: string;
  grid: Grid;
  movement: Movement;
  rules: BuiltInRule[];
  steps: Step[];
}

/** A scene, with how its file was read. */
export interface GameMap extends Scene {
  format: "rows" | "movingai" | "movingai_voxel" | "scene" | "tiled" | "ldtk" | "image";
  /** What was asked for, and the evident convention where nothing was. */
  reading: Reading;
  choices: Choice[];
  /** Sentences on what was taken as evident. */
  notes: string[];
  places: Place[];
}

/** A file that can't be read as it is. */
export class MapError extends Error {
  override readonly name = "MapError";
  declare readonly file: string | undefined;
  declare readonly line: number | undefined;
  /** A file that the map names, but that is not among the `files`. */
  declare readonly missing: string | undefined;
  /** The candidates, if the file leaves open what is a wall, what things cost or which level is meant. */
  declare readonly choices: readonly Choice[];
}

/** Reads any file that the `tilepath` command reads: text rows, CSV, Moving AI, Tiled, LDtk, an image or a scene. */
export function readMap(content: Content, options: ReadOptions = {}): GameMap {
  const { name = "", files = {}, ...reading } = check.object(options, "the options");
  return read((shelf) => {
    for (const [path, sibling] of Object.entries(files)) shelf.addSibling(path, bytes(sibling));
    return shelf.readMap(check.text(name, "name"), bytes(content), JSON.stringify(reading));
  })[0];
}

/** Reads and checks all the scenes in a file. */
export function readScenes(content: Content): Scene[] {
  return read((shelf) => shelf.readScenes(bytes(content)));
}

/** The text of a scene, which every release of tilepath will read. Functions can't be saved. */
export function writeScene(scene: { grid: Grid } & Partial<Readonly<Scene>>): string {
  const { title, grid, movement = {}, rules = [], steps = [] } = check.object(scene, "a scene");
  const { width, height, depth, shape, origin, wrap, layers } = check.instance(grid, Grid, "the grid");
  const rows = new Array<string>(height).fill(".".repeat(width));
  const tiles = grid.hasZ ? { floors: new Array(depth).fill(rows) } : { rows };
  const frame = { title, grid: { ...tiles, shape, origin, wrap, links: grid.links() }, movement };
  const values = new Float64Array(width * height * depth * (1 + layers.length));
  [grid.weights(), ...layers.map((name) => grid.layer(name))].forEach((plane, place) => {
    values.set(plane, place * plane.length);
  });
  return readers.writeScene(JSON.stringify(toFile({ frame, layers, rules, steps }, grid)), values);
}

function bytes(content: Content): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  return new Uint8Array(check.instance(content, ArrayBuffer, "a file's content, unless a string or bytes,"));
}

function read(load: (shelf: readers.Shelf) => number): GameMap[] {
  const shelf = new readers.Shelf();
  try {
    return Array.from({ length: load(shelf) }, (_, index) => {
      const { grid, layers, ...rest } = JSON.parse(shelf.describe(index), fromFile);
      const map: GameMap = { ...rest, grid: Grid.fromArray(shelf.values(index), grid) };
      (layers as string[]).forEach((name, layer) => {
        map.grid.setLayer(name, shelf.values(index, layer));
      });
      for (const step of map.steps) {
        if ("set" in step && !("layer" in step.set)) step.set.weight ??= WALL;
      }
      return map;
    });
  } catch (error) {
    throw typeof error === "string" ? Object.assign(new MapError(), JSON.parse(error, fromFile)) : error;
  } finally {
    shelf.free();
  }
}

/** Spells keys as JavaScript does, and leaves out those that are null. */
function fromFile(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter((entry) => entry[1] !== null);
  const camelCase = (key: string): string => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(entries.map(([key, part]) => [camelCase(key), part]));
}

const CELL_KEYS = ["at", "from", "to", "facing", "fromAny", "toAny"];

/** The reverse of `fromFile`. Cells take their one spelling, and what JSON would drop in silence is refused. */
function toFile(value: unknown, grid: Grid, key = ""): unknown {
  if (typeof value === "function" || Number.isNaN(value)) check.refuse(`in a scene, ${key}`, "data", value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value) && typeof value[0] !== "number")
    return value.map((item) => toFile(item, grid, key));
  if (CELL_KEYS.includes(key)) {
    const cell = axes(value as CellLike, key);
    return grid.hasZ || cell[2] !== 0 ? cell : cell.slice(0, 2);
  }
  if (Array.isArray(value)) return value;
  const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [snakeCase(name), toFile(part, grid, name)]),
  );
}
