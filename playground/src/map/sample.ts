import { Grid, WALL } from "tilepath";
import { fromScene } from "../sketch/scene";
import type { Sketch } from "../sketch/sketch";

const SIDE = 1024;

/** A fixed number from 0 to 1 for each corner of a lattice. */
function hash(x: number, y: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** Smooth hills about `size` cells across, with finer ones upon them, from about -1 to 1. */
function noise(size: number, octaves: number, seed: number): Float32Array {
  const field = new Float32Array(SIDE * SIDE);
  for (let octave = 0; octave < octaves; octave++) {
    const [span, strength] = [size >> octave, 0.55 ** octave];
    const ease = Array.from({ length: span }, (_, at) => (at / span) ** 2 * (3 - (2 * at) / span));
    for (let y = 0; y < SIDE; y++) {
      const [row, down] = [Math.floor(y / span), ease[y % span]!];
      const edge = (column: number): number =>
        hash(column, row, seed + octave) * (1 - down) + hash(column, row + 1, seed + octave) * down - 0.5;
      for (let column = 0; column * span < SIDE; column++) {
        const [left, right] = [edge(column), edge(column + 1)];
        for (let x = 0; x < span; x++)
          field[y * SIDE + column * span + x]! += (left + (right - left) * ease[x]!) * strength;
      }
    }
  }
  return field;
}

/** A large map to try before dropping one's own: winding caves, and halls where they widen. */
export function sample(): Sketch {
  const [tunnels, others, halls] = [noise(128, 4, 11), noise(128, 4, 70), noise(128, 4, 40)];
  const weights = new Float64Array(SIDE * SIDE).map((_, at) => {
    const width = 0.1 + Math.max(halls[at]!, -0.15) * 0.35;
    return Math.min(Math.abs(tunnels[at]!), Math.abs(others[at]!)) < width ? 1 : WALL;
  });
  const grid = Grid.fromArray(weights, { width: SIDE });
  return fromScene({ title: "Caves, a sample", grid, movement: {}, rules: [], steps: [] });
}
