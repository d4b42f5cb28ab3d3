// The tests run on the package that `cargo xtask npm` has built.

import { fileURLToPath } from "node:url";

export * from "../../../target/npm/package/dist/index.js";
export * from "../../../target/npm/package/dist/maps.js";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
