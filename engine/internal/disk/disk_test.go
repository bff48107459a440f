package disk

import (
	"testing"

	"permplay/engine/scenario"
)

func TestSymlinks(t *testing.T) {
	d := New(&scenario.Scenario{Cwd: "/p", Symlinks: map[string]string{
		"a": "b", "b": "../q", "/q/c": "~/d", "ping": "pong", "pong": "ping", "grow": "grow/x",
	}})
	for name, want := range map[string]string{"/p/a/c/e": "/home/dev/d/e", "/p/ab": "/p/ab", "/p/a": "/q"} {
		if got := d.Real(name); got != want || d.Loops(name) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if !d.Loops("/p/ping/x") || !d.Loops("/p/grow") {
		t.Error("a loop went unnoticed")
	}
	if !d.IsLink("/p/a/c") || d.IsLink("/p/a/e") {
		t.Error("only a path's last name makes it a link")
	}
}

func TestWindowsPathsTakePosixForm(t *testing.T) {
	d := New(&scenario.Scenario{Home: `C:\Users\Al`, Cwd: `D:\app`})
	for name, want := range map[string]string{`src\..\a`: "/d/app/a", `~\a`: "/c/Users/Al/a", "c:/a": "/c/a", "/c/a": "/c/a"} {
		if got := d.Abs(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	if got := d.Records(d.Cwd); got != "/c/Users/Al/.claude/projects/D--app" {
		t.Errorf("got %s", got)
	}
	if linux := New(&scenario.Scenario{Cwd: "/p"}); linux.Abs(`C:\a`) != `/p/C:\a` || linux.Holds("/p", "/P/a") || !d.Holds(d.Cwd, "/d/APP/a") {
		t.Error("drives and letter case matter on the wrong system")
	}
}

func TestAFolderIsAssumedOnlyWhereTheFilesAreIncomplete(t *testing.T) {
	for _, c := range []struct {
		folder                    string
		complete, exists, assumed bool
	}{
		{"/a", true, true, false}, {"/a/file", true, false, false}, {"/tmp", true, true, false},
		{"/b", true, false, false}, {"/b", false, true, true}, {"/gone", false, false, false},
	} {
		d := New(&scenario.Scenario{Files: map[string]string{"/a/file": ""}, Absent: []string{"/gone"}, FilesComplete: c.complete})
		if exists, assumed := d.HasFolder(c.folder); exists != c.exists || assumed != c.assumed {
			t.Errorf("%+v: got %v, %v", c, exists, assumed)
		}
	}
}
