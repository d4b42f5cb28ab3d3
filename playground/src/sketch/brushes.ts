import { type Cell, WALL } from "tilepath";
import { withRule } from "./rules";
import { type Sketch, valueAt, withValue } from "./sketch";

interface Brush {
  value: number;
  /** It paints the weight unless it has a layer, which the rule of the same name reads. */
  layer?: "height" | "occupancy";
}

export const BRUSHES = {
  wall: { value: WALL },
  sand: { value: 2 },
  swamp: { value: 5 },
  hill: { value: 1, layer: "height" },
  cliff: { value: 2, layer: "height" },
  occupied: { value: 1, layer: "occupancy" },
} as const satisfies Record<string, Brush>;

type Stroke = (sketch: Sketch, cell: Cell) => Sketch;

export const erase: Stroke = (sketch, cell) =>
  [...sketch.layers.keys()].reduce(
    (next, layer) => withValue(next, cell, 0, layer),
    withValue(sketch, cell, 1),
  );

/** What a stroke that begins at `first` does. Begun on its own paint, a brush takes that off. */
export function strokeOf({ value, layer }: Brush, sketch: Sketch, first: Cell): Stroke {
  if (valueAt(sketch, first, layer) === value) {
    return (now, cell) =>
      valueAt(now, cell, layer) === value ? withValue(now, cell, layer ? 0 : 1, layer) : now;
  }
  if (!layer) return (now, cell) => withValue(now, cell, value);
  return (now, cell) => {
    const ruled = now.layers.has(layer) ? now : withRule(now, layer, true);
    const cleared = valueAt(now, cell) === WALL ? withValue(ruled, cell, 1) : ruled;
    return withValue(cleared, cell, value, layer);
  };
}
