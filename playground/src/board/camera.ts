import { computed, type ReadonlySignal, signal } from "@preact/signals";
import * as v from "valibot";
import type { Box, Cell, Layout, Point } from "./layout";
import { cellAt, centre, clamp, extent, nearestWithin } from "./layout";

const finite = v.pipe(v.number(), v.finite());

/** The point in the middle of the screen, and the pixels to a cell. `null` fits the whole map. */
export const Pose = v.nullable(v.object({ x: finite, y: finite, scale: v.pipe(finite, v.gtValue(0)) }));
type Pose = NonNullable<v.InferOutput<typeof Pose>>;

const MAX_SCALE = 160;
const MAX_FITTED_SCALE = 96;

/** Maps the plane to the canvas. */
export class Camera {
  readonly size = signal<Point>([1, 1]);
  readonly chosen = signal<Pose | null>(null);
  readonly layout: ReadonlySignal<Layout>;
  /** Whether x and y are swapped, so that a wide map fills an upright screen. */
  readonly isTurned: ReadonlySignal<boolean>;

  constructor(layout: ReadonlySignal<Layout>, { mayTurn = false } = {}) {
    this.layout = layout;
    this.isTurned = computed(() => mayTurn && this.size.value[1] > this.size.value[0]);
  }

  private readonly fitted = computed((): Pose => {
    const { left, top, width, height } = extent(this.layout.value);
    const [across, down] = this.turn(this.size.value);
    const margin = Math.min(across, down) < 480 ? 16 : 48;
    const scale = Math.min((across - margin) / width, (down - margin) / height, MAX_FITTED_SCALE);
    return { x: left + width / 2, y: top + height / 2, scale: Math.max(scale, 0.01) };
  });

  get pose(): Pose {
    return this.chosen.value ?? this.fitted.value;
  }

  turn([x, y]: Point): Point {
    return this.isTurned.value ? [y, x] : [x, y];
  }

  toScreen(point: Point): Point {
    const { x, y, scale } = this.pose;
    const [across, down] = this.turn([(point[0] - x) * scale, (point[1] - y) * scale]);
    return [across + this.size.value[0] / 2, down + this.size.value[1] / 2];
  }

  toPlane(pixel: Point): Point {
    const { x, y, scale } = this.pose;
    const [across, down] = this.turn([pixel[0] - this.size.value[0] / 2, pixel[1] - this.size.value[1] / 2]);
    return [x + across / scale, y + down / scale];
  }

  cellAt(pixel: Point): Cell {
    return cellAt(this.layout.value.shape, this.toPlane(pixel));
  }

  pixelOf(cell: Cell): Point {
    return this.toScreen(centre(this.layout.value.shape, cell));
  }

  /** The cells of the map that may be on the screen. */
  visible(): Box {
    const [first, last] = [this.cellAt([0, 0]), this.cellAt(this.size.value)];
    const [left, top] = nearestWithin(this.layout.value, [first[0] - 1, first[1] - 1]);
    const [right, bottom] = nearestWithin(this.layout.value, [last[0] + 1, last[1] + 1]);
    return { left, top, width: right - left + 1, height: bottom - top + 1 };
  }

  pan(pixels: Point): void {
    const { x, y, scale } = this.pose;
    const [across, down] = this.turn(pixels);
    this.moveTo({ x: x - across / scale, y: y - down / scale, scale });
  }

  /** The point under `pixel` stays there. */
  zoom(factor: number, pixel: Point = [this.size.value[0] / 2, this.size.value[1] / 2]): void {
    const [pose, [x, y]] = [this.pose, this.toPlane(pixel)];
    const scale = clamp(pose.scale * factor, this.fitted.value.scale / 2, MAX_SCALE);
    const share = pose.scale / scale;
    this.moveTo({ x: x + (pose.x - x) * share, y: y + (pose.y - y) * share, scale });
  }

  fit(): void {
    this.chosen.value = null;
  }

  /** Pans just enough to have a cell on the screen. */
  reveal(cell: Cell): void {
    const [[x, y], [width, height]] = [this.pixelOf(cell), this.size.value];
    const edge = this.pose.scale / 2;
    const shift: Point = [clamp(x, edge, width - edge) - x, clamp(y, edge, height - edge) - y];
    if (shift[0] || shift[1]) this.pan(shift);
  }

  /** The map can't be lost off the screen. */
  private moveTo({ x, y, scale }: Pose): void {
    const { left, top, width, height } = extent(this.layout.value);
    this.chosen.value = { x: clamp(x, left, left + width), y: clamp(y, top, top + height), scale };
  }
}
