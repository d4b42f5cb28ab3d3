import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, visitor } from "./browser.js";

const visit = visitor();
const SIZE = [20, 12];
const hasGold = (user, gold) => user.sees("[aria-label=Gold]", new RegExp(`^${gold}$`));
const isRed = ([red, green]) => red > green + 20;

test("towers are built, upgraded, sold and undone", async (context) => {
  const user = await visit(context, "#defend");
  const map = user.on(SIZE);
  await map.click([4, 4]);
  await hasGold(user, 95);
  await user.sees(".tip", /Upgrade to level 2 for 25/);
  await map.click([4, 4]);
  await hasGold(user, 70);
  await user.press("Cannon");
  await map.click([8, 8]);
  await map.click([9, 8]);
  await user.sees(".tip", /Not enough gold/);
  await user.press("Sell");
  await map.click([4, 4]);
  await hasGold(user, 58);
  await user.press("Undo", "Undo");
  await hasGold(user, 70);
});

test("a cell that would seal the way is red, and is refused", async (context) => {
  const user = await visit(context, "#defend");
  const map = user.on(SIZE);
  assert.ok(!isRed(await map.colour([4, 10])));
  await user.press("Wall");
  await map.drag([4, 0], [4, 11]);
  // The last two stay open, for brutes.
  await hasGold(user, 120 - 10 * 3);
  assert.ok(isRed(await map.colour([4, 10])));
  await user.sees(".tip", /would seal the way/);
});

test("placed mobs walk to the X, and do no harm", async (context) => {
  const user = await visit(context, "#defend");
  const map = user.on(SIZE);
  await user.press("Pause", "Brute");
  const [before, ahead] = [await map.colour([15, 6]), await map.colour([16.6, 6.3])];
  await map.click([15, 6]);
  assert.notDeepEqual(await map.colour([15, 6]), before);
  await user.press("Resume");
  const until = async (isSo) => {
    for (const deadline = Date.now() + 20_000; !(await isSo()); ) assert.ok(Date.now() < deadline);
  };
  await until(async () => `${await map.colour([16.6, 6.3])}` !== `${ahead}`);
  await until(async () => `${await map.colour([16.6, 6.3])}` === `${ahead}`);
  await user.sees("[aria-label=Lives]", /^15$/);
});

test("a wave pays bounties and takes lives, and a reload pauses it where it was", async (context) => {
  const user = await visit(context, "#defend");
  const map = user.on(SIZE);
  await map.click([3, 0]);
  await map.click([3, 3]);
  await user.press("Fast", "Wave 1 of 12");
  await hasGold(user, "(74|78|82|86)");
  await user.reload();
  await user.hears(/Paused/);
  await hasGold(user, "(74|78|82|86)");
  await user.press("Resume");
  await user.sees("[aria-label=Lives]", /^1[0-4]$/);
});

test("the stress switch shows its pathfinding time", async (context) => {
  const user = await visit(context, "#defend");
  await user.page.getByRole("checkbox", { name: "Let 5,000 mobs loose" }).check();
  await user.press("Wall");
  await user.on(SIZE).drag([12, 2], [12, 9]);
  await hasGold(user, 120 - 8 * 3);
  await user.sees("dd", /^(?!0\.00)[\d.]+ ms$/);
});

test("on a phone the field stands upright, and no view is wider than the screen", async (context) => {
  const user = await visit(context, "#defend", PHONE);
  await user.touch([await user.pixel([4, 16], [12, 20])]);
  await hasGold(user, 95);
  await user.page.setViewportSize({ width: 340, height: 660 });
  for (const name of ["Watch", "Your map", "Defend"]) {
    await user.page.getByRole("link", { name }).tap();
    await user.sees("[aria-current]", name);
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 340);
  }
});
