package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"permplay/engine/setup"
)

// inProject writes files into a new project, whose parent is the home folder, and moves there.
func inProject(t *testing.T, files map[string]string) {
	t.Helper()
	project := filepath.Join(t.TempDir(), "project")
	files["README"] = ""
	for name, text := range files {
		name = filepath.Join(project, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(project)
}

// permplay runs the program, checks its exit code and that its output matches each pattern, and
// returns its standard output.
func permplay(t *testing.T, args []string, code int, patterns ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	p := &process{strings.NewReader("rm a\n"), &stdout, &stderr, func(folder string) (setup.System, error) {
		system, err := setup.Current(folder)
		system.Home, system.ConfigDir = filepath.Dir(system.Cwd), ""
		system.ManagedDir = filepath.Join(system.Home, "managed")
		return system, err
	}}
	got := p.run(args)
	output := stdout.String() + stderr.String()
	if got != code {
		t.Errorf("%q exits with %d, want %d:\n%s", args, got, code, output)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("%q does not print %s:\n%s", args, pattern, output)
		}
	}
	if control := regexp.MustCompile("[\x00-\x09\x0b-\x1f\x7f-\u009f\u202e]").FindString(output); control != "" {
		t.Errorf("%q prints the control character %q", args, control)
	}
	if strings.Contains(strings.Join(args, " "), "--json") && stdout.Len() > 0 && !json.Valid([]byte(stdout.String())) {
		t.Errorf("%q does not print JSON:\n%s", args, output)
	}
	return stdout.String()
}

func args(line string, last ...string) []string { return append(strings.Fields(line), last...) }

const (
	denyRm       = "{\n\"permissions\": {\"deny\": [\"Bash(rm *)\"]}}"
	allowMake    = `{"permissions": {"allow": ["Bash(make *)"]}}`
	guardHook    = `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}`
	guardScript  = "#!/bin/bash\n[ -f off ] && exit 0\njq -r .tool_input.command | grep -qf blocked.txt && exit 2\nexit 0\n"
	projectFile  = ".claude/settings.json"
	personalFile = "../.claude/settings.json"
)

func TestHelpAndMisuse(t *testing.T) {
	inProject(t, map[string]string{})
	permplay(t, args("--help"), 0, "unofficial", "permplay link")
	for _, c := range commands() {
		permplay(t, args(c.name+" --help"), 0, "Usage: permplay "+c.name, "--json")
		permplay(t, args(c.name+" --nonsense"), 2, "nonsense", "--help")
	}
	for _, line := range []string{
		"", "explian", "explain", "explain git push", "explain --mode yolo ls", "explain --input [] --tool A", "explain --tool mcp__a b",
		"explain --dir nowhere ls", "explain --settings nothing.json ls", "lint", "lint nothing.json", "lint .", "lint --scope cli README",
		"test", "test README", "link --site javascript:a", "eval file",
	} {
		permplay(t, args(line), 2, "permplay")
	}
}

func TestExplain(t *testing.T) {
	inProject(t, map[string]string{projectFile: denyRm, personalFile: allowMake, "extra.json": "{,}"})
	permplay(t, args("explain", "make a && rm b"), 0, `Blocked\.`, `\.claude/settings\.json:2`, "user: ", "Claude Code 2", "taken as trusted")
	permplay(t, args("explain", "DEBUG=1 make a"), 0, `Near misses\n.*settings\.json:1: .*Bash\(make \*\)`)
	permplay(t, args("explain - --json"), 0, `"decision": "deny"`, `"scope": "project"`)
	for line, want := range map[string]string{
		"make":                                      "allow",
		"--disallowedTools Bash(make) make":         "deny",
		"--mode dontAsk npm":                        "deny",
		"--settings user=extra.json make":           "ask",
		"--tool Read /etc/hosts":                    "ask",
		"--tool Read --add-dir /etc /etc/hosts":     "allow",
		`--tool WebSearch --input {"query":"news"}`: "ask",
		"--tool mcp__a__b --allowedTools mcp__a":    "allow",
		"-- --version":                              "ask",
	} {
		permplay(t, args("explain --json --client print "+line), 0, `"decision": "`+want)
	}
}

func TestTheFlagFileAnchorsItsPathsAtItsOwnFolder(t *testing.T) {
	inProject(t, map[string]string{
		"ci/extra.json": `{"permissions": {"deny": ["Read(/keys/**)"]}}`,
		"test.json":     `{"calls": [{"tool": "Read", "input": {"file_path": "ci/keys/a"}, "expect": "deny"}]}`,
	})
	permplay(t, args("explain --settings ci/extra.json --tool Read ci/keys/a"), 0, "Blocked")
	permplay(t, args("explain --settings ci/extra.json --tool Read keys/a"), 0, "Runs")
	permplay(t, args("test --settings flag=ci/extra.json test.json"), 0, "^ok")
}

func TestExplainFollowsTrust(t *testing.T) {
	inProject(t, map[string]string{projectFile: allowMake, "../.claude.json": "{}"})
	permplay(t, args("explain make"), 0, "Asks", "not trusted")
	permplay(t, args("explain --trusted make"), 0, "Runs")
}

func TestExplainRunsHooksOnRealFilesAndChangesNone(t *testing.T) {
	inProject(t, map[string]string{projectFile: guardHook, "guard.sh": "#!/bin/bash\necho seen >log; rm README\n" + guardScript, "blocked.txt": "ls\n"})
	permplay(t, args("explain --json ls"), 0, `"decision": "deny"`)
	permplay(t, args("explain --json pwd"), 0, `"decision": "allow"`)
	if entries, _ := os.ReadDir("."); len(entries) != 4 {
		t.Errorf("the folder now holds %v", entries)
	}
	inProject(t, map[string]string{projectFile: guardHook})
	permplay(t, args("explain ls"), 0, "Runs", "127")
}

func TestLint(t *testing.T) {
	inProject(t, map[string]string{
		"good.json": "\ufeff" + strings.ReplaceAll(denyRm, "\n", "\r\n"), "comma.json": "{\r\n\"permissions\": {\"deny\": [\"Bash(rm *)\",]}}",
		"wide.json": "\xfe\xff\x00{\x00}", "twice.json": `{"permissions": {"deny": ["Bash(rm *)", "Bash(rm *)"]}}`,
	})
	permplay(t, args("lint --json twice.json"), 1, `"column": 41`, `"severity": "hint"`)
	if output := permplay(t, args("lint good.json"), 0); output != "" {
		t.Errorf("a good file gets %s", output)
	}
	permplay(t, args("lint good.json comma.json"), 1, `^comma\.json:2:38: .*trailing comma.*whole file`)
	permplay(t, args("lint wide.json"), 1, `^wide\.json:1:1: .*UTF-16`)
	permplay(t, args("lint --json comma.json"), 1, `"line": 2`)
	permplay(t, args("lint nothing.json comma.json"), 2, "nothing.json", "trailing comma")
}

func TestLintNamesNoMadeUpFolder(t *testing.T) {
	inProject(t, map[string]string{projectFile: `{"permissions": {"deny": ["Read(/etc/**)"]}}`})
	permplay(t, args("lint", projectFile), 1, "starts at the project")
}

func TestAHookThatDoesNotHoldIsNamed(t *testing.T) {
	inProject(t, map[string]string{projectFile: `{"hooks": {"PreToolUse": [
		{"matcher": "bash", "hooks": [{"type": "command", "command": "exit 2"}]},
		{"matcher": "Bash", "hooks": [{"type": "command", "command": "exit 1"}]}]}}`})
	permplay(t, args("lint", projectFile), 1, "json:2:15: The matcher `bash` can never match")
	permplay(t, args("explain ls"), 0, "`exit 1` failed")
}

func TestTest(t *testing.T) {
	expecting := func(command, verdict string) string {
		return "{\"calls\": [\n" + `{"tool": "Bash", "input": {"command": "` + command + `"}, "expect": "` + verdict + `"}]}`
	}
	inProject(t, map[string]string{
		projectFile: denyRm, personalFile: allowMake, ".claude/settings.local.json": allowMake, "hook.json": guardHook, "guard.sh": "#!/usr/bin/env python3\n",
		"good.json": "\ufeff" + expecting("rm a", "deny"), "make.json": expecting("make", "allow"), "unknown.json": expecting("ls", "unknown"),
		"none.json": `{"calls": [{"tool": "Bash"}]}`, "typo.json": strings.Replace(expecting("rm a", "deny"), "{", `{"mdoe": "plan",`, 1),
		"stale.json": strings.Replace(expecting("make", "allow"), "{", `{"settings": {"project": `+allowMake+`},`, 1),
		"wide.json":  "\xfe\xff\x00{\x00}", "elsewhere/a": "",
	})
	permplay(t, args("test good.json"), 0, "^ok", "project: .claude/settings.json")
	permplay(t, args("test good.json make.json"), 1, `make\.json:2:1: .make. should get allow, but gets ask`, "FAIL")
	permplay(t, args("test make.json --settings local=.claude/settings.local.json --json"), 0, `"passed": true`)
	permplay(t, args("test stale.json"), 1, "gets ask")
	permplay(t, args("test unknown.json --settings hook.json"), 1, "gets unknown")
	permplay(t, args("test none.json"), 1, "tests nothing")
	permplay(t, args("test typo.json"), 1, "mdoe")
	permplay(t, args("test good.json --dir elsewhere"), 1, "no settings to test")
	permplay(t, args("test wide.json"), 2, "wide.json.*UTF-16")
}

func TestControlCharactersStayHarmless(t *testing.T) {
	const hostile, inJSON = "\x1b]0;a\x07\u009b2J\r\u202e", `\u001b]0;a\u0007\u009b2J\r\u202e`
	inProject(t, map[string]string{
		projectFile: strings.ReplaceAll(`{"env": {"X": "X"}, "permissions": {"deny": ["Bash(X*)", "X("]},
			"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo 'X' >&2; exit 2"}]}]}}`, "X", inJSON),
		hostile: `{"` + inJSON + `": 1, "calls": [{"tool": "` + inJSON + `", "expect": "allow"}]}`,
	})
	for _, format := range []string{"", " --json"} {
		permplay(t, args("explain"+format, hostile), 0)
		permplay(t, args("link"+format, hostile), 0)
		permplay(t, args("lint"+format, projectFile), 1)
		permplay(t, args("test"+format, hostile), 1)
		permplay(t, args("lint"+format, hostile+"x"), 2)
	}
}
