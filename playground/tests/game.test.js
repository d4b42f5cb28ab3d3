/** Plays the game by script, with no page. It must be neither a gift nor hopeless. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { createServer } from "vite";
import { inProject } from "./browser.js";

const vite = await createServer({
  root: inProject("playground"),
  logLevel: "error",
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const load = (name) => vite.ssrLoadModule(`/src/defend/${name}.ts`);
const { callWave, isUnderAttack, newGame, offerTower, outcomeOf } = await load("game");
const { Routes } = await load("routes");
const { tick } = await load("tick");
await vite.close();

/** Buys down a list, as soon as it can afford each. A tower that comes again is an upgrade. */
function play(plan, context) {
  const [game, routes, wanted] = [newGame(), new Routes(), [...plan]];
  for (let frame = 0; !outcomeOf(game); frame++) {
    while (wanted.length && (frame % 30 === 0 || !isUnderAttack(game))) {
      const offer = offerTower(game, routes, ...wanted[0]);
      if (/gold|mob is/.test(offer.refusal) || (offer.refusal && isUnderAttack(game))) break;
      assert.equal(offer.refusal, undefined, `${wanted[0]}`);
      offer.take(game);
      wanted.shift();
    }
    if (!isUnderAttack(game)) callWave(game);
    tick(game, routes, 1 / 30);
  }
  const { wave, lives, gold, time } = game;
  context.diagnostic(
    `${outcomeOf(game)} in wave ${wave} after ${Math.round(time)} s: ${lives} lives, ${gold} gold`,
  );
  return { outcome: outcomeOf(game), wave, lives, time };
}

const all = (kind, ...cells) => cells.map((cell) => [kind, cell]);
const column = (x, from, to) => Array.from({ length: to - from + 1 }, (_, step) => [x, from + step]);

test("with no towers, the game is lost at once", (context) => {
  const { outcome, wave } = play([], context);
  assert.deepEqual([outcome, wave], ["lost", 2]);
});

test("towers strewn about carry a beginner to the late waves, but no further", (context) => {
  const cells = [16, 4, 12, 8].flatMap((x) => [
    [x, 3],
    [x, 8],
  ]);
  const { outcome, wave } = play(all("bow", ...cells, ...cells, ...cells), context);
  assert.ok(outcome === "lost" && wave >= 6);
});

test("cannons alone lose to the fliers", (context) => {
  const cannons = all("cannon", [15, 5], [15, 7], [12, 5], [12, 7]);
  const { outcome, wave } = play([...cannons, ...cannons, ...cannons], context);
  assert.ok(outcome === "lost" && wave <= 6);
});

test("a maze with upgraded towers of every kind wins, in about five minutes", (context) => {
  const bows = all("bow", [11, 2], [14, 6], [11, 4], [14, 4]);
  const cannons = all("cannon", [11, 3], [14, 5], [11, 5]);
  const late = all("bow", [11, 7], [11, 8], [16, 4]);
  const frost = all("frost", [14, 1], [11, 6]);
  const maze = all("wall", ...column(11, 2, 11), [14, 0], [14, 1], ...column(14, 4, 6), [14, 11]);
  const towers = [
    ...bows,
    cannons[0],
    frost[0],
    ...bows,
    ...cannons,
    frost[1],
    ...bows,
    ...cannons,
    ...late,
    ...late,
    ...late,
  ];
  const { outcome, time } = play([...maze, ...towers], context);
  assert.equal(outcome, "won");
  assert.ok(time > 240 && time < 400);
});

test("however the player builds in mid-wave, no gate or mob is ever cut off", () => {
  let seed = 1;
  const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
  for (let round = 0; round < 4; round++) {
    const [game, routes] = [{ ...newGame(), gold: 1000, lives: 1000, wave: 11 }, new Routes()];
    callWave(game);
    for (let frame = 0; frame < 600; frame++) {
      offerTower(game, routes, "wall", [roll(20), roll(12)]).take?.(game);
      tick(game, routes, 1 / 30);
      const stranded = [...game.mobs, ...game.coming.map(({ mob }) => mob)].filter(
        (mob) => !routes.hasWay(mob.kind, mob.to),
      );
      assert.deepEqual(stranded, []);
    }
    assert.ok(game.towers.length > 100);
  }
});
