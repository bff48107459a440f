// Opening a project and ~/.claude: dropped, picked through an input, and picked as a handle.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assertAccessible, phone, scratch, startSite } from "./harness.js";
import { bash, editor, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const dialog = (page) => page.locator(".intake[open]");
const listed = (page) => dialog(page).locator(".intake-files code").allTextContents();
const guard = (command) => ({ PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] });
const blocks = (word) => `#!/bin/sh\nif grep -q ${word}; then exit 2; fi\n`;
const mine = { mode: "default", settings: { project: "{}" }, calls: ["make", "make deploy", "make wipe"].map(bash) };

const project = {
  ".claude/settings.json": JSON.stringify({
    permissions: { allow: ["Bash(make *)"] },
    enabledPlugins: { "safe@shop": true },
    hooks: guard('"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'),
  }),
  ".claude/hooks/guard.sh": blocks("deploy"),
  ".claude/skills/ship/SKILL.md": "---\nallowed-tools: Bash(git push *)\n---\nShip it.",
  ".claude/agents/tester.md": "---\nname: tester\ndescription: Tests\n---",
  ".mcp.json": "{}",
};
const bystanders = { ".env": "KEY=1", "src/a.js": "", "node_modules/a/index.js": "" };
const toolUse = { type: "tool_use", id: "a", name: "Bash", input: { command: "go test ./..." } };
const user = {
  "settings.json": rules({ ask: ["Bash(make)"] }),
  ".credentials.json": "{}",
  "plugins/installed_plugins.json": JSON.stringify({
    plugins: { "safe@shop": [{ installPath: "/Users/ana/.claude/plugins/cache/safe" }] },
  }),
  "plugins/cache/safe/hooks/hooks.json": JSON.stringify({ hooks: guard("$CLAUDE_PLUGIN_ROOT/check.sh") }),
  "plugins/cache/safe/check.sh": blocks("wipe"),
  "projects/-Users-ana-app/s.jsonl": JSON.stringify({ type: "assistant", message: { content: [toolUse] } }),
};

function onDisk(t, name, files) {
  const folder = join(scratch(t), name);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function drop(page, ...files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
}

/** Has the page note each file that it takes from a drop, and each folder that it lists. */
function watchDrops(page) {
  return page.evaluate(() => {
    globalThis.touched = [];
    const watch = ({ dataTransfer }) => {
      const folders = Object.getPrototypeOf(dataTransfer.items[0].webkitGetAsEntry());
      const { createReader } = folders;
      folders.createReader = function () {
        globalThis.touched.push(`${this.name}/`);
        return createReader.call(this);
      };
    };
    addEventListener("drop", watch, { capture: true, once: true });
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = function () {
      globalThis.touched.push(this.name);
      return arrayBuffer.call(this);
    };
  });
}

async function add(page, name = "Add") {
  await press(dialog(page), name);
  await dialog(page).waitFor({ state: "detached" });
}

test("a project and then ~/.claude are dropped, and only their set-up is read", async (t) => {
  const page = await play(site, t, mine);
  await watchDrops(page);
  await drop(page, onDisk(t, "app", { ...project, ...bystanders }));
  await dialog(page).getByText("5 files were read").waitFor();
  assert.deepEqual((await listed(page)).sort(), Object.keys(project).sort());
  await dialog(page).getByText("does not tell where a folder lies").waitFor();
  await dialog(page).getByText("safe@shop").waitFor();
  await add(page);
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);

  await drop(page, onDisk(t, ".claude", user));
  await dialog(page).getByText("4 files were read").waitFor();
  assert.equal(await dialog(page).getByLabel("Home folder").inputValue(), "/Users/ana");
  assert.equal(await dialog(page).getByLabel("Folder where").inputValue(), "/Users/ana/app");
  await add(page);
  assert.deepEqual(await verdicts(page), ["ask", "deny", "deny"]);
  const touched = await page.evaluate(() => globalThis.touched.join(" "));
  assert.match(touched, /hooks\/.*guard\.sh/);
  assert.doesNotMatch(touched, /\.env|credentials|node_modules|src|jsonl/);

  await press(page, "Undo");
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
  assert.equal(await page.locator('[data-pane*="~"], [data-pane=user]').count(), 0);
});

