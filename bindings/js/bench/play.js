// For each scene in the files given, prints the microseconds that a question takes in the quickest pass,
// and the sum of one pass's path costs.

import { readFileSync } from "node:fs";
import { Finder, readScenes } from "../test/built.js";
import { calls } from "../test/steps.js";

function pass(steps) {
  let sum = 0;
  for (const { take } of steps) {
    const result = take();
    sum += (result?.found ? result : result?.closest)?.cost ?? 0;
    result?.free?.();
  }
  return sum;
}

for (const file of process.argv.slice(2)) {
  for (const { grid, movement, rules, steps: script } of readScenes(readFileSync(file))) {
    const finder = new Finder(grid, { ...movement, rules });
    const steps = calls(finder, script);
    if (steps[0].kind === "prepare") steps.shift().take();
    pass(steps);
    const end = performance.now() + 300;
    let [best, sum] = [Infinity, 0];
    do {
      const began = performance.now();
      sum = pass(steps);
      best = Math.min(best, performance.now() - began);
    } while (performance.now() < end);
    console.log((1000 * best) / steps.filter((step) => step.isQuestion).length, sum);
    finder.free();
    grid.free();
  }
}
