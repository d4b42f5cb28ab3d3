/** Prints the pathfinding time that Defend shows for its 5,000 mobs, in the built page. */

import { launch } from "../tests/browser.js";

const site = await launch();
const user = await site.visit("#defend");
await user.page.getByRole("checkbox").check();
await user.press("Wall", /^Wave/);

/** The medians of ten readings, each of 30 frames. */
async function measure(name, act) {
  const readings = [];
  for (let reading = 0; reading < 10; reading++) {
    await act(reading);
    await user.page.evaluate(async () => {
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    });
    readings.push((await user.page.locator("dd").allInnerTexts()).map(Number.parseFloat));
  }
  const median = (column) => readings.map((reading) => reading[column]).sort((a, b) => a - b)[5];
  console.log(`| ${name} | ${median(0)} | ${median(1)} |`);
}

console.log("| 5,000 mobs and a wave | Mean frame, ms | Slowest of 30, ms |\n|---|---|---|");
await measure("Walking", () => {});
await measure("With a new wall every 30 frames or so", (row) => user.on([20, 12]).click([12, row]));
await user.leave();
await site.close();
