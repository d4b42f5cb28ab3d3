/** Remakes the README's picture from the built page. */

import { inProject, launch } from "../tests/browser.js";

const site = await launch();
const user = await site.visit();
await user.page.screenshot({ path: inProject("docs/pictures/playground.png") });
await user.leave();
await site.close();
