import { Finder, Grid } from "tilepath";
import type { Sketch, Table } from "./sketch";

function flatten(table: Table, width: number): Float64Array {
  const values = new Float64Array(table.length * width);
  for (const [y, row] of table.entries()) values.set(row, y * width);
  return values;
}

export function gridOf({ frame: { depth: _, ...frame }, weights, layers }: Sketch): Grid {
  const flat = [...layers].map(([name, table]) => [name, flatten(table, frame.width)]);
  return Grid.fromArray(flatten(weights, frame.width), { ...frame, layers: Object.fromEntries(flat) });
}

/** The engine's copy of a sketch. It is edited to follow, so a stroke on a large map costs only its own cells. */
export class World {
  private held?: { sketch: Sketch; finder: Finder };

  /** Throws if the engine refuses the sketch, and then keeps what it held. */
  finderFor(sketch: Sketch): Finder {
    const { held } = this;
    if (held && hasSameSetting(held.sketch, sketch)) {
      copyEdits(held.finder.grid, held.sketch.weights, sketch.weights);
      for (const [name, table] of sketch.layers)
        copyEdits(held.finder.grid, held.sketch.layers.get(name)!, table, name);
      held.sketch = sketch;
      return held.finder;
    }
    const finder = new Finder(gridOf(sketch), { ...sketch.movement, rules: sketch.rules });
    // The garbage collector can't see how large these are, so it is in no hurry to.
    held?.finder.free();
    held?.finder.grid.free();
    this.held = { sketch, finder };
    return finder;
  }
}

function hasSameSetting(a: Sketch, b: Sketch): boolean {
  return (
    a.frame === b.frame && a.movement === b.movement && a.rules === b.rules && a.layers.size === b.layers.size
  );
}

function copyEdits(grid: Grid, before: Table, after: Table, layer?: string): void {
  if (before === after) return;
  after.forEach((row, y) => {
    if (row === before[y]) return;
    row.forEach((value, x) => {
      if (value === before[y]![x]) return;
      const cell = grid.cellAt(y * row.length + x);
      if (layer) grid.setValue(cell, layer, value);
      else grid.set(cell, value);
    });
  });
}
