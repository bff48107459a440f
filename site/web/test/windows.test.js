import assert from "node:assert/strict";
import { test } from "node:test";
import { startSite } from "./harness.js";
import { bash, play, press, rules, verdicts } from "./playground.js";

const site = await startSite();
const menu = (page) => page.getByRole("combobox", { name: "System" });
const tools = (page) => page.locator(".row select").evaluateAll((menus) => menus.map(({ value }) => value));

test("choosing Windows sets the folders and the shell, keeps the files, and can be undone", async (t) => {
  const hooks = { PreToolUse: [{ matcher: "Read", hooks: [{ type: "command", command: "sh guard.sh" }] }] };
  const page = await play(site, t, {
    mode: "default",
    settings: { local: rules({ deny: ["Bash(git push *)"] }), user: JSON.stringify({ hooks }) },
    files: { "/home/dev/project/guard.sh": "exit 2" },
    calls: [bash("git push"), bash("Get-ChildItem"), { tool: "Read", input: { file_path: "README.md" } }],
  });
  assert.deepEqual(await verdicts(page), ["deny", "ask", "deny"]);
  await menu(page).selectOption("Windows");
  assert.deepEqual(await verdicts(page), ["ask", "allow", "deny"]);
  assert.deepEqual(await tools(page), ["PowerShell", "PowerShell", "Read"]);
  assert.equal(await page.locator("[name=cwd]").inputValue(), "C:\\Users\\dev\\project");
  await press(page, "Undo");
  assert.deepEqual(await verdicts(page), ["deny", "ask", "deny"]);
  assert.equal(await menu(page).inputValue(), "Linux");
});

test("a link's folders choose the system, and a PowerShell line is drawn in parts", async (t) => {
  const command = "git status; if ($?) { del C:\\Users\\x\\a }";
  const page = await play(site, t, {
    home: "C:\\Users\\x",
    cwd: "D:\\work",
    settings: { local: rules({ deny: ["PowerShell(Remove-Item *)"] }) },
    calls: [{ tool: "PowerShell", input: { command } }, bash("ls")],
  });
  assert.deepEqual(await verdicts(page), ["deny", "allow"]);
  assert.equal(await menu(page).inputValue(), "Windows");
  await page.locator(".cause").getByText("matches del C:\\Users\\x\\a").first().waitFor();
  await menu(page).selectOption("macOS");
  await verdicts(page);
  assert.deepEqual(await tools(page), ["PowerShell", "Bash"]);
  assert.equal(await page.locator("[name=home]").inputValue(), "/Users/dev");
});
