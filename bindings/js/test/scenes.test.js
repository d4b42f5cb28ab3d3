import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Field, Finder, Queue, readScenes, root, Search, writeScene } from "./built.js";
import { atOnce, calls } from "./steps.js";

const files = readdirSync(join(root, "scenes"), { recursive: true })
  .filter((name) => /\.jsonl?$/.test(name))
  .map((name) => join(root, "scenes", name));
const scenes = () => files.flatMap((file) => readScenes(readFileSync(file)));

function nativeAnswers(slice) {
  const cargo = "run --quiet --profile xtask --package tilepath-js --example native --".split(" ");
  const lines = execFileSync("cargo", [...cargo, "play", slice, ...files], { cwd: root, maxBuffer: 1 << 28 });
  return String(lines).trim().split("\n").map(JSON.parse);
}

function untilDone(advance) {
  for (;;) {
    const answer = advance();
    if (answer) return answer;
  }
}

const SLICE = 7;
const sliced = (search) => untilDone(() => search.advance(SLICE));
const inSlices = {
  find(finder, request) {
    const queue = new Queue(finder);
    const answer = queue.submit(request);
    while (queue.length > 0) queue.tick(SLICE);
    return answer;
  },
  range: (finder, request) => sliced(Search.range(finder, request)),
  field(finder, request) {
    const field = new Field(finder, request);
    return sliced(field) && field;
  },
  chokepoints: (finder, request) => sliced(Search.chokepoints(finder, request)),
};

const byTile = (grid, cells) =>
  cells.toSorted(
    (a, b) => grid.indexOf(a.slice(0, grid.origin.length)) - grid.indexOf(b.slice(0, grid.origin.length)),
  );

/** An answer in the form in which the native build prints it. */
function printed(kind, result, grid) {
  const failure = kind === "find" ? (result.found ? undefined : result) : result.failure;
  const effort = failure ? failure.effort : result.effort;
  const path = kind === "find" ? (failure ? failure.closest : result) : undefined;
  const cells = {
    find: () => undefined,
    range: () => result.cells.map((cell) => [...cell, result.cost(cell)]),
    field: () =>
      [...result.costs()].flatMap((cost, index) => (cost < Infinity ? [[...grid.cellAt(index), cost]] : [])),
    chokepoints: () => result.cells,
  }[kind]();
  const answer = {
    status: failure?.status ?? "found",
    rule: failure?.rule,
    cost: path?.cost,
    cheapest: path?.isCheapest,
    engine: effort?.engine ?? null,
    work: effort?.work ?? 0,
    goal_index: path?.goalIndex,
    path: path?.cells,
    cells: failure || !cells ? undefined : byTile(grid, cells),
  };
  return JSON.parse(JSON.stringify(answer));
}

async function play({ title, grid, movement, rules, steps }, questions) {
  const finder = new Finder(grid, { ...movement, rules });
  const outcomes = [];
  for (const { kind, expect, isQuestion, take } of calls(finder, steps, questions)) {
    const result = await take();
    if (isQuestion) outcomes.push({ title, expect, answer: printed(kind, result, grid), grid });
  }
  return outcomes;
}

function assertExpected({ title, expect = {}, answer, grid }) {
  const isClose = (got, wanted) => Math.abs(got - wanted) <= 1e-6 * Math.abs(wanted);
  const { cost, cells, goalIndex, hurried, ...exact } = expect;
  assert.deepEqual(
    { ...answer, ...exact, ...(goalIndex === undefined ? {} : { goal_index: goalIndex }) },
    answer,
    title,
  );
  assert.ok(!hurried && (cost === undefined || isClose(answer.cost, cost)), title);
  if (cells) {
    const [got, wanted] = [answer.cells.flat(), byTile(grid, cells).flat()];
    assert.ok(
      got.length === wanted.length && wanted.every((number, place) => isClose(got[place], number)),
      title,
    );
  }
}

async function assertAsNative(all, questions, native) {
  const outcomes = [];
  for (const scene of all) outcomes.push(...(await play(scene, questions)));
  assert.ok(outcomes.length > 1000, `only ${outcomes.length} questions`);
  assert.equal(outcomes.length, native.length);
  outcomes.forEach((outcome, place) => {
    assertExpected(outcome);
    assert.deepEqual(outcome.answer, native[place], outcome.title);
  });
}

test("the corpus gives the native build's cells, costs and work", () =>
  assertAsNative(scenes(), atOnce, nativeAnswers(0)));

test("so it does a slice at a time", () => assertAsNative(scenes(), inSlices, nativeAnswers(SLICE)));

test("so it does after each scene is written and read again", () => {
  const copies = scenes().flatMap((scene) => readScenes(writeScene(scene)));
  return assertAsNative(copies, atOnce, nativeAnswers(0));
});
