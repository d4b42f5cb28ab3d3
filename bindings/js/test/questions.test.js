import assert from "node:assert/strict";
import { test } from "node:test";
import { EVENT_KINDS, Finder, Grid, graph, Search, WALL } from "./built.js";

const finderOn = (rows, options) => new Finder(Grid.fromRows(rows), options);
const text = (cells) => cells.join(" ");

test("a path outlives its finder and its grid", () => {
  const finder = finderOn(["...", "##."]);
  const path = finder.find([0, 0], { x: 2, y: 1 });
  finder.grid.free();
  finder.free();
  assert.throws(() => finder.find([0, 0], [1, 0]), /has been freed/);
  assert.deepEqual([path.cost, path.steps, path.length, path.isCheapest, path.goalIndex], [3, 3, 3, true, 0]);
  assert.equal(text(path.waypoints), "0,0 2,0 2,1");
  assert.equal(text([path.start, path.goal, path.positionAt(2.5), path.cellAt(1.5)]), "0,0 2,1 2,0.5 1,0");
  assert.equal(text(JSON.parse(JSON.stringify(path)).cells), "0,0 1,0 2,0 2,1");
});

test("no path is a result with its reason", () => {
  const finder = finderOn(["..#."]);
  const blocked = finder.find([0, 0], [2, 0]);
  assert.deepEqual([blocked.found, blocked.status, blocked.rule], [false, "goal_blocked", "wall"]);
  assert.deepEqual(blocked.cell, [2, 0]);
  assert.deepEqual([blocked.cost, blocked.cells], [Infinity, []]);
  assert.equal(blocked.message, "the goal (2, 0) is blocked by a wall");
  assert.equal(finder.find([0, 0], [9, 0]).status, "out_of_bounds");
  const partial = finder.find([0, 0], [3, 0], { closest: true });
  assert.deepEqual([partial.found, partial.cells, partial.closest.goal], [false, [], [1, 0]]);
  assert.equal(finder.connects({ from: [0, 0], to: [3, 0] }), false);
  assert.throws(() => finder.connects({ from: [0, 0], to: [9, 0] }), /off the grid/);
});

