import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { bash, callField, follow, paste, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const kinds = { "ls d": "allow", "make t": "ask", "rm f": "deny", "npm ci --x=": "ask" };
const commands = Object.keys(kinds);

function listOf(length) {
  const calls = Array.from({ length }, (_, i) => bash(commands[i % commands.length] + i));
  return { mode: "default", settings: { local: rules({ deny: ["Bash(rm *)"] }) }, calls };
}
const inOrder = (length) => Array.from({ length }, (_, i) => kinds[commands[i % commands.length]]);
const counts = (page) => page.locator(".list-counts button").allInnerTexts();

async function shown(page) {
  await verdicts(page);
  return page.locator(".row:not([hidden]) textarea").evaluateAll((fields) => fields.map((field) => field.value));
}

async function scrollToEnd(page) {
  await page.locator(".rows").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.locator(".row").last().waitFor();
}

test("only a long list has counts, a filter and groups, and every call keeps its verdict", async (t) => {
  const page = await play(site, t, listOf(11), { viewport: phone });
  const filter = page.getByLabel("Filter the calls");
  assert(!(await filter.isVisible()));
  await follow(page, listOf(12));
  assert.deepEqual(await verdicts(page), inOrder(12));
  assert.deepEqual(await counts(page), ["Runs 3", "Asks 6", "Blocked 3"]);

  await press(page, "Blocked 3");
  assert.deepEqual(await shown(page), ["rm f2", "rm f6", "rm f10"]);
  assert.deepEqual(await verdicts(page), inOrder(12));
  await callField(page, 2).press("ArrowDown");
  assert.equal(await page.locator(":focus").inputValue(), "rm f6");
  await page.keyboard.press("Home");
  await page.keyboard.type("x");
  assert.deepEqual(await shown(page), ["rm f2", "xrm f6", "rm f10"]);

  await press(page, "Show all");
  await filter.fill("1 MAKE");
  assert.deepEqual(await shown(page), ["make t1"]);
  await filter.fill("");
  await press(page, "Group by cause");
  await press(page, "Asks No rule for npm ci 3");
  assert.deepEqual(await shown(page), ["npm ci --x=3", "npm ci --x=7", "npm ci --x=11"]);
  await press(page, "Compare all six modes");
  await verdicts(page);
  await assertAccessible(page);

  await follow(page, listOf(4));
  assert.equal((await shown(page)).length, 4);
});

test("a long list shows all six modes for every call, and follows the settings", async (t) => {
  const page = await play(site, t, listOf(900));
  await press(page, "Compare all six modes");
  const heads = page.locator(".list-tools:not(:has([data-unfinished])) .mode-columns > button");
  const dontAsk = heads.filter({ hasText: "dontAsk" });
  assert.match(await dontAsk.textContent(), /Runs 225Blocked 675$/);
  await scrollToEnd(page);
  const cells = await page.locator(".row").last().locator(".mode-columns > *").allTextContents();
  assert.deepEqual(cells.slice(-2), ["Blocked", "Runs"]);
  assert.deepEqual(await verdicts(page), inOrder(900));

  await paste(page, "local", rules({ allow: ["Bash(make *)"] }));
  await dontAsk.filter({ hasText: "Runs 450Blocked 450" }).click();
  assert.deepEqual((await verdicts(page)).slice(-4), ["allow", "allow", "deny", "deny"]);
});

test("of a very long list only the rows in reach are drawn, and all can be reached", async (t) => {
  const page = await play(site, t, listOf(1000));
  assert.equal(await page.locator(".subject textarea").count(), 100);
  await scrollToEnd(page);
  assert.equal((await shown(page)).at(-1), "npm ci --x=999");
  assert.deepEqual(await verdicts(page), inOrder(1000));

  await page.locator(".row").nth(901).locator("textarea").focus();
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowUp");
  assert.equal(await page.locator(":focus").inputValue(), "rm f898");
  await press(page.locator(".row.selected"), "Remove this call");
  await press(page, "Add a command");
  await page.keyboard.type("rm last");
  assert.deepEqual(await verdicts(page), [...inOrder(1000).toSpliced(898, 1), "deny"]);
  await page.getByLabel("Filter the calls").fill("t50");
  assert.deepEqual(await shown(page), ["make t501", "make t505", "make t509"]);
});
