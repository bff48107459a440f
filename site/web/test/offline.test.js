// To go offline, these tests stop the server: the browser's own switch does not reach a service worker.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { buildWith, checkout, decisions, dist, scratch, serve, startSite, useEngine } from "./harness.js";
import { fragment } from "./playground.js";

const site = await startSite();

/** A page on a server of its own, which the test can stop and deploy to. */
async function visit(t, path) {
  const folder = scratch(t);
  cpSync(dist, folder, { recursive: true });
  const server = await serve({ folder });
  t.after(server.stop);
  const options = { serviceWorkers: "allow", origins: [server.url], expectErrors: /Failed to load resource/ };
  return { ...server, folder, page: await site.open(t, server.url + path, options) };
}

/** Deploys a site whose wording differs, which renames its scripts too. */
function deployAnew(t, folder, label) {
  const file = "en/messages/site.json";
  const messages = JSON.parse(readFileSync(join(checkout, "content", file)));
  buildWith(t, folder, { [file]: JSON.stringify({ ...messages, "site.nav.play": label }) });
}

async function goOffline(page, stop) {
  await stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

const saved = (page) => page.locator("html[data-offline]").waitFor();

const stored = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return all.map((requests) => requests.map((request) => request.url).join(" "));
  });

test("nothing is stored before the playground is used, nor from an embed", async (t) => {
  const { page, url } = await visit(t, "");
  for (const path of ["", "learn/", "embed/", "play/"]) {
    await page.goto(url + path, { waitUntil: "networkidle" });
    if (path !== "play/") await page.locator("main").click({ position: { x: 1, y: 1 } });
  }
  assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
  assert.deepEqual(await stored(page), []);
});

test("after that, the site works offline in the reader's language", async (t) => {
  const { page, url, stop } = await visit(t, "ko/play/");
  await useEngine(page);
  await saved(page);
  assert.doesNotMatch((await stored(page)).join(), /messages-(en|zh)|\/zh\/|\/embed\/|hooks-\w+\.wasm/);
  await goOffline(page, stop);

  await page.goto(`${url}ko/index.html?from=bookmark`);
  assert.notDeepEqual(await decisions(page), []);
  await page.locator(".search-open").click();
  await page.getByRole("searchbox").fill("lsof");
  await page.locator(".search a").first().click();
  await page.goto(`${url}ko/play`);
  await useEngine(page);
  await page.locator(".advice-bar button").first().click();
  await page.locator('[data-advice="panel"] > *').first().waitFor();
});

test("a new deployment leaves an open tab working, offers a reload, and replaces the stored site", async (t) => {
  const { page, url, folder, stop } = await visit(t, "play/");
  const work = await useEngine(page);
  await saved(page);

  for (const label of ["Second", "Third"]) {
    deployAnew(t, folder, label);
    const replaced = page.evaluate(
      () => new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", () => done())),
    );
    const other = await page.context().newPage();
    await other.goto(url);
    assert(await other.locator(".site-menu").getByText(label).isVisible(), "a new tab has the new site at once");
    await other.evaluate(async () => void (await navigator.serviceWorker.ready).update());
    await replaced;
    await other.close();

    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await Promise.all([page.waitForEvent("load"), page.locator(".site-update button").click()]);
    assert(await page.locator(".site-menu").getByText(label).isVisible());
    await page.locator(".row").getByText(work).first().waitFor({ state: "attached" });
  }
  assert.equal((await stored(page)).length, 2, "only this deployment and the one before are kept");

  await goOffline(page, stop);
  await page.reload();
  assert(await page.locator(".site-menu").getByText("Third").isVisible());
  await useEngine(page);
});

test("Python works offline only once the user has asked to keep it", { timeout: 300_000 }, async (t) => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "python3 -c 'exit(2)'" }] }] };
  const scenario = { settings: { local: { hooks } }, calls: [{ tool: "Bash", input: { command: "ls" } }] };
  const { page, stop } = await visit(t, `play/${fragment(scenario)}`);
  page.setDefaultTimeout(120_000);
  const blocked = page.locator('.row:only-child [data-decision="deny"]');
  await blocked.waitFor();
  await saved(page);
  assert.doesNotMatch((await stored(page)).join(), /assets\/(python|node|typescript)-/);
  await page.getByRole("button", { name: "Keep for offline use" }).click();
  await page.getByText("Hooks in Python now work offline.").waitFor();
  await goOffline(page, stop);
  await page.reload();
  await blocked.waitFor();
});

test("a hook that has run online runs offline too", { timeout: 180_000 }, async (t) => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "exit 2" }] }] };
  const scenario = { settings: { local: { hooks } }, calls: [{ tool: "Bash", input: { command: "ls" } }] };
  const { page, stop } = await visit(t, `play/${fragment(scenario)}`);
  const blocked = page.locator('.row:only-child [data-decision="deny"]');
  await blocked.waitFor();
  await saved(page);
  while (!/hooks-\w+\.wasm/.test(await stored(page))) await setTimeout(200, undefined, { signal: t.signal });
  await goOffline(page, stop);
  await page.reload();
  await blocked.waitFor();
});