test("bad input throws, and the finder goes on", () => {
  const finder = finderOn(["..."]);
  const trip = { from: [0, 0], to: [2, 0] };
  const cases = [
    [() => finder.find([0.5, 0], [2, 0]), /from must be .* not \[0.5, 0\]/],
    [() => finder.find(0, 0, 2, 0), TypeError],
    [() => finder.find([0, 0], [2 ** 32, 0]), /whole numbers/],
    [() => finder.find([0, 0], ["2", 0]), /whole numbers/],
    [() => finder.find([0, 0]), /not undefined/],
    [() => finder.solve({ ...trip, max_cost: 1 }), /unknown key "max_cost"/],
    [() => finder.solve({ ...trip, toAny: [] }), /one of to, toAny and toWhere/],
    [() => finder.solve({ ...trip, maxCost: Number.NaN }), /maxCost must be a number/],
    [() => finder.solve({ ...trip, turnCost: -1 }), /turn/],
    [() => finder.solve({ ...trip, engine: "fast" }), /one of astar, jump/],
    [() => finder.solve({ ...trip, rules: [{ toll: { layer: "mud" } }] }), /no layer "mud"/],
    [() => finder.solve({ ...trip, rules: [{ avoid: { at: [1, 0] } }] }), /radius/],
    [() => finder.solve({ ...trip, rules: [{ allowCell: () => true }] }), /this one has allowCell/],
    [() => finder.holds(finder.find([0, 0], [9, 9])), /must be a Path/],
    [() => finder.removeRule(0), /rule's id/],
    [() => new Finder([[1]]), /must be a Grid/],
    [() => new Finder(finder.grid, { diagonals: true }), /one of never/],
    [() => new Finder(finder.grid, { size: 17 }), /from 1 to 16/],
  ];
  for (const [call, message] of cases) {
    assert.throws(call, message);
    assert.equal(finder.solve(trip).cost, 2);
  }
});

test("paths are checked, smoothed and drawn", () => {
  const finder = finderOn([".....", "....."]);
  const request = { from: [0, 0], to: [4, 1] };
  const path = finder.solve(request);
  const taut = finder.smooth(path);
  assert.deepEqual([text(taut.waypoints), taut.length], ["0,0 4,1", Math.sqrt(17)]);
  assert.deepEqual([finder.check(path), finder.holds(path)], [path.cost, true]);
  assert.match(finder.draw(path), /^S .*\n.* G\n$/);
  finder.grid.set(path.cells[2], WALL);
  assert.deepEqual([finder.check(path, request).status, finder.holds(path)], ["step_blocked", false]);
  assert.equal(finder.sees([0, 0], [4, 1]), false);
});

test("ranges, fields and cuts", () => {
  const finder = finderOn(["...", "..."]);
  const { grid } = finder;
  const range = finder.range({ from: [0, 0], budget: 1 });
  assert.deepEqual([range.cost([1, 0]), range.contains([1, 1]), range.path([0, 1]).steps], [1, false, 1]);
  assert.deepEqual([range.length, [...range.costs()]], [3, [0, 1, WALL, 1, WALL, WALL]]);
  const field = finder.field({ to: [2, 0] });
  grid.set([1, 0], WALL);
  field.repair();
  assert.deepEqual([field.cost([0, 0]), field.next([0, 0]), field.next([2, 0])], [4, [0, 1], undefined]);
  assert.deepEqual([[...field.nexts()], field.path([0, 0]).steps], [[3, -1, -1, 4, 5, 2], 4]);
  const waves = { fromAny: [[0, 0]], to: [2, 0] };
  assert.deepEqual([...finder.chokepoints(waves).indices], [3, 4, 5]);
  assert.deepEqual(finder.cutOff(waves, [[1, 1]]), [[0, 0]]);
  const astray = finder.field({ to: [9, 9] });
  assert.deepEqual([astray.failure.status, astray.cost([0, 0])], ["out_of_bounds", undefined]);
});

test("a trace tells each step, and what refused", () => {
  const rules = [{ fence: { from: [1, 0], to: [0, 0], oneWay: true } }];
  const { events, answer } = finderOn([".3."]).trace({ from: [0, 0], to: [2, 0], rules });
  assert.equal(answer.cost, 4);
  assert.deepEqual(events.at(-1), { kind: "closed", cell: [2, 0], g: 4, h: 0, f: 4, parent: [1, 0] });
  const refused = [...events].filter((event) => event.kind === "refused");
  assert.deepEqual(refused, [{ kind: "refused", from: [1, 0], to: [0, 0], by: "fence" }]);
});

test("a long trace is that of its slices", () => {
  const finder = new Finder(new Grid(80, 80));
  const request = {
    from: [0, 0],
    to: [79, 79],
    estimate: "none",
    rules: [{ avoid: { at: [60, 60], radius: 3 } }],
  };
  const { events } = finder.trace(request);
  assert.equal(events.kinds.filter((kind) => EVENT_KINDS[kind] === "closed").length, 6400 - 25);
  const search = Search.traced(finder, request);
  search.advance(Infinity);
  assert.deepEqual([...events], [...search.takeEvents()]);
});

test("a failure is explained", () => {
  const finder = finderOn(["..#..", "....."]);
  const request = { from: [0, 0], to: [4, 0], rules: [{ avoid: { at: [2, 1], radius: 0 } }] };
  const why = finder.explain(request);
  assert.deepEqual([why.region.cells.length, why.border.length], [4, 4]);
  assert.deepEqual(Object.fromEntries(why.blockers), { wall: 2, avoid: 2 });
  assert.deepEqual(
    [finder.blockerAt(request, [2, 1]), finder.blockerAt(request, [0, 1])],
    ["avoid", undefined],
  );
  assert.deepEqual(
    [finder.checkStep(request, [0, 0], [1, 0]), finder.checkStep(request, [1, 0], [2, 0]).rule],
    [1, "wall"],
  );
  assert.equal(finder.explain({ ...request, from: [2, 0] }).failure.status, "start_blocked");
});

test("preparing, at once or in slices", () => {
  const finder = finderOn(["..#..", "....."]);
  assert.ok(finder.prepare().landmarks > 0);
  finder.grid.set([2, 0], 1);
  assert.equal(finder.readiness, "outdated");
  const preparation = finder.preparation();
  while (!preparation.advance(10)) assert.ok(preparation.progress <= 1);
  preparation.finish();
  assert.deepEqual([finder.readiness, finder.find([0, 0], [4, 0]).cost], ["prepared", 4]);
  finder.unprepare();
  assert.equal(finder.readiness, "unprepared");
});

test("a graph of one's own", () => {
  const roads = { a: { b: 1, c: 5 }, b: { c: 1 }, c: {} };
  const towns = { neighbours: (town) => Object.keys(roads[town]), cost: (from, to) => roads[from][to] };
  assert.deepEqual(graph.find(towns, "a", "c").nodes, ["a", "b", "c"]);
  assert.equal(graph.find(towns, "c", "a").status, "unreachable");
  const request = { from: "a", to: "c", rules: [{ name: "plague", allowsNode: (town) => town !== "b" }] };
  const search = graph.Search.traced(towns, request);
  assert.equal(search.advance(100).cost, 5);
  assert.deepEqual(search.takeEvents().at(2), { kind: "refused", from: "a", to: "b", by: "plague" });
  assert.throws(() => graph.find({ ...towns, cost: () => -1 }, "a", "c"), /^Error: a cost, .* is -1/);
  assert.throws(() => graph.find(towns, "nowhere", "c"), TypeError);

  const endless = {
    neighbours: ([x, y]) => [
      [x + 1, y],
      [x, y + 1],
    ],
  };
  assert.equal(graph.find(endless, [0, 0], [2, 3]).cost, 5);
  assert.equal(graph.solve(endless, { from: [0, 0], to: [-1, 0], maxWork: 100 }).status, "over_budget");
});

test("a path is smoothed under the rules that it was found with", () => {
  const finder = new Finder(new Grid(5, 3));
  const [ends, rules] = [
    { from: [0, 1], to: [4, 1] },
    [
      {
        blocked: [
          [0, 1],
          [2, 1],
        ],
      },
    ],
  ];
  const paths = [
    finder.solve({ ...ends, rules }),
    new Search(finder, { ...ends, rules }).advance(Infinity),
    finder.range({ from: ends.from, budget: 9, rules }).path(ends.to),
  ];
  for (const path of paths) {
    assert.deepEqual([finder.smooth(path).cost > 4, finder.smooth(path, ends).cost], [true, 4]);
    assert.deepEqual([path.next(ends.from), path.next(ends.to)], [path.cells[1], undefined]);
  }
});
