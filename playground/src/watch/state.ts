import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { remember } from "../shell/store";
import { Editor } from "../sketch/editor";
import { requestOf, type Sketch } from "../sketch/sketch";
import { LESSONS, sketchOf } from "./lessons";
import { Story } from "./story";

export const TOOL_NAMES = ["wall", "sand", "swamp", "hill", "cliff", "occupied", "erase", "pan"] as const;

/** Each edit traces the whole search again. */
const MAX_CELLS = 128 * 128;
export const WATCH_LIMIT = "Watch takes flat maps of up to 128 × 128 cells";
export const isWatchable = ({ frame }: Sketch): boolean =>
  frame.shape !== "voxel" && frame.width * frame.height <= MAX_CELLS;

export const editor = new Editor<(typeof TOOL_NAMES)[number]>(sketchOf(LESSONS[0]!), "wall");
export const story = computed(() => new Story(editor.finder, requestOf(editor.sketch), editor.sketch.search));

/** In steps, with a fraction while playing. `null` is the end, however long the search grows. */
const playhead = signal<number | null>(null);
export const step = computed(() => Math.min(Math.floor(playhead.value ?? Infinity), story.value.length));
export const moment = computed(() => story.value.after(step.value));
export const isPlaying = signal(false);
export const speed = signal(1);

export function seek(to: number | null): void {
  batch(() => {
    isPlaying.value = false;
    playhead.value = to === null || to >= story.value.length ? null : Math.max(to, 0);
  });
}

export function togglePlay(): void {
  if (playhead.value === null) seek(0);
  isPlaying.value = !isPlaying.value;
}

export function play(seconds: number): void {
  const { length, steps } = story.value;
  // A long search takes half a minute, and the way back is slow enough to follow.
  const pace = Math.max(10, length / 30) / (steps[step.value]?.kind === "traced" ? 2 : 1);
  const to = (playhead.value ?? length) + seconds * pace * speed.value;
  if (to < length) playhead.value = to;
  else seek(null);
}

export async function restore(): Promise<void> {
  await editor.restore("watch", TOOL_NAMES);
  // After an edit the path follows at once.
  editor.history.present.subscribe(() => seek(null));
  await remember("watch/step", playhead, v.nullable(v.pipe(v.number(), v.minValue(0))));
  await remember("watch/speed", speed, v.pipe(v.number(), v.gtValue(0)));
}
