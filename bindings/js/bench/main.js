// Times the package beside its peers and the native build, and prints tables in Markdown. A peer's cost
// that is not ours stops the run. `cargo xtask npm-bench` builds all that it needs, and passes its options on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Finder, Grid, readMap, root, WALL } from "../test/built.js";
import * as peers from "./peers.js";

const { values: options } = parseArgs({
  options: {
    // Any of eight, four, weighted, prepared, native and calls, with commas between.
    only: { type: "string" },
    // How many of a map's queries the slow peers answer, evenly spread.
    queries: { type: "string", default: "25" },
    // How long passes over a map's queries are repeated. The quickest counts.
    seconds: { type: "string", default: "0.5" },
  },
});
const folder = resolve(root, process.env.TILEPATH_MAPS ?? "../shared/data", "bench");

function readCase(scenario) {
  const lines = readFileSync(join(folder, scenario), "utf8").trim().split("\n").slice(1);
  const fields = lines.map((line) => line.split("\t"));
  const file = join(folder, fields[0][1]);
  const { grid } = readMap(readFileSync(file));
  const all = fields.map((line) => [line.slice(4, 6).map(Number), line.slice(6, 8).map(Number)]);
  const gap = Math.ceil(all.length / options.queries);
  const sample = all.filter((_, place) => place % gap === gap >> 1);
  const trips = [...sample, ...all.filter((trip) => !sample.includes(trip))];
  const isUniform = grid.weights().every((weight) => weight === 1 || weight === WALL);
  return { name: scenario.replace(".scen", ""), file, grid, trips, sample, isUniform };
}

/**
 * The microseconds for each of the first `count` inputs. Every pass goes over them all, so that a few
 * don't stay in the caches.
 */
function time(inputs, work, count = inputs.length) {
  const end = performance.now() + 1000 * options.seconds;
  let best = Infinity;
  for (let pass = 0; pass < 2 || performance.now() < end; pass++) {
    const began = performance.now();
    for (let place = 0; place < count; place++) work(inputs[place]);
    best = Math.min(best, performance.now() - began);
    for (let place = count; place < inputs.length; place++) work(inputs[place]);
  }
  return (1000 * best) / count;
}

const ours = (finder) => (trip) => finder.find(trip[0], trip[1]).waypoints;

function assertExact(finder, trip, points) {
  const [theirs, { cost }] = [peers.price(finder.grid, points), finder.find(...trip)];
  assert.ok(
    Math.abs(theirs - cost) <= 1e-6 * cost,
    `from ${trip.join(" to ")}: ${cost}, but a peer has ${theirs}`,
  );
}

/** One pass, after a trip that warms the compiler up. */
function timeSlowPeer(finder, sample, ready) {
  ready(sample[sample.length >> 1])();
  let spent = 0;
  for (const trip of sample) {
    const search = ready(trip);
    const began = performance.now();
    const points = search();
    spent += performance.now() - began;
    assertExact(finder, trip, points);
  }
  return (1000 * spent) / sample.length;
}

function timeNative({ file, trips }, isPrepared) {
  const cargo = "run --quiet --release --package tilepath-js --example native --".split(" ");
  const command = [...cargo, "time", file, isPrepared, options.seconds];
  return Number(execFileSync("cargo", command, { cwd: root, input: trips.flat(2).join(" ") }));
}

const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);

function head(title, columns) {
  console.log(`\n### ${title}\n`);
  row(columns);
  console.log(`|${"---|".repeat(columns.length)}`);
}

/** `measure` gives a case's times, and then the ratios, which are averaged. */
function table(title, cases, times, ratios, measure) {
  head(title, ["Map", ...times.map((name) => `${name}, µs`), ...ratios]);
  const logs = ratios.map(() => 0);
  for (const one of cases) {
    const numbers = measure(one);
    row([one.name, ...numbers.map((number, place) => figure(number) + (place < times.length ? "" : "×"))]);
    numbers.slice(times.length).forEach((ratio, place) => {
      logs[place] += Math.log(ratio) / cases.length;
    });
  }
  row(["**Geometric mean**", ...times.map(() => ""), ...logs.map((log) => `**${figure(Math.exp(log))}×**`)]);
}

/** Our time on the sample, and each peer's. */
function race({ grid, trips, sample }, diagonals, rivals) {
  const finder = new Finder(grid, { diagonals });
  const own = time(trips, ours(finder), sample.length);
  const times = rivals.map((rival) => timeSlowPeer(finder, sample, rival(grid, diagonals)));
  finder.free();
  return [own, ...times];
}

