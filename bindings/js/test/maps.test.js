import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Finder, Grid, MapError, readMap, readScenes, root, WALL, writeScene } from "./built.js";

const bytes = (name) => readFileSync(join(root, "maps", name));

function failure(read) {
  try {
    read();
  } catch (error) {
    assert.ok(error instanceof MapError, error);
    return error;
  }
  assert.fail("the map was read");
}

test("each format is read from its bytes", () => {
  const files = { "village.tsx": bytes("village.tsx") };
  const formats = {
    "keep.txt": "rows",
    "yard.map": "movingai",
    "steps.json": "scene",
    "village.tmx": "tiled",
    "mine.ldtk": "ldtk",
  };
  for (const [name, format] of Object.entries(formats)) {
    const map = readMap(bytes(name), {
      name,
      files,
      ...(format === "ldtk" && { level: "Pit", walls: ["value:1"] }),
    });
    assert.equal(map.format, format);
    assert.deepEqual(readMap(writeScene(map)).grid.weights(), map.grid.weights());
  }
  const hill = readMap(bytes("hill.pgm"), { walls: ["none"], heights: 10 });
  assert.deepEqual([hill.format, hill.grid.layers], ["image", ["height"]]);
});

test("text, a buffer and a part of one are the same file", () => {
  const padded = new TextEncoder().encode("xx.#\r\n3.\r\nxx");
  for (const content of ["\uFEFF.#\n3.", padded.subarray(2, -2), padded.buffer.slice(2, -2)]) {
    assert.deepEqual([...readMap(content).grid.weights()], [1, WALL, 3, 1]);
  }
});

test("an error names the missing file, the line, or the candidates", () => {
  assert.equal(failure(() => readMap(bytes("village.tmx"))).missing, "village.tsx");
  const ragged = failure(() => readMap("...\n...\n.\n...", { name: "a.txt" }));
  assert.deepEqual([ragged.file, ragged.line], ["a.txt", 3]);
  assert.match(ragged.message, /^a.txt, line 3: /);
  const { choices } = failure(() => readMap("0,1\n0,0\n"));
  const { reading } = choices.find(({ label }) => label === "value:1");
  assert.deepEqual([...readMap("0,1\n0,0\n", reading).grid.weights()], [1, WALL, 1, 1]);
  assert.throws(() => readMap("..", { wall: ["dark"] }), /wall/);
  assert.throws(() => readMap(undefined), TypeError);
});

test("a scene keeps rules, steps and the names of layers", () => {
  const grid = Grid.fromRows(["..."], { layers: { is_wetLand: [1, 2, 3] } });
  const rules = [
    { toll: { layer: "is_wetLand" } },
    { avoid: { at: [9, 9], radius: 2, metric: "euclidean" } },
  ];
  const steps = [{ set: { at: [1, 0], weight: 0.25 } }, { set: { at: [0, 0], weight: WALL } }];
  const find = { from: { x: 1, y: 0 }, to: [2, 0], maxCost: Infinity, turnCost: 2 };
  const [scene] = readScenes(writeScene({ title: "<b>", grid, rules, steps: [...steps, { find }] }));
  assert.deepEqual([scene.title, scene.rules, scene.steps.slice(0, 2)], ["<b>", rules, steps]);
  assert.deepEqual(scene.steps[2], { find: { from: [1, 0], to: [2, 0], turnCost: 2 } });
  assert.equal(
    new Finder(scene.grid, { ...scene.movement, rules: scene.rules }).solve(scene.steps[2].find).cost,
    4,
  );
});

test("what a scene can't hold is refused, not dropped", () => {
  const grid = new Grid(2, 1);
  assert.throws(() => writeScene({ grid, rules: [{ allowsCell: () => true }] }), /allowsCell must be data/);
  assert.throws(() => writeScene({ grid, steps: [{ find: { from: [0, 0] } }] }), /to or to_any/);
});
