// The client, the starting mode, and the parts of a set-up beyond the settings files.
import assert from "node:assert/strict";
import test from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { bash, downloaded, editor, paste, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const clientMenu = (scope) => scope.getByLabel("How Claude Code was started");
const mode = (page) => page.locator(".segments [aria-pressed=true]").innerText();
const select = (page, index) => page.locator(".row-verdict").nth(index).click();
const texts = async (page) => {
  const { settings, files } = JSON.parse(await downloaded(page, "Download unmasked"));
  return { settings, files };
};

const skillFile = "/home/dev/project/.claude/skills/release/SKILL.md";
const skill = (keys) => `---\ndescription: Use when: you release\n${keys}\n---\nRelease it.\n`;
const startSkill = { tool: "Skill", input: { skill: "release" } };

const plugin = "/home/dev/.claude/skills/guard";
const blocking = { matcher: "Bash", hooks: [{ type: "command", command: "grep -q push && exit 2; exit 0" }] };
const pluginFiles = {
  [`${plugin}/.claude-plugin/plugin.json`]: '{"name": "guard"}',
  [`${plugin}/hooks/hooks.json`]: JSON.stringify({ hooks: { PreToolUse: [blocking] } }),
};

async function fixes(page, button) {
  await press(page, button);
  const dialog = page.locator("dialog[open]");
  await dialog.waitFor();
  return dialog;
}

test("a terminal starts in auto, says so, and is one click from Manual", async (t) => {
  const page = await play(site, t, { client: "terminal", calls: [bash("npm install")] }, { viewport: phone });
  assert.deepEqual([await verdicts(page), await mode(page)], [["classifier"], "auto"]);
  assert.match(await page.locator(".notices").innerText(), /starts in auto/);
  assert.match(await page.locator(".in-manual").innerText(), /In Manual mode:\s+Asks/);
  await assertAccessible(page);
  await press(page, "Switch to Manual");
  assert.deepEqual([await verdicts(page), await mode(page)], [["ask"], "Manual"]);
  assert.equal(await page.locator(".notices .notice, .in-manual").count(), 0);
  assert.equal(await page.locator(".segments [aria-pressed=true]:focus").count(), 1);
});

test("a link with no client is claude -p, and the menu changes the client", async (t) => {
  const page = await play(site, t, { calls: [bash("make"), bash("echo $HOME")] });
  assert.deepEqual([await clientMenu(page).inputValue(), await verdicts(page)], ["print", ["ask", "allow"]]);
  await clientMenu(page).focus();
  await clientMenu(page).selectOption("sdk");
  assert.deepEqual(await verdicts(page), ["ask", "ask"]);
  assert.equal(await page.locator(".client-select:focus").count(), 1);
  await clientMenu(page).selectOption("terminal");
  await page.reload();
  assert.deepEqual([await verdicts(page), await mode(page)], [["classifier", "allow"], "auto"]);
});

test("settings pasted over the opening example, and a cleared playground, start as a terminal does", async (t) => {
  const page = await play(site, t);
  assert.deepEqual([await clientMenu(page).inputValue(), await mode(page)], ["terminal", "Manual"]);
  await paste(page, "project", rules({ defaultMode: "plan" }));
  await verdicts(page);
  assert.equal(await mode(page), "plan");
  await press(page, "Clear all");
  await verdicts(page);
  assert.deepEqual([await clientMenu(page).inputValue(), await mode(page)], ["terminal", "auto"]);
});

test("an example shows its client and mode without JavaScript, and follows its menu with it", async (t) => {
  const shown = (page, name) => page.locator(`#example-${name} .mode option:checked`).allInnerTexts();
  const plain = await site.open(t, "learn/auto-mode/", { javaScriptEnabled: false });
  assert.deepEqual(await shown(plain, "terminal-starts-in-auto"), ["In a terminal", "auto"]);
  assert.deepEqual(await shown(plain, "same-rules-headless"), ["With claude -p", "Manual"]);
  await plain.goto(`${site.url}puzzles/who-wins/`);
  assert.match(await plain.locator(".mode").innerText(), /In a terminal.*Manual/s);

  const page = await site.open(t, "learn/auto-mode/", { viewport: phone });
  const example = page.locator("#example-terminal-starts-in-auto");
  await clientMenu(example).selectOption("print");
  assert.deepEqual(await verdicts(example), ["allow", "ask", "ask", "ask"]);
  await assertAccessible(page);
});

test("a skill is named and added under Environment, and its YAML is read as it is typed", async (t) => {
  const page = await play(site, t, { calls: [bash("make dist"), bash("git tag v1")] });
  await page.locator(".environment summary").click();
  await page.getByLabel("Skill in use").fill("release");
  await page.locator(".row").first().getByText("may change: release").waitFor();
  const path = page.locator(".environment [name=path]").first();
  await path.fill(skillFile);
  await path.press("Enter");
  await press(page.locator(".environment"), skillFile);
  for (const [keys, expected] of [
    ["allowed-tools:\n  - Bash(make *)", ["allow", "ask"]],
    ["allowed-tools: Bash(git tag *)\ndisallowed-tools: Bash(make *)", ["deny", "allow"]],
    ["  oops: [\n- a\nallowed-tools: Bash", ["ask", "ask"]],
  ]) {
    await paste(page, `file:${skillFile}`, skill(keys));
    assert.deepEqual(await verdicts(page), expected, keys);
  }
  assert.equal(await page.getByText("may change").count(), 0);
  await assertAccessible(page);
});

test("a plugin's hook blocks a call, and no fix is offered against it", async (t) => {
  const settings = { local: rules({ allow: ["Bash(git *)"] }) };
  const page = await play(site, t, { settings, files: pluginFiles, calls: [bash("git push"), bash("git add .")] });
  assert.deepEqual(await verdicts(page), ["deny", "allow"]);
  assert.match(await page.locator(".why").innerText(), /hooks\/hooks\.json/);
  const dialog = await fixes(page, "Make this run");
  assert.match(await dialog.innerText(), /A hook decides this/);
  assert.equal(await dialog.getByRole("button", { name: "Apply" }).count(), 0);
});

test("a plugin whose files are missing is named on the verdicts that it could change", async (t) => {
  const user = { enabledPlugins: { "guard@acme": true }, permissions: { deny: ["Bash(rm *)"] } };
  const page = await play(site, t, { settings: { user }, calls: [bash("ls"), bash("rm a")] }, { viewport: phone });
  assert.deepEqual(await page.locator(".row-flags").allInnerTexts(), ["may change: guard@acme", ""]);
  assert.match(await page.locator(".why").innerText(), /could change this verdict.*guard@acme/);
  await assertAccessible(page);
});

test("the policy helper runs, and what it prints is the managed policy", async (t) => {
  const helper = "/etc/claude-code/policy.sh";
  const printing = (permissions) => `#!/bin/sh\necho '${JSON.stringify({ managedSettings: { permissions } })}'\n`;
  const page = await play(site, t, {
    settings: { managed: { policyHelper: { path: helper } }, user: rules({ allow: ["Bash(make *)"] }) },
    files: { [helper]: printing({ deny: ["Bash(make *)"] }) },
    calls: [bash("make all")],
  });
  assert.deepEqual(await verdicts(page), ["deny"]);
  const dialog = await fixes(page, "Make this run");
  assert.match(await dialog.innerText(), /Only your administrator/);
  await page.keyboard.press("Escape");
  await paste(page, `file:${helper}`, printing({ ask: ["Bash(make *)"] }));
  assert.deepEqual(await verdicts(page), ["ask"]);
});

test("fixes for a skill's verdicts know its rules, and change only settings", async (t) => {
  const files = { [skillFile]: skill("allowed-tools: Bash(git tag *)\ndisallowed-tools: Bash(make *)") };
  const settings = { local: rules({ allow: ["Skill(release)"] }) };
  const page = await play(site, t, { settings, files, calls: [startSkill, bash("make dist"), bash("git tag v1")] });
  assert.deepEqual(await verdicts(page), ["allow", "deny", "allow"]);
  await select(page, 1);
  const stuck = await fixes(page, "Make this run");
  assert.match(await stuck.innerText(), /Bash\(make \*\) stands in .*SKILL\.md/);
  assert.equal(await stuck.getByRole("button", { name: "Apply" }).count(), 0);
  await page.keyboard.press("Escape");

  await select(page, 2);
  await page.locator(".cause", { hasText: "git tag" }).waitFor();
  await (await fixes(page, "Make this ask")).getByRole("button", { name: "Apply" }).first().click();
  await editor(page, "local").getByText("Bash(git tag v1)").waitFor();
  assert.deepEqual(await verdicts(page), ["allow", "deny", "ask"]);
  const after = await texts(page);
  assert.deepEqual([Object.keys(after.settings), after.files], [["local"], files]);
});

test("a sandboxed command says what the sandbox keeps from it", async (t) => {
  const sandbox = { enabled: true, autoAllowBashIfSandboxed: true, network: { allowedDomains: ["github.com"] } };
  const user = { sandbox, permissions: { deny: ["Read(.env)"] } };
  const page = await play(site, t, { settings: { user }, calls: [bash("make")] });
  assert.match(await page.locator(".sandbox-limits").innerText(), /cannot read \.env.*but github\.com/s);
});
