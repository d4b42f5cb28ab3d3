import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import { Finder, Grid, Queue, WALL } from "./built.js";

const trip = { from: [0, 0], to: [4, 0] };
const newFinder = (options) => new Finder(Grid.fromRows([".2.3.", ".###.", "....."]), options);
const drain = (queue) => queue.tickWhile(() => true);

test("answers come in order of priority, and a failure resolves too", async () => {
  const queue = new Queue(newFinder());
  const order = [];
  const requests = [trip, { from: [0, 0], to: [1, 1] }, { from: [0, 0], to: [1, 0], priority: 1 }];
  const all = requests.map((request) => queue.submit(request).then((answer) => order.push(answer.cost)));
  assert.equal(queue.length, 3);
  drain(queue);
  await Promise.all(all);
  assert.deepEqual([order, queue.length], [[2, 7, Infinity], 0]);
});

test("an edit between ticks is heeded", async () => {
  const finder = newFinder();
  const queue = new Queue(finder);
  const answer = queue.submit(trip);
  queue.tick(1);
  finder.grid.set([2, 0], WALL);
  drain(queue);
  assert.equal((await answer).cost, 8);
});

test("a signal cancels before, during or from inside a search", async () => {
  const queue = new Queue(newFinder());
  await assert.rejects(queue.submit(trip, { signal: AbortSignal.abort() }), { name: "AbortError" });

  const [outside, inside, unused] = [1, 2, 3].map(() => new AbortController());
  const begun = queue.submit(trip, { signal: outside.signal });
  queue.tick(1);
  outside.abort(new Error("it died"));
  assert.equal(queue.length, 0);
  await assert.rejects(begun, /it died/);

  const suicidal = queue.submit(
    { ...trip, rules: [{ toll: () => inside.abort() ?? 0 }] },
    { signal: inside.signal },
  );
  const last = queue.submit(trip, { signal: unused.signal });
  drain(queue);
  await assert.rejects(suicidal, { name: "AbortError" });
  assert.equal((await last).cost, 7);
  assert.equal(getEventListeners(unused.signal, "abort").length, 0);
});

test("a request's fault rejects that request alone", async () => {
  const queue = new Queue(newFinder());
  const requests = [
    trip,
    { ...trip, rules: [{ allowsCell: () => assert.fail("mine") }] },
    { ...trip, rules: [{ toll: () => 1 }] },
    { ...trip, turnCost: -1 },
    { ...trip, to: "there" },
  ];
  const all = Promise.allSettled(requests.map((request) => queue.submit(request)));
  queue.tick(Infinity);
  assert.equal(queue.length, 0);
  const results = (await all).map(({ value, reason }) => value?.cost ?? reason.name);
  assert.deepEqual(results, [7, "AssertionError", 11, "Error", "TypeError"]);
});

test("a finder's fault is thrown by the tick, and loses no request", async () => {
  let isBroken = true;
  const queue = new Queue(newFinder({ rules: [{ allowsCell: () => !isBroken || assert.fail("mine") }] }));
  const answer = queue.submit(trip);
  assert.throws(() => queue.tick(100), /mine/);
  isBroken = false;
  drain(queue);
  assert.equal((await answer).cost, 7);
});

test("freeing a queue leaves no promise hanging", async () => {
  const queue = new Queue(newFinder());
  const answer = queue.submit(trip);
  queue.free();
  await assert.rejects(answer, /freed/);
});
