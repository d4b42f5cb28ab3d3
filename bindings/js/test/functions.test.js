import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Finder, Grid, Search, WALL } from "./built.js";

const trip = { from: [0, 0], to: [4, 0] };
const corridor = () => Grid.fromRows(["....."], { layers: { mud: [0, 1, 0, 2, 0] } });

test("functions refuse cells and steps, charge tolls, and name goals", () => {
  class Belt {
    name = "belt";
    direction = 1;
    allowsStep(from, to) {
      return to.x - from.x === this.direction;
    }
  }
  const finder = new Finder(corridor(), { rules: [new Belt(), { toll: (at) => at.layer("mud") }] });
  assert.equal(finder.solve(trip).cost, 7);
  assert.equal(finder.checkStep(trip, [1, 0], [0, 0]).rule, "belt");
  assert.equal(finder.solve({ ...trip, rules: [{ name: "🔥", allowsCell: (at) => at.isStart }] }).rule, "🔥");
  assert.equal(
    finder.solve({
      ...trip,
      rules: [
        {
          toll: () => 10,
          area: [
            [2, 0],
            [2, 0],
          ],
        },
      ],
    }).cost,
    17,
  );
  assert.deepEqual(finder.solve({ from: [0, 0], toWhere: (at) => at.layer("mud") === 2 }).goal, [3, 0]);
  assert.equal(
    new Finder(Grid.fromRows([".#9.."]), { reading: (tile) => Math.min(tile.weight, 2) }).solve(trip).cost,
    6,
  );
});

test("a finder's rule follows the state that it closes over", () => {
  let fire = 9;
  const finder = new Finder(corridor(), { rules: [{ allowsCell: (at) => at.x !== fire }] });
  assert.ok(finder.solve(trip).found);
  fire = 2;
  assert.ok(!finder.solve(trip).found);
});

test("a baked rule is asked again after an edit to what it read, however it read it", () => {
  const ways = [(at) => at.near(0, 40)?.weight, (at, grid) => grid.get([at.x, at.y + 40])];
  for (const read of ways) {
    const grid = new Grid(5, 60);
    let asked = 0;
    const allowsCell = (at) => ++asked > 0 && read(at, grid) !== WALL;
    const finder = new Finder(grid, { rules: [{ allowsCell, isLive: false }] });
    finder.warmUp();
    asked = 0;
    assert.deepEqual([finder.solve(trip).found, asked], [true, 0]);
    grid.set([4, 40], WALL);
    assert.equal(finder.solve(trip).status, "goal_blocked");
  }
});

test("an exception comes out as it is, and leaves everything usable", () => {
  const error = new Error("mine");
  let isBroken;
  const broken = (value) => (at) => {
    if (isBroken && at.layer("mud") === 2) throw error;
    return value;
  };
  const movers = [
    [{ rules: [{ allowsCell: broken(true) }] }, {}],
    [{ rules: [{ allowsStep: broken(true), isLive: false }] }, {}],
    [{ reading: broken(1) }, {}],
    [{}, { rules: [{ toll: broken(0) }] }],
  ];
  for (const [options, extra] of movers) {
    const finder = new Finder(corridor(), options);
    const request = { ...trip, ...extra };
    const search = new Search(finder, request);
    isBroken = false;
    const field = finder.field({ to: trip.to, ...extra });
    const questions = [
      () => finder.solve(request).cost,
      () => search.advance(Infinity).cost,
      () => field.repair() ?? field.cost([0, 0]),
      () => finder.range({ from: trip.from, budget: 9, ...extra }).cost([4, 0]),
    ];
    questions.forEach((question, round) => {
      isBroken = true;
      finder.grid.fill(
        [
          [0, 0],
          [4, 0],
        ],
        1,
      );
      finder.grid.setValue([2, 0], "mud", 10 + round);
      finder.grid.set([3, 0], 2);
      assert.throws(question, (thrown) => thrown === error);
      isBroken = false;
      finder.grid.set([3, 0], 1);
      for (const again of questions) assert.equal(again(), 4);
    });
  }
});

test("a rule that misbehaves gets a clear error", () => {
  const grid = corridor();
  const finder = new Finder(grid);
  const kept = [];
  const cases = [
    [{ allowsCell() {} }, /result of allowsCell must be true or false, not undefined/],
    [{ allowsCell: async () => true }, /must be true or false/],
    [{ toll: () => -1 }, /gives the toll -1/],
    [{ toll: (at) => at.layer("height") }, /no layer "height"/],
    [{ toll: () => grid.set([1, 0], WALL) }, /Grid that is waiting/],
    [{ toll: () => grid.free() }, /Grid that is waiting/],
    [{ toll: () => finder.find([0, 0], [1, 0]).cost }, /Finder that is waiting/],
    [{ toll: (at) => kept.push(at) && kept[0].weight }, /only while its rule is being asked/],
  ];
  for (const [rule, message] of cases) {
    assert.throws(() => finder.solve({ ...trip, rules: [rule] }), message);
    assert.equal(finder.solve(trip).cost, 4);
  }
});

test("a rule may ask another finder, or a field", () => {
  const grid = corridor();
  const other = new Finder(grid, { rules: [{ toll: () => 1 }] });
  const scent = other.field({ to: [4, 0] });
  const toll = (at) => other.find([0, 0], at).cost + scent.cost(at);
  assert.equal(new Finder(grid, { rules: [{ toll }] }).solve(trip).cost, 4 + 4 * 8);
});

test("a finder that its own rule refers to is collected", () => {
  const program = `
    import { Finder, Grid } from ${JSON.stringify(new URL("built.js", import.meta.url))};
    const ghost = (() => {
      const finder = new Finder(new Grid(4, 4));
      finder.addRule({ allowsCell: () => finder !== undefined });
      finder.find([0, 0], [3, 3]);
      return new WeakRef(finder);
    })();
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    console.log(ghost.deref() === undefined);`;
  const output = execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "--eval", program]);
  assert.equal(String(output), "true\n");
});

test("a spot knows what is around it, and a goal may be to get out of sight", () => {
  const finder = new Finder(Grid.fromRows([".....", "..#..", "....."]));
  const goal = (toWhere) => finder.solve({ from: [4, 0], toWhere }).goal;
  assert.deepEqual(
    goal((at) => !finder.sees(at, [2, 2]) && at.y === 0 && at.x === 2),
    [2, 0],
  );
  assert.deepEqual(
    goal((at) => at.neighbours().some((tile) => tile.weight === WALL)),
    [3, 0],
  );
  assert.deepEqual(
    goal((at) => at.distance("manhattan", [0, 0]) === 1),
    [1, 0],
  );
  assert.equal(
    finder.solve({
      ...trip,
      rules: [
        {
          blocked: [
            [1, 2],
            [4, 0],
          ],
        },
      ],
    }).rule,
    "blocked",
  );
  assert.equal(finder.solve({ ...trip, rules: [{ blocked: [] }] }).cost, 4);
  assert.throws(() => new Finder(finder.grid, { reading: () => 0 }).sees([0, 0], [4, 0]), /positive number/);
});
