package settings

import (
	"slices"
	"testing"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

func TestEachSystemHasItsPaths(t *testing.T) {
	root := `C:\work`
	windows := &scenario.Scenario{Home: `C:\Users\a`, Cwd: `C:\work\app\`, GitRoot: &root}
	for _, c := range []struct {
		s     *scenario.Scenario
		scope scenario.Scope
		want  string
	}{
		{&scenario.Scenario{}, scenario.Managed, "/etc/claude-code/managed-settings.json"},
		{&scenario.Scenario{Home: "/Users/a"}, scenario.Managed, "/Library/Application Support/ClaudeCode/managed-settings.json"},
		{&scenario.Scenario{ConfigDir: "/c"}, scenario.User, "/c/settings.json"},
		{windows, scenario.Managed, `C:\Program Files\ClaudeCode\managed-settings.json`},
		{windows, scenario.User, `C:\Users\a\.claude\settings.json`},
		{windows, scenario.Local, `C:\work\app\.claude\settings.local.json`},
	} {
		if got := Path(c.s, c.scope); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestFilesAmongTheScenariosGetAScopeOfTheirOwn(t *testing.T) {
	root := "/r"
	s := &scenario.Scenario{
		Cwd: "/r/a", GitRoot: &root, Settings: map[scenario.Scope]string{scenario.Local: "{}", scenario.Project: "{}"},
		Files: map[string]string{
			".claude/settings.local.json": "{}", ".claude/settings.json": "shadowed", "/r/.claude/settings.json": "not read",
			"/etc/claude-code/managed-settings.d/1.json": "{}", "/etc/claude-code/managed-settings.d/2.json": "{}",
		},
	}
	var got []string
	for _, source := range Load(s, disk.New(s), nil) {
		got = append(got, string(source.Level)+" "+string(source.Scope))
	}
	want := []string{
		"managed /etc/claude-code/managed-settings.d/2.json", "managed /etc/claude-code/managed-settings.d/1.json",
		"local local", "local /r/a/.claude/settings.local.json", "project project",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAChangedFileIsReadAgain(t *testing.T) {
	s := &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Project: "{}", scenario.User: "{}"}}
	before := Load(s, disk.New(s), nil)
	s.Settings[scenario.User], s.Trusted = "{ }", new(bool)
	after := Load(s, disk.New(s), before)
	if after[0].File != before[0].File || after[1].File == before[1].File {
		t.Error("the wrong file was reused")
	}
	if !slices.Equal(after[0].Notes, []string{"source.untrusted"}) || before[0].Untrusted {
		t.Errorf("got the notes %v, after %v", after[0].Notes, before[0].Notes)
	}
}
