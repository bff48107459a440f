import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { clipboard, copied } from "./learning.js";
import { downloaded, editor, verdicts } from "./playground.js";

const site = await startSite();
const file = (page, text) => page.locator(".starters-result:not([inert]) pre", { hasText: text });

test("the questions combine starters into a file to copy, download and try", async (t) => {
  const page = await site.open(t, "starters/", { viewport: phone, ...clipboard });
  await page.getByLabel("Python").check();
  await page.getByLabel("A CI job").check();
  await page.getByLabel("Yes, add PowerShell").check();
  await file(page, "PowerShell(pytest *)").waitFor();
  const text = await copied(page, "Copy");
  const { allow, ask, deny, defaultMode } = JSON.parse(text).permissions;
  assert.equal(defaultMode, "dontAsk");
  assert(allow.includes("Bash(npm test *)") && deny.includes("Bash(git push *)") && !ask.includes("Bash(git push *)"));
  assert.equal(await downloaded(page, "Download"), text);
  await assertAccessible(page);

  await page.getByRole("link", { name: "Open in the playground" }).click();
  await editor(page, "flag").getByText("dontAsk").waitFor();
  assert.deepEqual((await verdicts(page)).slice(0, 3), ["allow", "allow", "deny"]);
});

test("a starter's page has its report, and only its examples carry verdicts", async (t) => {
  const page = await site.open(t, "starters/managed/", { viewport: phone });
  const publishing = await page.getByRole("row", { name: /^Publish/ }).innerText();
  assert.match(publishing, /Asks.*Off$/s);
  assert.equal(await page.locator(".starter-report [data-decision]").count(), 0);
  await assertAccessible(page);
});

test("with nothing picked, there is no file to take", async (t) => {
  const page = await site.open(t, "starters/");
  await page.getByLabel("Node").uncheck();
  await page.getByText("Pick at least one").waitFor();
  assert.equal(await page.locator(".starters pre, .starters button").count(), 0);
  await page.getByLabel("A whole company").check();
  await file(page, "allowManagedHooksOnly").waitFor();
  assert.equal(JSON.parse(await downloaded(page, "Download")).permissions.allow, undefined);
});
