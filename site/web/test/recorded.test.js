// What a link shows before the engine has come.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { bash, callField, follow, fragment, idle, openFile, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const markup = "echo '<img src=x onerror=alert(1)>'";
const shared = {
  version: "2.1.358",
  settings: { project: rules({ deny: ["Bash(rm *)"] }) },
  calls: [
    { ...bash("rm notes.txt"), was: "deny" },
    { ...bash("curl example.com"), was: "deny" }, // which is not so
    { tool: "Read", input: { file_path: "README.md" }, was: '"><b>' },
    { ...bash(markup), was: "allow" },
  ],
};
const truth = ["deny", "ask", "allow", "allow"];

/** Opens a page whose engine arrives only on release(). */
async function held(t, path, options) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const prepare = (context) =>
    context.route(/engine-\w+\.wasm/, (route) => released.then(() => route.continue()).catch(() => {}));
  return { page: await site.open(t, path, { prepare, ...options }), release };
}

for (const path of ["play/", "embed/"]) {
  test(`${path} shows a link's calls and verdicts as unconfirmed, until the engine gives its own`, async (t) => {
    const { page, release } = await held(t, path + fragment(shared), { viewport: phone });
    await page.getByText("Unconfirmed: these verdicts came with the link").waitFor();
    const rows = page.locator(".recorded li");
    assert.deepEqual(await rows.locator("code").allInnerTexts(), [
      "rm notes.txt",
      "curl example.com",
      "README.md",
      markup,
    ]);
    assert.deepEqual(await rows.locator(".verdict").allTextContents(), [
      "Blocked (unconfirmed)",
      "Blocked (unconfirmed)",
      "Runs (unconfirmed)",
    ]);
    assert((await rows.first().boundingBox()).y < phone.height / 2);
    assert.deepEqual(await decisions(page), []);
    await assertAccessible(page);

    release();
    assert.deepEqual(await verdicts(page), truth);
    assert.equal(await page.locator(".recorded").count(), 0);
    assert.equal(await page.locator(".row .differs").count(), 1);
  });

  test(`${path} shows nothing ahead for a puzzle, or for a link that is cut off`, async (t) => {
    for (const link of [fragment({ ...shared, puzzle: { kind: "predict" } }), fragment(shared).slice(0, -20)]) {
      const { page, release } = await held(t, path + link);
      await page.waitForFunction(() =>
        performance.getEntriesByType("resource").some(({ name }) => /messages-/.test(name)),
      );
      await page.waitForTimeout(300);
      assert.equal(await page.locator(".recorded").count(), 0);
      release();
      await page.locator(`${idle}, .notice.grave`).first().waitFor();
    }
  });
}

test("another link takes the first one's verdicts away, though the engine has not come", async (t) => {
  const { page, release } = await held(t, `play/${fragment(shared)}`);
  await page.locator(".bench.awake .recorded").waitFor();
  await follow(page, { settings: {}, calls: [bash("pwd")] });
  assert.equal(await page.locator(".recorded").count(), 0);
  release();
  assert.deepEqual(await verdicts(page), ["allow"]);
});

test("another link takes them away before the editors have come, too", async (t) => {
  const prepare = (context) => context.route(/messages-/, () => {});
  const page = await site.open(t, `play/${fragment(shared)}`, { prepare });
  await page.locator(".recorded").waitFor();
  await follow(page, { settings: {}, calls: [bash("pwd")] });
  assert.equal(await page.locator(".recorded").count(), 0);
});

test("a call that is too long to show whole ends in an ellipsis", async (t) => {
  const calls = [{ ...bash(`ls ${"a".repeat(700)} && rm notes.txt`), was: "allow" }];
  const { page } = await held(t, `play/${fragment({ calls })}`);
  assert.match(await page.locator(".recorded code").innerText(), /^ls a+…$/);
});

test("the tools wait for the link, and do not act on the example that it hides", async (t) => {
  const { page, release } = await held(t, `play/${fragment(shared)}`);
  await page.locator(".bench.awake .recorded").waitFor();
  assert.equal(await page.locator(".tools button:enabled").count(), 0);
  release();
  await verdicts(page);
  assert.equal(await page.locator(".tools button:disabled").count(), 0);
});

test("files that are opened while the link's verdicts show are added to the link's scenario", async (t) => {
  const { page, release } = await held(t, `play/${fragment(shared)}`);
  await page.locator(".bench.awake .recorded").waitFor();
  await openFile(page, "settings.local.json", rules({ allow: ["Bash(curl *)"] }));
  await openFile(page, "managed-settings.json", rules({ ask: ["Read(README.md)"] }));
  release();
  for (const scope of ["local", "managed"]) await page.locator(`[data-pane="${scope}"]`).waitFor();
  assert.deepEqual(await verdicts(page), ["deny", "allow", "ask", "allow"]);
});

test("after the engine has failed once, a paste is added to the link's scenario", async (t) => {
  const prepare = (context) => context.route(/engine-\w+\.wasm/, (route) => route.fulfill({ status: 404 }));
  const page = await site.open(t, `play/${fragment(shared)}`, { prepare, expectErrors: /404/ });
  await page.locator(".notice.grave").waitFor();
  await page.context().unrouteAll();
  await page.locator(".open-paste").click();
  await page.locator("dialog textarea").fill("rm other.txt");
  await press(page.locator("dialog"), "Add");
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  assert.deepEqual(await verdicts(page), [...truth, "deny"]);
});

test("a link that was edited in this tab does not show its old verdicts on a reload", async (t) => {
  const { page, release } = await held(t, `play/${fragment(shared)}`);
  release();
  await verdicts(page);
  await callField(page, 0).fill("pwd");
  await page.addInitScript(() =>
    new MutationObserver(() => (window.shown ||= !!document.querySelector(".recorded"))).observe(document, {
      childList: true,
      subtree: true,
    }),
  );
  await page.reload();
  assert.deepEqual(await verdicts(page), ["allow", ...truth.slice(1)]);
  assert.equal(await page.evaluate(() => window.shown), false);
});
