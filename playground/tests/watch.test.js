import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visitor } from "./browser.js";

const visit = visitor();
const SIZE = [15, 9];
const STRAIGHT = /10 steps that costs 10, and none/;

async function straightRun(context, device) {
  const user = await visit(context, "", device);
  await user.press("Straight run");
  await user.hears(STRAIGHT);
  return user;
}

const choose = (user, name) => user.page.getByRole("radio", { name }).check();
const flip = (user, name) => user.page.getByRole("checkbox", { name }).click();

test("the path follows each brush, and a stroke is one step to undo", async (context) => {
  const user = await straightRun(context);
  const map = user.on(SIZE);
  for (const [brush, outcome] of [
    ["Wall", /No path/],
    ["Sand", /costs 11,/],
    ["Swamp", /costs 14,/],
    ["Cliff", /No path/],
    ["Person", /No path/],
  ]) {
    await user.press(brush);
    await map.drag([7, 0], [7, 8]);
    await user.hears(outcome);
    await user.keys("Control+z");
    await user.hears(STRAIGHT);
  }
  await user.press("Redo", "Erase");
  await user.hears(/No path/);
  await map.click([7, 4]);
  await user.hears(STRAIGHT);

  // A hill is the way up a cliff.
  await user.press("Cliff");
  await map.click([7, 4]);
  await user.hears(/No path/);
  await user.press("Hill");
  await map.click([6, 4]);
  await user.hears(STRAIGHT);
});

test("the start, the goal and the zone are dragged, and a refused cell names its rule", async (context) => {
  const user = await straightRun(context);
  const map = user.on(SIZE);
  await map.drag([2, 4], [0, 4]);
  await map.drag([12, 4], [14, 4]);
  await user.hears(/costs 14,/);
  await flip(user, /Keep out/);
  await user.hears(/costs 16.49,/);
  await map.hover([8, 4]);
  await user.sees(".tip", /Refused by the rule “avoid”/);
  await map.drag([7, 4], [13, 4]);
  await user.hears(/No path.*avoid/);
});

test("a search is stepped, scrubbed and played, with a sentence for each step", async (context) => {
  const user = await visit(context);
  const map = user.on(SIZE);
  await user.press("Rewind");
  const ground = await map.colour([3, 4]);
  const told = await user.page.evaluate(stepOn);
  assert.match(told[0], /^Opened the start, \(2, 4\): G 0 \+ H 10.41 = F 10.41/);
  for (const said of [
    /^Closed/,
    /cheaper way to .*parent changes/,
    /cut a wall’s corner/,
    /search is over/,
  ]) {
    assert.ok(
      told.some((line) => said.test(line)),
      said,
    );
  }
  assert.match(told.at(-2), /^Traced the path back .* to \(2, 4\)/);

  const slider = user.page.getByRole("slider", { name: "Step of the search" });
  await slider.fill("10");
  assert.equal(await user.text(".narration"), told[9]);
  const [open, closed] = [await map.colour([3, 4]), await map.colour([2.04, 4.5])];
  assert.equal(new Set([ground, open, closed].map(String)).size, 3);
  await map.hover([3, 4]);
  await user.sees(".tip", /Open: G 1 so far \+ H 9.41 to go = F 10.41/);
  await user.press("Step back");
  assert.equal(await user.text(".narration"), told[8]);

  await slider.fill(`${told.length - 4}`);
  await user.press("Play the search");
  await user.hears(/Found a path/);
  await user.button("Play the search").waitFor();
});

/** In the page, as a round trip for each of hundreds of steps is slow. */
async function stepOn() {
  const [button, slider] = ["[aria-label='Step forward']", ".player input"].map((it) =>
    document.querySelector(it),
  );
  const told = [];
  while (slider.value !== slider.max) {
    button.click();
    await new Promise((done) => setTimeout(done));
    told.push(document.querySelector(".narration").textContent);
  }
  return told;
}

test("the methods find one cost with different work, and hexes can't be jumped", async (context) => {
  const user = await visit(context);
  const rows = await user.page.locator(".compare label").allInnerTexts();
  const [astar, dijkstra, jump] = rows.map((row) => row.split(/\s+/).slice(1).map(Number));
  assert.ok(jump[0] < astar[0] && astar[0] < dijkstra[0]);
  assert.deepEqual([dijkstra[1], jump[1]], [astar[1], astar[1]]);
  await choose(user, /Jumping/);
  await user.page.getByRole("slider").fill("3");
  await user.hears(/Jumped to/);
  await choose(user, "Hexes");
  await user.sees(".compare", /only on plain squares/);
  await user.hears(/(\d+) steps that costs \1,/);
});

test("each lesson shows what it says", async (context) => {
  const user = await visit(context);
  await user.press("Corners");
  const outcomes = new Set();
  for (const mode of ["Never", "Both free", "One free", "Always"]) {
    await user.page.getByRole("radio", { name: mode, exact: true }).check();
    outcomes.add(await user.text(".narration"));
  }
  assert.equal(outcomes.size, 4);

  await user.press("A swamp");
  await user.hears(/costs 19.66,/);

  await user.press("Chair");
  await user.hears(/Found a path/);
  await flip(user, /may be a wall/);
  await user.hears(/No path.*wall/);

  await user.press("Manhattan");
  await user.hears(/but missed the dotted one/);
  await choose(user, "Never too high");
  await user.hears(/none is cheaper/);

  await user.press("Rules");
  await user.on(SIZE).hover([8, 4]);
  await user.sees(".tip", /Refused by the rule “occupancy”/);
  await user.on(SIZE).hover([4, 2]);
  await user.sees(".tip", /refused by the rule “height”/);
});

test("the keyboard alone paints, drags and steps", async (context) => {
  const user = await straightRun(context);
  await user.page.locator("canvas").focus();
  await user.keys("3", "Enter");
  await user.hears(/costs 10.83,/);
  await user.keys("ArrowLeft", "g");
  await user.hears(/costs 4,/);
  await user.page.keyboard.down("Shift");
  await user.keys("ArrowLeft", "ArrowLeft");
  await user.page.keyboard.up("Shift");
  await user.hears(/costs 2,/);
  await user.keys("Home", ".", ".", ",");
  await user.hears(/Opened the start/);
});

test("on a phone, one finger paints and two zoom without painting", async (context) => {
  const user = await straightRun(context, PHONE);
  const [top, bottom] = [await user.pixel([7, 0], SIZE), await user.pixel([7, 8], SIZE)];
  await user.touch([top], [bottom]);
  await user.hears(/No path/);
  await user.button("Undo").tap();
  await user.hears(STRAIGHT);

  const [x, y] = await user.pixel([7, 4], SIZE);
  await user.touch(
    [[x, y]],
    [
      [x, y],
      [x + 40, y],
    ],
    [
      [x - 40, y],
      [x + 80, y],
    ],
  );
  await user.button("Fit the map").tap();
  await user.hears(STRAIGHT);
  assert.ok(await user.button("Redo").isEnabled());
});

test("a reload keeps the map, the step, the theme and what can be undone", async (context) => {
  const user = await straightRun(context);
  const map = user.on(SIZE);
  const light = await map.colour([0, 0]);
  await map.drag([7, 0], [7, 8]);
  await user.press("Switch to dark", "Rewind", "Step forward");
  await user.reload();
  await user.hears(/Opened the start/);
  assert.ok(light[0] > 200 && (await map.colour([0, 0]))[0] < 60);
  await user.press("Skip to the end");
  await user.hears(/No path/);
  await user.press("Undo");
  await user.hears(STRAIGHT);
});
