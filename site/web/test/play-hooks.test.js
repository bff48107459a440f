import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, phone, startSite } from "./harness.js";
import { bash, callField, follow, play, press, recorded, verdicts } from "./playground.js";

const site = await startSite();

function hooked(command, permissions, ...commands) {
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] };
  return { settings: { local: { permissions, hooks } }, calls: commands.map(bash) };
}

const answering = (fields) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } })}'`;

for (const family of ["articles", "hooks", "hook-scripts"]) {
  test(`the page shows the recorded verdicts of ${family}`, async (t) => {
    const page = await play(site, t);
    for (const scenario of recorded(family)) {
      await follow(page, scenario);
      assert.deepEqual(
        await verdicts(page),
        scenario.calls.map((call) => call.expect),
        scenario.id,
      );
    }
  });
}

test("the runner is fetched only once a hook must run", async (t) => {
  const fetched = [];
  const prepare = (context) => context.on("request", (request) => fetched.push(request.url()));
  const scenario = { ...hooked("exit 2", {}), calls: [{ tool: "Read", input: { file_path: "ls" } }] };
  const page = await play(site, t, scenario, { prepare });
  const runners = () => fetched.filter((url) => /hooks-.*\.wasm/.test(url)).length;
  assert.equal(runners(), 0);
  await page.getByLabel("Tool", { exact: true }).selectOption("Bash");
  assert.deepEqual([await verdicts(page), runners()], [["deny"], 1]);
});

test("a missing script is unknown, can be pasted, and then shows its output and its mistake", async (t) => {
  const page = await play(site, t, hooked('"$CLAUDE_PROJECT_DIR"/guard.sh', {}, "ls"), { viewport: phone });
  assert.deepEqual(await verdicts(page), ["unknown"]);
  await press(page, "Paste guard.sh");
  assert.deepEqual(await verdicts(page), ["unknown"]);
  await page.keyboard.insertText("#!/bin/sh\njq -r .tool_input.command\necho no >&2\nexit 1");
  assert.deepEqual(await verdicts(page), ["allow"]);
  await page.getByText("The call, as JSON").click();
  assert.match(
    await page.locator(".hook").innerText(),
    /exit code 1.*does not block.*"tool_name": "Bash".*stdout\s+ls\s+stderr\s+no/s,
  );
  await assertAccessible(page);
  await page.locator(".cm-content").last().press("Backspace");
  await page.keyboard.type("2");
  assert.deepEqual(await verdicts(page), ["deny"]);
  assert(await page.locator(".streams details pre").isVisible());
});

test("the outcome of a hook that cannot be simulated can be stated", async (t) => {
  const page = await play(site, t, { ...hooked("ruby check.rb", {}, "ls"), files: { "check.rb": "exit" } });
  assert.match(await page.locator(".cause").innerText(), /^Runs, unless check.rb objects/);
  await press(page, "Exits with 2");
  assert.deepEqual(await verdicts(page), ["deny"]);
  await page.getByText("State its exit code").click();
  await page.getByLabel("Exit code").fill("0");
  await page.getByLabel("stdout").fill(answering({ permissionDecision: "ask" }).slice(6, -1));
  await press(page, "Use this outcome");
  assert.deepEqual(await verdicts(page), ["ask"]);
  await assertAccessible(page);
  await press(page, "Forget this outcome");
  assert.deepEqual(await verdicts(page), ["unknown"]);
});

test("a rewritten call goes through the rules, which overrule the hook", async (t) => {
  const command = answering({ permissionDecision: "allow", updatedInput: { command: "rm -r build" } });
  const page = await play(site, t, hooked(command, { deny: ["Bash(rm *)"] }, "ls"));
  assert.deepEqual(await verdicts(page), ["deny"]);
  assert.equal(await page.locator(".command").innerText(), "rm -r build");
  assert.match(await page.locator(".hook").innerText(), /Overruled\. The deny rule Bash\(rm \*\)/);
});

test("an endless script is stopped, and the page goes on", async (t) => {
  const page = await play(site, t, hooked("if grep -q spin; then while :; do x=$x$x.; done; fi", {}, "echo spin"));
  assert.deepEqual(await verdicts(page), ["unknown"]);
  await callField(page, 0).fill("ls");
  assert.deepEqual(await verdicts(page), ["allow"]);
});

test("a stated outcome holds for its own call, or on request for all", async (t) => {
  const page = await play(site, t, hooked("ruby check.rb", {}, "cat a", "ls"));
  await press(page, "Exits with 2");
  assert.deepEqual(await verdicts(page), ["deny", "unknown"]);
  await page.getByLabel("for every call").check();
  assert.deepEqual(await verdicts(page), ["deny", "deny"]);
  await page.getByLabel("for every call").uncheck();
  assert.deepEqual(await verdicts(page), ["deny", "unknown"]);
});

test("the branch, the state of the tree, a variable and a file can be stated where a hook asks", async (t) => {
  const command =
    '[ "$(git branch --show-current)" = main ] && ! git diff --quiet && [ -z "$FORCE" ] && [ ! -f .off ] && exit 2; exit 0';
  const page = await play(site, t, hooked(command, {}, "ls"));
  for (const answer of ["On main", "A file has changed", "Take FORCE as unset", "Take .off as absent"]) {
    assert.deepEqual(await verdicts(page), ["unknown"]);
    await press(page, answer);
  }
  assert.deepEqual(await verdicts(page), ["deny"]);
  await page.locator(".environment summary").click();
  assert.equal(await page.getByLabel("git branch").inputValue(), "main");
  await page.getByLabel("Variables, one a line").fill("FORCE=1");
  assert.deepEqual(await verdicts(page), ["allow"]);
});
