// Sizes are deterministic, so their limits are tests.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { allPages, dist, phone, startSite } from "./harness.js";
import { play } from "./playground.js";

const site = await startSite({ compress: true });
const assets = readdirSync(join(dist, "assets")).map((name) => `assets/${name}`);
const read = (file) => readFileSync(join(dist, file));

/** The local server's level. A host compresses pages as it sends them, and so not at its best. */
const servedQuality = 5;

async function brotliSize(files, quality = constants.BROTLI_MAX_QUALITY) {
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: quality,
    [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
  };
  const packed = await Promise.all([...files].map((file) => promisify(brotliCompress)(read(file), { params })));
  return packed.reduce((sum, bytes) => sum + bytes.length, 0);
}

function assertAtMost(t, size, limit, what = t.name) {
  t.diagnostic(`${what}: ${size} bytes`);
  assert(size > 0 && size <= limit, `${what}: ${size} bytes, and the limit is ${limit}`);
}

/** A page and what its head loads. */
function firstLoad(path) {
  const page = `${path}index.html`;
  const linked = `${read(page)}`.matchAll(/<(?:link|script)[^>]*"([./]*assets\/[^"]+)"/g);
  return new Set([page, ...[...linked].map(([, address]) => join(dirname(page), address))]);
}

for (const [name, limit] of Object.entries({
  engine: 1_500_000,
  folder: 1_000_000,
  history: 1_800_000,
  hooks: 1_900_000,
})) {
  test(`the ${name} WebAssembly is at most ${limit / 1e6} MB with brotli`, async (t) => {
    const files = assets.filter((file) => file.startsWith(`assets/${name}-`) && file.endsWith(".wasm"));
    assertAtMost(t, await brotliSize(files), limit);
  });
}

test("a first visit fetches the engine once, for verdicts and advice", async (t) => {
  const fetched = [];
  const prepare = (context) => context.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  const page = await play(site, t, undefined, { prepare });
  await page.locator(".advice-bar button").first().click();
  await page.locator('[data-advice="panel"] > *').first().waitFor();
  assert.equal(page.workers().length, 2);
  assert.match(fetched.filter((path) => path.endsWith(".wasm")).join(" "), /^\S+\/engine-\w+\.wasm$/);
});

test("all JavaScript that the playground can load is at most 200 kB with brotli", async (t) => {
  const isScript = (file) => file.endsWith(".js");
  const scripts = new Set([...firstLoad("play/")].filter(isScript));
  for (const script of scripts) {
    const text = `${read(script)}`;
    for (const other of assets.filter(isScript)) if (text.includes(other.replace("assets/", ""))) scripts.add(other);
  }
  assertAtMost(t, await brotliSize([...scripts, "offline.js"]), 200_000);
});

test("an explainer transfers at most 60 kB, no WebAssembly, and does not shift", async (t) => {
  const explainers = allPages().filter((path) => /(^|\/)learn\/./.test(path));
  const sizes = await Promise.all(explainers.map((path) => brotliSize(firstLoad(path), servedQuality)));
  const heaviest = explainers[sizes.indexOf(Math.max(...sizes))];

  for (const viewport of [{ width: 1280, height: 800 }, phone]) {
    const page = await site.open(t, heaviest, { viewport });
    await page.locator("footer").last().scrollIntoViewIfNeeded();
    await page.waitForLoadState("networkidle");
    const { loads, shifts } = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
      return {
        loads: entries.map(({ name, transferSize }) => ({ name, transferSize })),
        shifts: observer.takeRecords().map((shift) => shift.value),
      };
    });
    assert.deepEqual(shifts, []);
    assert.deepEqual(page.workers(), []);
    assert(!loads.some(({ name }) => name.endsWith(".wasm")));
    const transferred = loads.reduce((sum, load) => sum + load.transferSize, 0);
    assertAtMost(t, transferred, 60_000, `${heaviest} at ${viewport.width} px`);
  }
});
