import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import {
  bash,
  callField,
  callTexts,
  editor,
  idle,
  openFile,
  play,
  press,
  rules,
  startFrom,
  verdicts,
} from "./playground.js";

const site = await startSite();

for (const viewport of [phone, { width: 1280, height: 800 }]) {
  test(`no state violates axe-core's rules at ${viewport.width} px`, async (t) => {
    const page = await play(site, t, undefined, { viewport });
    await page.locator(".steps > li:not(.quiet)").first().hover();
    await assertAccessible(page);
    await startFrom(page, "does not load");
    await page.locator(".environment summary").click();
    await press(page, "Compare all six modes");
    await verdicts(page);
    await press(page, "Next step");
    await assertAccessible(page);
    await openFile(page, "settings.json", "{}");
    await page.getByRole("dialog").waitFor();
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await press(page, "More");
    await assertAccessible(page);
    await press(page, "Clear all");
    await verdicts(page);
    await page.locator(".starts summary").click();
    await assertAccessible(page);
  });
}

async function assertOnFirstScreen(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  assert(y + height <= page.viewportSize().height, `${selector} ends at ${y + height} px`);
}

const shared = {
  settings: { project: rules({ allow: ["Bash(npm test *)"], deny: ["Bash(git push *)"] }) },
  calls: ["npm test && rm -rf build", "git push", "ls", "make", "npm test", "pwd"].map(bash),
};

test("a phone's first screen shows a verdict and its reason", async (t) => {
  await assertOnFirstScreen(await play(site, t, undefined, { viewport: phone }), ".row-cause");
  await assertOnFirstScreen(await site.open(t, "", { viewport: phone }), ".row-note p");
  await assertOnFirstScreen(await play(site, t, shared, { viewport: phone }), ".cause");
});

test("Tab goes down the page, also where a phone shows the answer first", async (t) => {
  async function assertTabsFrom(page, from, to) {
    await page.locator(from).last().focus();
    await page.keyboard.press("Tab");
    assert(await page.locator(`${to}:focus-within`).count(), `${from} does not lead to ${to}`);
  }
  await assertTabsFrom(await play(site, t), ".adders button", ".advice-bar");
  await assertTabsFrom(await play(site, t, shared, { viewport: phone }), ".share-button", ".calls");
  await assertTabsFrom(await site.open(t, "", { viewport: phone }), ".site-menu a", ".bench");
});

test("Tab never goes up a line, in the header or the playground, as the window narrows and widens", async (t) => {
  const page = await play(site, t, undefined, { viewport: phone });
  const focused = () => {
    const stop = document.activeElement;
    const { top, bottom } = stop.getBoundingClientRect();
    const name = stop.ariaLabel ?? stop.textContent;
    return { name, top: top + scrollY, bottom: bottom + scrollY, isLast: !!stop.closest(".site-footer") };
  };
  for (const width of [phone.width, 800]) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.locator(".wordmark + .site-menu").waitFor();
    await page.setViewportSize({ width, height: 800 });
    await page.locator(".site-languages + .site-menu").waitFor();
    await page.locator(".wordmark").focus();
    for (let from = await page.evaluate(focused); !from.isLast; ) {
      await page.keyboard.press("Tab");
      await page.locator(idle).waitFor(); // entering a row draws its explanation anew
      const to = await page.evaluate(focused);
      assert(to.bottom > from.top, `at ${width} px, Tab goes up from ${from.name} to ${to.name}`);
      from = to;
    }
  }
});

test("a phone shows the six modes whole", async (t) => {
  const page = await play(site, t, shared, { viewport: phone });
  await press(page, "Compare all six modes");
  await page.locator(".by-mode").waitFor();
  const hidden = (rows) => [rows.scrollWidth - rows.clientWidth, rows.scrollHeight - rows.clientHeight];
  assert.deepEqual(await page.locator(".rows").evaluate(hidden), [0, 0]);
});

test("with Environment open, the editor keeps its height and the check-up stays in view", async (t) => {
  const page = await play(site, t, undefined, { viewport: { width: 1280, height: 800 } });
  await page.locator(".environment summary").click();
  assert((await page.locator(".pane .code").boundingBox()).height > 250);
  await assertOnFirstScreen(page, "[value=checkUp]");
});

