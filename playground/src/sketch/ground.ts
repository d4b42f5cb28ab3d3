/** Draws a sketch's tiles: one by one where they are large, and as a bitmap where they are small. */

import { WALL } from "tilepath";
import { type Cell, cellsOf, extent } from "../board/layout";
import type { Colour, Palette } from "../board/palette";
import type { Pen } from "../board/pen";
import { drawWall } from "../board/sprites";
import type { Editor } from "./editor";
import { type Sketch, type Table, valueAt } from "./sketch";

/** From this many pixels to a cell, tiles are drawn one by one. */
export const DETAIL = 18;

/** A tile's colour, and how strongly it covers the ground. */
function tint(weight: number): [Colour, number] {
  if (weight === WALL) return ["wall", 1];
  if (weight <= 1) return ["road", weight < 1 ? 1 : 0];
  return weight <= 3 ? ["sand", Math.min(1, 0.3 + 0.7 * (weight - 1))] : ["swamp", 1 - 0.8 / (weight - 2)];
}

function drawTile(pen: Pen, sketch: Sketch, cell: Cell, isBare: boolean): void {
  const weight = valueAt(sketch, cell);
  if (weight === WALL) return drawWall(pen, cell);
  pen.tile(cell, { fill: "ground" });
  const [fill, alpha] = tint(weight);
  if (alpha) pen.tile(cell, { fill, alpha });
  const [x, y] = pen.centre(cell);
  if (fill === "swamp" && !isBare) {
    for (const lean of [-1, 0, 1]) {
      const blade = [
        [x + lean * 0.05, y + 0.1],
        [x + lean * 0.13, y - 0.1 + Math.abs(lean) * 0.05],
      ] as const;
      pen.line(blade, { stroke: "ink", width: 0.03, alpha: 0.25 });
    }
  }
  const height = valueAt(sketch, cell, "height");
  if (height > 0) {
    pen.tile(cell, { fill: height > 1 ? "cliff" : "hill" }, weight === 1 ? 1 : 0.8);
    for (const dy of isBare ? [] : height > 1 ? [-0.08, 0.08] : [0]) {
      const peak = [
        [x - 0.15, y + dy + 0.06],
        [x, y + dy - 0.06],
        [x + 0.15, y + dy + 0.06],
      ] as const;
      pen.line(peak, { stroke: "ink", width: 0.04, alpha: 0.3 });
    }
  }
}

/** One floor at a pixel to a cell. Hexes take two, so that their rows or columns can shift by half. */
class Bitmap {
  private readonly context = document.createElement("canvas").getContext("2d")!;
  private shown?: { frame: Sketch["frame"]; colours: Palette; rows: Table };
  private readonly inks = new Map<number, number>();

  of(pen: Pen, { frame }: Sketch, rows: Table): HTMLCanvasElement {
    const { context } = this;
    const { shape, left, top, width, height } = pen.layout;
    const [wide, tall] = [Number(shape.endsWith("r")), Number(shape.endsWith("q"))];
    if (this.shown?.frame !== frame || this.shown.colours !== pen.colours) {
      context.canvas.width = width + wide * (width + 1);
      context.canvas.height = height + tall * (height + 1);
      this.inks.clear();
      this.shown = undefined;
    }
    const isStale = (row: Float64Array, y: number): boolean => row !== this.shown?.rows[y];
    // The rows beside a stale one share lines of pixels with it, where columns shift.
    const [first, last] = [rows.findIndex(isStale), rows.findLastIndex(isStale)];
    if (first >= 0) {
      const [from, to] = [Math.max(first - tall, 0), Math.min(last + tall + 1, height)];
      const image = new ImageData(context.canvas.width, (to - from) * (1 + tall) + tall);
      const pixels = new Uint32Array(image.data.buffer);
      const shift = (line: number): number => (line & 1) ^ Number(shape.includes("even"));
      let [weight, ink] = [NaN, 0];
      for (let y = from; y < to; y++) {
        const row = rows[y]!;
        for (let x = 0; x < width; x++) {
          if (row[x] !== weight) ink = this.ink((weight = row[x]!), pen.colours);
          const line = (y - from) * (1 + tall) + (tall && shift(x + left));
          const at = line * image.width + x * (1 + wide) + (wide && shift(y + top));
          pixels[at] = pixels[at + wide + tall * image.width] = ink;
        }
      }
      context.putImageData(
        image,
        0,
        from * (1 + tall),
        0,
        (first - from) * 2,
        image.width,
        (last + 1 - first) * (1 + tall) + tall,
      );
    }
    this.shown = { frame, colours: pen.colours, rows };
    return context.canvas;
  }

  private ink(weight: number, colours: Palette): number {
    if (!this.inks.has(weight)) {
      const [colour, alpha] = tint(weight);
      const part = (hex: string, at: number): number => parseInt(hex.slice(at, at + 2), 16);
      const rgb = [1, 3, 5].map(
        (at) => part(colours[colour], at) * alpha + part(colours.ground, at) * (1 - alpha),
      );
      this.inks.set(weight, new Uint32Array(Uint8ClampedArray.of(...rgb, 255).buffer)[0]!);
    }
    return this.inks.get(weight)!;
  }
}

const bitmap = new Bitmap();

/** Cells that are `isBare` get no ornament, as something else will be drawn there. */
export function drawGround(pen: Pen, editor: Editor, isBare: (cell: Cell) => boolean = () => false): void {
  const { sketch, floor = 0 } = editor;
  if (pen.pixel <= 1 / DETAIL) {
    pen.backdrop();
    for (const cell of cellsOf(pen.camera.visible())) drawTile(pen, sketch, editor.lift(cell), isBare(cell));
    return;
  }
  const { left, top, width, height } = extent(pen.layout);
  const firstRow = (floor - (sketch.frame.origin[2] ?? 0)) * sketch.frame.height;
  const rows = sketch.weights.slice(firstRow, firstRow + sketch.frame.height);
  pen.context.imageSmoothingEnabled = pen.pixel > devicePixelRatio / 2;
  pen.context.drawImage(bitmap.of(pen, sketch, rows), left, top, width, height);
  pen.shape({ stroke: "faint", alpha: 0.3 }, (path) => path.rect(left, top, width, height));
}
