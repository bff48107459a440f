import assert from "node:assert/strict";
import { test } from "node:test";
import { constants, deflateRawSync } from "node:zlib";
import { decisions, startSite } from "./harness.js";
import {
  bash,
  callField,
  callTexts,
  follow,
  fragment,
  paste,
  play,
  press,
  rules,
  verdicts,
  workerOf,
} from "./playground.js";

const site = await startSite();
const alert = (page, text) => page.locator(".bench-alerts .grave", { hasText: text }).waitFor();

test("a bad link gets its own message, and the draft is intact", async (t) => {
  const page = await play(site, t);
  await callField(page, 0).fill("mine");
  const whole = fragment({ calls: Array.from({ length: 40 }, (_, i) => bash(`make ${i}`)) });
  for (const [hash, message] of [
    [whole.slice(0, -30), "cut off"],
    ["#v1.____", "damaged"],
    ["#v7.AAAA", "format v7"],
    [fragment({ calls: 5 }), "calls must be"],
  ]) {
    await page.goto(`${site.url}play/${hash}`);
    await alert(page, message);
    assert.equal((await callTexts(page))[0], "mine");
  }
});

test("when the engine does not load, text can still be typed, and another try brings the verdicts", async (t) => {
  const prepare = (context) => context.route(/engine-.*\.wasm$/, (route) => route.fulfill({ status: 404 }));
  const page = await site.open(t, "play/", { prepare, expectErrors: /404/ });
  await alert(page, "could not be loaded");
  await callField(page, 0).fill("rm a");
  await page.locator(".bench.stale").waitFor();
  assert.deepEqual(await decisions(page), []);
  const linked = await page.context().newPage();
  await linked.goto(`${site.url}play/${fragment({ calls: [bash("ls")] })}`);
  await alert(linked, "could not be loaded");
  assert.deepEqual(await decisions(linked), []);
  await page.context().unrouteAll();
  await press(linked, "Try again");
  assert.deepEqual(await verdicts(linked), ["allow"]);
  await press(page, "Try again");
  assert.deepEqual(await verdicts(page), ["ask", "ask", "ask", "deny"]);
});

test("a worker that throws or hangs is replaced", async (t) => {
  const page = await play(site, t, { calls: [bash("ls")] }, { expectErrors: /broken on purpose/ });
  for (const [fault, message] of [
    ['globalThis.permplay = () => { throw new Error("broken on purpose") }', "stopped on this input"],
    ["globalThis.postMessage = () => {}", "did not answer in time"],
  ]) {
    await (await workerOf(page, "engine")).evaluate(`void (${fault})`);
    await callField(page, 0).fill(`make ${message}`);
    await alert(page, message);
    assert.deepEqual(await decisions(page), []);
    await press(page, "Try again");
    assert.deepEqual([await verdicts(page), await callTexts(page)], [["ask"], [`make ${message}`]]);
  }
});

test("without the tools, verdicts go on, advice and sharing say so, and another try brings them", async (t) => {
  // Both workers have one script, and the engine's asks for it first.
  let workers = 0;
  const prepare = (context) =>
    context.route(/engine\.worker-/, (route) => (workers++ ? route.fulfill({ status: 404 }) : route.continue()));
  const scenario = { settings: { local: rules({ allow: ["Bash(make)"] }) }, calls: [bash("ls")] };
  const page = await play(site, t, scenario, { prepare, expectErrors: /404|broken on purpose/ });
  const notice = (text) => page.locator("[data-topic=advice]", { hasText: text });
  const nearMiss = page.locator(".call-advice", { hasText: "Bash(make)" });
  await callField(page, 0).fill("make all");
  assert.deepEqual(await verdicts(page), ["ask"]);
  await notice("could not be loaded").waitFor();
  await press(page, "Share");
  await page.locator("dialog [role=alert]", { hasText: "could not be loaded" }).waitFor();
  await page.keyboard.press("Escape");
  await page.context().unrouteAll();
  await press(notice("could not be loaded"), "Try again");
  await nearMiss.waitFor();

  await (await workerOf(page, "tools")).evaluate(() => {
    globalThis.permplay = () => {
      throw new Error("broken on purpose");
    };
  });
  await callField(page, 0).fill("make test");
  await notice("stopped on this input").waitFor();
  assert.deepEqual([await verdicts(page), await nearMiss.count()], [["ask"], 0]);
  await press(notice("stopped on this input"), "Try again");
  await nearMiss.waitFor();
});

