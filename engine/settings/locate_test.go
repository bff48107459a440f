package settings

import (
	"testing"

	"permplay/engine/scenario"
)

func TestLocateSeesThroughSpellings(t *testing.T) {
	const guard = scenario.DefaultCwd + "/hooks/guard.sh"
	s := &scenario.Scenario{
		Settings: map[scenario.Scope]string{scenario.Project: "{}"},
		Files:    map[string]string{guard: "", "~/a.sh": "", ".claude/settings.local.json": ""},
		Symlinks: map[string]string{"link": "hooks"},
	}
	for file, want := range map[string]string{
		"hooks/guard.sh": guard, "./x/../hooks//guard.sh": guard, "link/guard.sh": guard, "/home/dev/a.sh": "~/a.sh", "new.sh": "new.sh",
		".claude/settings.json": "project", "~/.claude/settings.json": "user", "./.claude/settings.local.json": ".claude/settings.local.json",
	} {
		if scope, key := Locate(s, file); string(scope)+key != want {
			t.Errorf("%s: got %q, %q", file, scope, key)
		}
	}
}
