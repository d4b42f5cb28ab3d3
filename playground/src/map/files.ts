/** Reads the files that the user brings. */

import type { GameMap, MapError, Reading, Scene } from "tilepath/maps";
import { fromScene, readers } from "../sketch/scene";
import type { Sketch, Source } from "../sketch/sketch";

const MAX_MEBIBYTES = 64;

/** What the user must choose before some files can be read. */
export interface Query {
  source: Source;
  question: string;
}
export type Outcome = Sketch | Query;

/** Tilesets, templates and scenarios, which are of use only with a map. */
const isCompanion = (file: File): boolean => /\.(tsx|tsj|tx|tj|(3d)?scen)$/i.test(file.name);

/** Of the files dropped together, the lowest is most likely the map. */
function rank(file: File): number {
  if (isCompanion(file)) return 4;
  return [/\.(tmx|tmj|ldtk)$/i, /\.json$/i, /(?<!\.png)$/i, /$/].findIndex((ending) =>
    ending.test(file.name),
  );
}

/** Reads the map among some files. The others may be what it names. */
export async function readAmong(dropped: File[]): Promise<Outcome> {
  if (dropped.reduce((sum, file) => sum + file.size, 0) > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`the playground takes files of up to ${MAX_MEBIBYTES} MiB in all`);
  }
  // Copies, as a file on disk can't be read again once it has changed.
  const files = await Promise.all(
    dropped.map(async (file) => new File([await file.arrayBuffer()], file.name)),
  );
  const ranked = files.toSorted((a, b) => rank(a) - rank(b));
  if (isCompanion(ranked[0]!))
    throw new Error(`${ranked[0]!.name} holds no map. Drop it together with its map`);
  let failure: unknown;
  // A Tiled map and its tilesets can all be .json.
  for (const { name } of ranked.filter((file) => rank(file) === rank(ranked[0]!))) {
    try {
      return await read({ name, files, reading: {}, choices: [], places: [] });
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

export async function read(source: Source): Promise<Outcome> {
  const { MapError } = await readers();
  try {
    const map = await readOne(source);
    const { reading, choices, format, places } = map;
    const title = format === "scene" ? map.title : [source.name, map.title].filter(Boolean).join(": ");
    return {
      ...fromScene(map),
      title: title ?? source.name,
      source: { ...source, reading, choices, format, places },
    };
  } catch (error) {
    const question = error instanceof MapError && questionOf(error, source.reading);
    if (!question) throw error;
    // An error within a level doesn't list the other levels.
    const levels = source.reading.level ? source.choices.filter((choice) => choice.reading.level) : [];
    return { question, source: { ...source, choices: [...error.choices, ...levels] } };
  }
}

async function readOne({ name, files: all, reading }: Source): Promise<GameMap> {
  const { readMap, readScenes } = await readers();
  const files = Object.fromEntries(
    await Promise.all(all.map(async (file) => [file.name, await file.arrayBuffer()])),
  );
  try {
    return readMap(files[name], { ...reading, name, files });
  } catch (error) {
    // Several scenes in one file are not one map. They are offered as levels.
    let scenes: Scene[];
    try {
      scenes = readScenes(files[name]);
    } catch {
      throw error;
    }
    const choices = scenes.map(({ title }, index) => ({
      label: title ?? `Scene ${index + 1}`,
      reading: { level: `${index}` },
    }));
    const { level = "0" } = reading;
    const scene = scenes[Number(level)];
    if (!scene) throw error;
    return { ...scene, format: "scene", reading: { level }, choices, notes: [], places: [] };
  }
}

/** What to ask the user, if an error is about something that they have not been asked yet. */
function questionOf({ choices, message }: MapError, reading: Reading): string | undefined {
  const wanted = choices[0]?.reading ?? {};
  const isUntold = !reading.walls?.length && !reading.costs && !reading.legend;
  if (wanted.level) return "Which level?";
  if (wanted.walls) return isUntold ? "What counts as a wall?" : undefined;
  if (wanted.costs) return "What gives the weights?";
  if (wanted.layers) return "Which layer?";
  return isUntold && message.includes("--legend") ? "What do its tiles mean? Write a legend." : undefined;
}
