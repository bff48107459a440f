package main

import (
	"strings"
	"testing"
)

// asPowerShellSaves returns ASCII text as little-endian UTF-16, with its mark.
func asPowerShellSaves(text string) string {
	return "\xff\xfe" + strings.Join(strings.Split(text+"\r\n", ""), "\x00") + "\x00"
}

func TestUTF16SettingsAndScenariosAreRead(t *testing.T) {
	inProject(t, map[string]string{
		projectFile:  asPowerShellSaves(denyRm),
		"allow.json": asPowerShellSaves(allowMake),
		"comma.json": asPowerShellSaves("{\r\n\"model\": \"a\",}"),
		"test.json":  asPowerShellSaves(`{"calls": [{"tool": "Bash", "input": {"command": "rm a"}, "expect": "deny"}]}`),
	})
	permplay(t, args("lint", projectFile), 0)
	permplay(t, args("lint comma.json"), 1, `^comma\.json:2:13: .*trailing comma`)
	permplay(t, args("test test.json"), 0, "^ok")
	permplay(t, args("explain --json --settings allow.json make"), 0, `"decision": "allow"`)
}

func TestAUTF16ScriptIsNotTakenToWork(t *testing.T) {
	inProject(t, map[string]string{projectFile: guardHook, "guard.sh": asPowerShellSaves("#!/bin/sh\nexit 2 #")})
	permplay(t, args("explain --json ls"), 0, `"decision": "unknown"`)
}

func TestAScenariosSlipIsNamed(t *testing.T) {
	inProject(t, map[string]string{projectFile: denyRm, "comma.json": "{\n\"calls\": [],\n}", "note.json": "// mine\n{}"})
	permplay(t, args("test comma.json"), 2, `comma\.json: .*line 2, column 12\. A trailing comma`)
	permplay(t, args("test note.json"), 2, "no comments")
}
