import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Cell, type Finder, WALL } from "tilepath";
import * as v from "valibot";
import type { Tip } from "../board/Board";
import { Camera, Pose } from "../board/camera";
import { type Drag, type Hands, Input } from "../board/input";
import { centre, clamp, contains, distance, isSame, type Point } from "../board/layout";
import { History, Timeline } from "../shell/history";
import { attempt } from "../shell/notice";
import { remember } from "../shell/store";
import { number, place } from "../ui/words";
import { BRUSHES, erase, strokeOf } from "./brushes";
import { blockerName, withZone, zonesOf } from "./rules";
import { bytesOf, layoutOf, requestOf, Sketch, valueAt } from "./sketch";
import { World } from "./world";

export type ToolName = keyof typeof BRUSHES | "erase" | "pan" | "start" | "goal";

type Move = (sketch: Sketch, cell: Cell) => Sketch;

// The way that the mover faces is a cell beside the old start.
const moveStart: Move = (sketch, start) => ({
  ...sketch,
  start,
  options: { ...sketch.options, facing: undefined },
});
const moveGoal =
  (index: number): Move =>
  (sketch, cell) => ({ ...sketch, goals: sketch.goals.toSpliced(index, 1, cell) });

/** A sketch being edited on a board. */
export class Editor<Tool extends ToolName = ToolName> implements Hands {
  readonly history: History<Sketch>;
  readonly camera: Camera;
  readonly input: Input;
  readonly tool: Signal<Tool>;
  /** Among voxels, the z of the floor to show. */
  readonly chosenFloor = signal(0);
  private readonly world = new World();

  constructor(first: Sketch, tool: Tool) {
    this.history = new History(first, bytesOf);
    this.tool = signal(tool);
    const frame = computed(() => this.sketch.frame);
    this.camera = new Camera(computed(() => layoutOf(frame.value)));
    this.input = new Input(this.camera, this);
  }

  get sketch(): Sketch {
    return this.history.present.value;
  }

  get finder(): Finder {
    return this.world.finderFor(this.sketch);
  }

  get floor(): number | undefined {
    const { shape, origin, depth } = this.sketch.frame;
    const lowest = origin[2] ?? 0;
    return shape === "voxel" ? clamp(this.chosenFloor.value, lowest, lowest + depth - 1) : undefined;
  }

  /** The engine's cell for one on the board. */
  lift([x, y]: Cell): Cell {
    return this.floor === undefined ? [x, y] : [x, y, this.floor];
  }

  /** Takes up where the last visit left off, and keeps all from now on. */
  async restore(name: string, tools: readonly Tool[]): Promise<void> {
    await Promise.all([
      remember(`${name}/history`, this.history.timeline, Timeline(Sketch), ({ present }) =>
        this.check(present),
      ),
      remember(`${name}/camera`, this.camera.chosen, Pose),
      remember(`${name}/tool`, this.tool, v.picklist(tools)),
      remember(`${name}/floor`, this.chosenFloor, v.number()),
    ]);
  }

  /** Throws if the engine refuses the sketch. */
  private check(sketch: Sketch): void {
    this.world.finderFor(sketch).solve({ ...requestOf(sketch), maxWork: 1 });
  }

  /** Takes another map in place of this one, or throws and keeps this one. */
  open(sketch: Sketch, { keepsCamera = false } = {}): void {
    this.check(sketch);
    batch(() => {
      this.input.release();
      this.history.commit(sketch);
      if (keepsCamera) return;
      this.chosenFloor.value = sketch.start[2] ?? 0;
      this.camera.fit();
    });
  }

  change(changes: Partial<Sketch>): void {
    void attempt("That can't be done on this map", () =>
      this.open({ ...this.sketch, ...changes }, { keepsCamera: true }),
    );
  }

  handleNear(point: Point, reach: number): Cell | undefined {
    const gap = (cell: Cell): number => distance(centre(this.camera.layout.value.shape, cell), point);
    const near = this.handles().filter(({ cell }) => gap(cell) <= reach);
    return near.sort((a, b) => gap(a.cell) - gap(b.cell))[0]?.cell;
  }

  press(cell: Cell): Drag | undefined {
    const handle = this.handles().find((handle) => isSame(handle.cell, cell));
    if (handle) return this.drag(handle.move);
    const drag = this.dragWith(this.tool.value, cell);
    drag?.(cell);
    return drag;
  }

  /** Uses a tool at the cursor, whichever tool is in hand. */
  useAtCursor(tool: ToolName): void {
    const cell = this.input.cursor.value;
    if (cell && contains(this.camera.layout.value, cell)) this.dragWith(tool, cell)?.(cell);
  }

  describe(flat: Cell): Tip {
    const [{ sketch }, cell] = [this, this.lift(flat)];
    const weight = valueAt(sketch, cell);
    const facts = [...sketch.layers.keys()].flatMap((layer) => {
      const value = valueAt(sketch, cell, layer);
      return value ? [`${layer} ${number(value)}`] : [];
    });
    const places = sketch.source?.places.filter(({ cell }) => isSame(cell, flat)) ?? [];
    const by = this.finder.blockerAt(requestOf(sketch), cell);
    return {
      title: [place(cell), weight === WALL ? "wall" : `weight ${number(weight)}`, ...facts].join(" · "),
      lines: places.slice(0, 3).map((place) => place.name || place.class),
      refusal: by && !(by === "wall" && weight === WALL) ? `Refused by ${blockerName(by)}` : undefined,
    };
  }

  private dragWith(tool: ToolName, first: Cell): Drag | undefined {
    if (tool === "pan") return undefined;
    if (tool === "start" || tool === "goal") return this.drag(tool === "start" ? moveStart : moveGoal(0));
    const paint = tool === "erase" ? erase : strokeOf(BRUSHES[tool], this.sketch, this.lift(first));
    return this.drag(paint);
  }

  private drag(move: Move): Drag {
    const change = this.history.gesture();
    return (cell) => change(move(this.sketch, this.lift(cell)));
  }

  private handles(): { cell: Cell; move: Move }[] {
    const { start, goals } = this.sketch;
    const zones = zonesOf(this.sketch).map(({ index, zone }) => ({
      cell: zone.at as Cell,
      move: (sketch: Sketch, at: Cell) => withZone(sketch, index, { ...zone, at }),
    }));
    return [
      { cell: start, move: moveStart },
      ...goals.map((cell, index) => ({ cell, move: moveGoal(index) })),
      ...zones,
    ];
  }
}
