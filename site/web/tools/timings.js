// Measures the built playground in Chromium: keystroke to verdicts, memory over many edits, and opening a link.
// Arguments pick some of: keys memory link.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { launch, serve } from "../test/harness.js";
import { editor, fragment, idle, workerOf } from "../test/playground.js";
import { drawn, scenarioOf } from "./workload.js";

/** Runs in the worker, before the engine loads. */
function exposeMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    globalThis.wasmMemory = instance.exports.mem;
    return instance;
  };
}

/** Opens a scenario, with the cursor inside its first rule. */
async function openEditing(browser, url, scenario) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
  await page.route(/engine\.worker/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${exposeMemory})();${await response.text()}` });
  });
  await page.goto(`${url}play/${fragment(scenario)}`);
  await page.locator(idle).waitFor();
  await editor(page, "local").press("ControlOrMeta+Home");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  return page;
}

/** Runs in the page. Each sample lasts from the key's event until the verdicts are in the document. */
function watchKeys() {
  const bench = document.querySelector(".bench");
  let pressed = [];
  window.samples = [];
  addEventListener("keydown", (event) => pressed.push(event.timeStamp), true);
  new MutationObserver(() => {
    if ("busy" in bench.dataset) return;
    samples.push(...pressed.map((time) => performance.now() - time));
    pressed = [];
  }).observe(bench, { attributeFilter: ["data-busy"] });
}

/** Resolves once the tools have loaded and answered. */
async function openPanel(page, name) {
  await page.getByRole("button", { name }).click();
  await page.locator(".advice-panel").waitFor();
}

async function keystrokes(browser, url, name, scenario, panel) {
  const page = await openEditing(browser, url, scenario);
  if (panel) await openPanel(page, panel);
  await editor(page, "local").focus();
  await page.evaluate(watchKeys);
  const [warmUp, count] = [20, 200];
  for (let i = 0; i < warmUp + count; i++) {
    await page.keyboard.press(i % 10 < 5 ? "x" : "Backspace");
    await sleep(120);
  }
  await page.locator(idle).waitFor();
  const sorted = (await page.evaluate(() => samples)).slice(warmUp).sort((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  console.log(`keystroke to verdicts, ${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  await page.close();
}

/** Runs in the page. Each edit waits for its verdicts. */
async function editMany(count) {
  const bench = document.querySelector(".bench");
  for (let i = 0; i < count; i++) {
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => "busy" in bench.dataset || resolve(observer.disconnect()));
      observer.observe(bench, { attributeFilter: ["data-busy"] });
      document.execCommand(i % 2 ? "delete" : "insertText", false, "x");
    });
  }
}

async function memory(browser, url) {
  const page = await openEditing(browser, url, scenarioOf(250, 20));
  const devtools = await page.context().newCDPSession(page);
  const memoryOf = async (program) => (await workerOf(page, program)).evaluate(() => wasmMemory.buffer.byteLength);
  await openPanel(page, "Check-up");
  await editor(page, "local").focus();
  let done = 0;
  for (const edits of [1000, 5000, 10_000]) {
    await page.evaluate(editMany, edits - done);
    done = edits;
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes } = await devtools.send("Memory.getDOMCounters");
    const engine = await memoryOf("engine");
    const tools = await memoryOf("tools");
    const mb = (bytes) => (bytes / 1e6).toFixed(1);
    console.log(
      `memory after ${edits} edits: page ${mb(usedSize)} MB, ${nodes} nodes, engine ${mb(engine)} MB, tools ${mb(tools)} MB`,
    );
  }
  await page.close();
}

/** Puts a line of 10 Mbit/s and a 40 ms round trip before a server on loopback. All connections share it. */
async function slowLine(url) {
  const [bytesPerMs, oneWay] = [1250, 20];
  let free = 0;
  const proxy = createServer((client) => {
    const upstream = connect(new URL(url).port, "127.0.0.1");
    const connected = performance.now() + 2 * oneWay;
    const relay = (from, to, arrival) => {
      let passed = Promise.resolve();
      from.on("data", (data) => {
        const due = arrival(data) + oneWay;
        passed = passed.then(() => sleep(due - performance.now())).then(() => to.write(data));
      });
      from.on("close", () => passed.then(() => to.destroy())).on("error", () => {});
    };
    relay(client, upstream, () => Math.max(connected, performance.now()));
    relay(upstream, client, (data) => (free = Math.max(free, performance.now()) + data.length / bytesPerMs));
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(new URL(url), { port: proxy.address().port }).href;
}

/** Runs in the page. It notes when a link's own verdicts have been painted, and when the engine's are in the document. */
function watchOpening() {
  window.opened = new Promise((resolve) => {
    let unconfirmed;
    new MutationObserver(() => {
      if (document.querySelector(".recorded .verdict"))
        unconfirmed ??= new Promise((painted) =>
          requestAnimationFrame(() => setTimeout(() => painted(performance.now()))),
        );
      if (!document.querySelector(".bench.awake [data-decision]")) return;
      const confirmed = performance.now();
      resolve(Promise.resolve(unconfirmed).then((time) => ({ unconfirmed: time ?? confirmed, confirmed })));
    }).observe(document, { childList: true, subtree: true, attributeFilter: ["data-decision"] });
  });
}

/** The profile is on disk, because a private one keeps no large file in its cache. */
async function link(url, path, scenario) {
  const calls = scenario.calls.map((call) => ({ ...call, was: "ask" }));
  const address = `${await slowLine(url)}${path}${fragment({ ...scenario, version: "0", calls })}`;
  const [rounds, times] = [7, { cold: [], cached: [] }];
  // The server compresses a file when it is first asked for, so the first round does not count.
  for (let round = 0; round <= rounds; round++) {
    const context = await chromium.launchPersistentContext("", {
      executablePath: process.env.CHROMIUM,
      serviceWorkers: "block",
    });
    await context.addInitScript(watchOpening);
    for (const samples of Object.values(times)) {
      const page = await context.newPage();
      await sleep(1000); // for the browser's own start, or the last page's end
      await page.goto(address, { waitUntil: "commit" });
      const sample = await page.evaluate(() => opened);
      if (round) samples.push(sample);
      await page.locator(idle).waitFor();
      await page.close();
    }
    await context.close();
  }
  for (const [name, samples] of Object.entries(times)) {
    const median = (key) => samples.map((sample) => Math.round(sample[key])).sort((a, b) => a - b)[rounds >> 1];
    console.log(`link, ${path}, ${name}: unconfirmed ${median("unconfirmed")} ms, confirmed ${median("confirmed")} ms`);
  }
}

const [server, browser] = await Promise.all([serve(), launch()]);
const measures = {
  keys: async () => {
    await keystrokes(browser, server.url, "250 rules x 20 calls, generated", drawn());
    await keystrokes(browser, server.url, "250 rules x 20 calls, recorded", scenarioOf(250, 20));
    await keystrokes(browser, server.url, "2500 rules x 200 calls, check-up open", scenarioOf(2500, 200), "Check-up");
  },
  memory: () => memory(browser, server.url),
  link: async () => {
    const compressing = await serve({ compress: true });
    try {
      for (const path of ["play/", "embed/"]) await link(compressing.url, path, drawn());
    } finally {
      await compressing.stop();
    }
  },
};
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures)) await measures[name]();
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
