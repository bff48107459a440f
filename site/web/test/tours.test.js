import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { clipboard, copied, golden, guess, inside, markup, standing } from "./learning.js";
import {
  bash,
  callTexts,
  editor,
  fragment,
  openFile,
  paste,
  play,
  press,
  rules,
  startFrom,
  verdicts,
} from "./playground.js";

const site = await startSite();
const stops = (form) => form.locator(".stops:not([inert]) code");

async function reach(page, button, heading) {
  await press(page, button);
  await page.getByRole("heading", { name: heading }).and(page.locator(":focus")).waitFor();
}

test("a lead makes a tour from pasted settings, shares it, and edits it again", async (t) => {
  const lead = await site.open(t, "tour/");
  await lead.getByRole("link", { name: "Make a tour" }).click();
  await lead.getByText("Paste your team's settings").waitFor();
  await startFrom(lead, /blank/i);
  const permissions = { allow: ["Bash(npm test)", "Bash(git status)"], deny: ["Read(.env)"] };
  await paste(lead, "project", JSON.stringify({ env: { API_KEY: "swordfish" }, permissions }));
  await press(lead.locator(".tools"), "Make a tour");
  const form = lead.getByRole("dialog", { name: "Make a tour" });
  await form.getByText("These stops are suggestions").waitFor();
  await stops(form).nth(11).waitFor();
  const suggested = await stops(form).allInnerTexts();
  assert.equal(suggested.length, 12);
  assert(["npm test", "npm test && git push", "Read(.env)"].every((line) => suggested.includes(line)));
  assert.match(await form.getByLabel("Note for call 1", { exact: true }).inputValue(), /allow rule `Bash\(npm test\)`/);
  await form.getByLabel("Title").fill("API team");

  await form.getByLabel("Note for call 3").fill("Tests are safe.");
  await form.getByLabel("Keep for the quiz").nth(1).check();
  await press(form, "Move call 3 up");
  await form.locator("[aria-label='Move call 2 up']:focus").press("Enter");
  await form.locator("[aria-label='Move call 1 down']:focus").waitFor();
  await press(form, "Remove call 4");
  await form.getByLabel("A command of your own").fill("make deploy");
  await form.getByLabel("A command of your own").press("Enter");
  await stops(form).getByText("make deploy").waitFor();
  const order = [suggested[2], suggested[0], suggested[1], ...suggested.slice(4), "make deploy"];
  assert.deepEqual(await stops(form).allInnerTexts(), order);
  await lead.setViewportSize(phone);
  await assertAccessible(lead);

  await lead.reload();
  await press(lead, "Edit this tour");
  assert.equal(await form.getByLabel("Note for call 1", { exact: true }).inputValue(), "Tests are safe.");
  await press(form, "Share the tour");
  const link = await lead.locator(".share-address").inputValue();
  assert.doesNotMatch(inside(link), /swordfish/);

  const later = await site.open(t, link);
  await later.getByRole("heading", { name: "API team" }).waitFor();
  const shown = await later.locator(".tour-columns li").allInnerTexts();
  assert.deepEqual(shown.toSorted(), order.toSpliced(2, 1).toSorted());
  await later.getByRole("link", { name: "Edit this tour" }).click();
  await stops(later).nth(3).waitFor();
  assert.deepEqual(await stops(later).allInnerTexts(), order);
  assert(await later.getByLabel("Keep for the quiz").nth(2).isChecked());
});

test("suggestions wait beside an author's own calls, and their notes say what a hook does", async (t) => {
  const hooks = {
    PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "! grep -q force || exit 2" }] }],
  };
  const page = await play(site, t, { settings: { local: JSON.stringify({ hooks }) }, calls: [bash("make deploy")] });
  await press(page.locator(".tools"), "Make a tour");
  const add = page.getByRole("button", { name: /^Add the \d+ suggested stops/ });
  await add.waitFor();
  assert.deepEqual(await stops(page).allInnerTexts(), ["make deploy"]);
  await add.click();
  const pushing = page.locator(".stops li", { hasText: "git push --force" });
  assert.match(await pushing.locator("textarea").inputValue(), /^The hook .* blocks the call\.$/);
});

test("settings that are pasted or opened fill an empty list, and that can be undone", async (t) => {
  const page = await play(site, t, { settings: { local: "{}" }, calls: [] });
  await paste(page, "local", rules({ allow: ["Bash(go test *)"] }));
  await page.getByText(/Here are \d+ suggested calls/).waitFor();
  assert.equal((await callTexts(page))[0], "go test ./...");
  assert.equal((await verdicts(page))[0], "allow");
  await press(page, "Remove the calls");
  assert.deepEqual(await callTexts(page), []);

  await openFile(page, "settings.local.json", rules({ allow: ["Bash(cargo test *)"] }));
  await page.getByText(/Here are \d+ suggested calls/).waitFor();
  assert.equal((await callTexts(page))[0], "cargo test");
  await press(page, "Undo");
  assert.match(await editor(page, "local").innerText(), /go test/);
  assert.deepEqual(await callTexts(page), []);
  assert.equal(await page.getByText(/suggested calls/).count(), 0);
});