test("input past the limits gets a verdict or a refusal, and the page goes on", async (t) => {
  const nested = (open, close) => `echo ${open.repeat(5000)}1${close.repeat(5000)}`;
  const page = await play(site, t, {
    settings: { local: rules({ deny: [`Bash(${"*a".repeat(200)}*b)`] }) },
    symlinks: { a: "b", b: "a" },
    calls: [
      bash(nested("$(", ")")),
      bash(`echo $((${"(".repeat(4900)}1${")".repeat(4900)}))`),
      bash(`echo ${"$(".repeat(3000)}ls${")".repeat(3000)}`),
      bash(`${"make && ".repeat(20_000)}make`),
      bash(`${"x;".repeat(4900)}x`),
      bash("a".repeat(9000)),
      bash(`echo $((${"(".repeat(5000)}1${")".repeat(5000)}))`),
      bash(`echo $((${"(".repeat(4000)}1${")".repeat(4000)}))`),
      bash(`${"make && ".repeat(1199)}make`),
      { tool: "Edit", input: { file_path: "a/file" } },
    ],
  });
  for (let i = 0; i < 10; i++) {
    await callField(page, i).focus();
    assert.equal((await verdicts(page)).filter((verdict) => verdict !== "allow").length, 10);
  }
  await paste(page, "local", "[".repeat(100_000));
  assert.deepEqual(new Set(await verdicts(page)), new Set(["unknown"]));
  assert.match(await page.locator(".problems").innerText(), /levels deep/);
});

test("a link that inflates to 1 GB, or nests 100,000 deep, is refused, and the engine goes on", async (t) => {
  const link = (packed) => `${site.url}play/#v1.${packed.toString("base64url")}`;
  const megabyte = deflateRawSync(" ".repeat(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
  const page = await play(site, t);
  for (const [packed, message] of [
    [Buffer.concat([...Array(1024).fill(megabyte), deflateRawSync("{}")]), "16 M"],
    [deflateRawSync(`{"calls":${"[".repeat(100_000)}`), "levels deep"],
  ]) {
    await page.goto(link(packed));
    await alert(page, message);
  }
  await follow(page, { calls: [bash("ls")] });
  assert.deepEqual(await verdicts(page), ["allow"]);
});

test("markup in every field stays text", async (t) => {
  const evil = `"'><img src=//example.invalid/x onerror=alert(1)></textarea></pre><evil-tag>`;
  const quoted = `'${evil.replace("'", "")}'`;
  const hook = (command, matcher = "") => ({ matcher, hooks: [{ type: "command", command }] });
  const scenario = {
    settings: {
      local: {
        permissions: { allow: [`Bash(${evil})`, evil], ask: [`Read(${evil})`], additionalDirectories: [evil] },
        hooks: {
          PreToolUse: [
            hook(`echo ${quoted}; echo ${quoted} >&2; exit 1`),
            hook(`python3 ${quoted}`),
            hook(`./${quoted}`),
            hook("true", evil),
          ],
        },
      },
      user: evil,
    },
    home: `/${evil}`,
    allowedTools: [evil],
    files: { [evil]: evil, [`${evil}/`]: "", ["__proto__"]: evil },
    symlinks: { [evil]: evil },
    hookOutcomes: [{ hook: `python3 ${quoted}`, exit: 1, stdout: evil, stderr: evil }],
    version: evil,
    title: evil,
    [evil]: evil,
    calls: [
      bash(evil),
      bash(`ls ${quoted} && rm ${quoted}`),
      { tool: "Read", input: { file_path: evil, [evil]: evil } },
      { tool: evil, input: {} },
    ].map((call) => ({ ...call, was: "deny", note: evil })),
  };
  const page = await play(site, t);
  await follow(page, scenario);
  await verdicts(page);
  await press(page, "Compare all six modes");
  for (let i = 0; i < scenario.calls.length; i++) {
    await callField(page, i).focus();
    await verdicts(page);
    assert.equal(await page.locator("main :is(img, evil-tag, [onerror])").count(), 0);
  }
  assert((await page.locator(".streams").first().textContent()).includes(quoted.slice(1, -1)));
  await callField(page, 0).pressSequentially("x");
  await page.locator(".starts summary").click();
  assert.equal(await page.locator(".drafts code").innerText(), evil.slice(0, 60));
});
