import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

/** What `cargo xtask npm` builds. */
const built = fileURLToPath(new URL("../target/npm/package", import.meta.url));

export default defineConfig({
  base: "./",
  resolve: { alias: { "tilepath/maps": `${built}/dist/maps.js`, tilepath: `${built}/dist/index.js` } },
  server: { fs: { allow: [".", built] } },
});
