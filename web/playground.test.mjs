// Plays the built site in headless Chromium. CHROMIUM is the browser's path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */

const SITE = new URL("../target/web/", import.meta.url);
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const HERO_COLOR = 0xff7a59ff;
const WINDOW = { width: 960, height: 600 };
/** Leaves out the bars and the cards, which also use the hero's colour. */
const STAGE = { x: 0, y: 140, width: 660, height: 400 };

const server = createServer((request, response) => {
  const name = request.url?.split("/").pop() || "index.html";
  readFile(new URL(name, SITE)).then(
    (body) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "" }).end(body),
    () => response.writeHead(404).end(),
  );
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  server.close();
});

/**
 * The middle of the hero's pixels, or NaN if there are none.
 * @param {Page} page
 */
async function findHero(page) {
  const { data, width } = PNG.sync.read(await page.screenshot({ clip: STAGE }));
  let [x, y, count] = [0, 0, 0];
  for (let pixel = 0; pixel * 4 < data.length; pixel++) {
    if (data.readUInt32BE(pixel * 4) === HERO_COLOR) {
      x += pixel % width;
      y += Math.floor(pixel / width);
      count++;
    }
  }
  return { x: x / count, y: y / count };
}

/**
 * Looks again and again, until the hero is where `arrived` wants it.
 * @param {Page} page
 * @param {string} what
 * @param {(hero: {x: number, y: number}) => boolean} arrived
 */
async function seeHero(page, what, arrived) {
  for (let look = 0; look < 100; look++) {
    const hero = await findHero(page);
    if (arrived(hero)) {
      return hero;
    }
    await page.waitForTimeout(100);
  }
  assert.fail(`the hero was never seen to ${what}`);
}

/**
 * Presses a key, and waits for a frame to take it.
 * @param {Page} page
 * @param {string} key
 */
async function press(page, key) {
  await page.keyboard.press(key);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * Runs a test on a page with empty storage, once the hero shows. Any error in the page fails it.
 * @param {string} name
 * @param {(page: Page, start: {x: number, y: number}) => Promise<void>} play
 */
function playTest(name, play) {
  test(name, async (context) => {
    const page = await browser.newPage({ viewport: WINDOW });
    context.after(() => page.close());
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`http://127.0.0.1:${port}/`);
    try {
      await play(page, await seeHero(page, "appear", ({ x }) => x > 0));
    } finally {
      assert.deepEqual(errors, []);
    }
  });
}

playTest("keys move the hero in every scene", async (page, start) => {
  await page.keyboard.down("ArrowRight");
  await seeHero(page, "run right", ({ x }) => x > start.x + 60);
  await page.keyboard.up("ArrowRight");

  // In single ticks, so that a slow screenshot cannot miss the jump.
  await press(page, "r");
  await press(page, "n");
  await page.keyboard.down("Space");
  for (let tick = 0; tick < 6; tick++) {
    await press(page, "n");
  }
  await seeHero(page, "jump", ({ y }) => y < start.y - 25);
  await page.keyboard.up("Space");
  await press(page, "p");

  for (const scene of ["2", "3"]) {
    await press(page, scene);
    const before = await seeHero(page, `appear in scene ${scene}`, ({ x }) => x > 0);
    await page.keyboard.down("s");
    await seeHero(page, `walk down in scene ${scene}`, ({ y }) => y > before.y + 30);
    await page.keyboard.up("s");
  }
});

playTest("the mode outlives the page, and its tuning can be downloaded", async (page) => {
  await press(page, "m");
  await page.reload();
  await seeHero(page, "come back", ({ x }) => x > 0);
  await press(page, "Tab");
  const download = page.waitForEvent("download");
  await page.mouse.click(WINDOW.width - 140, WINDOW.height - 85);
  assert.match(await readFile(await (await download).path(), "utf8"), /^safe_time = 1\.6$/m);
});
