// Files that are pasted or opened: no byte is lost, and each is read as Claude Code reads it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness.js";
import { bash, downloaded, editor, openFile, paste, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const denyLs = rules({ deny: ["Bash(ls)"] });
const crlf = (text) => text.replaceAll("\n", "\r\n");
const saved = (page) => downloaded(page, "Download this file");
const scenarioOf = async (page) => JSON.parse(await downloaded(page, "Download unmasked"));

const guard = "/home/dev/project/scripts/guard.sh";
const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "./scripts/guard.sh" }] }] };
const guarded = (script) => ({ settings: { local: { hooks } }, files: { [guard]: script }, calls: [bash("ls")] });

test("a paste over a whole file keeps the pasted bytes, and undo brings back the old ones", async (t) => {
  const page = await play(site, t, { settings: { local: "{\n}\n" }, calls: [bash("ls")] });
  const windows = `\ufeff${crlf(denyLs)}`;
  const mixed = denyLs.replace("\n", "\r\n");
  for (const text of [windows, denyLs, mixed]) {
    await paste(page, "local", text);
    assert.deepEqual([await verdicts(page), await saved(page)], [["deny"], text]);
  }
  for (const [key, text] of [
    ["z", denyLs],
    ["z", windows],
    ["z", "{\n}\n"],
    ["Shift+Z", windows],
  ]) {
    await editor(page, "local").press(`ControlOrMeta+${key}`);
    assert.equal(await saved(page), text);
  }
});

test("a paste into a file takes that file's line endings", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await play(site, t, { settings: { local: "{\r\n}" }, calls: [] }, { permissions });
  await page.evaluate(() => navigator.clipboard.writeText('"a": 1,\n"b": 2\n'));
  await editor(page, "local").press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await saved(page), '{\r\n"a": 1,\r\n"b": 2\r\n}');
});

test("a pasted hook with Windows line endings does not pass for working, and can be mended", async (t) => {
  const page = await play(site, t, guarded("exit 0\n"));
  await paste(page, `file:${guard}`, crlf("#!/bin/sh\nexit 2\n"));
  assert.deepEqual(await verdicts(page), ["unknown"]);
  await page.locator(".hook", { hasText: "Windows line endings" }).waitFor();
  await press(page, "Convert guard.sh to Unix text");
  await page.locator("[data-decision=deny]").waitFor();
  assert.equal((await scenarioOf(page)).files[guard], "#!/bin/sh\nexit 2\n");
});

test("a script with a byte-order mark runs, and the mark is named", async (t) => {
  const page = await play(site, t, guarded("\ufeff#!/bin/bash\nexit 2\n"));
  assert.deepEqual(await verdicts(page), ["deny"]);
  await page.locator(".mistake", { hasText: "byte-order mark" }).waitFor();
  await paste(page, `file:${guard}`, "\ufeff#!/bin/bash\n[[ a ]] && exit 2\n");
  assert.deepEqual(await verdicts(page), ["unknown"]);
  await press(page, "Convert guard.sh to Unix text");
  await page.locator("[data-decision=deny]").waitFor();
});

test("a script that is opened again replaces the old one, however its path is spelt", async (t) => {
  const page = await play(site, t, guarded("exit 0"));
  for (const [script, path, verdict] of [
    ["exit 2", undefined, "deny"],
    ["exit 0 # again", "./scripts/guard.sh", "allow"],
  ]) {
    await openFile(page, "guard.sh", script);
    if (path) await page.getByRole("dialog").getByRole("textbox").fill(path);
    await press(page.getByRole("dialog"), "Add");
    await page.locator(`[data-decision=${verdict}]`).waitFor();
    assert.deepEqual((await scenarioOf(page)).files, { [guard]: script });
  }
  await page.locator(".environment > summary").click();
  const field = page.locator(".environment input[name=path]").first();
  await field.fill("~/project/scripts/guard.sh");
  await field.press("Enter");
  await editor(page, `file:${guard}`).and(page.locator(":focus")).waitFor();
  assert.deepEqual((await scenarioOf(page)).files, { [guard]: "exit 0 # again" });
});

