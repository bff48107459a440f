import assert from "node:assert/strict";
import { test } from "node:test";
import { decisions, startSite } from "./harness.js";
import {
  bash,
  callField,
  callTexts,
  downloaded,
  editor,
  openFile,
  paste,
  play,
  press,
  recorded,
  rules,
  startFrom,
  verdicts,
} from "./playground.js";

const site = await startSite();
const example = ["allow", "ask", "ask", "deny"];

test("paste 200 rules, get the recorded verdicts, follow a step to its rule, and share the result", async (t) => {
  const [{ settings, calls }] = recorded("long-settings");
  const page = await play(site, t, undefined, { permissions: ["clipboard-read", "clipboard-write"] });
  await startFrom(page, "Start blank");
  await press(page, "Local");
  const text = JSON.stringify(settings.local, null, 2);
  const commands = calls.filter((call) => call.tool === "Bash").map((call) => call.input.command);
  await callField(page, 0).fill(commands.join("\n"));
  await paste(page, "local", text);
  await press(page, `Split into ${commands.length} calls`);
  for (const { tool, input } of calls.slice(commands.length)) {
    await press(page, "Add a command");
    const row = page.locator(".row").last();
    const subject = Object.values(input)[0];
    await row.getByLabel("Tool").selectOption(subject ? tool : "");
    await row.locator("textarea").fill(subject ?? tool);
  }
  const expected = calls.map((call) => call.expect);
  assert.deepEqual(await verdicts(page), expected);
  assert.match(await page.locator('[data-pane="local"] .status').innerText(), /^Loaded, 200 rules/);

  await callField(page, commands.indexOf("git push --force origin main")).click();
  const line = text.split("\n").findIndex((one) => one.includes("git push --force")) + 1;
  await press(page.locator("li.causing"), `.claude/settings.local.json:${line}`);
  await page.waitForFunction(() => String(getSelection()) === '"Bash(git push --force *)"');

  await press(page, "Share");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Copy.* link/i })
    .first()
    .click();
  await page.getByText("Copied.").waitFor();
  const other = await site.open(t, await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual(await verdicts(other), expected);
  assert.equal(new URL(page.url()).hash, "");
});

test("the example is complete without JavaScript, and waking it moves nothing", async (t) => {
  const boxes = (page) => Promise.all([".files", ".calls", ".why"].map((box) => page.locator(box).boundingBox()));
  const plain = await site.open(t, "play/", { javaScriptEnabled: false });
  assert.equal(await plain.locator("[data-decision]").count(), example.length);
  assert.match(await plain.locator(".cause").innerText(), /rm -rf dist/);
  for (const width of [360, 1280]) {
    const asleep = await site.open(t, "play/", {
      viewport: { width, height: 800 },
      prepare: (context) =>
        context.route(/play-.*\.js$/, (route) => route.fulfill({ contentType: "text/javascript", body: "" })),
    });
    const awake = await play(site, t, undefined, { viewport: { width, height: 800 } });
    assert.deepEqual(await decisions(asleep), await decisions(awake));
    assert.deepEqual(await boxes(awake), await boxes(asleep));
  }
});

test("pointing at a step lights its rule and its span, also after wide characters and CRLF", async (t) => {
  const local = `\ufeff${rules({ allow: ["Bash(echo \ud55c\u{1f600})", "Bash(make *)"] }).replaceAll("\n", "\r\n")}`;
  const page = await play(site, t, { settings: { local }, calls: [bash("rm \u4e2d\u6587 && timeout 5 make all")] });
  await page.locator(".steps > li", { hasText: "Bash(make *)" }).hover();
  assert.equal(await page.locator(".code .lit").innerText(), '"Bash(make *)"');
  assert.equal((await page.locator(".command .lit").allTextContents()).join(""), "timeout 5 make all");
  assert.equal((await page.locator(".command s").innerText()).trim(), "timeout 5");
  assert.equal(await page.locator(".steps > li:not(.quiet)").count(), await page.locator(".steps .lesson").count());
});

test("the explanation steps and plays", async (t) => {
  const page = await play(site, t, undefined, { prepare: (context) => context.clock.install() });
  const current = page.locator("li.current");
  await press(page, "Next step");
  await press(page, "Next step");
  assert.match(await current.innerText(), /No deny rule/);
  assert.match(await page.locator(".announcer").textContent(), /No deny rule/);
  await press(page, "Previous step");
  assert.match(await current.innerText(), /No hook/);
  await press(page, "Play");
  await page.clock.runFor(20_000);
  assert.equal(await current.count(), 0);
  assert.equal(await page.getByRole("button", { name: "Play", exact: true }).getAttribute("aria-pressed"), "false");
});

test("a broken file says what it costs, and is repaired only on request", async (t) => {
  const page = await play(site, t);
  await startFrom(page, "does not load");
  assert.deepEqual(await verdicts(page), ["allow", "ask"]);
  assert.match(await page.locator(".problems").innerText(), /trailing comma.*whole file, and its 3 deny rules/);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), ",");
  await press(page, "Repair");
  await page.getByText("Loaded, 4 rules").waitFor();
  assert.deepEqual(await verdicts(page), ["deny", "allow"]);
  await page.keyboard.press("ControlOrMeta+z");
  assert.deepEqual(await verdicts(page), ["allow", "ask"]);
});

