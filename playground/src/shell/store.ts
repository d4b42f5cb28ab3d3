/** Keeps signals in IndexedDB, so that a reload loses nothing. */

import type { Signal } from "@preact/signals";
import { createStore, get, promisifyRequest } from "idb-keyval";
import * as v from "valibot";
import { warn } from "./notice";

/** It is part of every key, so that no release misreads or overwrites what another has stored. */
const VERSION = 1;
/** Changes are stored after a lull, or after the longest wait if there is none, as in a running game. */
const LULL_MS = 200;
const LONGEST_WAIT_MS = 3000;
/** A write that begins as the page closes can be lost. So this many, after each thing the user does, wait for no lull. */
const PROMPT_SAVES = 3;

const store = createStore("tilepath-playground", "state");
const unsaved = new Map<string, Signal<unknown>>();
let timer: number | undefined;
let deadline = 0;
let promptSaves = 0;
let hasWarned = false;

async function save(): Promise<void> {
  if (!unsaved.size) return;
  try {
    await store("readwrite", (table) => {
      for (const [key, signal] of unsaved) table.put(signal.peek(), key);
      unsaved.clear();
      // A page that is closing would not live to commit by itself.
      table.transaction.commit();
      return promisifyRequest(table.transaction);
    });
  } catch (error) {
    if (!hasWarned) warn("This browser can’t keep your work over a reload", error);
    hasWarned = true;
  }
}

function saveSoon(): void {
  clearTimeout(timer);
  const isDue = promptSaves > 0 || performance.now() >= deadline;
  timer = setTimeout(
    () => {
      promptSaves = Math.max(0, promptSaves - 1);
      void save();
    },
    isDue ? 0 : LULL_MS,
  );
}

for (const type of ["pointerup", "keyup", "change", "drop"]) {
  const hurry = (): void => {
    promptSaves = PROMPT_SAVES;
    saveSoon();
  };
  addEventListener(type, hurry, { capture: true });
}
addEventListener("beforeunload", save);
document.addEventListener("visibilitychange", save);

/** Restores a signal, and stores it from now on. `check` may throw to refuse what was stored. */
export async function remember<T>(
  name: string,
  signal: Signal<T>,
  schema: v.GenericSchema<T>,
  check?: (value: T) => void,
): Promise<void> {
  const key = `${VERSION}/${name}`;
  try {
    const stored: unknown = await get(key, store);
    if (stored !== undefined) {
      // The value itself is kept, as a parsed copy would not share its parts.
      v.assert(schema, stored);
      check?.(stored);
      signal.value = stored;
    }
  } catch (error) {
    warn("Your last visit could not be restored", error);
  }
  let isFirst = true;
  signal.subscribe(() => {
    if (isFirst) return void (isFirst = false);
    if (!unsaved.size) deadline = performance.now() + LONGEST_WAIT_MS;
    unsaved.set(key, signal);
    saveSoon();
  });
}
