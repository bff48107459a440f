package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func transcriptOf(commands ...string) string {
	var text strings.Builder
	for i, command := range commands {
		fmt.Fprintf(&text, `{"message":{"content":[{"type":"tool_use","id":"%d","name":"Bash","input":{"command":"%s"}}]}}`+"\n", i, command)
	}
	return text.String()
}

func TestHistory(t *testing.T) {
	inProject(t, map[string]string{
		projectFile: allowMake, "notes/a.txt": "text\n", "notes/chat.txt": "{}\n",
		"logs/a/b.jsonl": transcriptOf("go test ./a", "go test ./b", "ls", `frob\u001b[2J`) + "{broken\n",
	})
	permplay(t, args("history logs --json"), 0, `"calls": 4`, `"prompts": 3`, `"promptsAfter": 1`, `"rule": "Bash\(go test \*\)",\s+"saves": 2`)
	permplay(t, args("history logs"), 0, "3 → 1 prompts with this rule", "1 line was not whole", `no call used\n.*Bash\(make \*\)`)
	permplay(t, args("history logs --mode bypassPermissions"), 0, "none of them asks")
	permplay(t, args("history logs --json --disallowedTools", "Bash(go *)"), 0, `"rules": \[\]`)
	permplay(t, args("history"), exitMisuse, "no transcripts in")
	permplay(t, args("history notes"), exitMisuse, "no .jsonl file in notes")
	permplay(t, args("history notes/chat.txt"), 0, `^These files hold no tool call\..*\n$`)
	permplay(t, args("history notes/a.txt"), exitMisuse, "is no transcript")
	permplay(t, args("history logs --tool Read"), exitMisuse, "not defined: -tool")
	permplay(t, args("history logs --input {}"), exitMisuse, "not defined: -input")
	permplay(t, args("history missing"), exitMisuse, "missing")

	project, _ := os.Getwd()
	own := filepath.Join("..", ".claude", "projects", regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(project, "-"))
	if err := os.CopyFS(own, os.DirFS("logs")); err != nil {
		t.Fatal(err)
	}
	permplay(t, args("history --json"), 0, `"calls": 4`)
}
