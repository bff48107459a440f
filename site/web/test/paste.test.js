// Pasting anything: on the home page, in the playground's dialog, and into a call.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { bash, callField, callTexts, editor, fragment, openFile, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
const mine = { mode: "default", settings: { project: rules({ allow: ["Bash(make *)"] }) }, calls: [bash("make")] };

const dashed = "╌".repeat(80);
const prompt = (...command) =>
  ["─".repeat(80), " Bash command", " Build", dashed, ...command, dashed, " Do you want to proceed?", " ❯ 1. Yes"].join(
    "\n",
  );
const toolUse = { type: "tool_use", id: "a", name: "Bash", input: { command: "go test ./..." } };
const transcript = `${JSON.stringify({ type: "assistant", sessionId: "s", cwd: "/home/dev/project", message: { content: [toolUse] } })}\n`;

const dialog = (page) => page.locator(".intake[open]");
const takenFor = (page) => dialog(page).getByLabel("Taken for");
const taken = (page, kind) =>
  takenFor(page).locator("option:checked", { hasText: kind }).waitFor({ state: "attached" });

async function pasteKeys(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function offer(page, text, kind) {
  await press(page, "Paste or open");
  await dialog(page).locator("textarea").fill(text);
  await taken(page, kind);
}

async function accept(page, name = "Add") {
  await press(dialog(page), name);
  await dialog(page).waitFor({ state: "detached" });
}

test("the home page hands a prompt to the playground, with no engine and no trace in an address", async (t) => {
  const fetched = [];
  const prepare = (context) => context.on("request", (request) => fetched.push(request.url()));
  const page = await site.open(t, "", { prepare, viewport: phone });
  await page.getByLabel("Paste anything").fill(prompt(" npm test && unusualtool"));
  await assertAccessible(page);
  assert(!fetched.some((url) => url.endsWith(".wasm")));
  await page.keyboard.press("Control+Enter");
  await taken(page, "permission prompt");
  await assertAccessible(page);
  await accept(page);
  assert.deepEqual(await callTexts(page), ["npm test && unusualtool"]);
  assert.deepEqual(await verdicts(page), ["ask"]);
  assert.equal(await page.locator("[data-pane]").count(), 0, "the example's rules are gone");
  assert.equal(page.url(), `${site.url}play/`);
  assert(!fetched.some((url) => /unusualtool|folder-\w+\.wasm/.test(url)));
  assert.equal(await page.evaluate(() => sessionStorage.getItem("permplay.pasted")), null);
});

test("a prompt from Windows is judged there, in the dialog and in a row", async (t) => {
  const read = [" Read file", dashed, " Read(C:\\Users\\Ana Lee\\other\\a.txt)", dashed, " Do you want to proceed?"];
  const page = await play(site, t, mine, clipboard);
  await offer(page, read.join("\r\n"), "permission prompt");
  await dialog(page).getByText("This is from Windows").waitFor();
  await accept(page);
  assert.deepEqual(await verdicts(page), ["allow", "ask"]);
  await page.locator(".fact", { hasText: /Home is C:.Users.Ana Lee$/ }).waitFor();
  await press(page, "Undo");
  await callField(page, 0).press("ControlOrMeta+a");
  await pasteKeys(page, read.join("\r\n"));
  await page.getByText("This is from Windows").waitFor();
  assert.deepEqual(await verdicts(page), ["ask"]);
});

test("the home page keeps a text that it cannot carry, and says so", async (t) => {
  const page = await site.open(t, "");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await page.getByLabel("Paste anything").fill("make");
  await page.locator(".home-actions .primary").click();
  await page.getByText("cannot carry that text").waitFor();
  assert.equal(await page.getByLabel("Paste anything").inputValue(), "make");
});

test("the reading can be corrected, and undone", async (t) => {
  const page = await play(site, t, mine, clipboard);
  await pasteKeys(page, "make a\nnpm ci");
  await taken(page, "One command");
  await takenFor(page).selectOption({ label: "A call on each line" });
  await accept(page);
  assert.deepEqual(await verdicts(page), ["allow", "allow", "ask"]);
  await press(page, "Undo");
  assert.deepEqual(await callTexts(page), ["make"]);
});

test("a file that a fragment joins keeps its line ends and byte-order mark", async (t) => {
  const file = (deny) => `\ufeff{\r\n\t"permissions": { "deny": [${deny}] }\r\n}\r\n`;
  const page = await play(site, t, { ...mine, settings: { project: file('"Read"') } });
  await offer(page, '"deny": ["Bash(make)"],', "piece of a settings file");
  await accept(page);
  const saved = JSON.stringify(JSON.stringify(file('"Read", "Bash(make)"')).slice(1, -1)).slice(1, -1);
  await page.waitForFunction((text) => JSON.stringify(localStorage).includes(text), saved);
});

test("a fragment joins a file, and a whole file comes with its slips", async (t) => {
  const page = await play(site, t, mine);
  await offer(page, '"deny": ["Bash(make)"],', "piece of a settings file");
  await accept(page);
  assert.deepEqual(await verdicts(page), ["deny"]);
  assert.match(await editor(page, "project").innerText(), /make \*/);

  const slipped = '{"permissions": {"deny": ["Bash"],}}';
  await offer(page, slipped, "A settings file");
  await dialog(page).getByLabel("Which settings file").selectOption("user");
  await accept(page);
  assert.equal(await editor(page, "user").innerText(), slipped);

  await offer(page, '"ask": ["Read"]', "piece of a settings file");
  await dialog(page).getByLabel("Which settings file").selectOption("user");
  await press(dialog(page), "Add");
  await dialog(page).getByText("nothing can join it").waitFor();
});

test("a hook's input brings its folders and mode, and a file of denials its calls", async (t) => {
  const page = await play(site, t);
  const edit = { tool_name: "Write", tool_input: { file_path: "/Users/ana/app/a.txt", content: "" } };
  await offer(page, JSON.stringify({ ...edit, cwd: "/Users/ana/app", permission_mode: "acceptEdits" }), "hook's input");
  await accept(page);
  assert.deepEqual(await verdicts(page), ["allow"]);
  await openFile(
    page,
    "out.json",
    JSON.stringify({ permission_denials: [{ tool_name: "Bash", tool_input: { command: "make" } }] }),
  );
  await taken(page, "refused");
  await accept(page);
  assert.deepEqual(await verdicts(page), ["allow", "ask"]);
});

test("a link opens, and a damaged one says why", async (t) => {
  const page = await play(site, t);
  await offer(page, `${site.url}play/${fragment(mine).slice(0, 20)}`, "link");
  await press(dialog(page), "Open");
  await dialog(page).locator(".grave").waitFor();
  await dialog(page)
    .locator("textarea")
    .fill(`${site.url}play/${fragment(mine)}`);
  await accept(page, "Open");
  assert.deepEqual(await verdicts(page), ["allow"]);
});

test("a script is placed with its line endings", async (t) => {
  const page = await play(site, t, mine, clipboard);
  await pasteKeys(page, "#!/bin/sh\r\nexit 2\r\n");
  await taken(page, "script");
  await press(dialog(page), "Add");
  await press(page.locator(".choice"), "Add");
  await editor(page, "file:.claude/hooks/hook.sh").waitFor();
  await page.waitForFunction(() => JSON.stringify(localStorage).includes(String.raw`exit 2\\r\\n`));
});

test("a prompt pasted into a call becomes its command, until undo", async (t) => {
  const page = await play(site, t, mine, clipboard);
  const text = prompt(" │ make a", " │ npm ci");
  await callField(page, 0).selectText();
  await pasteKeys(page, text);
  await page.getByText("Check the line breaks").waitFor();
  assert.deepEqual(await callTexts(page), ["make a\nnpm ci"]);
  await press(page, "Undo");
  assert.deepEqual(await callTexts(page), [text]);

  await callField(page, 0).fill("make");
  await pasteKeys(page, "● Update(a.go)");
  await callField(page, 1).waitFor();
  assert.deepEqual(await callTexts(page), ["make", "a.go"]);

  await callField(page, 0).selectText();
  await pasteKeys(page, rules({ deny: ["Edit"] }));
  await press(page.locator(".bench-alerts"), "Open");
  await taken(page, "A settings file");
  assert.deepEqual(await callTexts(page), ["make", "a.go"]);
});

test("a transcript goes to the history, whether pasted, long or a file", async (t) => {
  const page = await play(site, t, mine, clipboard);
  const long = `${transcript}${JSON.stringify({ type: "summary", summary: "a".repeat(300_000) })}\n`;
  for (const bring of [
    () => offer(page, transcript, "transcript").then(() => accept(page, "Open")),
    () => press(page, "Paste or open").then(() => pasteKeys(page, long)),
    () => openFile(page, "session.jsonl", transcript),
  ]) {
    await bring();
    await page.locator('.history[data-stage="report"]').getByText("go test").first().waitFor({ state: "attached" });
    await page.keyboard.press("Escape");
    await page.locator(".history").waitFor({ state: "detached" });
  }
  assert(!(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes("go test"));
});