test("settings pasted onto the opening example get calls of their own", async (t) => {
  const page = await play(site, t);
  await page.locator(".open-paste").click();
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill(rules({ allow: ["Bash(pytest *)"] }));
  await page.getByRole("dialog").getByRole("textbox").press("Control+Enter");
  await page.getByText(/Here are \d+ suggested calls/).waitFor();
  assert.equal((await callTexts(page))[0], "pytest tests/test_orders.py");
});

test("a teammate takes a tour that an earlier release made, and copies the result", async (t) => {
  const page = await site.open(t, `tour/${golden("tour")}`, { viewport: phone, ...clipboard });
  await page.getByText("What Claude may do here.").waitFor();
  assert.doesNotMatch(await page.locator("main").innerText(), /deploy/);
  await assertAccessible(page);
  await reach(page, "Start the tour", "Stop 1 of 2");
  assert.deepEqual(await verdicts(page), ["allow"]);
  assert.match(await page.locator(".tour").innerText(), /Tests are always safe.*Bash\(make \*\) matches/s);
  await assertAccessible(page);
  await reach(page, "Next", "Stop 2 of 2");
  await page.reload();
  assert.deepEqual(await verdicts(page), ["deny"]);

  await reach(page, "On to the quiz", "Quiz");
  assert.deepEqual(await decisions(page), []);
  await guess(page, "Runs", "Runs");
  await standing(page, "1 of 2");
  assert.match(await copied(page, "Copy the result"), /Welcome aboard.*1 of 2 right.*`make deploy prod` is “Asks”/s);
  await assertAccessible(page);
  await press(page, "Try again");
  await standing(page, "Answered: 0 of 2");
  await guess(page, "Asks", "Runs");
  assert.match(await copied(page, "Copy the result"), /2 of 2 right/);
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

test("a stop whose verdict has changed since it was shared says so", async (t) => {
  const calls = [
    { ...bash("ls"), was: "allow" },
    { ...bash("make"), was: "allow" },
  ];
  const page = await site.open(t, `tour/${fragment({ calls, tour: {}, version: "2.0.1" })}`);
  await reach(page, "make", "Stop 2 of 2");
  await page.locator(".differs", { hasText: "2.0.1" }).waitFor();
});

test("a stop gives its cause once, and again when the reader changes the call", async (t) => {
  const note = "Look around. `ls` is on the built-in read-only list, and needs no rule.";
  const page = await site.open(t, `tour/${fragment({ calls: [{ ...bash("ls"), note }], tour: {} })}`);
  await reach(page, "ls", "Stop 1 of 1");
  await verdicts(page);
  assert(await page.locator(".row-note > p").isHidden());
  await page.locator(".row .subject").click();
  await page.locator(".row textarea").first().fill("make");
  await page.locator(".row-note > p", { hasText: "make" }).waitFor();
});

test("a suggested note says that a hook, whose script is lacking, may object", async (t) => {
  const hooks = { PreToolUse: [{ matcher: "Edit", hooks: [{ type: "command", command: "./guard.sh" }] }] };
  const page = await play(site, t, { settings: { project: { hooks } }, calls: [] });
  await press(page.locator(".tools"), "Make a tour");
  const editing = page.locator(".stops li", { hasText: "Edit(" }).first();
  assert.match(await editing.locator("textarea").inputValue(), /unless `guard\.sh`/);
});

test("markup in a tour stays text", async (t) => {
  const settings = { project: rules({ deny: [`Bash(${markup})`] }) };
  const hash = fragment({
    settings,
    title: markup,
    note: markup,
    tour: markup,
    calls: [{ ...bash(markup), note: markup }],
  });
  const page = await site.open(t, `tour/${hash}`);
  const assertText = async () => assert.equal(await page.locator("evil-tag, main img, dialog img").count(), 0);
  assert.equal(await page.getByRole("heading", { name: "evil-tag" }).innerText(), markup);
  await assertText();
  await reach(page, "Start the tour", "Stop 1 of 1");
  await assertText();
  await reach(page, "On to the quiz", "Quiz");
  await guess(page, "Runs");
  assert.match(await page.locator(".tour-result pre").innerText(), /\\<img/);
  await assertText();
  await page.goto(`${site.url}play/?make=tour${hash}`);
  await stops(page).waitFor();
  await assertText();
});
