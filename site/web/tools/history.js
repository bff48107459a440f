// Times the page on each folder of transcripts that the arguments name, and then a list of 10,000 calls.
// Memory is read from /proc, so it needs Linux.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { launch, serve } from "../test/harness.js";
import { callField, editor, fragment, idle, press } from "../test/playground.js";
import { scenarioOf } from "./workload.js";

/** Runs in the page. */
function watchTasks() {
  window.longestTask = 0;
  new PerformanceObserver((tasks) => {
    window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/** Gives work a new browser's page, and a function that times a step in it. */
async function inNewBrowser(work) {
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    page.setDefaultTimeout(600_000);
    await page.addInitScript(watchTasks);
    const [system, tab] = [await browser.newBrowserCDPSession(), await page.context().newCDPSession(page)];
    await tab.send("Performance.enable", { timeDomain: "threadTicks" });
    async function usage() {
      const { processInfo } = await system.send("SystemInfo.getProcessInfo");
      const [{ id, cpuTime }] = processInfo
        .filter(({ type }) => type === "renderer")
        .sort((a, b) => b.cpuTime - a.cpuTime);
      const main = (await tab.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
      const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1] / 1000;
      return { wall: performance.now() / 1000, cpuTime, main, peak };
    }
    await work(page, async (name, step) => {
      await page.evaluate("longestTask = 0");
      const before = await usage();
      await step();
      const after = await usage();
      const [wall, cpu, main] = ["wall", "cpuTime", "main"].map((key) => (after[key] - before[key]).toFixed(2));
      const longest = Math.round(await page.evaluate("longestTask"));
      console.log(
        `${name}: ${wall} s, ${cpu} s of CPU (main thread ${main} s, longest task ${longest} ms), ${Math.round(after.peak)} MB at most (${Math.round(before.peak)} before)`,
      );
    });
  } finally {
    await browser.close();
  }
}

/** Playwright's own waiting would search all of a large page on every frame. A failure in the page ends the wait. */
async function until(page, selector) {
  const failure = ".bench-alerts .grave";
  await page.waitForFunction((wanted) => !!document.querySelector(wanted), `${selector}, ${failure}`, { polling: 50 });
  const said = await page.evaluate((wanted) => document.querySelector(wanted)?.textContent, failure);
  if (said) throw new Error(said);
}

async function timeHistory(url, folder, page, time) {
  const reported = '.history[data-stage="report"] [aria-busy="false"]';
  await page.goto(`${url}play/${fragment({ settings: {}, calls: [] })}`);
  await until(page, idle);
  await press(page, "Your history");
  await time(`history, ${basename(folder)} calls, page`, async () => {
    await page.locator(".history [webkitdirectory]").setInputFiles(folder);
    await until(page, reported);
  });
  await time("  a tick", async () => {
    await page.locator("[name=rule]").first().uncheck();
    await until(page, reported);
  });
}

async function timeList(url, page, time) {
  await page.goto(`${url}play/`);
  await until(page, idle);
  const step = (name, act, done = idle) =>
    time(name, async () => {
      await act();
      await until(page, done);
    });
  const click = (action) => page.evaluate((name) => document.querySelector(`[data-action=${name}]`).click(), action);
  const open = () => page.evaluate((hash) => (location.hash = hash), fragment(scenarioOf(250, 10_000)));
  await step("list, opening 10,000 calls", open, `${idle} .list-counts`);
  await callField(page, 0).focus();
  await until(page, idle);
  await step("  a key in a call", () => page.keyboard.press("x"));
  await editor(page, "local").focus();
  await step("  a key in the settings", () => page.keyboard.press("Space"));
  await step("  60 frames of scrolling", () =>
    page.evaluate(async () => {
      for (let i = 0; i < 60; i++) {
        document.querySelector(".rows").scrollTop += 60;
        await new Promise(requestAnimationFrame);
      }
    }),
  );
  await step("  one verdict", () => click("list-verdict"));
  await step("  all again", () => click("list-all"));
  await step("  grouping", () => click("list-group"));
  await step("  six modes", () => click("compare"), `${idle} .list-tools:not(:has([data-unfinished])) .mode-columns`);
}

const server = await serve();
try {
  for (const folder of process.argv.slice(2)) await inNewBrowser((...tab) => timeHistory(server.url, folder, ...tab));
  await inNewBrowser((...tab) => timeList(server.url, ...tab));
} finally {
  await server.stop();
}
