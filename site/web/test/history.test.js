// transcripts/shop was recorded in a terminal, under allow rules for all but `make deploy`, which was refused.
// Only the keys that permplay reads are left in it, and all prose is replaced by words that start with PRIVATE.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";
import { assertAccessible, checkout, decisions, phone, startSite } from "./harness.js";
import { bash, callTexts, editor, play, press, rules, verdicts, workerOf } from "./playground.js";

const site = await startSite();
const folder = join(checkout, "site/web/test/transcripts");
const session = readFileSync(join(folder, "shop/session.jsonl"), "utf8");
const start = { client: "terminal", mode: "default", settings: {}, calls: [bash("go test ./x"), bash("mkdir a")] };

const asFile = (text, name = "session.jsonl") => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const pick = (page, files) => page.locator(".history input[type=file]").first().setInputFiles(files);
const reported = (page) => page.locator('.history[data-stage="report"] [aria-busy="false"]').waitFor();

async function count(page) {
  await reported(page);
  return page.locator(".history-count").innerText();
}

async function openDialog(t, scenario = start, options) {
  const page = await play(site, t, scenario, options);
  if (await page.locator(".tools > .open-history").isHidden()) await press(page, "More");
  await press(page, "Your history");
  return page;
}

async function review(t, text, scenario, options) {
  const page = await openDialog(t, scenario, options);
  await pick(page, asFile(text));
  await reported(page);
  return page;
}

test("a folder of transcripts gives rules, which are ticked and applied as one edit", async (t) => {
  const page = await openDialog(t, { ...start, settings: { user: rules({ allow: ["Bash(tox *)"] }) } });
  assert.equal(await workerOf(page, "history"), undefined);
  await page.locator(".history [webkitdirectory]").setInputFiles(folder);
  assert.equal(await count(page), "11 → 6 prompts");
  const proposed = await page.locator("[name=rule]").evaluateAll((boxes) => boxes.map((box) => box.value));
  assert.deepEqual(proposed.sort(), ["Bash(git add *)", "Bash(git commit *)", "Bash(go test *)"]);
  assert.match(await page.locator(".history-cause", { hasText: "make deploy" }).innerText(), /2 left: You refused/);
  assert.match(await page.locator(".history-unused").textContent(), /Bash\(tox \*\)/);
  assert.deepEqual(await decisions(page), ["ask", "ask"]);

  await page.locator('[value="Bash(git add *)"]').uncheck();
  assert.equal(await count(page), "11 → 8 prompts");
  await page.locator("[name=acceptEdits]").check();
  assert.equal(await count(page), "11 → 6 prompts");
  const ended = (await workerOf(page, "history")).waitForEvent("close");
  await press(page, "Apply to the local settings");
  await ended;
  assert.deepEqual(await verdicts(page), ["allow", "allow"]);
  assert.deepEqual(JSON.parse(await editor(page, "local").textContent()).permissions, {
    allow: ["Bash(go test *)", "Bash(git commit *)"],
    defaultMode: "acceptEdits",
  });
  await press(page, "Undo");
  assert.deepEqual(await verdicts(page), ["ask", "ask"]);
  assert.equal(await editor(page, "local").count(), 0);
});

test("nothing of a transcript is stored, sent or shared, but for a call that is added", async (t) => {
  const sent = [];
  const prepare = (context) => context.on("request", (request) => sent.push(request.url() + request.postData()));
  const page = await review(t, session, start, { prepare });
  assert.doesNotMatch(await page.content(), /PRIVATE/);
  const cause = page.locator(".history-cause", { hasText: "git push" });
  await cause.locator("summary").click();
  await press(cause.locator("li", { hasText: "origin tax" }), "Add to the playground");
  await cause.getByRole("button", { name: "Added" }).waitFor();
  await press(page.locator(".history"), "Close");
  assert.deepEqual(await callTexts(page), ["go test ./x", "mkdir a", "git push origin tax"]);

  await page.locator(".share-button").click();
  const link = await page.locator(".share-address").inputValue();
  const linked = `${inflateRawSync(Buffer.from(link.split("#v1.")[1], "base64url"))}`;
  const shown = await page.content();
  await page.reload();
  const stored = await page.evaluate(async () =>
    JSON.stringify([localStorage, sessionStorage, document.cookie, await indexedDB.databases(), await caches.keys()]),
  );
  for (const text of [linked, stored]) assert.match(text, /origin tax/);
  const ofTheTranscript = new RegExp(`PRIVATE|Round totals|\\./cart|${JSON.parse(session.split("\n")[0]).sessionId}`);
  for (const text of [linked, stored, shown, sent.join()]) assert.doesNotMatch(text, ofTheTranscript);
});

test("a difference from a recorded decision comes as a masked report", async (t) => {
  const token = "ghp_0123456789abcdefghijABCDEFGHIJ012345";
  const page = await review(t, session.replace("make deploy", `echo ${token}`));
  assert.match(await page.locator(".history-report").innerText(), /agrees with your own sessions on 3 of 4 calls/);
  const report = await page.locator(".history-difference pre").textContent();
  assert.equal(JSON.parse(report).calls[0].expect, "ask");
  assert(!report.includes(token) && !report.includes("go test"));
});

test("hooks are run, and a mode can stand in for the sessions' own", async (t) => {
  const command = `grep -q '"git push' && exit 2; exit 0`;
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] };
  const accepting = session.replaceAll('"permissionMode":"default"', '"permissionMode":"acceptEdits"');
  const page = await review(t, accepting, { ...start, settings: { project: JSON.stringify({ hooks }) } });
  assert.equal(await count(page), "7 → 2 prompts");
  await page.getByLabel("As if every session had been in Manual mode").check();
  await page.locator(".history-count", { hasText: "9 → 4" }).waitFor();
});

test("dropped files join those read before, and their text stays text", async (t) => {
  const page = await review(t, session, start, { viewport: phone });
  const marked = session.replaceAll("make deploy", "<img src=x>").replaceAll("toolu_", "other_");
  await page.locator(".history").evaluate((dialog, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([`${text}{"cut`], "other.jsonl"));
    dialog.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, marked);
  await page.getByText("Read 2 transcripts with 26 calls. 1 line was not whole JSON").waitFor();
  assert.equal(await page.locator(".history img").count(), 0);
  await page.locator(".history-cause summary").first().click();
  await assertAccessible(page);
});

test("reading can be cancelled, and other files and a failed download are named", async (t) => {
  const page = await openDialog(t, start, { expectErrors: /history-\w+\.wasm|Failed to fetch/ });
  const wasm = /history-\w+\.wasm/;
  await page.context().route(wasm, () => {});
  await pick(page, asFile(session));
  await press(page, "Cancel");
  await page.getByText("Cancelled. Nothing was kept.").waitFor();
  await page.context().route(wasm, (route) => route.abort());
  await pick(page, asFile(session));
  await page.getByText("The reader of transcripts did not load").waitFor();
  await page.context().unrouteAll();
  await pick(page, asFile('{"type":"summary"}'));
  await page.getByText("These files hold no tool call").waitFor();
  await pick(page, asFile(session.replaceAll("\n", "\r")));
  await page.getByText("with CR alone between its lines").waitFor();
  await assertAccessible(page);
  await pick(page, asFile(session));
  assert.equal(await count(page), "11 → 6 prompts");
});