test("modes are one click away, and can be compared", async (t) => {
  const page = await play(site, t, { calls: [bash("touch a")] });
  await press(page, "acceptEdits");
  assert.deepEqual(await verdicts(page), ["allow"]);
  await press(page, "Let the settings choose the mode");
  await press(page, "Compare all six modes");
  assert.deepEqual(await verdicts(page), ["ask"]);
  assert.deepEqual((await page.locator(".by-mode .verdict").allInnerTexts()).slice(-2), ["Blocked", "Runs"]);
});

test("the environment changes verdicts, and pasted folders are adopted in one click", async (t) => {
  const project = rules({ allow: ["Bash(make *)"], deny: ["Read(//Users/kim/.aws/**)"] });
  const read = (file_path) => ({ tool: "Read", input: { file_path } });
  const page = await play(site, t, {
    settings: { project },
    calls: [bash("make a"), read("~/.aws/key"), read("notes")],
  });
  assert.deepEqual(await verdicts(page), ["allow", "ask", "allow"]);
  assert.match(await page.locator(".row-flags").first().innerText(), /assumes/);
  await press(page, "Use my folders");
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
  await page.locator(".environment summary").click();
  assert.equal(await page.getByLabel("Home folder").inputValue(), "/Users/kim");
  await page.getByLabel("trust dialog").selectOption("No");
  await page.getByLabel("Link", { exact: true }).fill("notes");
  await page.getByLabel("Target").fill("~/.aws/key");
  await page.keyboard.press("Enter");
  assert.deepEqual(await verdicts(page), ["ask", "deny", "deny"]);
  await page.getByLabel("--allowedTools").fill("Bash(make a)");
  await page.getByRole("button", { name: /^Remove notes/ }).click();
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
});

test("a call's whole input can be edited, and a removed call brought back", async (t) => {
  const local = rules({ deny: ["Bash(run_in_background:true)"] });
  const page = await play(site, t, { settings: { local }, calls: [bash("ls"), bash("make")] });
  const row = page.locator(".row").first();
  await press(row, "The whole input, as JSON");
  await row.locator(".row-more textarea").fill('{"command": "pwd", "run_in_background": true}');
  await row.locator(".row-more textarea").pressSequentially("}");
  assert.match(await row.innerText(), /last valid input/);
  assert.deepEqual(await verdicts(page), ["deny", "ask"]);
  await press(row, "Remove this call");
  assert.deepEqual(await verdicts(page), ["ask"]);
  await press(page, "Undo");
  assert.deepEqual(await verdicts(page), ["deny", "ask"]);
  assert.deepEqual(await callTexts(page), ["pwd", "make"]);
});

test("a row far down a long list can change its tool", async (t) => {
  const page = await play(site, t, { calls: Array.from({ length: 200 }, () => bash("notes")) });
  const menu = page.locator("select.tool").last();
  await menu.focus();
  await menu.selectOption("Read");
  assert.deepEqual(await verdicts(page), [...Array(199).fill("ask"), "allow"]);
});

test("a file keeps its byte-order mark and each line's ending through editing", async (t) => {
  const page = await play(site, t, { calls: [bash("rm a")] });
  await openFile(page, "settings.local.json", '\ufeff{\r\n"permissions": {\n"deny": ["Bash(rm *)"]}\r\n}');
  await page.getByText("Loaded, 1 rule").waitFor();
  await editor(page, "local").press("ControlOrMeta+End");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type(" ");
  assert.deepEqual(await verdicts(page), ["deny"]);
  assert.equal(
    await downloaded(page, "Download this file"),
    '\ufeff {\r\n"permissions": {\n"deny": ["Bash(rm *)"]}\r\n}\r\n',
  );
});

test("a dropped settings.json asks for its scope", async (t) => {
  const page = await play(site, t, { calls: [bash("ls")] });
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "settings.json"));
      return transfer;
    },
    rules({ ask: ["Bash(ls)"] }),
  );
  await page.dispatchEvent(".calls", "drop", { dataTransfer });
  await page.getByRole("dialog").getByRole("button", { name: /^User/ }).click();
  await editor(page, "user").waitFor();
  assert.deepEqual(await verdicts(page), ["ask"]);
});

test("a scenario goes through a file unchanged, unknown keys included", async (t) => {
  const scenario = { settings: { user: "{ broken,\r\n" }, mode: "plan", calls: [bash("ls\npwd")], mdoe: [1] };
  const page = await play(site, t, scenario);
  assert.match(await page.locator(".notices").innerText(), /mdoe/);
  const text = await downloaded(page, "Download unmasked");
  assert.deepEqual(JSON.parse(text), scenario);
  const other = await play(site, t);
  await openFile(other, "a.json", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  await editor(other, "user").waitFor();
  assert.equal(await downloaded(other, "Download unmasked"), text);
  await openFile(other, "b.json", '{"calls": [{"tool": 5}]}');
  await other.getByText("calls[0].tool must be").waitFor();
});

test("verdicts that differ from a link's record are flagged, until it is edited", async (t) => {
  const calls = [
    { ...bash("ls"), was: "allow" },
    { ...bash("make"), was: "allow" },
  ];
  const page = await play(site, t, { calls, version: "2.0.1" });
  assert.match(await page.locator(".row").last().locator(".differs").innerText(), /2\.0\.1.*Runs/);
  assert.equal(await page.locator(".differs").count(), 1);
  await callField(page, 0).fill("pwd");
  await verdicts(page);
  assert.equal(await page.locator(".differs").count(), 0);
});
