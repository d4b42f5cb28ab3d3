/** The three views, and which is shown. The address names it, so Back and bookmarks work. */

import { signal } from "@preact/signals";
import * as defend from "../defend/state";
import * as map from "../map/state";
import type { Editor } from "../sketch/editor";
import * as watch from "../watch/state";

export type ViewName = keyof typeof VIEWS;

export const VIEWS = {
  watch: { restore: watch.restore, history: watch.editor.history, editor: watch.editor as Editor },
  defend: { restore: defend.restore, history: defend.history, editor: undefined },
  map: { restore: map.restore, history: map.editor.history, editor: map.editor as Editor },
};

/** None until the first has been restored. */
export const shown = signal<ViewName | undefined>(undefined);

const restored: Partial<Record<ViewName, Promise<void>>> = {};

/** A view takes up its last visit only when it is first needed. */
export const ready = (name: ViewName): Promise<void> => (restored[name] ??= VIEWS[name].restore());

export async function show(name: ViewName): Promise<void> {
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  await ready(name);
  if (location.hash === `#${name}`) shown.value = name;
}
