package advise

import (
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// file writes settings from entries such as "allow Bash(make *)".
func file(entries ...string) string {
	lists := jsontree.NewObject()
	for _, entry := range entries {
		list, text, _ := strings.Cut(entry, " ")
		if lists.Get(list) == nil {
			lists.Set(list, jsontree.NewArray())
		}
		lists.Get(list).Add(jsontree.NewString(text))
	}
	return jsontree.NewObject().Set("permissions", lists).Indented() + "\n"
}

type files = map[scenario.Scope]string

func load(settings files) *engine.Policy {
	return engine.Load(&scenario.Scenario{Settings: settings})
}

func local(entries ...string) *engine.Policy { return load(files{scenario.Local: file(entries...)}) }

// callOf reads "Read: path" as a call of that tool, and anything else as a command.
func callOf(text string) scenario.Call {
	if tool, subject, found := strings.Cut(text, ": "); found && !strings.Contains(tool, " ") {
		return scenario.NewCall(tool, subject)
	}
	return scenario.Bash(text)
}

func short(code string) string { return strings.TrimPrefix(code, "advice.") }

func equal(t *testing.T, about, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s\n got: %s\nwant: %s", about, got, want)
	}
}
