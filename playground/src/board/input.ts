/** Turns the mouse, fingers and keys into moves of the camera, and into gestures on cells. */

import { batch, signal } from "@preact/signals";
import type { Camera } from "./camera";
import { between, type Cell, contains, distance, isSame, nearestWithin, type Point, stroke } from "./layout";

/** What a drag does at each further cell that it enters. */
export type Drag = (cell: Cell) => void;

/** What a view does with the board. */
export interface Hands {
  /** Acts on a cell. Without a `Drag` in return, the drag pans. */
  press(cell: Cell): Drag | undefined;
  /** The thing that can be dragged within `reach` cells of a point, if any. */
  handleNear?(point: Point, reach: number): Cell | undefined;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In pixels: how far a finger may slip and still be still, and how far it may miss a handle. */
const SLOP = 8;
const REACH = 16;

export class Input {
  /** The cell under the pointer, or the one that the keys have moved to. */
  readonly cursor = signal<Cell | undefined>(undefined);
  readonly isOverHandle = signal(false);
  readonly isDragging = signal(false);
  readonly camera: Camera;

  private readonly hands: Hands;
  private readonly pointers = new Map<number, Point>();
  /** Where a finger came down. It acts only once it is plain that no second finger will make a pinch. */
  private waiting?: Point;
  private drag?: { to: Drag; last: Cell };

  constructor(camera: Camera, hands: Hands) {
    this.camera = camera;
    this.hands = hands;
  }

  pointerDown(event: PointerEvent): void {
    const pixel: Point = [event.offsetX, event.offsetY];
    this.pointers.set(event.pointerId, pixel);
    this.release();
    this.hover(pixel);
    if (this.pointers.size > 1 || event.button !== 0) return;
    if (event.pointerType === "touch") this.waiting = pixel;
    else this.pressAt(pixel);
  }

  pointerMove(event: PointerEvent): void {
    const pixel: Point = [event.offsetX, event.offsetY];
    const before = this.pointers.get(event.pointerId);
    if (!before) return this.hover(pixel);
    if (this.waiting) {
      if (distance(this.waiting, pixel) < SLOP) return;
      this.pressAt(this.waiting);
    }
    this.pointers.set(event.pointerId, pixel);
    this.isDragging.value = true;
    if (this.drag) return this.dragTo(this.camera.cellAt(pixel));

    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    this.cursor.value = undefined;
    this.camera.pan([(pixel[0] - before[0]) * share, (pixel[1] - before[1]) * share]);
    if (other) {
      const spread = Math.max(distance(pixel, other), 1) / Math.max(distance(before, other), 1);
      this.camera.zoom(spread, between(pixel, other, 0.5));
    }
  }

  pointerUp(event: PointerEvent): void {
    if (this.waiting && event.type === "pointerup") this.pressAt(this.waiting);
    this.pointers.delete(event.pointerId);
    this.release();
  }

  pointerLeave(event: PointerEvent): void {
    // A finger can't hover, so its last cell stays described.
    if (event.pointerType !== "touch") this.cursor.value = undefined;
  }

  wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Ctrl held.
    const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    this.camera.zoom(Math.exp(-event.deltaY * rate), [event.offsetX, event.offsetY]);
  }

  keyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if ((!arrow && event.key !== "Enter") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { camera } = this;
    const middle = camera.cellAt(between([0, 0], camera.size.value, 0.5));
    const from = nearestWithin(camera.layout.value, this.cursor.value ?? middle);
    this.cursor.value = from;
    if (!event.shiftKey) this.release();
    if (!arrow) return void this.hands.press(from);

    // Where cells are too small to aim at, a key moves over several.
    const stride = Math.ceil(SLOP / camera.pose.scale);
    const [dx, dy] = camera.turn(arrow);
    const to = nearestWithin(camera.layout.value, [from[0] + dx * stride, from[1] + dy * stride]);
    if (event.shiftKey && !this.drag) this.press(from);
    this.dragTo(to);
    camera.reveal(to);
  }

  blur(): void {
    this.release();
    this.cursor.value = undefined;
  }

  /** Ends the gesture under way. */
  release(): void {
    this.waiting = this.drag = undefined;
    this.isDragging.value = false;
  }

  private handleAt(pixel: Point): Cell | undefined {
    return this.hands.handleNear?.(this.camera.toPlane(pixel), Math.max(0.5, REACH / this.camera.pose.scale));
  }

  private hover(pixel: Point): void {
    const [cell, before] = [this.camera.cellAt(pixel), this.cursor.value];
    this.isOverHandle.value = this.handleAt(pixel) !== undefined;
    if (!contains(this.camera.layout.value, cell)) this.cursor.value = undefined;
    else if (!before || !isSame(before, cell)) this.cursor.value = cell;
  }

  private pressAt(pixel: Point): void {
    this.waiting = undefined;
    const cell = this.handleAt(pixel) ?? this.camera.cellAt(pixel);
    if (contains(this.camera.layout.value, cell)) this.press(cell);
  }

  private press(cell: Cell): void {
    const to = this.hands.press(cell);
    this.drag = to && { to, last: cell };
  }

  private dragTo(target: Cell): void {
    const cell = nearestWithin(this.camera.layout.value, target);
    this.cursor.value = cell;
    const { drag } = this;
    if (!drag || isSame(drag.last, cell)) return;
    // One batch, so that the path is found once for the whole stroke.
    batch(() => {
      for (const next of stroke(drag.last, cell)) drag.to(next);
    });
    drag.last = cell;
  }
}
