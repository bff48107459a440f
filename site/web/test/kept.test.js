// What the reader has typed, answered or reached stays theirs, and stays where it belongs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { golden, guess, rewrite, standing } from "./learning.js";
import { bash, callField, callTexts, downloaded, fragment, play, press, verdicts } from "./playground.js";

const site = await startSite();
const done = (page) =>
  page.locator("li:has(.done-mark)").evaluateAll((items) => items.map((item) => item.dataset.page));
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/** A hook that nothing can simulate. */
const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "policy-check" }] }] };
const unknowable = { settings: { local: { hooks } }, calls: [bash("ls"), bash("pwd")] };

test("changing a call's tool loses nothing", async (t) => {
  const write = { tool: "Write", input: { file_path: "a.txt", content: "words" } };
  const page = await play(site, t, { calls: [bash("make all"), write] });
  const choose = (row, tool) => page.getByLabel("Tool", { exact: true }).nth(row).selectOption(tool);
  await choose(0, "");
  await press(page, "Undo");
  assert.equal((await callTexts(page))[0], "make all");
  await choose(0, "");
  await callField(page, 0).fill("mcp__a__b");
  await choose(0, "Bash");
  assert.equal((await callTexts(page))[0], "make all");
  await choose(0, "");
  await choose(1, "Read");
  await choose(1, "Write");
  const { calls } = JSON.parse(await downloaded(page, "Download unmasked"));
  assert.deepEqual(calls, [{ tool: "mcp__a__b", input: {} }, write]);
});

test("a half-stated outcome outlives a change of mode, of call and of settings", async (t) => {
  const page = await play(site, t, unknowable);
  await page.getByText("State its exit code").click();
  await page.getByLabel("Exit code").fill("2");
  await page.getByLabel("stderr").fill("not today");
  const form = () => Promise.all(["Exit code", "stderr"].map((label) => page.getByLabel(label).inputValue()));
  for (const change of [
    () => page.locator("[data-action=mode][value=plan]").first().click(),
    () => callField(page, 1).fill(""),
    () => callField(page, 0).click(),
  ]) {
    await change();
    await verdicts(page);
  }
  assert.deepEqual(await form(), ["2", "not today"]);
  await press(page, "Use this outcome");
  assert.equal((await verdicts(page))[0], "deny");
  await press(page, "Forget this outcome");
  await verdicts(page);
  assert.deepEqual(await form(), ["0", ""]);
});

function fillStorage(page) {
  return page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
}

for (const before of ["", "saved once"]) {
  test(`the full-storage warning stays until the draft is saved ${before && "again"}`, async (t) => {
    const page = await play(site, t);
    page.on("dialog", (dialog) => dialog.accept());
    const stored = (text) => page.waitForFunction((part) => Object.values(localStorage).join().includes(part), text);
    if (before) await callField(page, 0).fill(before);
    await stored(before);
    await fillStorage(page);
    const work = "mine ".repeat(50);
    await callField(page, 0).fill(work);
    const warning = page.getByText("storage is full or blocked");
    await warning.waitFor();
    await page.reload();
    await warning.waitFor();
    await page.evaluate(() => localStorage.removeItem("filler"));
    await page.reload();
    await stored(work);
    assert.equal(await warning.count(), 0);
  });
}

test("an edit to an example stays on its page", async (t) => {
  const page = await site.open(t, "learn/evaluation-order/");
  const example = page.locator("#example-broad-deny");
  const original = await decisions(example);
  await rewrite(example, "local", '{"permissions": {"allow": ["Bash"]}}');
  const edited = await verdicts(example);
  assert.notDeepEqual(edited, original);
  await page.goto(`${site.url}learn/myths/`);
  await example.locator(".row .subject").first().click();
  assert.deepEqual(await verdicts(example), original);
  await page.goto(`${site.url}learn/evaluation-order/`);
  assert.deepEqual(await verdicts(example), edited);
});

test("a puzzle that says Solved is counted, and Start over takes the answers away", async (t) => {
  const page = await site.open(t, "puzzles/who-wins/");
  await guess(page, "Runs", "Asks", "Blocked");
  await standing(page, "Solved");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.locator(".done-mark").waitFor({ state: "attached" });
  assert.deepEqual(await done(page), ["puzzles/who-wins/"]);

  await page.goto(`${site.url}puzzles/`);
  page.once("dialog", (question) => question.accept());
  await press(page, "Start over");
  await page.goBack();
  await guess(page, "Runs");
  await standing(page, "Answered: 1 of 3");
  assert.deepEqual(await done(page), []);
});

test("a quiz offers no way to change what its hooks do", async (t) => {
  const missing = { PreToolUse: [{ hooks: [...hooks.PreToolUse[0].hooks, { type: "command", command: "./a.sh" }] }] };
  const quiz = { settings: { local: { hooks: missing } }, calls: [bash("ls")], puzzle: { kind: "predict" } };
  const page = await site.open(t, `puzzle/${fragment(quiz)}`);
  await page.locator(".guesses").waitFor();
  await guess(page, "Unknown");
  await standing(page, "Solved");
  await page.locator(".hook").first().waitFor();
  assert.equal(await page.locator(".hook").locator("[data-action=state], [data-action=edit-file], form").count(), 0);
});

test("a tour with nothing to ask has an end", async (t) => {
  const page = await site.open(t, `tour/${fragment({ ...unknowable, tour: {} })}`, { viewport: phone });
  await press(page, "Start the tour");
  await heading(page, "Stop 1 of 2");
  await press(page, "Next");
  await press(page, "Finish");
  await heading(page, "That was the tour");
  await assertAccessible(page);
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await page.waitForURL(/play\//);
  assert.deepEqual(await verdicts(page), ["unknown", "unknown"]);
});

test("the browser's Back and Forward walk a tour", async (t) => {
  const page = await site.open(t, `tour/${golden("tour")}`);
  await press(page, "Start the tour");
  await heading(page, "Stop 1 of 2");
  await press(page, "Next");
  await heading(page, "Stop 2 of 2");
  await page.goBack();
  await heading(page, "Stop 1 of 2");
  await page.reload();
  await heading(page, "Stop 1 of 2");
  await page.goBack();
  await page.getByRole("button", { name: "Start the tour" }).waitFor();
  await page.goForward();
  await heading(page, "Stop 1 of 2");
});
