// What must not leave in a link: secrets, names and a puzzle's answers.
import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { clipboard, copied, inside, rewrite, standing } from "./learning.js";
import { bash, fragment, press } from "./playground.js";

const site = await startSite();

async function playground(t, scenario, options) {
  const page = await site.open(t, `play/${fragment(scenario)}`, { ...clipboard, ...options });
  await page.locator(".bench.awake:not(.opening) [data-decision]").first().waitFor();
  return page;
}

async function puzzleForm(page, kind) {
  await page.locator("[data-make=puzzle]").first().dispatchEvent("click");
  const form = page.getByRole("dialog", { name: "Make a puzzle" });
  if (kind) await form.getByRole("radio", { name: kind }).check();
  return form;
}

async function puzzleLink(form) {
  await press(form, "Get the link");
  return copied(form.page(), "Copy link");
}

test("values are revealed one by one", async (t) => {
  const calls = [bash("unlock zanzibar swordfish"), bash("git log --author=ann@corp.test /Users/annlee/shop")];
  const page = await playground(t, { settings: {}, calls }, { viewport: phone });
  await page.getByRole("button", { name: "Share", exact: true }).click();
  assert.doesNotMatch(inside(await copied(page, "Copy link")), /zanzibar|swordfish|ann/);
  const box = page.getByRole("checkbox", { name: "Reveal zanzibar" });
  await box.check();
  await page.getByText("1 of 4 values is revealed").waitFor();
  assert.match(inside(await copied(page, "Copy link")), /unlock zanzibar __MASKED_2__/);
  await assertAccessible(page);
  await box.uncheck();
  assert.doesNotMatch(inside(await copied(page, "Copy link")), /zanzibar/);
});

test("finding nothing to mask is not offered as proof", async (t) => {
  const page = await playground(t, { settings: {}, calls: [bash("ls")] });
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByText("a secret can still get through").waitFor();
});

test("an edit puzzle's start and solution are masked as one", async (t) => {
  const project = { env: { API_KEY: "window" }, permissions: { allow: ["Bash(make window)"] } };
  const form = await puzzleForm(await playground(t, { settings: { project }, calls: [bash("make window")] }), "Edit");
  await press(form, "Start from my file, and break it");
  await press(form, "Get the link");
  await form.getByText("already meet every goal").waitFor();
  await form.getByLabel("Starting text").fill('{"permissions": {"ask": ["Bash(make window)"]}}');
  const shared = inside(await puzzleLink(form));
  assert.doesNotMatch(shared, /window/);
  assert.equal(new Set(shared.match(/__MASKED_\d+__/g)).size, 1);
});

test("a script that only the solution registers stays in the puzzle", async (t) => {
  const project = { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "./guard.sh" }] }] } };
  const files = { "guard.sh": "#!/bin/bash\nexit 2\n" };
  const form = await puzzleForm(await playground(t, { settings: { project }, files, calls: [bash("ls")] }), "Edit");
  const reader = await site.open(t, await puzzleLink(form));
  await rewrite(reader, "project", JSON.stringify(project));
  await standing(reader, "Solved");
});

test("a puzzle holds no tour note and no verdict, and Clear all forgets its form", async (t) => {
  const calls = [{ ...bash("ls"), note: "It only reads.", was: "allow" }];
  const page = await playground(t, { settings: {}, calls, tour: {} });
  const form = await puzzleForm(page);
  await form.getByLabel("Hints").fill("Think twice.");
  assert.doesNotMatch(inside(await puzzleLink(form)), /only reads|"was"/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await page.locator(".clear-all").dispatchEvent("click");
  assert.equal(await (await puzzleForm(page)).getByLabel("Hints").inputValue(), "");
});
