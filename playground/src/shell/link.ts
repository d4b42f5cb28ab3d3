/** The part of a link after `#VIEW?`. Each version that was ever written must go on opening. */

import * as v from "valibot";
import { fromScene, readers, toSceneText } from "../sketch/scene";
import { PLAIN_SEARCH, Search, type Sketch } from "../sketch/sketch";
import { number } from "../ui/words";

const VERSION = "1";
const MAX_CHARACTERS = 500_000;
const MAX_SCENE_BYTES = 16 * 2 ** 20;

export async function encode(sketch: Sketch): Promise<string> {
  const text = new Blob([await toSceneText(sketch)]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  const scene = packed.toBase64({ alphabet: "base64url", omitPadding: true });
  const query = new URLSearchParams({ v: VERSION, ...sketch.search, scene }).toString();
  if (query.length > MAX_CHARACTERS || text.size > MAX_SCENE_BYTES) {
    throw new Error("this map is too large for a link. Save it as a scene instead");
  }
  return query;
}

export async function decode(query: string): Promise<Sketch> {
  if (query.length > MAX_CHARACTERS)
    throw new Error(`it is longer than ${number(MAX_CHARACTERS)} characters`);
  const { v: version, scene, ...rest } = Object.fromEntries(new URLSearchParams(query));
  if (Number(version) > Number(VERSION)) throw new Error("it was made by a newer playground");
  const search = v.safeParse(Search, { ...PLAIN_SEARCH, ...rest });
  if (version !== VERSION || !scene || !search.success) throw new Error(DAMAGED);
  const { readScenes } = await readers();
  const [first] = readScenes(await unpack(scene));
  if (!first) throw new Error(DAMAGED);
  return { ...fromScene(first), search: search.output };
}

const DAMAGED = "it is damaged, or was cut short";

/** Stops at the limit, since a short link can unpack to gigabytes. */
async function unpack(scene: string): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_SCENE_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([Uint8Array.fromBase64(scene, { alphabet: "base64url" })]);
    return await new Response(
      packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit),
    ).bytes();
  } catch (cause) {
    throw new Error(size > MAX_SCENE_BYTES ? "its scene is larger than 16 MiB" : DAMAGED, { cause });
  }
}