test("a picked folder's place is asked for, and its transcripts are read on request", async (t) => {
  const read = { tool: "Read", input: { file_path: "/srv/app/a" } };
  const page = await play(site, t, { ...mine, calls: [read] }, { viewport: phone });
  await page.locator(".folder-picker").setInputFiles(onDisk(t, "app", project));
  const place = dialog(page).getByLabel("Folder where");
  await place.fill("app");
  await press(dialog(page), "Add");
  await assertAccessible(page);
  await place.fill("/srv/app");
  await add(page);
  assert.deepEqual(await verdicts(page), ["allow"]);

  await page.locator(".folder-picker").setInputFiles(onDisk(t, ".claude", user));
  await add(page, "Add, and read my transcripts");
  await page.locator('.history[data-stage="report"]').getByText("go test").first().waitFor({ state: "attached" });
});

test("a dropped folder of transcripts goes to the history", async (t) => {
  const page = await play(site, t, mine);
  const projects = join(onDisk(t, ".claude", user), "projects");
  for (const folder of [projects, join(projects, "-Users-ana-app")]) {
    await drop(page, folder);
    await page.getByText("Read 1 transcript").waitFor();
    await press(page.locator(".history"), "Close");
  }
  await drop(page, onDisk(t, "projects", { "app/data.jsonl": "{}" }));
  await dialog(page).getByText("Nothing of Claude Code's is in it").waitFor();
  assert.deepEqual(await dialog(page).getByRole("button").allInnerTexts(), ["Close"]);
  assert.equal(await dialog(page).getByRole("textbox").count(), 0);
});

test("two folders and a file in one drop are taken in turn, with Add in view on a phone", async (t) => {
  const page = await play(site, t, mine, { viewport: phone });
  const local = join(
    onDisk(t, "loose", { "settings.local.json": rules({ deny: ["Bash(make)"] }) }),
    "settings.local.json",
  );
  await drop(page, onDisk(t, "app", project), onDisk(t, ".claude", user), local);
  for (const read of ["5 files were read", "4 files were read"]) {
    await dialog(page).getByText(read).waitFor();
    const { y, height } = await dialog(page).locator(".primary").boundingBox();
    assert(y + height < phone.height);
    await press(dialog(page), "Add");
  }
  await editor(page, "local").waitFor();
  assert.deepEqual(await verdicts(page), ["deny", "deny", "deny"]);
});

test("the home page leads to the chooser, and a folder's role can be corrected", async (t) => {
  const page = await site.open(t, "");
  await page.getByRole("link", { name: "Open a folder" }).click();
  await dialog(page).getByText("Where are my files?").click();
  await dialog(page).getByText("%USERPROFILE%").waitFor();
  await page.evaluate(
    async (text) => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(".claude", { create: true });
      const file = await (await folder.getFileHandle("settings.json", { create: true })).createWritable();
      await file.write(text);
      await file.close();
      globalThis.showDirectoryPicker = async () => folder;
    },
    rules({ deny: ["Bash"] }),
  );
  await press(dialog(page), "Open a folder");
  await dialog(page).getByLabel("Taken for").selectOption("user");
  await add(page);
  assert.match(await editor(page, "user").innerText(), /deny/);
  assert.equal(await page.locator("[data-pane]").count(), 1, "the example's rules are gone");
});

test("a failed download can be tried again, and what cannot be read is named", async (t) => {
  const page = await play(site, t, mine, { expectErrors: /folder-\w+\.wasm/ });
  await page.route("**/folder-*.wasm", (route) => route.abort(), { times: 1 });
  await drop(page, onDisk(t, "app", { ...project, ".claude/hooks/guard.sh": Buffer.from([0x23, 0x21, 0xff]) }));
  await dialog(page).getByText("did not load").waitFor();
  await press(dialog(page), "Try again");
  await dialog(page)
    .getByText(/Left out.*guard\.sh/)
    .waitFor();
  await add(page);
  assert.deepEqual(await verdicts(page), ["unknown", "unknown", "unknown"]);
});

