/** Remakes the README's picture from the built page. */

import { inProject, launch } from "../tests/browser.js";

const site = await launch();
const user = await site.visit();
// On the way back from the goal, so that both the search and the path show.
await user.press("Step back", "Step back");
await user.page.mouse.move(0, 0);
await user.settle();
await user.page.screenshot({ path: inProject("docs/pictures/playground.png") });
await user.leave();
await site.close();
