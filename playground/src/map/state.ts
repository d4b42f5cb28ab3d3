import { computed, signal } from "@preact/signals";
import { Grid, WALL } from "tilepath";
import type { MapError, Reading } from "tilepath/maps";
import { attempt, notice } from "../shell/notice";
import { Editor } from "../sketch/editor";
import { fromScene } from "../sketch/scene";
import { requestOf, type Sketch, valueAt } from "../sketch/sketch";
import { type Outcome, type Query, read, readAmong } from "./files";
import { sample } from "./sample";

export const TOOL_NAMES = ["pan", "start", "goal", "wall", "swamp", "erase"] as const;

const blank = fromScene({ grid: new Grid(1, 1), movement: {}, rules: [], steps: [] });
export const editor = new Editor<(typeof TOOL_NAMES)[number]>(blank, "pan");

/** Files that wait for a choice. Until it is made, the current map stays. */
export const pending = signal<Query | undefined>(undefined);
export const source = computed(() => pending.value?.source ?? editor.sketch.source);

export const result = computed(() => {
  const { finder, sketch } = editor;
  // Reading the map and making room to search are not the search's time.
  finder.solve({ ...requestOf(sketch), maxWork: 1 });
  const start = performance.now();
  const answer = finder.solve(requestOf(sketch));
  return { answer, elapsed: performance.now() - start };
});

/** The last files, if they lacked a tileset or a level, which may come next. */
let unread: { files: File[]; missing: string } | undefined;

/** Gives the map in some files, or else waits for the user to choose how to read them. */
export async function readFiles(dropped: File[]): Promise<Sketch | undefined> {
  const isLacked = (file: File): boolean => !!unread?.missing.endsWith(file.name);
  const files = unread && dropped.some(isLacked) ? [...unread.files, ...dropped] : dropped;
  unread = undefined;
  try {
    return take(await readAmong(files));
  } catch (error) {
    const { missing } = error as MapError;
    if (missing) unread = { files, missing };
    throw error;
  }
}

function take(outcome: Outcome): Sketch | undefined {
  notice.value = undefined;
  pending.value = "question" in outcome ? outcome : undefined;
  return "question" in outcome ? undefined : outcome;
}

export function reread(reading: Reading): Promise<void> {
  const before = editor.sketch;
  const wanted = { ...source.value!, reading };
  const isSameMap = !pending.value && reading.level === before.source?.reading.level;
  return attempt(`${wanted.name} can’t be read that way`, async () => {
    const sketch = take(await read(wanted));
    if (!sketch) return;
    const keepsEnds =
      isSameMap && sketch.frame.width === before.frame.width && sketch.frame.height === before.frame.height;
    const { start, goals, movement } = before;
    const hasRoom = keepsEnds && [start, ...goals].every((cell) => valueAt(sketch, cell) !== WALL);
    editor.open(
      { ...sketch, ...(isSameMap && { movement }), ...(hasRoom && { start, goals }) },
      { keepsCamera: keepsEnds },
    );
  });
}

export async function restore(): Promise<void> {
  await editor.restore("map", TOOL_NAMES);
  if (editor.sketch === blank) editor.history.amend(sample());
}