test("a folder with a Python hook gets one notice, which leaves the explanation in view", async (t) => {
  const page = await play(site, t, undefined, { viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  const allow = ["make *", "npm *", "go *", "cargo *", "git *", "uv *", "mkdir *"].map((line) => `Bash(${line})`);
  const settings = JSON.stringify({ permissions: { allow }, hooks: guard("python3 .claude/guard.py") });
  await drop(page, onDisk(t, "app", { ".claude/settings.json": settings, ".claude/guard.py": "import json" }));
  await add(page);
  await page.locator(".site-footer").getByText("Keep for offline use").waitFor();
  const notices = page.locator(".bench-alerts > *");
  await notices.getByText("suggested calls").waitFor();
  await verdicts(page);
  assert.match(
    (await notices.allInnerTexts()).join("|"),
    /^Added 2 files from app\. Here are \d+ suggested calls[^|]*$/,
  );
  await page.getByText("Nothing sets a mode").waitFor();
  const [cause, notice] = await Promise.all([page.locator(".cause").boundingBox(), notices.boundingBox()]);
  assert(cause.y + cause.height < notice.y);

  await press(page, "Remove the calls");
  assert.deepEqual(await verdicts(page), []);
  await press(page, "Undo");
  assert.deepEqual(await verdicts(page), ["allow", "ask", "ask", "deny"]);
});

/** A project whose hook looks at its two logs, one after the other, and blocks if the first holds a word. */
const logging = {
  ".claude/settings.json": JSON.stringify({
    permissions: { allow: ["Bash(make *)"] },
    hooks: guard("sh .claude/log.sh"),
  }),
  ".claude/log.sh": `if grep -q deploy; then exit 2; fi
if [ -f logs/calls.txt ] && grep -q frozen logs/calls.txt; then exit 2; fi
[ -f logs/count.txt ] || echo 0 > logs/count.txt`,
};
const known = (page) => page.locator('.rows:not(:has([data-decision="unknown"])) [data-decision]').first().waitFor();
const lookout = (page) => page.locator(".lookout");

test("a log that the folder lacks is absent at once, also in the draft and the link", async (t) => {
  const page = await play(site, t, mine);
  await drop(page, onDisk(t, "app", logging));
  await add(page);
  await page.getByText("logs/count.txt is absent").waitFor({ state: "attached" });
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
  assert.equal(await lookout(page).innerText(), "");
  await page.reload();
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
  await press(page, "Share");
  const link = page.getByRole("dialog").getByRole("textbox").first();
  await page.waitForFunction((field) => field.value.includes("#v1."), await link.elementHandle());
  assert.deepEqual(await verdicts(await site.open(t, await link.inputValue())), ["allow", "deny", "allow"]);
});

test("a log that the folder has is read in one step, and only on request", async (t) => {
  const page = await play(site, t, mine);
  await drop(page, onDisk(t, "app", logging));
  await add(page);
  await page.getByText("logs/count.txt is absent").waitFor({ state: "attached" });

  await watchDrops(page);
  await drop(page, onDisk(t, "app", { ...logging, "logs/calls.txt": "make", "logs/count.txt": "1" }));
  await add(page);
  await lookout(page).getByText("logs/calls.txt").waitFor();
  assert.deepEqual(await verdicts(page), ["unknown", "deny", "unknown"]);
  assert.doesNotMatch(await page.evaluate(() => globalThis.touched.join(" ")), /\.txt/);
  await assertAccessible(page);
  await press(page, "Read what the hooks look at");
  await page.getByText("Read from your folder: logs/calls.txt, logs/count.txt").waitFor();
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
  await press(page, "Undo");
  await lookout(page).getByText("logs/calls.txt").waitFor();

  await drop(page, onDisk(t, "app", { ...logging, "logs/calls.txt": "frozen" }));
  await add(page);
  await verdicts(page);
  await press(page, "Read what the hooks look at");
  await known(page);
  assert.deepEqual(await verdicts(page), ["deny", "deny", "deny"]);
});

test("on a phone, a folder's notice lies above the workbench and covers no call", async (t) => {
  const page = await play(site, t, undefined, { viewport: phone });
  await drop(page, onDisk(t, "app", project));
  await add(page);
  const notice = page.locator(".bench-alerts > *");
  await notice.getByText("suggested calls").waitFor();
  const [above, files] = await Promise.all([notice.boundingBox(), page.locator(".bench > .files").boundingBox()]);
  assert(above.y >= 0 && above.y + above.height <= files.y);
});

test("a chooser that hides empty folders leaves the answer to the user", async (t) => {
  const page = await play(site, t, mine);
  await page.locator(".folder-picker").setInputFiles(onDisk(t, "app", logging));
  await add(page);
  for (const log of ["logs/calls.txt", "logs/count.txt"]) {
    await lookout(page).getByText(log).waitFor();
    assert.deepEqual(await verdicts(page), ["unknown", "deny", "unknown"]);
    await press(page, "Take as absent");
  }
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
});
