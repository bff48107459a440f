package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"permplay/engine/hookrun"
	"permplay/engine/scenario"
	"permplay/engine/setup"
)

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func hooked(command string) string {
	return `{"permissions": {"allow": ["Bash(make *)"]}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": ` + quoted(command) + `}]}]}}`
}

// blocksMake is a test file that expects a block, after some further keys.
func blocksMake(keys string) string {
	return `{` + keys + `"calls": [{"tool": "Bash", "input": {"command": "make a"}, "expect": "deny"}]}`
}

func stating(command string) string {
	return `"hookOutcomes": [{"hook": ` + quoted(command) + `, "exit": 2}],`
}

func TestTestFailsOnceTheGuardIsGone(t *testing.T) {
	const blocks, unsimulated = "#!/bin/bash\nexit 2\n", "#!/usr/bin/env ruby\nexit 2\n"
	damages := map[string]func(name string) error{
		"holds no code":  func(name string) error { return os.WriteFile(name, []byte("#!/bin/bash\n# exit 2\n"), 0o755) },
		"does not exist": os.Remove,
		"not executable": func(name string) error { return os.Chmod(name, 0o644) },
	}
	for _, c := range []struct {
		command, script, text string
		direct                bool
	}{
		{`"$CLAUDE_PROJECT_DIR"/guard.sh`, "guard.sh", blocks, true},
		{`cd "$CLAUDE_PROJECT_DIR" && A=1 ./guard.sh`, "guard.sh", blocks, true},
		{"bash guard.sh", "guard.sh", blocks, false},
		{"./guard.rb", "guard.rb", unsimulated, true},
		{"ruby -w guard.rb", "guard.rb", unsimulated, false},
		{"hooks/outer.sh", "hooks/guard.rb", unsimulated, true},
	} {
		for fault, damage := range damages {
			copied := `"files": {` + quoted(c.script) + `: ` + quoted(c.text) + `},`
			inProject(t, map[string]string{
				projectFile: hooked(c.command), c.script: c.text, "hooks/outer.sh": "#!/bin/bash\n\"$(dirname \"$0\")/guard.rb\"\n",
				"test.json": blocksMake(stating(c.command) + copied),
			})
			permplay(t, args("test test.json"), 0, "^ok")
			if err := damage(c.script); err != nil {
				t.Fatal(err)
			}
			if c.direct || fault != "not executable" {
				permplay(t, args("test test.json"), 1, c.script+".*"+fault)
			} else {
				permplay(t, args("test test.json"), 0)
			}
		}
	}
}

func TestNothingInATestFileStandsInForTheProject(t *testing.T) {
	const denyMake = `{"permissions": {"deny": ["Bash(make *)"]}}`
	inProject(t, map[string]string{
		projectFile: hooked("./guard.sh"), "guard.sh": guardScript, "elsewhere/a": "", "allow.json": allowMake, "broken.json": "{,}",
		"stated.json": blocksMake(stating("./guard.sh")),
		"list.json":   blocksMake(`"files": {"blocked.txt": "make\n"},`),
		"link.json":   blocksMake(`"files": {"/srv/a.sh": "exit 2"}, "symlinks": {"guard.sh": "/srv/a.sh"},`),
		"copy.json":   blocksMake(`"settings": {"project": ` + denyMake + `},`),
		"file.json":   blocksMake(`"files": {".claude/settings.json": ` + quoted(denyMake) + `},`),
		"flag.json":   blocksMake(`"disallowedTools": ["Bash"],`),
	})
	for _, name := range []string{"stated.json", "list.json", "link.json"} {
		permplay(t, args("test", name), 1, "should get deny, but gets allow")
	}
	for _, line := range []string{"copy.json", "flag.json", "file.json", "copy.json --settings user=allow.json"} {
		permplay(t, args("test --dir elsewhere "+line), 1, "no settings to test")
	}
	permplay(t, args("test --dir elsewhere file.json --settings user=allow.json"), 1, "gets allow")
	permplay(t, args("test flag.json --settings broken.json"), 1, "broken.json does not load")
}

func TestAnUnknownVerdictNamesTheHookAndItsGap(t *testing.T) {
	inProject(t, map[string]string{projectFile: hooked("opa eval"), "plain.json": blocksMake(""), "stated.json": blocksMake(stating("opa eval"))})
	permplay(t, args("test plain.json"), 1, "never passes. The hook `opa eval`.*needs `opa`")
	permplay(t, args("test stated.json"), 0, "stated outcome is used")
	var hooks hookrun.Host
	defer hooks.Close()
	answer := (&evaluator{hooks: &hooks, trace: true}).answer(question{line: blocksMake(`"settings": {"project": ` + hooked("opa eval") + `},`), number: 1}).Compact()
	if !strings.Contains(answer, `"gap":{"code":"gap.program","subject":"opa"}`) {
		t.Error(answer)
	}
}

func TestACommandPastTheLimitIsRefusedUnread(t *testing.T) {
	inProject(t, map[string]string{"src/a": ""})
	command := "ls " + strings.Repeat("src ", 750_000)
	if output := permplay(t, args("explain", command), 0, "longer than 256 KiB"); len(output) > 2*maxEchoed {
		t.Errorf("it prints %d bytes", len(output))
	}
	system, _ := setup.Current(".")
	found, err := setup.Onto(system, &scenario.Scenario{Calls: []scenario.Call{scenario.Bash(command)}})
	if err != nil {
		t.Fatal(err)
	}
	if found.LookAround(); len(found.Scenario.Files) > 0 {
		t.Errorf("its words were looked up on the disk: %v", found.Scenario.Files)
	}
}

func TestStatedOutcomeDoesNotCoverWindowsLineEndings(t *testing.T) {
	inProject(t, with(guarded("Bash", strings.ReplaceAll(blocking("push"), "\n", "\r\n")), "t.json", `{
		"hookOutcomes": [{"hook": "\"$CLAUDE_PROJECT_DIR\"/`+guardFile+`", "exit": 2}],
		"calls": [{"tool": "Bash", "input": {"command": "git push"}, "expect": "deny"}]}`))
	permplay(t, args("test t.json"), 1, "Windows line endings")
}
