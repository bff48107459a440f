import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { inside, rewrite, standing } from "./learning.js";
import { bash, callField, fragment, paste, press, rules, verdicts } from "./playground.js";

const site = await startSite();

async function openPanel(t, name, scenario) {
  const page = await site.open(t, `play/${fragment({ calls: [bash("make a")], ...scenario })}`);
  page.setDefaultTimeout(60_000);
  await page.locator(".bench.awake:not(.opening, [data-busy])").waitFor();
  await page.getByRole("button", { name }).click();
  return [page, page.locator(".advice-panel")];
}

const hooked = (command, permissions = {}) => ({
  project: { permissions, hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] } },
});

test("deny rules with an inner wildcard are varied, and the others say how far they were tried", async (t) => {
  const deny = [
    "Bash(git push * --force*)",
    "Bash(curl * | sh)",
    "Bash(*password*)",
    "Bash(rm\u200b *)",
    "Bash(mkfs.*)",
  ];
  const permissions = { allow: ["Bash(git *)", "Bash(curl *)"], deny };
  const [page, panel] = await openPanel(t, "Does my deny hold?", { settings: { project: { permissions } } });
  await panel.locator("li", { hasText: "curl https://example.com | bash" }).waitFor();
  assert((await panel.locator("li code").allTextContents()).includes("git push --force"));
  assert.match(await panel.locator("[data-holds=unvaried]").innerText(), /could not vary.*password/s);
  assert.match(await panel.locator("[data-holds=dead]").innerText(), /Bash\(rm/);
  await panel.locator("[data-holds=held] summary", { hasText: "mkfs" }).click();
  assert.match(await panel.locator("[data-holds=held]").innerText(), /bash -c 'mkfs.*you are asked/s);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Check-up" }).click();
  await panel.getByText("U+200B").waitFor();
  assert.doesNotMatch(await panel.innerText(), /mkfs/);
});

test("a hook's block is not credited to the rule", async (t) => {
  const settings = hooked("exit 2", { deny: ["Bash(rm -rf *)"] });
  const [, panel] = await openPanel(t, "Does my deny hold?", { settings });
  await panel.locator("[data-holds=propped] summary").click();
  assert.match(await panel.innerText(), /rm -fr build\s+By the hook exit 2/);
  assert.equal(await panel.locator("[data-holds=held]").count(), 0);
});

test("the pinned side runs the pinned hook script, and a changed mode is named", async (t) => {
  const script = "/home/dev/project/guard.sh";
  const scenario = { settings: hooked("./guard.sh"), files: { [script]: "#!/bin/bash\nexit 2\n" } };
  const [page, panel] = await openPanel(t, "Before and after", scenario);
  await press(page, "Pin these settings");
  await panel.getByText("as you pinned them").waitFor();
  await paste(page, `file:${script}`, "#!/bin/bash\nexit 0\n");
  await panel.locator(".change", { hasText: /^Blocked.Asksmake a/ }).waitFor();
  await press(page, "Pin again");
  await panel.getByText("as you pinned them").waitFor();
  await press(page, "dontAsk");
  await panel.getByText("Changed since the pin: mode").waitFor();
  assert.doesNotMatch(await panel.innerText(), /as you pinned/);
});

test("a flag that differs from the pinned one shows, though no verdict changes", async (t) => {
  const scenario = { settings: {}, disallowedTools: ["WebFetch"], baseline: {} };
  const page = await site.open(t, `play/${fragment({ calls: [bash("ls")], ...scenario })}`);
  await page.getByText("Changes to the settings").click();
  assert.match(await page.locator(".advice-panel").innerText(), /settings differ.*disallowedTools.*WebFetch/s);
});

async function openChecklist(t, allow, call) {
  const page = await site.open(t, "learn/allow-rule-not-working/", { viewport: phone });
  page.setDefaultTimeout(60_000);
  const list = page.locator("#example-checklist");
  await (allow ? rewrite(list, "local", rules({ allow })) : list.locator(".subject").click());
  await callField(list, 0).fill(call);
  await verdicts(list);
  return [page, list];
}

const failed = (list) => list.locator("[data-mark=failed]").evaluateAll((all) => all.map((e) => e.dataset.check));

test("the checklist asks where the project is, and blames it only if it is elsewhere", async (t) => {
  const [page, list] = await openChecklist(t, ["Bash(npm test)"], "cd /Users/me/shop && npm test");
  assert.deepEqual(await failed(list), []);
  await assertAccessible(page);
  await press(list.locator(".question", { hasText: "/Users/me/shop" }), "Yes");
  await list.locator("[data-check=other-part][data-mark=passed]").waitFor();
  assert.equal(await list.getByLabel("Project folder").inputValue(), "/Users/me/shop");
  await list.getByLabel("Project folder").fill("/Users/me/blog");
  await list.locator("[data-cause=other-part]").waitFor();
});

test("the checklist reads a call of any tool, and takes it to the playground as that", async (t) => {
  const allow = ["mcp__github", "Edit(src/**)", "WebFetch(domain:a.test)"];
  const [, list] = await openChecklist(t, allow, "ls");
  await list.locator(".mode-select").selectOption("default");
  for (const call of ["mcp__github__get_issue", "Edit(src/a.ts)", "https://a.test/b"]) {
    await callField(list, 0).fill(call);
    assert.deepEqual([call, await verdicts(list), await failed(list)], [call, ["allow"], []]);
  }
  const link = list.locator(".to-playground");
  const published = await link.getAttribute("href");
  await link.focus();
  await list.locator(`.to-playground:not([href="${published}"])`).waitFor();
  assert.equal(JSON.parse(inside(await link.getAttribute("href"))).calls[0].tool, "WebFetch");
});

test("the checklist's sample does not vouch for the reader's file", async (t) => {
  const [, list] = await openChecklist(t, undefined, "npm test");
  await press(list, "User");
  await rewrite(list, "user", rules({ allow: ["Bash(npm ci)"] }));
  await standing(list, "still the sample");
  await rewrite(list, "user", '{"permissions": {"allow": ["Bash(npm test)",]}}');
  await list.locator("[data-cause=valid]", { hasText: "~/.claude/settings.json" }).waitFor();
  await list.getByLabel("My rule is in").selectOption("user");
  await list.locator("[data-pane=local]").waitFor({ state: "detached" });
  assert.deepEqual([await verdicts(list), await failed(list)], [["classifier"], ["valid"]]);
});

test("the checklist names the pattern, distrust and the mode as causes", async (t) => {
  const [, list] = await openChecklist(t, ["Bash(npm run test:*)", "Bash(npm ci)"], "npm ci && npm run test:unit");
  assert.deepEqual(await failed(list), ["wildcard"]);
  await press(list, "Project");
  await rewrite(list, "project", rules({ allow: ["Bash(npm run test:unit)", "Bash(python *)"] }));
  await press(list.locator("[data-key=trusted]"), "No");
  await list.locator("[data-cause=tracked]", { hasText: ".claude/settings.json" }).waitFor();
  await press(list.locator("[data-key=trusted]"), "Yes");
  await list.getByLabel("My rule is in").selectOption("project");
  await callField(list, 0).fill("python a.py");
  await list.locator("[data-cause=deny-or-ask]", { hasText: "auto mode" }).waitFor();
  await list.locator(".mode-select").selectOption("default");
  await list.locator(".cause").waitFor({ state: "detached" });
});
