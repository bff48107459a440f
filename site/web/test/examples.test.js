import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { clipboard, copied, inside, rewrite, standing } from "./learning.js";
import { callField, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const explainer = "learn/evaluation-order/";
const original = ["deny", "ask", "allow"];

test("an explainer reads whole without JavaScript", async (t) => {
  const page = await site.open(t, explainer, { javaScriptEnabled: false });
  const example = page.locator(".example").first();
  assert.equal(await example.locator('[data-decision="deny"]').innerText(), "Blocked");
  assert.match(await example.innerText(), /"Bash\(git push --force \*\)".*Bash\(git push --force \*\) matches/s);
  assert.equal(await example.getByRole("button", { name: "Reset" }).count(), 0);
});

test("reaching for an example loads its editors and moves nothing", async (t) => {
  for (const viewport of [{ width: 1280, height: 900 }, phone]) {
    const page = await site.open(t, explainer, { viewport });
    const example = page.locator(".example").first();
    const boxes = () =>
      example
        .locator(".code, .row, .bench-foot")
        .evaluateAll((all) => all.map((one) => [one.offsetTop, one.offsetLeft, one.offsetWidth, one.offsetHeight]));
    const before = await boxes();
    await example.locator(".code").hover();
    await example.locator(".cm-editor").waitFor();
    assert.deepEqual(await boxes(), before);
    assert.deepEqual(page.workers(), []);
    assert.equal(await page.locator(".bench.awake").count(), 1);
  }
});

test("an example is edited, kept, reset and opened in the playground", async (t) => {
  const page = await site.open(t, explainer);
  const example = page.locator(".example").first();
  assert.deepEqual(await decisions(example), original);
  await rewrite(example, "project", '{"env": {"API_KEY": "swordfish"}, "permissions": {"allow": ["Bash(git *)"]}}');
  const edited = ["allow", "allow", "allow"];
  assert.deepEqual(await verdicts(example), edited);

  await page.getByRole("link", { name: "\ud55c\uad6d\uc5b4" }).click();
  await page.waitForURL(/\/ko\//);
  assert.deepEqual(await verdicts(example), edited);
  await page.goto(site.url + explainer);
  await verdicts(example);
  await press(example, "Reset");
  assert.deepEqual(await verdicts(example), original);
  await press(example, "Undo");
  assert.deepEqual(await verdicts(example), edited);

  await example.getByRole("link", { name: "Open in the playground" }).click();
  await page.waitForURL(/play\/#v1/);
  assert.deepEqual(await verdicts(page), edited);
  assert.doesNotMatch(inside(page.url()), /swordfish/);
});

test("the checklist finds the fault, waits for answers, and ends in a report", async (t) => {
  const page = await site.open(t, "learn/allow-rule-not-working/", { viewport: phone, ...clipboard });
  const list = page.locator("#example-checklist");
  const marks = async () =>
    list.locator(".check").evaluateAll((all) => all.map(({ dataset }) => dataset.mark[0]).join(""));
  const answer = async (question, word) => {
    await press(list.locator(`[data-key=${question}]`), word);
    await list.locator(`[data-key=${question}] [aria-pressed=true]`, { hasText: word }).waitFor();
  };
  assert.equal(await marks(), "upupfppu");
  assert.match(await list.innerText(), /\/status.*git ls-files.*ls -ld \.claude.*hasTrustDialogAccepted/s);

  await answer("listed", "Yes");
  await rewrite(list, "local", '{"env": {"API_KEY": "swordfish"}, "permissions": {"allow": ["Bash(make *)"]}}');
  await list.locator(".mode-select").selectOption("default");
  await callField(list, 0).fill("make a > log");
  await verdicts(list);
  assert.equal(await marks(), "ppuppfpu");
  await callField(list, 0).fill("make a");
  await answer("linked", "Yes");
  await answer("trusted", "No");
  assert.deepEqual([await verdicts(list), await marks()], [["ask"], "ppfppppu"]);
  await answer("linked", "No");
  assert.deepEqual([await verdicts(list), await marks()], [["allow"], "ppuppppu"]);
  await answer("tracked", "No");
  await answer("current", "Yes");

  await press(list, "User");
  await rewrite(list, "user", rules({ ask: ["Bash(make a)"] }));
  await verdicts(list);
  assert.equal(await marks(), "ppppppfp");
  await assertAccessible(page);
  await rewrite(list, "user", "{}");
  await standing(list, "Every check passed");
  await press(list, "Get the Markdown bug report");
  const report = await copied(page, "Copy as Markdown");
  assert.match(report, /Bash\(make \*\)/);
  assert.doesNotMatch(report, /swordfish/);
});

test("the checklist moves the text to the file that the reader names", async (t) => {
  const page = await site.open(t, "learn/allow-rule-not-working/");
  const list = page.locator("#example-checklist");
  await list.getByLabel("My rule is in").selectOption("user");
  await list.locator("[data-check=tracked][data-mark=passed]").waitFor();
  assert.match(await list.locator("[data-pane=user]").innerText(), /Bash\(npm test\)/);
  assert.equal(await list.locator(".pane").count(), 1);
});
