// What every browser test needs: the built site on loopback, and Chromium.
// The site is served under a sub-path, so each test also shows that its addresses are relative.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import AxeSource from "axe-core";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));
export const dist = resolve(checkout, process.env.DIST ?? "dist");
export const phone = { width: 360, height: 740 };

/** Serves a built site. Returns its address, which ends in a slash, and a function that stops it. */
export async function serve({ folder = dist, prefix = "/sub/path/", port = 0, compress = false } = {}) {
  const flags = [`-dist=${folder}`, `-prefix=${prefix}`, `-port=${port}`, `-compress=${compress}`];
  const server = spawn(".build/site", ["serve", ...flags], { cwd: checkout, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  process.on("exit", () => server.kill());
  for await (const line of createInterface(server.stdout)) {
    return { url: line.split(" ").at(-1), stop: () => server.kill() && exited };
  }
  throw new Error("The server did not start.");
}

/** A new folder, removed when the test ends. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "permplay-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Builds the site into a folder, with some files of content/ added or replaced. */
export function buildWith(t, folder, files) {
  const content = scratch(t);
  cpSync(join(checkout, "content"), content, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(content, name)), { recursive: true });
    writeFileSync(join(content, name), text);
  }
  execFileSync(".build/site", ["build", "-content", content, "-dist", folder], { cwd: checkout });
}

/** The address of every page in the built site, such as "ko/learn/". */
export function allPages() {
  const files = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith("index.html"));
  return files.map((file) => file.replace("index.html", "")).sort();
}

/** The address of an asset such as "engine.wasm", from the root of the site. */
export function asset(name) {
  return `assets/${readdirSync(join(dist, "assets")).find((file) => file.replace(/-\w+(\.\w+)$/, "$1") === name)}`;
}

export function launch() {
  assert(process.env.CHROMIUM, "Run this through ./build.sh, or set CHROMIUM to the browser's path.");
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Starts the server and the browser for one test file.
 *
 * open(t, path, options) gives a page in a fresh profile, closed when the test ends. The test fails
 * if any page of that profile throws, logs an error or asks another origin for anything. Options
 * are those of Playwright's newContext, and:
 *   expectErrors  a pattern for the errors that the test provokes
 *   origins       further origins on loopback that the test has set up
 *   prepare       a function that gets the context before the page loads
 */
export async function startSite(serveOptions) {
  const [server, browser] = await Promise.all([serve(serveOptions), launch()]);
  after(() => Promise.all([browser.close(), server.stop()]));

  async function open(t, path, { expectErrors, origins = [], prepare, ...options } = {}) {
    const context = await browser.newContext({ serviceWorkers: "block", ...options });
    const faults = watch(context, [server.url, ...origins], expectErrors);
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await prepare?.(context);
    const page = await context.newPage();
    await page.goto(new URL(path, server.url).href);
    return page;
  }
  return { url: server.url, browser, open };
}

function watch(context, allowed, expected) {
  const faults = [];
  const origins = allowed.map((url) => new URL(url).origin);
  const report = (text) => expected?.test(text) || faults.push(text);
  context.on("weberror", (event) => report(`uncaught: ${event.error().stack}`));
  context.on("console", (entry) => entry.type() === "error" && report(`${entry.text()} (${entry.location().url})`));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && !origins.includes(url.origin)) faults.push(`left the origin: ${url}`);
  });
  return faults;
}

/** The verdicts on a page or inside a locator, in call order. */
export function decisions(scope) {
  return scope.locator("[data-decision]").evaluateAll((all) => all.map((element) => element.dataset.decision));
}

/** Shows that the engine answers on a page, by typing over its first call twice. Returns what it leaves there. */
export async function useEngine(page) {
  const row = page.locator(".row").first();
  await row.locator(".subject").click();
  const work = `rm -rf / # ${randomUUID()}`;
  for (const [command, decision] of [
    ["whoami", "allow"],
    [work, "ask"],
  ]) {
    await row.locator("textarea").first().fill(command);
    await row.locator(`[data-decision="${decision}"]`).waitFor();
  }
  return work;
}

/** Fails on any axe-core violation in either theme, and on a page that scrolls sideways. */
export async function assertAccessible(page) {
  await page.evaluate(AxeSource.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    assert.deepEqual(found, [], `${page.url()} in ${colorScheme}`);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert(overflow <= 0, `${page.url()} is ${overflow} px wider than the window`);
}
