// The .tgz, installed in a project outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { root } from "./built.js";

const project = mkdtempSync(join(tmpdir(), "tilepath-"));
const run = (command, ...options) => execFileSync(command, options, { cwd: project, encoding: "utf8" });
const installed = createRequire(join(project, "package.json"));

cpSync(join(root, "bindings/js/test/project"), project, { recursive: true });
const archive = readdirSync(join(root, "target/npm")).find((name) => name.endsWith(".tgz"));
run("npm", "install", "--no-audit", "--no-fund", join(root, "target/npm", archive));

const vite = await import(pathToFileURL(installed.resolve("vite")));
const browser = await installed("playwright-core").chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("which", "chromium").trim(),
});
after(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

function examples(file, language) {
  const blocks = readFileSync(join(root, file), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

const scripts = ["docs/javascript.md", "bindings/js/README.md"].flatMap((file) => examples(file, "js"));
const names = scripts.map((_, place) => `example-${place}.js`);
for (const [place, name] of names.entries()) writeFileSync(join(project, name), scripts[place]);

/** The text of a page once its script has run, and the .wasm files that it loaded. */
async function visit(server, path = "") {
  const page = await browser.newPage();
  const modules = [];
  page.on("request", (request) => modules.push(...(request.url().match(/engine_bg|maps_bg/) ?? [])));
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  const text = await Promise.race([page.waitForFunction("document.body.innerText"), failure]);
  return { text: await text.jsonValue(), modules };
}

test("the engine is at most 250 kB gzipped", () => {
  const bytes = gzipSync(readFileSync(join(project, "node_modules/tilepath/wasm/engine_bg.wasm")), {
    level: 9,
  });
  assert.ok(bytes.length <= 250_000, `${bytes.length} bytes`);
});

test("the manual's examples print what their comments say", () => {
  assert.ok(scripts.length > 5);
  for (const [place, name] of names.entries()) {
    const expected = [...scripts[place].matchAll(/; \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
    assert.equal(run(process.execPath, name), expected.join(""));
  }
});

test("the types fit the examples, and refuse what is wrong", () => {
  const options = "--noEmit --strict --allowJs --checkJs --module nodenext --target es2022".split(" ");
  run(join(root, "bindings/js/node_modules/.bin/tsc"), ...options, "types.ts", ...names);
});

test("it runs from a plain module script, which loads the engine alone", async (context) => {
  writeFileSync(join(project, "plain.html"), `<body>${examples("docs/javascript.md", "html")[0]}`);
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(({ url }, response) =>
    readFile(join(project, url)).then(
      (content) => response.writeHead(200, { "content-type": types[extname(url)] }).end(content),
      () => response.writeHead(404).end(),
    ),
  );
  context.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  assert.deepEqual(await visit(server, "plain.html"), { text: "7", modules: ["engine_bg"] });
});

const local = { host: "127.0.0.1", port: 0 };
const settings = { root: project, logLevel: "warn", server: local, preview: local };

test("it runs under Vite's development server", async (context) => {
  const server = await (await vite.createServer(settings)).listen();
  context.after(() => server.close());
  assert.equal((await visit(server.httpServer)).text, "0,0 1,1 2,1, 5");
});

test("it runs in what Vite builds", async (context) => {
  await vite.build(settings);
  const server = await vite.preview(settings);
  context.after(() => server.close());
  assert.equal((await visit(server.httpServer)).text, "0,0 1,1 2,1, 5");
});