const cases = readdirSync(folder)
  .filter((name) => name.endsWith(".scen"))
  .map(readCase);
const uniform = cases.filter((one) => one.isUniform);
const weighted = cases.filter((one) => !one.isUniform);
const PATHFINDING = ["PathFinding.js A*", "PathFinding.js JPS"];

const parts = {
  eight() {
    table(
      "Walls, eight directions",
      uniform,
      ["tilepath", ...PATHFINDING],
      ["Ahead of the better"],
      (one) => {
        const [own, ...others] = race(one, "both_free", [peers.aStar, peers.jumpPoint]);
        return [own, ...others, Math.min(...others) / own];
      },
    );
  },

  four() {
    const ratios = ["Ahead of the better PathFinding.js", "Ahead of easystarjs"];
    table("Walls, four directions", uniform, ["tilepath", ...PATHFINDING, "easystarjs"], ratios, (one) => {
      const [own, aStar, jump, easy] = race(one, "never", [peers.aStar, peers.jumpPoint, peers.easyStar]);
      return [own, aStar, jump, easy, Math.min(aStar, jump) / own, easy / own];
    });
  },

  weighted() {
    table("Weights, four directions", weighted, ["tilepath", "easystarjs"], ["Ahead"], (one) => {
      const [own, easy] = race(one, "never", [peers.easyStar]);
      return [own, easy, easy / own];
    });
  },

  prepared() {
    table(
      "Prepared, four directions",
      uniform,
      ["tilepath", "l1-path-finder"],
      ["Ahead"],
      ({ grid, trips }) => {
        const [finder, search] = [new Finder(grid, { diagonals: "never" }), peers.l1(grid)];
        finder.prepare();
        for (const trip of trips) assertExact(finder, trip, search(trip));
        const [own, l1] = [time(trips, ours(finder)), time(trips, search)];
        finder.free();
        return [own, l1, l1 / own];
      },
    );
  },

  native() {
    const times = ["Node", "Native", "Node, prepared", "Native, prepared"];
    table(
      "Beside the native build, eight directions",
      cases,
      times,
      ["Slower", "Slower, prepared"],
      (one) => {
        const finder = new Finder(one.grid);
        const [node, native] = [time(one.trips, ours(finder)), timeNative(one, false)];
        finder.prepare();
        const prepared = [time(one.trips, ours(finder)), timeNative(one, true)];
        finder.free();
        return [node, native, ...prepared, node / native, prepared[0] / prepared[1]];
      },
    );
  },

  calls() {
    const grid = new Grid(64, 64);
    const [finder, field] = [new Finder(grid), new Finder(grid).field({ to: [0, 0] })];
    const trips = Array.from({ length: 1000 }, (_, n) => [n % 59, n % 61]).map(([x, y]) => [
      [x, y],
      [x + 5, y + 2],
    ]);
    const path = finder.find([0, 0], [5, 2]);
    const calls = {
      "`find`, five steps, and its `cost`": (trip) => finder.find(trip[0], trip[1]).cost,
      "The same, and its `waypoints`": ours(finder),
      "The same, and its `cells`": (trip) => finder.find(trip[0], trip[1]).cells,
      "`solve`, with an option": (trip) => finder.solve({ from: trip[0], to: trip[1], maxCost: 9 }).cost,
      "`solve`, with a function as a rule": (trip) =>
        finder.solve({ from: trip[0], to: trip[1], rules: [{ allowsCell: (at) => at.x >= 0 }] }).cost,
      "`Path.positionAt`": (trip) => path.positionAt(trip[0][0] / 10),
      "`Field.next`": (trip) => field.next(trip[0]),
      "`Grid.get`": (trip) => grid.get(trip[0]),
    };
    // V8 compiles WebAssembly well only once it has run for a while.
    for (const call of Object.values(calls)) time(trips, call);
    head("Short calls, on an open 64×64 grid", ["Call", "µs"]);
    for (const [name, call] of Object.entries(calls)) row([name, figure(time(trips, call))]);
  },
};

console.log(
  `Node ${process.versions.node}, one thread. Our times include \`waypoints\`; those of PathFinding.js`,
);
console.log("leave out the copy of its grid that each search needs.");
for (const name of options.only?.split(",") ?? Object.keys(parts)) {
  assert.ok(name in parts, `--only takes ${Object.keys(parts).join(", ")}`);
  parts[name]();
}
