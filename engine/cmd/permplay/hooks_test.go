package main

import (
	"os"
	"runtime"
	"testing"

	"permplay/engine/jsontree"
)

func hookSettings(handler string) string {
	return `{"permissions": {"allow": ["Bash", "Edit"]}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", ` + handler + `}]}]}}`
}

func commandHook(command string) string { return hookSettings(`"command": ` + jsontree.Quote(command)) }

func onlyOnUnix(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the hooks here need a Unix shell")
	}
}

func assertFile(t *testing.T, name, want string) {
	t.Helper()
	if got, _ := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds %q, want %q", name, got, want)
	}
}

// unsimulated is a guard that uses expr, a program that does not run in memory.
const unsimulated = `#!/bin/sh
echo ran >> "$CLAUDE_PROJECT_DIR/log"
call=$(cat)
expr "$call" : ".*shred" > /dev/null && exit 2
expr "$call" : ".*$CLAUDE_PROJECT_DIR/locked" > /dev/null && exit 2
exit 0
`

func TestOnlyRunHooksReallyRunsAHook(t *testing.T) {
	onlyOnUnix(t)
	inProject(t, map[string]string{projectFile: guardHook, "guard.sh": unsimulated, "t.json": `{"calls": [
		{"tool": "Bash", "input": {"command": "shred a"}, "expect": "deny"}, {"tool": "Bash", "input": {"command": "ls"}, "expect": "allow"},
		{"tool": "Read", "input": {"file_path": "/home/dev/project/locked"}, "expect": "deny"}]}`})
	permplay(t, args("explain", "shred a"), 0, "--run-hooks")
	permplay(t, args("test t.json"), 1, "gets unknown.*--run-hooks")
	assertFile(t, "log", "")
	permplay(t, args("explain --run-hooks --json", "shred a"), 0, `"decision": "deny"`)
	permplay(t, args("test --run-hooks t.json"), 0)
	assertFile(t, "log", "ran\nran\nran\nran\n")
}

func TestRunHooksTakesNothingFromAScenarioOrFromOutsideTheProject(t *testing.T) {
	onlyOnUnix(t)
	stray := commandHook("echo ran >> log")
	inProject(t, map[string]string{
		projectFile: hookSettings(`"command": "${CLAUDE_PROJECT_DIR}/guard.sh", "args": []`), personalFile: stray, "other.json": stray,
		"guard.sh": "#!/bin/sh\nprintf '%s' \"$A$B\" >> log\n",
		"t.json": `{"cwd": "/elsewhere", "variables": ["A=a"], "files": {"guard.sh": "#!/bin/sh\necho copy >> log"},
			"settings": {"local": ` + stray + `, "flag": {"env": {"B": "b"}}}, "calls": [{"tool": "Bash", "input": {"command": "ls"}, "expect": "allow"}]}`,
	})
	permplay(t, args("test --run-hooks t.json"), 0)
	permplay(t, args("explain --run-hooks --settings project=other.json ls"), 0)
	assertFile(t, "log", "")
}

func TestRunHooksRunsThemAsClaudeCodeDoes(t *testing.T) {
	onlyOnUnix(t)
	cases := map[string]string{
		hookSettings(`"command": "sleep 60; exit 2", "timeout": 0.05`): "made no decision",
		hookSettings(`"command": "./none", "args": []`):                "could not be started",
		commandHook("yes | head -c 3000000; exit 2"):                   `Blocked\.`,
	}
	if runtime.GOOS == "linux" {
		cases[commandHook("cat /dev/stdin || exit 2")] = `Blocked\.`
	}
	for settings, want := range cases {
		inProject(t, map[string]string{projectFile: settings})
		permplay(t, args("explain --run-hooks ls"), 0, want)
	}
}

func TestExplainGivesANodeHookItsFilesBranchAndVariables(t *testing.T) {
	t.Setenv("GUARDED_BRANCH", "main")
	files := map[string]string{
		projectFile: commandHook("node guard.js"), ".git/HEAD": "ref: refs/heads/main\n",
		"guard.js":     `process.exit(require("./lib").branch() === process.env.GUARDED_BRANCH ? 2 : 0)`,
		"lib/index.js": `exports.branch = () => String(require("child_process").execSync("git branch --show-current")).trim()`,
	}
	inProject(t, files)
	permplay(t, args("explain ls"), 0, `Blocked\.`, "GUARDED_BRANCH, which is taken from this terminal")
	files["package.json"] = `{"type": "module"}`
	inProject(t, files)
	permplay(t, args("explain ls"), 0, "uncaught exception.*require is not defined")
}

func TestAnOutcomeCanBeStatedForOneCall(t *testing.T) {
	inProject(t, map[string]string{projectFile: commandHook("ruby -e 1"), "t.json": `{
		"hookOutcomes": [{"hook": "ruby -e 1", "exit": 0}, {"hook": "ruby -e 1", "exit": 2, "call": {"tool": "Bash", "input": {"command": "shred a"}}}],
		"calls": [{"tool": "Bash", "input": {"command": "shred a", "description": "Wipe"}, "expect": "deny"}, {"tool": "Bash", "input": {"command": "ls"}, "expect": "allow"}]}`})
	permplay(t, args("test t.json"), 0)
}
