/** Maps in and out: files and links. */

import { readFiles } from "../map/state";
import type { Editor } from "../sketch/editor";
import { toSceneText } from "../sketch/scene";
import type { Sketch } from "../sketch/sketch";
import { isWatchable } from "../watch/state";
import { decode, encode } from "./link";
import { attempt, notice } from "./notice";
import { ready, show, shown, VIEWS, type ViewName } from "./views";

/** A sketch that is too much for Watch goes to Your map. */
export async function openIn(wanted: ViewName | undefined, sketch: Sketch): Promise<void> {
  const name = wanted === "watch" && isWatchable(sketch) ? "watch" : "map";
  await ready(name);
  VIEWS[name].editor.open(sketch);
  await show(name);
}

export async function openFiles(files: File[]): Promise<void> {
  if (!files.length) return;
  await attempt("That file can’t be opened", async () => {
    const sketch = await readFiles(files);
    // Only a scene says all about itself. For the others, Your map has the choices.
    if (sketch) await openIn(sketch.source?.format === "scene" ? shown.value : "map", sketch);
    else await show("map");
  });
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => openFiles([...input.files!]));
  input.click();
}

export function save({ sketch }: Editor): Promise<void> {
  return attempt("The scene can’t be saved", async () => {
    const href = URL.createObjectURL(new Blob([await toSceneText(sketch)], { type: "application/json" }));
    const name = (sketch.title ?? "map").replace(/(\.\w+)+$/, "");
    Object.assign(document.createElement("a"), { href, download: `${name}.scene.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

export function share({ sketch }: Editor): Promise<void> {
  return attempt("No link was made", async () => {
    const link = new URL(`#${shown.value}?${await encode(sketch)}`, location.href).href;
    // There is no clipboard without HTTPS, and the user may forbid it.
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    notice.value = {
      text: isCopied ? "Link copied. It holds the whole map." : "Copy this link. It holds the whole map.",
      copy: link,
    };
  });
}

/** Shows the view that the address names, and opens its map if it holds one. */
export async function followAddress(): Promise<void> {
  const [, view = "", query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash)!;
  const name = Object.hasOwn(VIEWS, view) ? (view as ViewName) : "watch";
  // The map leaves the address, or a reload would put it back over the user's edits.
  history.replaceState(null, "", `#${name}`);
  if (query) notice.value = undefined;
  await ready(name);
  if (query) await attempt("That link can’t be opened", async () => openIn(name, await decode(query)));
  if (location.hash === `#${name}`) await show(name);
}
