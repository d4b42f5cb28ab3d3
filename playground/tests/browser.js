/** Serves the built page on loopback, and drives it in the Chromium on the PATH as a user would. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const DESKTOP = { viewport: { width: 1360, height: 860 } };
export const PHONE = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export async function launch() {
  // Under a folder, so that a URL that isn't relative would fail.
  const server = await preview({
    root: inProject("playground"),
    base: "/some/folder/",
    logLevel: "error",
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // With no graphics card, a plain canvas is much quicker than an emulated one.
    args: ["--disable-gpu"],
  });
  const [url] = server.resolvedUrls.local;
  return {
    /** A first visit, with nothing stored. */
    async visit(hash = "", options = DESKTOP) {
      const context = await browser.newContext(options);
      const user = new User(await context.newPage());
      await user.page.goto(url + hash);
      await user.settle();
      return user;
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** For a file of tests: one browser, and a fresh visit for each test, which must raise no error in the page. */
export function visitor() {
  const site = launch();
  after(async () => (await site).close());
  return async (context, hash, device) => {
    const user = await (await site).visit(hash, device);
    context.after(() => user.leave());
    return user;
  };
}

class User {
  errors = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  /** Waits until the board is drawn. */
  async settle() {
    await this.page.locator("canvas[width]").waitFor();
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** Waits for a text, and on failure shows what was there instead. */
  async sees(selector, pattern) {
    try {
      await this.page.locator(selector).filter({ hasText: pattern }).first().waitFor();
    } catch {
      assert.fail(
        `${selector} has ${JSON.stringify(await this.page.locator(selector).allInnerTexts())}, not ${pattern}`,
      );
    }
  }

  hears(pattern) {
    return this.sees(".narration", pattern);
  }

  /** Where a square of a map of this size is, while the whole map is in view. */
  async pixel([x, y], [width, height]) {
    await this.page.locator("canvas").scrollIntoViewIfNeeded();
    const box = await this.page.locator("canvas").boundingBox();
    const margin = Math.min(box.width, box.height) < 480 ? 16 : 48;
    const scale = Math.min((box.width - margin) / width, (box.height - margin) / height, 96);
    return [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
    ];
  }

  /** The mouse, on the cells of a map of this size. */
  on(size) {
    const { mouse } = this.page;
    const hover = async (cell) => mouse.move(...(await this.pixel(cell, size)));
    const drag = async (first, ...rest) => {
      await hover(first);
      await mouse.down();
      for (const cell of rest) await hover(cell);
      await mouse.up();
    };
    /** As [red, green, blue], a little off the centre, where no mark is. */
    const colour = async ([x, y]) => {
      await this.settle();
      const at = await this.pixel([x + 0.38, y - 0.1], size);
      return this.page.locator("canvas").evaluate((canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const [column, row] = [(x - left) * devicePixelRatio, (y - top) * devicePixelRatio];
        return [...canvas.getContext("2d").getImageData(column, row, 1, 1).data.slice(0, 3)];
      }, at);
    };
    return { hover, drag, click: drag, colour };
  }

  /** Moves fingers. Each frame lists where all of them are. */
  async touch(...frames) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of [...frames, []].entries()) {
      const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      });
    }
  }

  /** Drops files, given as { name: text or bytes }. */
  drop(files) {
    const encoded = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString("base64"),
    ]);
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, content] of files)
        dataTransfer.items.add(new File([Uint8Array.fromBase64(content)], name));
      document
        .querySelector("canvas")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }
}
