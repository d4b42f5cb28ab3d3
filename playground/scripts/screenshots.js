/** Writes each view at both sizes and in both themes to screenshots/, to be looked at. */

import { DESKTOP, inProject, launch, PHONE } from "../tests/browser.js";

const site = await launch();
for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    const user = await site.visit("", { ...device, colorScheme });
    for (const view of ["Watch", "Defend", "Your map"]) {
      await user.page.getByRole("link", { name: view }).click();
      await user.sees("[aria-current]", view);
      await user.settle();
      const name = `${view.replace(" ", "-")}-${size}-${colorScheme}`.toLowerCase();
      await user.page.screenshot({ path: inProject(`playground/screenshots/${name}.png`) });
    }
    await user.leave();
  }
}
await site.close();
