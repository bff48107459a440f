package setup

import (
	"path/filepath"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Another system's disk is not at hand, so this holds the paths that would be opened on each.
func TestPathsOnEachSystem(t *testing.T) {
	for _, test := range []struct {
		os                 string
		system             engine.System
		managed, user      string
		spelled, onMachine []string
	}{
		{
			"linux", engine.Linux, "/etc/claude-code/managed-settings.json", "/home/dev/.claude/settings.json",
			[]string{"~/a", "src/a", `src\a`}, []string{"/home/dev/a", "/home/dev/project/src/a", `/home/dev/project/src\a`},
		},
		{
			"darwin", engine.MacOS, "/Library/Application Support/ClaudeCode/managed-settings.json", "/Users/dev/.claude/settings.json",
			[]string{"~/a", "../b", "/opt/a"}, []string{"/Users/dev/a", "/Users/dev/b", "/opt/a"},
		},
		{
			"windows", engine.Windows, `C:\Program Files\ClaudeCode\managed-settings.json`, `C:\Users\dev\.claude\settings.json`,
			[]string{`~\a`, `src\a`, `D:\data\a`, "/d/data/a", `\\server\share\a`, "/tmp/a"},
			[]string{"c:/Users/dev/a", `C:\Users\dev\project/src/a`, "d:/data/a", "d:/data/a", "", ""},
		},
	} {
		sys := System{OS: test.os, Home: test.system.Home, Cwd: test.system.Cwd}
		f := newFound(sys, &scenario.Scenario{Home: sys.Home, Cwd: sys.Cwd}, Machine, sys.Cwd)
		if managed, user := settings.Path(f.Scenario, scenario.Managed), settings.Path(f.Scenario, scenario.User); managed != test.managed || user != test.user {
			t.Errorf("%s: settings at %s and %s", test.os, managed, user)
		}
		for i, name := range test.spelled {
			if got := filepath.ToSlash(f.onMachine(f.disk.Abs(name))); got != filepath.ToSlash(test.onMachine[i]) {
				t.Errorf("%s: %s is opened as %q, want %q", test.os, name, got, test.onMachine[i])
			}
		}
	}
}

func TestTheLocalFileStaysInTheStartingFolderOnWindows(t *testing.T) {
	sys, root := machine(t, "app/web", everyScope())
	for os, want := range map[string]string{"linux": root + "/app", "darwin": root + "/app", "windows": sys.Cwd} {
		if sys.OS = os; localFolder(sys, root+"/app") != want {
			t.Errorf("%s: got %s", os, localFolder(sys, root+"/app"))
		}
	}
}
