import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { bash, fragment } from "./playground.js";

const site = await startSite();

const press = (scope, name) => scope.getByRole("button", { name }).first().click();
const added = async (dialog) => (await dialog.locator("ins").allTextContents()).join("").match(/\w+\([^"]*\)/g) ?? [];

async function open(t, permissions, calls, options, more) {
  const scenario = { settings: { project: { permissions } }, calls, ...more };
  const page = await site.open(t, `play/${fragment(scenario)}`, options);
  page.setDefaultTimeout(60_000);
  await page.locator(".bench.awake:not(.opening, [data-busy])").waitFor();
  await page.locator(".row-verdict").first().click();
  return page;
}

async function show(page, button) {
  await press(page, button);
  const dialog = page.locator("dialog[open]");
  await dialog.waitFor();
  return dialog;
}

const verdicts = (page, ...expected) =>
  page.waitForFunction(
    (want) => [...document.querySelectorAll("[data-decision]")].map((e) => e.dataset.decision).join() === want,
    expected.join(),
  );

test("a wider rule keeps its subcommands, and its heading says what it does", async (t) => {
  const calls = ["kubectl -n dev get pods", "kubectl -n dev get pods -w", "kubectl delete ns dev"].map(bash);
  const page = await open(t, {}, calls, {}, { mode: "auto", client: "terminal" });
  const dialog = await show(page, "Make this run");
  assert.deepEqual(await dialog.locator("h3").allTextContents(), [
    "Allow exactly kubectl -n dev get pods.",
    "Allow kubectl -n dev get pods with any arguments.",
  ]);
  assert.match(await dialog.locator(".samples").textContent(), /kubectl -n dev get pods -o wide/);
  await dialog.getByRole("button", { name: "Apply" }).last().click();
  await verdicts(page, "allow", "allow", "classifier");
});

test("a harmful wider rule is withheld, with the reason", async (t) => {
  const page = await open(t, {}, [bash("sudo rm /var/log/a.log")], { viewport: phone });
  const dialog = await show(page, "Make this run");
  assert.deepEqual(await added(dialog), ["Bash(sudo rm /var/log/a.log)"]);
  assert.match(await dialog.textContent(), /No wider rule is offered.*sudo rm -rf src destroys files/s);
  await assertAccessible(page);
});

test("a line that no rule approves gets a rewrite, its rules and a sentence for CLAUDE.md", async (t) => {
  const plain = "DEBUG=1 npm --prefix api test 2>&1 | tee api/out.log";
  const page = await open(t, {}, ["cd api && DEBUG=1 npm test 2>&1 | tee out.log", plain].map(bash));
  const dialog = await show(page, "Make this run");
  const [rewrite, sentence] = await dialog.locator(".to-copy").allTextContents();
  assert.equal(rewrite, plain);
  assert.match(sentence, /^Do not chain commands after `cd`/);
  assert.equal(await dialog.getByText("runs the project's own code").count(), 1);
  await assertAccessible(page);
  await press(dialog, "Apply");
  await verdicts(page, "ask", "allow");
});

test("copying a file gives no leave to change it", async (t) => {
  const dialog = await show(await open(t, {}, [bash("cp /etc/hosts .")]), "Make this run");
  assert.deepEqual((await added(dialog)).sort(), ["Edit(/hosts)", "Read(//etc/hosts)"]);
});

test("a repair keeps what a deny rule blocks, and asks for a real path", async (t) => {
  const read = (file_path) => ({ tool: "Read", input: { file_path } });
  const deny = ["Read(/private/**)", "Read(/var/**)", "Read(../secrets/**)"];
  const page = await open(t, { deny }, ["private/a", "var/a", "/var/a"].map(read));
  await press(page, "Check-up");
  const panel = page.locator(".advice-panel");
  await panel.getByText("Write the folder's real path").waitFor();
  assert.doesNotMatch(await panel.textContent(), /home\/dev|private/);
  await press(panel, "Repair");
  await press(page.locator("dialog[open]"), "Apply");
  await verdicts(page, "deny", "deny", "deny");
});

test("reviving a harmful allow rule takes a confirmation", async (t) => {
  const page = await open(t, { allow: ["bash(rm *)"] }, [bash("rm a")]);
  await press(page, "Check-up");
  await press(page.locator(".advice-panel"), "Repair");
  const dialog = page.locator("dialog[open]");
  await dialog.getByText("lets Claude destroy files unasked").waitFor();
  await dialog.getByRole("checkbox").check();
  await press(dialog, "Apply");
  await verdicts(page, "allow");
});

test("the home page recommends no rule with a harmful wildcard", async (t) => {
  const text = await (await site.open(t, "")).locator("main").textContent();
  assert.match(text, /Bash\(rm -rf coverage\)/);
  assert.doesNotMatch(text, /Bash\((rm|git) \*\)/);
});
