import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inProject, visitor } from "./browser.js";

const visit = visitor();
const maps = (...names) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(inProject(`maps/${name}`))]));
const flip = (user, name) => user.page.getByRole("checkbox", { name }).click();
const linkTo = (scene) => `#map?v=1&scene=${gzipSync(scene).toString("base64url")}`;
const follow = (user, hash) => user.page.evaluate((hash) => (location.hash = hash), hash);
const CORRIDOR = JSON.stringify({
  grid: { rows: ["..3.."] },
  steps: [{ find: { from: [0, 0], to: [4, 0] } }],
});

/** Made by the first release. Never change it: links that people have shared must go on opening. */
const LINK_OF_VERSION_1 =
  "#watch?v=1&method=astar&estimate=doubled&scene=H4sIAAAAAAAAA-1VX2uDMBB_91PIPYdi1G5sH2OvpUgaUw2okSTt6sTvvktqxfXBMdjoRiec3t-fyeVy1wdhCFbaSsBzCC-HShggTldomaOqRx4lU7LWe5TilKk8z7T3QovSspANmjYRibajUqtX41ReQnn18Rlj_77B6y-brlgntJlyFrpkyaK0s0SEmKUV5mlG8YyubVe0Jf8wN4KhPwNDv2dTn8GMKBMcKM4PLWt4t1ybX6Clpd4FzMIZ3ABmAeqXpfhSm_474Hvw46dWR1GLxjXPHnLJCtWwKuPKoIauUprGNFk_xMljEj2tKZlcsP_CTtky22shgICRbzi36BlU-_F2Kfl-6s891OyU8UrWO4ceDQMZPWYXpQfOWsal7a582FG5UYkMQm0oJcmWgGa5POC_YucZjHcPjBXtfAF72fjIvVa1iyUxhlrl2BT5c2QwBO-EUQ6hpgcAAA";

test("the sample of 1024×1024 has a path, zooms and pans, and keeps an edit made just before a reload", async (context) => {
  const user = await visit(context, "#map");
  await user.sees("dd", "1024 × 1024");
  await user.hears(/cheapest path takes [\d,]{5} steps/);
  const cellAt = async (x, y) => {
    await user.page.mouse.move(x, y);
    await user.settle();
    return (await user.text(".tip")).match(/\d+/g).slice(0, 2).map(Number);
  };
  await user.page.mouse.move(500, 400);
  await user.page.mouse.wheel(0, -5000);
  await user.settle();
  const [x, y] = await cellAt(501, 400);
  assert.deepEqual(await cellAt(661, 400), [x + 1, y]);
  await user.page.mouse.down();
  await user.page.mouse.move(341, 400);
  await user.page.mouse.up();
  assert.deepEqual(await cellAt(501, 400), [x + 2, y]);
  await user.press("Swamp");
  await user.page.mouse.click(501, 400);
  await user.reload();
  assert.deepEqual(await cellAt(502, 400), [x + 2, y]);
  await user.sees(".tip", /weight 5/);
  await user.keys("Control+z");
  await user.sees(".tip", /weight 1|wall/);
});

test("each kind of file opens", async (context) => {
  const user = await visit(context, linkTo(CORRIDOR));
  for (const [files, size] of [
    [maps("keep.txt"), "36 × 14"],
    [maps("yard.scen", "yard.map"), "10 × 6"],
    [maps("village.tsx", "village.tmx"), "8 × 4"],
    [{ "cave.3dmap": "voxel 3 2 2\n1 0 0\n1 1 0\n" }, "3 × 2 × 2"],
    [{ "maze.pgm": "P2 3 2 255 255 0 255 255 255 255" }, "3 × 2"],
    [{ "shot.png": readFileSync(inProject("docs/pictures/playground.png")) }, "1360 × 860"],
  ]) {
    await user.drop(files);
    await user.sees("dd", new RegExp(`^${size}$`));
    await user.hears(/cheapest path/);
  }
  const chooser = user.page.waitForEvent("filechooser");
  await user.press(/Open a map/);
  await (await chooser).setFiles(inProject("scenes/examples/portal-behind.json"));
  await user.sees("h3", JSON.parse(readFileSync(inProject("scenes/examples/portal-behind.json"))).title);
});

test("the user chooses what counts as a wall, also after a reload", async (context) => {
  const user = await visit(context, linkTo(CORRIDOR));
  await user.drop(maps("room.csv"));
  await user.sees(".question", /What counts as a wall/);
  await user.hears(/costs 6\./);
  await flip(user, /1/);
  await user.hears(/costs 8\./);
  await user.reload();
  await flip(user, /1/);
  await user.hears(/costs 2\./);
  await user.press("Undo");
  await user.hears(/costs 8\./);

  await user.drop(maps("mine.ldtk"));
  await user.page.getByLabel("Level").selectOption({ label: "Shaft" });
  await flip(user, /rock/);
  await user.sees("dd", "5 × 3");
});