test("a near miss and the ways to change a verdict show without scrolling", async (t) => {
  const settings = { user: rules({ allow: ["Bash(npm test)"] }) };
  const calls = ["cd web && npm test -- --watch=false 2>&1 | tail -20", "ls", "pwd"].map(bash);
  const page = await play(site, t, { mode: "default", settings, calls }, { viewport: { width: 1280, height: 800 } });
  await page.locator(".call-advice li").waitFor();
  await assertOnFirstScreen(page, ".wants");
  const [cause, advice] = await Promise.all([".cause", ".call-advice"].map((one) => page.locator(one).boundingBox()));
  assert(cause.y + cause.height < advice.y);
});

test("a file's name on Windows stands apart from its folder", async (t) => {
  const folders = { home: "C:\\Users\\ana", cwd: "C:\\Users\\ana\\shop" };
  const page = await play(site, t, { ...folders, settings: { local: "{}", user: "{}" }, calls: [] });
  assert.deepEqual(await page.locator(".pane-path .folder").allTextContents(), [
    `${folders.cwd}\\`,
    `${folders.home}\\`,
  ]);
});

test("without JavaScript, a page says what needs it", async (t) => {
  for (const path of ["", "play/", "puzzles/"]) {
    const page = await site.open(t, path, { javaScriptEnabled: false });
    assert.match(await page.locator("main").innerText(), /shared links and search need JavaScript/);
  }
});

test("the keyboard alone edits settings, adds a call and follows a step, and changes are announced", async (t) => {
  const page = await play(site, t, { settings: { local: "" }, calls: [bash("make")] });
  async function tabTo(selector) {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert(presses < 60, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  }
  await tabTo(".cm-content");
  await page.keyboard.type('{"permissions": {"deny": ["Bash(make)"]}}');
  await page.locator(".announcer", { hasText: "make: Blocked." }).waitFor({ state: "attached" });
  await tabTo(".subject textarea");
  await page.keyboard.press("Control+Enter");
  await page.keyboard.type("ls");
  assert.deepEqual(await verdicts(page), ["deny", "allow"]);
  await page.keyboard.press("ArrowUp");
  await verdicts(page);
  await page.getByText("Blocked.", { exact: true }).waitFor();
  await page.getByRole("button", { name: "Compare all six modes" }).focus();
  await tabTo("li.causing .place");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => String(getSelection()) === '"Bash(make)"');
});

test("verdicts follow an input method's composition without ending it", async (t) => {
  const page = await play(site, t, { settings: { local: rules({ deny: ["Bash(echo )"] }) }, calls: [bash("echo ")] });
  const input = await page.context().newCDPSession(page);
  async function compose() {
    for (const text of ["\u314e", "\ud558", "\ud55c"]) {
      await input.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
      await verdicts(page);
    }
    await input.send("Input.insertText", { text: "\ud55c" });
  }
  await callField(page, 0).press("End");
  await compose();
  await editor(page, "local").press("ControlOrMeta+Home");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "End", "ArrowLeft", "ArrowLeft"])
    await page.keyboard.press(key);
  await compose();
  assert.deepEqual([await callTexts(page), await verdicts(page)], [["echo \ud55c"], ["deny"]]);
  assert.match(await editor(page, "local").innerText(), /"Bash\(echo \ud55c\)"/);
});

test("a call that is pasted onto a long list comes into view, and its tag leaves it the width", async (t) => {
  const settings = { project: JSON.stringify({ enabledPlugins: { "formatter@a-long-marketplace": true } }) };
  const calls = Array.from({ length: 30 }, (_, i) => bash(`make ${i}`));
  const page = await play(site, t, { settings, calls }, { viewport: { width: 1280, height: 800 } });
  await page.locator(".open-paste").click();
  await page.getByRole("dialog").getByRole("textbox").fill("curl http://localhost:3000/health");
  await page.keyboard.press("Control+Enter");
  await page.locator(".row.selected", { hasText: "curl" }).locator(".assumed").waitFor();
  const parts = [".rows", ".row.selected .subject", ".row:first-child .subject"];
  const [list, added, first] = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
  assert(added.y >= list.y && added.y + added.height <= list.y + list.height);
  assert.equal(added.height, first.height);
});

test("a phone goes to the report while its hooks are still to run", async (t) => {
  const hooks = { PreToolUse: [{ matcher: "Edit|Write", hooks: [{ type: "command", command: "exit 2" }] }] };
  const page = await play(site, t, { settings: { project: { hooks } }, calls: [bash("ls")] }, { viewport: phone });
  await page.context().route("**/hooks-*.wasm", () => {});
  await press(page, "Report");
  await page.locator(".advice-panel:focus").waitFor({ timeout: 5000 });
  await assertOnFirstScreen(page, ".advice-panel");
  assert(await page.locator('.advice-panel > [data-advice="panel"]:empty').count());
});
