import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { blockStorage, golden, guess, inside, markup, rewrite, standing } from "./learning.js";
import { bash, callField, editor, fragment, openFile, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const done = (page) =>
  page.locator("li:has(.done-mark)").evaluateAll((items) => items.map((item) => item.dataset.page));

async function solveWhoWins(page) {
  await guess(page, "Runs", "Asks", "Blocked");
  await standing(page, "Solved");
}

test("a predict puzzle is failed, and then solved by keyboard", async (t) => {
  const page = await site.open(t, "puzzles/who-wins/", { viewport: phone });
  assert.deepEqual(await decisions(page), []);
  assert.doesNotMatch(await page.locator(".bench").getAttribute("data-bench"), /expect/);
  await guess(page, "Runs");
  assert.deepEqual(await decisions(page), ["allow"]);
  await page.reload();
  await standing(page, "Answered: 1 of 3");
  await assertAccessible(page);
  await guess(page, "Runs", "Blocked");
  await standing(page, "You got 2 of 3 right");
  assert.match(await page.locator(".row").nth(1).innerText(), /you said: Runs.*Bash\(docker push \*\)/s);
  assert.deepEqual(await done(page), []);

  await press(page, "Try again");
  await page.locator(".guesses :focus").waitFor();
  assert.deepEqual(await decisions(page), []);
  for (const [row, decision] of ["allow", "ask", "deny"].entries()) {
    const choice = page.locator(".row").nth(row).locator(`[value=${decision}]:focus`);
    for (let tabs = 0; tabs < 8 && !(await choice.count()); tabs++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.locator(`[data-decision=${decision}]`).waitFor();
  }
  await standing(page, "Solved");
  assert.deepEqual(await done(page), ["puzzles/who-wins/"]);
  const next = await page.locator("a[rel=next]").evaluate((link) => link.href);
  await press(page, "Next");
  await page.waitForURL(next);
});

test("an edit puzzle is failed and solved, with hints and a rule limit", async (t) => {
  const page = await site.open(t, "puzzles/ask-before-push/", { viewport: phone });
  assert.deepEqual(await decisions(page), []);
  assert(await page.getByText("Hint 2 of 2").isHidden());
  await page.getByText("Hint 1 of 2").click();
  await page.getByText("Hint 2 of 2").waitFor();

  await rewrite(page, "local", rules({ allow: ["Bash(git *)"] }));
  assert((await verdicts(page)).includes("allow"));
  assert.equal(await page.locator(".row .unmet").count(), 2);
  await rewrite(page, "local", rules({ allow: ["Bash(git *)", "Bash(make)"], ask: ["Bash(git push*)"] }));
  await standing(page, "fewer rules");
  assert.deepEqual(await done(page), []);
  await rewrite(page, "local", rules({ allow: ["Bash(git:*)"], ask: ["Bash(git push*)"] }));
  await standing(page, "Solved");
  assert.equal(await callField(page, 0).isEditable(), false);
  assert.equal(await page.locator(".mode-select").count(), 0);
  await assertAccessible(page);

  await page.goto(`${site.url}puzzles/`);
  assert.deepEqual(await done(page), ["puzzles/ask-before-push/"]);
  await assertAccessible(page);
});

test("a puzzle is solved by editing its hook, and its locked file stays as it is", async (t) => {
  const page = await site.open(t, "puzzles/all-bark/");
  await rewrite(page, "project", "{}");
  assert.match(await editor(page, "project").innerText(), /PreToolUse/);
  await rewrite(page, "file:/home/dev/project/.claude/hooks/no-drop.sh", "grep -q DROP && exit 2; exit 0");
  await standing(page, "Solved");
});

test("an edit puzzle is made, and its link holds neither the solution nor a secret", async (t) => {
  const settings = {
    local: { env: { DB_PASSWORD: "swordfish" }, permissions: { allow: ["Bash(make t*)"] } },
    project: rules({ deny: ["Bash(rm *)"] }),
  };
  const author = await play(site, t, { settings, calls: [bash("make test"), bash("make ship"), bash("rm swordfish")] });
  await author.setViewportSize(phone);
  await press(author, "More");
  await press(author, "Make a puzzle");
  const form = author.getByRole("dialog", { name: "Make a puzzle" });
  await form.getByRole("radio", { name: "Edit the settings" }).check();
  await form.getByLabel("Title").fill("Tests only");
  await form.getByLabel("Note for the reader").fill("Let `make test` run.");
  await form.getByLabel("Hints").fill("One rule will do.");
  await form.getByLabel("Most rules").fill("1");
  await press(form, "Get the link");
  await form.getByText("Your own solution has 2 rules").waitFor();
  await form.getByLabel("The reader can edit .claude/settings.json").uncheck();
  const start = form.getByLabel("Starting text of .claude/settings.local.json");
  await start.fill(rules({ allow: ["Bash(make test)"] }));
  await press(form, "Get the link");
  await form.getByText("already meet every goal").waitFor();
  await assertAccessible(author);
  await start.fill("{}");
  await press(form, "Get the link");
  const link = await author.locator(".share-address").inputValue();
  assert.doesNotMatch(inside(link), /make t\*|swordfish/);
  assert.match(await author.locator(".share-maskings").innerText(), /masked.*swordfish/s);
  assert(await author.getByLabel("Mask secrets").isDisabled());

  const reader = await site.open(t, link);
  await standing(reader, "Goals met: 2 of 3");
  assert.match(await reader.locator("main").innerText(), /Tests only.*Let make test run.*Hint 1 of 1/s);
  assert.deepEqual(await decisions(reader), []);
  await rewrite(reader, "local", rules({ allow: ["Bash(make test)"] }));
  await standing(reader, "Solved");
  await reader.reload();
  await standing(reader, "Solved");
  await assertAccessible(reader);
});

test("a predict puzzle is made and opened, and markup in it stays text", async (t) => {
  const scenario = { settings: { user: markup }, calls: [bash("ls"), { ...bash(markup), note: markup }] };
  const author = await play(site, t, scenario);
  await press(author, "Make a puzzle");
  for (const label of ["Title", "Note for the reader", "Hints"]) await author.getByLabel(label).fill(markup);
  await press(author, "Get the link");
  const link = await author.locator(".share-address").inputValue();
  assert.doesNotMatch(inside(link), /"expect"|"was"/);

  const reader = await site.open(t, link);
  await standing(reader, "Answered: 0 of 2");
  assert.equal(await reader.locator("h1").innerText(), markup);
  await guess(reader, "Runs", "Asks");
  await standing(reader, "Solved");
  assert.equal(await reader.locator(".author-note").innerText(), markup);
  assert.equal(await reader.locator("evil-tag, main img").count(), 0);
});

test("a puzzle's link or file gives nothing away in the playground", async (t) => {
  const page = await site.open(t, `play/${golden("predict-puzzle")}`);
  await page.waitForURL(/\/puzzle\/#v1/);
  await standing(page, "Answered: 0 of 2");

  await page.goto(`${site.url}play/`);
  await verdicts(page);
  await openFile(page, "puzzle.json", inside(golden("edit-puzzle")));
  await page.getByText("This is a puzzle").waitFor();
  assert.deepEqual(await verdicts(page), []);
  await press(page, "Solve it");
  await standing(page, "Goals met: 2 of 3");
});

test("a link that is cut off, or holds no puzzle, gets a message and a way on", async (t) => {
  for (const hash of [golden("edit-puzzle").slice(0, 60), fragment({ calls: [], puzzle: 7 })]) {
    const page = await site.open(t, `puzzle/${hash}`);
    assert.match(await page.getByRole("alert").innerText(), /cut|not a puzzle/);
    await page.getByRole("link", { name: "Make a puzzle" }).waitFor();
  }
});

test("progress that an earlier release stored is shown, and two tabs add to it", async (t) => {
  const index = await site.open(t, "start/");
  await index.evaluate(() => localStorage.setItem("permplay.done.v1.start/three-verdicts/", "1"));
  await index.reload();
  await index.getByText("1 of 12 done").waitFor();
  const [lesson, puzzle] = [await index.context().newPage(), await index.context().newPage()];
  await lesson.goto(await index.getByRole("link", { name: "Continue" }).evaluate((link) => link.href));
  await puzzle.goto(`${site.url}start/predict/`);
  await solveWhoWins(puzzle);
  await lesson.locator("a[rel=next]").click();
  await index.getByText("3 of 12 done").waitFor();
  assert.deepEqual(await done(index), ["start/three-verdicts/", "start/allow-rules/", "start/predict/"]);

  index.once("dialog", (question) => question.accept());
  await press(index, "Start over");
  assert.deepEqual(await done(index), []);
  await index.goto(`${site.url}zh/puzzles/`);
  assert.deepEqual(await done(index), ["puzzles/who-wins/"]);
});

test("progress waits in the tab while storage is full", async (t) => {
  const page = await site.open(t, "puzzles/who-wins/");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await solveWhoWins(page);
  await page.getByText("storage is blocked or full").waitFor();
  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.goto(`${site.url}puzzles/`);
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), { "permplay.done.v1.puzzles/who-wins/": "1" });
});

test("with storage blocked a puzzle still works, and the page says what it cannot keep", async (t) => {
  const page = await site.open(t, "puzzles/who-wins/", { prepare: blockStorage });
  await page.getByText("storage is blocked or full").waitFor();
  await solveWhoWins(page);
  assert.deepEqual(await done(page), ["puzzles/who-wins/"]);
});

test("a predict puzzle says which of its files count only once it is answered", async (t) => {
  const page = await site.open(t, "puzzles/fresh-clone/");
  const remarks = page.locator(".pane .status, .pane .problems");
  assert.equal(await remarks.count(), 0);
  await guess(page, "Runs", "Asks", "Asks", "Blocked");
  await remarks.first().waitFor();
});