test("unknown tiles ask for a legend, and several scenes are offered in turn", async (context) => {
  const user = await visit(context, linkTo(CORRIDOR));
  await user.drop(maps("marsh.txt"));
  await user.page.getByLabel("Legend").fill("~=5,T=wall");
  await user.keys("Enter");
  await user.sees("dd", "6 × 3");
  await user.drop({ "two.json": CORRIDOR + CORRIDOR.replace("3", "9") });
  await user.page.getByRole("combobox").selectOption("Scene 2");
  await user.press("Watch this search");
  await user.hears(/Found a path of 4 steps that costs 12,/);
});

test("a tileset may follow its map", async (context) => {
  const user = await visit(context, linkTo(CORRIDOR));
  await user.drop(maps("village.tmx"));
  await user.sees("[role=alert]", /village\.tsx/);
  await user.drop(maps("village.tsx"));
  await user.sees("dd", "8 × 4");
});

test("a bad file or link shows a message, and keeps the map", async (context) => {
  const user = await visit(context, linkTo(CORRIDOR));
  const isRefused = async (cause) => {
    await user.sees("[role=alert]", cause);
    await user.hears(/costs 6\./);
    await user.press("Dismiss");
  };
  for (const [content, cause] of [
    ["", /holds no map/],
    ["..#\n..\n", /line 2/],
    ['{"grid": {"rows": ["."]}, "colour": 1}', /colour/],
    [Buffer.from("89504e470d0a1a0a00", "hex"), /can’t be opened/],
    [".".repeat(9000), /8,191 a side/],
  ]) {
    await user.drop({ bad: content });
    await isRefused(cause);
  }
  for (const [hash, cause] of [
    [linkTo(CORRIDOR).slice(0, -9), /damaged, or was cut short/],
    ["#map?v=1&scene=%%%", /damaged/],
    [linkTo(CORRIDOR).replace("v=1", "v=2"), /newer playground/],
    [linkTo('{"grid": {}}'), /rows/],
    [linkTo(" ".repeat(17 * 2 ** 20)), /larger than 16 MiB/],
    [`#map?v=1&scene=${"A".repeat(500_000)}`, /longer than 500,000/],
  ]) {
    await follow(user, hash);
    await isRefused(cause);
  }
});

test("names from files stay text", async (context) => {
  const name = "<i class=made>x</i>";
  const user = await visit(context, linkTo(CORRIDOR.replace("{", `{"title": "${name}",`)));
  await user.sees("h3", name);
  const { "village.tmx": map, ...tileset } = maps("village.tmx", "village.tsx");
  await user.drop({ "a.tmx": `${map}`.replace("Collision", name.replaceAll("<", "&lt;")), ...tileset });
  await user.sees(".switch", name);
  await user.drop({ [name]: "" });
  await user.sees("[role=alert]", name);
  assert.equal(await user.page.locator(".made").count(), 0);
});

test("a saved scene and a shared link each bring back the search", async (context) => {
  const user = await visit(context);
  await user.press("Rules");
  await user.page.getByRole("radio", { name: "Hexes" }).check();
  const outcome = await user.text(".narration");
  const download = user.page.waitForEvent("download");
  await user.press("Save as a scene");
  const saved = readFileSync(await (await download).path());
  const { grid, rules, steps } = JSON.parse(saved);
  assert.deepEqual(
    [grid.shape, rules.length, steps],
    ["hex_odd_r", 3, [{ find: { from: [1, 2], to: [14, 2] } }]],
  );

  await user.press("Manhattan", "Share as a link");
  const link = await user.page.getByLabel("Link", { exact: true }).inputValue();
  await user.drop({ "saved.json": saved });
  await user.hears(outcome);

  const friend = await visit(context, new URL(link).hash);
  await friend.hears(/but missed the dotted one/);
  await friend.press("Straight run");
  await friend.reload();
  await friend.hears(/costs 10,/);
});

test("a link of version 1 opens", async (context) => {
  const user = await visit(context, LINK_OF_VERSION_1);
  await user.sees(".lesson", /cliff too steep/);
  await user.hears(/Found a path of 19 steps/);
  assert.ok(await user.page.getByRole("radio", { name: "Doubled" }).isChecked());
});

test("stored state that is damaged gives a message and a fresh start", async (context) => {
  const user = await visit(context);
  await user.page.evaluate(async () => {
    const opening = indexedDB.open("tilepath-playground");
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("state", "readwrite");
    writing.objectStore("state").put({ present: 1 }, "1/watch/history");
    await new Promise((done) => (writing.oncomplete = done));
  });
  await user.reload();
  await user.sees("[role=alert]", /could not be restored/);
  await user.hears(/Found a path/);
});
