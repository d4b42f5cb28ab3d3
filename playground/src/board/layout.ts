/** Where cells lie on the plane. Adjacent centres are 1 apart. */

/** The board ignores a voxel's z. */
export type Cell = readonly [x: number, y: number, z?: number];
export type Point = readonly [x: number, y: number];
export const SHAPES = ["square", "hex_odd_r", "hex_even_r", "hex_odd_q", "hex_even_q"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The box is in cells. */
export interface Layout extends Box {
  shape: Shape;
}

const HEX_PITCH = Math.sqrt(0.75);
const HEX_RADIUS = 0.5 / HEX_PITCH;

export const isSame = (a: Cell, b: Cell): boolean => a[0] === b[0] && a[1] === b[1];
const stepsBetween = (a: Cell, b: Cell): number => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
export const isLeap = (a: Cell, b: Cell): boolean => stepsBetween(a, b) > 1;
export const distance = (a: Cell, b: Cell): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

export function between(a: Cell, b: Cell, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function contains({ left, top, width, height }: Box, [x, y]: Cell): boolean {
  return x >= left && y >= top && x < left + width && y < top + height;
}

export function nearestWithin({ left, top, width, height }: Box, [x, y]: Cell): Cell {
  return [clamp(x, left, left + width - 1), clamp(y, top, top + height - 1)];
}

export function indexOf({ left, top, width }: Box, [x, y]: Cell): number {
  return (y - top) * width + x - left;
}

export function cellsOf({ left, top, width, height }: Box): Cell[] {
  return Array.from({ length: width * height }, (_, i) => [left + (i % width), top + Math.floor(i / width)]);
}

export function centre(shape: Shape, [x, y]: Cell): Point {
  if (shape === "square") return [x, y];
  const shift = shape.includes("odd") ? 0.5 : -0.5;
  return shape.endsWith("r") ? [x + (y & 1) * shift, y * HEX_PITCH] : [x * HEX_PITCH, y + (x & 1) * shift];
}

export function cellAt(shape: Shape, point: Point): Cell {
  const x = Math.round(point[0] / (shape.endsWith("q") ? HEX_PITCH : 1));
  const y = Math.round(point[1] / (shape.endsWith("r") ? HEX_PITCH : 1));
  const gap = (cell: Cell): number => distance(centre(shape, cell), point);
  return cellsOf({ left: x - 1, top: y - 1, width: 3, height: 3 }).reduce((a, b) =>
    gap(b) < gap(a) ? b : a,
  );
}

/** A hex's corners, from its centre. */
export function hexCorners(shape: Shape): Point[] {
  return Array.from({ length: 6 }, (_, corner) => {
    const angle = ((corner + (shape.endsWith("r") ? 0.5 : 0)) * Math.PI) / 3;
    return [Math.cos(angle) * HEX_RADIUS, Math.sin(angle) * HEX_RADIUS];
  });
}

/** The part of the plane that the map covers. */
export function extent({ shape, left, top, width, height }: Layout): Box {
  if (shape === "square") return { left: left - 0.5, top: top - 0.5, width, height };
  const along = (first: number, count: number): Point => [
    first - (shape.includes("odd") ? 0.5 : 1),
    count + 0.5,
  ];
  const across = (first: number, count: number): Point => [(first - 0.5) * HEX_PITCH, count * HEX_PITCH];
  const [x, y] = shape.endsWith("r")
    ? [along(left, width), across(top, height)]
    : [across(left, width), along(top, height)];
  return { left: x[0], top: y[0], width: x[1], height: y[1] };
}

/** The cells under a straight stroke, so that a quick drag leaves no gaps. The first is left out. */
export function stroke(from: Cell, to: Cell): Cell[] {
  const steps = stepsBetween(from, to);
  return Array.from({ length: steps }, (_, step) => {
    const [x, y] = between(from, to, (step + 1) / steps);
    return [Math.round(x), Math.round(y)];
  });
}
