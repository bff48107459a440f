import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, decisions, phone, startSite } from "./harness.js";
import { bash, fragment } from "./playground.js";

const site = await startSite();

const link = (scenario) => `play/${fragment(scenario)}`;
const named = (scope, name) => scope.getByRole("button", { name }).first();
const press = (scope, name) => named(scope, name).click();
const dialog = (page) => page.locator("dialog[open]");
const panel = (page) => page.locator(".advice-panel");

async function open(t, project, commands, options, more) {
  const settings = { project: typeof project === "string" ? project : { permissions: project } };
  const page = await site.open(t, link({ settings, calls: commands.map(bash), ...more }), options);
  page.setDefaultTimeout(60_000);
  await page.locator(".bench.awake:not(.opening, [data-busy])").waitFor();
  await page.locator(".row-verdict").first().click();
  return page;
}

async function assertVerdicts(page, ...expected) {
  await page.waitForFunction(
    (want) => [...document.querySelectorAll("[data-decision]")].map((e) => e.dataset.decision).join() === want,
    expected.join(),
  );
  assert.deepEqual(await decisions(page), expected);
}

/** The project file's exact text, as it is downloaded. */
async function projectFile(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("[data-pane=project] [data-action=save-file]").click(),
  ]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

test("a near miss is repaired by keyboard, every other byte stays, and it can be undone", async (t) => {
  const text = '\ufeff{\r\n\t"permissions": {"allow": [ "Bash(npm run test:*)" ]}\r\n}';
  const page = await open(t, text, ["npm run test:unit", "npm run test:e2e", "ls"]);
  await page.locator(".call-advice", { hasText: "needs a space after npm run test" }).waitFor();
  assert(await panel(page).isHidden());
  await named(page, "Repair").press("Enter");
  await dialog(page).getByText("2 calls in your list change.").waitFor();
  await named(dialog(page), "Apply").press("Enter");
  await assertVerdicts(page, "allow", "allow", "allow");
  assert.equal(await page.locator(":focus").textContent(), "Undo");
  assert.equal(await projectFile(page), text.replace("test:*", "test*"));
  await press(page, "Undo");
  await assertVerdicts(page, "ask", "ask", "allow");
  assert.equal(await projectFile(page), text);
});

test("loosening a deny rule takes a confirmation", async (t) => {
  const page = await open(t, { deny: ["Bash(python *)"] }, ["python a.py", "python b.py"], { viewport: phone });
  await press(page, "Make this run");
  await dialog(page).getByText("Remove the whole deny rule").first().waitFor();
  await assertAccessible(page);
  await press(dialog(page), "Apply");
  assert(await dialog(page).isVisible());
  await page.keyboard.press("Escape");
  await assertVerdicts(page, "deny", "deny");
  await press(page, "Make this run");
  await dialog(page).getByRole("checkbox").check();
  await press(dialog(page), "Apply");
  await assertVerdicts(page, "allow", "ask");
});

test("where no rule can help, it says what can", async (t) => {
  const page = await open(t, { allow: ["Bash"] }, ["touch .git/config"]);
  await press(page, "Make this run");
  await dialog(page).getByText("No rule is offered for a write to a protected path").waitFor();
  assert.match(await dialog(page).textContent(), /bypassPermissions/);
  assert.equal(await dialog(page).getByRole("button", { name: "Apply" }).count(), 0);
});

test("the check-up underlines, lists, repairs and tidies, and users' text stays text", async (t) => {
  const markup = "Bash(make <img src=x onerror=alert>)";
  const allow = ["Bash(make *)", "Bash(make a)", "Bash(make b)", markup, markup];
  const page = await open(t, { allow, deny: ["Write(.env)"] }, ["make a", "touch .env"], { viewport: phone });
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-tooltip", { hasText: "never consulted" }).waitFor();
  await press(page, "Check-up");
  await panel(page).getByText("2 rules are covered by a broader one").click();
  await assertAccessible(page);
  await press(panel(page), "Repair");
  await press(dialog(page), "Apply");
  await assertVerdicts(page, "allow", "deny");
  await panel(page).locator(".severity.error").waitFor({ state: "detached" });
  await press(panel(page), "Tidy");
  await dialog(page).getByText("No call in your list changes.").waitFor();
  assert.equal(await page.locator(".advice img").count(), 0);
  await press(dialog(page), "Apply");
  await panel(page).getByText("The check-up found nothing").waitFor();
  assert.deepEqual(JSON.parse(await projectFile(page)).permissions, {
    allow: [allow[0], markup],
    deny: ["Edit(.env)"],
  });
  await panel(page).press("Escape");
  assert.equal(await page.locator(":focus").textContent(), "Check-up");
});

test("a gap in a deny rule joins the calls, and a hook that really runs closes it", async (t) => {
  const page = await open(t, { allow: ["Bash(rm *)"], deny: ["Bash(rm -rf *)"] }, ["rm a"], { viewport: phone });
  await press(page, "Does my deny hold?");
  await press(panel(page).locator("li", { hasText: "rm -fr build" }), "Add to calls");
  await assertVerdicts(page, "allow", "allow");
  await panel(page).getByRole("button", { name: "Show" }).waitFor();
  await assertAccessible(page);
  await press(panel(page), "Add a hook");
  await dialog(page).getByText("One call in your list changes.").waitFor();
  await press(dialog(page), "Apply");
  await assertVerdicts(page, "allow", "deny");
  await panel(page).getByText("rm build -rf").waitFor({ state: "hidden" });
  assert.deepEqual(await panel(page).locator("li code").allTextContents(), ["rm -r build"]);
});

test("pinned settings show what an edit changed", async (t) => {
  const page = await open(t, { allow: ["Bash(make *)"] }, ["make a", "ls"]);
  await press(page, "Before and after");
  await press(page, "Pin these settings");
  await panel(page).getByText("as you pinned them").waitFor();
  await press(page, "Block this");
  await press(dialog(page), "Apply");
  assert.match(await panel(page).locator(".change").textContent(), /^Runs.Blockedmake a/);
  await page.reload();
  await panel(page).locator(".change").waitFor();
  await press(page, "Unpin");
  await named(page, "Pin these settings").waitFor();
});

test("a link with a baseline opens on the comparison, loosened calls first", async (t) => {
  const baseline = { settings: { project: { permissions: { allow: ["Bash(make *)"], deny: ["Bash(curl *)"] } } } };
  const page = await open(t, {}, ["make a", "curl a.test"], { viewport: phone }, { baseline });
  await panel(page).getByText("Changes to the settings").click();
  assert.deepEqual(await panel(page).locator(".change code").allTextContents(), ["curl a.test", "make a"]);
  assert.equal(await panel(page).locator(".change").getByText("loosened").count(), 1);
  await assertVerdicts(page, "ask", "ask");
  await assertAccessible(page);
});

test("the editor completes keys and rule forms", async (t) => {
  const page = await open(t, "", ["make a"]);
  async function complete(typed, option) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: option, selected: true }).waitFor();
    if (typed.endsWith("Ba")) await assertAccessible(page);
    await page.getByRole("option", { name: option, selected: true }).click();
  }
  await page.locator("[data-pane=project] .cm-content").click();
  await complete('{"permis', "permissions");
  await complete(': {"den', "deny");
  await complete(': ["Ba', "Bash(command *)");
  await page.keyboard.type("make");
  await page.keyboard.press("End");
  await page.keyboard.type("]}}");
  await assertVerdicts(page, "deny");
  assert.equal(await projectFile(page), '{"permissions": {"deny": ["Bash(make *)"]}}');
});
