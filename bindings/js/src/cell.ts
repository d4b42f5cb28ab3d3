import { refuse } from "./check.js";

/** A column, a row, and among voxels a floor. */
export type Cell = readonly [x: number, y: number, z?: number];

/** Whatever takes a cell also takes an object with these properties. */
export type CellLike = Cell | { readonly x: number; readonly y: number; readonly z?: number };

/** A place anywhere between cells. Squares and voxels have their centres at whole numbers. */
export type Point = readonly [x: number, y: number, z?: number];

/** The cells between two opposite corners, both included. */
export type Rect = readonly [corner: CellLike, opposite: CellLike];

/** A checked cell. */
export type Axes = [x: number, y: number, z: number];

export function axes(cell: CellLike, what = "a cell"): Axes {
  let x: unknown;
  let y: unknown;
  let z: unknown;
  if (Array.isArray(cell)) {
    if (cell.length <= 3) {
      x = cell[0];
      y = cell[1];
      z = cell.length === 3 ? cell[2] : 0;
    }
  } else if (cell) {
    ({ x, y, z } = cell as Exclude<CellLike, Cell>);
  }
  z ??= 0;
  if (isAxis(x) && isAxis(y) && isAxis(z)) return [x, y, z];
  return refuse(what, "[x, y], [x, y, z] or { x, y }, in whole numbers", cell);
}

function isAxis(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function corners(area: Rect): number[] {
  if (!Array.isArray(area) || area.length !== 2) refuse("an area", "two opposite corners", area);
  return [...axes(area[0], "a corner"), ...axes(area[1], "a corner")];
}
