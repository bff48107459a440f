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
	permplay(t, args("history logs --input {}"), exitMisuse, "takes its calls from transcripts.*permplay explain")
	permplay(t, args("history missing"), exitMisuse, "missing")

	project, _ := os.Getwd()
	own := filepath.Join("..", ".claude", "projects", regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(project, "-"))
	if err := os.CopyFS(own, os.DirFS("logs")); err != nil {
		t.Fatal(err)
	}
	permplay(t, args("history --json"), 0, `"calls": 4`)
}

func TestHistoryOfOneTool(t *testing.T) {
	others := `{"message":{"content":[{"type":"tool_use","id":"a","name":"Task","input":{"subagent_type":"Explore"}},` +
		`{"type":"tool_use","id":"b","name":"mcp__db__query","input":{}}]}}`
	inProject(t, map[string]string{projectFile: allowMake, "a.jsonl": transcriptOf("go test ./a", "go test ./a", "make all") + others})
	permplay(t, args("history a.jsonl --json"), 0, `"calls": 5`, `"prompts": 3`)
	permplay(t, args("history a.jsonl --json --tool Bash"), 0, `"calls": 3`, `"prompts": 2`)
	permplay(t, args("history a.jsonl --json --tool mcp__db__query"), 0, `"calls": 1`, `"rules": \[\]`, `"unusedRules": \[\]`)
	permplay(t, args("history a.jsonl --tool Agent"), 0, "Only the calls of Agent are counted")
	permplay(t, args("history a.jsonl --tool Read"), 0, "^These files hold no call of Read")
	permplay(t, args("history a.jsonl --tool Read --json"), 0, `"calls": 0`)
	permplay(t, args("history a.jsonl --tool bash"), exitMisuse, "these transcripts call Bash, Task, mcp__db__query")
}