test("a JSON file that a hook reads is replaced too, and a UTF-16 script is refused", async (t) => {
  const scenario = guarded('exit "$(jq .exit policy.json)"');
  const page = await play(site, t, { ...scenario, files: { ...scenario.files, "policy.json": '{"exit": 0}' } });
  await openFile(page, "policy.json", '{"exit": 2}');
  await press(page.getByRole("dialog"), "Add");
  await page.locator("[data-decision=deny]").waitFor();
  await openFile(page, "guard.sh", Buffer.from("\ufeffexit 0", "utf16le"));
  await press(page.getByRole("dialog"), "Add");
  await page.getByText(/guard.sh.*UTF-16/).waitFor();
  assert.deepEqual(await verdicts(page), ["deny"]);
});

test("settings load in the encodings that Claude Code reads, and in no other", async (t) => {
  const page = await play(site, t, { calls: [bash("ls")] });
  const wide = (text) => Buffer.from(text, "utf16le");
  for (const [bytes, verdict] of [
    [wide(`\ufeff${crlf(denyLs)}`), "deny"],
    [wide(`\ufeff${denyLs}`).swap16(), "allow"],
    [Buffer.concat([wide(`\ufeff${denyLs}`), Buffer.from("\n")]), "deny"],
    [wide(denyLs), "allow"],
    [Buffer.from(rules({ deny: ["Bash(ls)", "Bash(caf\u00e9)"] }), "latin1"), "deny"],
  ]) {
    await openFile(page, "settings.local.json", bytes);
    await page.locator(`[data-decision=${verdict}]`).waitFor();
    if (verdict === "allow") await page.locator(".problems", { hasText: "UTF-16" }).waitFor();
  }
  await page.getByText("bytes that are not UTF-8").waitFor();
  await openFile(page, "test.json", wide(`\ufeff${JSON.stringify({ calls: [bash("make")] })}`));
  await page.locator("[data-decision=ask]").waitFor();
});

test("only a file with calls of its own is a scenario", async (t) => {
  const page = await play(site, t, { calls: [bash("ls")] });
  const permissions = { deny: ["Bash(ls)"] };
  for (const settings of [
    { env: { calls: "1" }, permissions },
    { calls: 5, permissions },
  ]) {
    await openFile(page, "team.json", JSON.stringify(settings));
    await page.getByRole("dialog").getByRole("button", { name: /^User/ }).click();
    await editor(page, "user")
      .filter({ hasText: JSON.stringify(settings) })
      .waitFor();
    assert.deepEqual(await verdicts(page), ["deny"]);
  }
  await openFile(page, "test.json", '{\n"calls": [],\n}');
  await page.getByText(/line 2, column 12.*trailing comma/).waitFor();
});

test("a fragment, a missing comma and single quotes get a repair", async (t) => {
  const page = await play(site, t, { settings: { local: "{}" }, calls: [bash("ls")] });
  for (const text of [
    '"deny": ["Bash(ls)"],',
    '{"permissions": {"deny": [\n"Bash(rm *)"\n"Bash(ls)"]}}',
    "{'permissions': {'deny': ['Bash(ls)']}}",
  ]) {
    await paste(page, "local", text);
    assert.deepEqual(await verdicts(page), ["allow"]);
    await press(page.locator(".problems"), "Repair");
    await page.locator("[data-decision=deny]").waitFor();
  }
});

test("a settings file takes the place of the opening example's, whose deny rules are not the reader's", async (t) => {
  const page = await play(site, t);
  await openFile(page, "settings.local.json", rules({ allow: ["Bash(cat *)"] }));
  await editor(page, "local").waitFor();
  assert.equal(await page.locator(".pane").count(), 1);
  assert(!(await verdicts(page)).includes("deny"));
  await press(page, "Undo");
  assert((await verdicts(page)).includes("deny"));
});
