import { number, refuse } from "./check.js";

/** A number for each cell: a flat array that runs row by row, or rows, or floors of rows. */
export type Values =
  ArrayLike<number> | readonly ArrayLike<number>[] | readonly (readonly ArrayLike<number>[])[];

/** WebAssembly addresses 4 GiB, which a grid of this many cells, its finder and a search fit well within. */
const MAX_CELLS = 2 ** 25;

export function checkSize(sides: readonly number[]): number {
  const count = sides.reduce((product, side) => product * side, 1);
  if (count > MAX_CELLS) {
    throw new RangeError(`a grid of ${sides.join("×")} is past this package's limit of ${MAX_CELLS} cells`);
  }
  return count;
}

function isArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** The lengths at each depth of nesting, the innermost first. */
export function sidesOf(values: Values, what: string): number[] {
  const sides: number[] = [];
  for (let part: unknown = values; isArray(part) && sides.length < 3; part = part[0]) {
    sides.unshift(part.length);
  }
  return sides.length > 0 ? sides : refuse(what, "an array of numbers, or of rows", values);
}

/** A checked, flat copy. */
export function flatten(values: Values, what: string): Float64Array {
  const sides = sidesOf(values, what);
  const flat = new Float64Array(checkSize(sides));
  let filled = 0;
  const copy = (part: unknown, depth: number): void => {
    if (!isArray(part) || part.length !== sides[depth]) {
      refuse(
        `each ${depth === 0 ? "row" : "floor"} of ${what}`,
        `an array of ${sides[depth]}, as the first is`,
        part,
      );
    }
    for (let place = 0; place < part.length; place++) {
      if (depth > 0) copy(part[place], depth - 1);
      else flat[filled++] = number(part[place], each);
    }
  };
  const each = `each value of ${what}`;
  copy(values, sides.length - 1);
  return flat;
}
