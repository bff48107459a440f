package opened

import (
	"maps"
	"slices"
	"testing"

	"permplay/engine/scenario"
)

var logging = map[string]string{
	".claude/settings.json": "{}", "logs/calls.json": "[]", "logs/big.json": "", "logs/zero": "\x00",
	".env": "KEY=1", "locked/a": "", "cafe\u0301/a": "",
}

// look answers Look's requests as the page does, and says what came of one path.
func look(folder *Folder, role scenario.Scope, path string, read bool) (came string) {
	folder.Listings, folder.Texts, folder.Refused = map[string][]string{}, map[string]string{}, []string{"/logs/big.json", "/locked/"}
	seen := Sighting{Wanted: []string{"/"}}
	for len(seen.Wanted) > 0 {
		fetch(folder, logging, seen.Wanted)
		seen = Look(&scenario.Scenario{}, folder, role, []string{path}, read)
	}
	for kind, names := range map[string][]string{"absent": seen.Absent, "unread": seen.Unread, "closed": seen.Closed, "unsure": seen.Unsure} {
		for _, name := range names {
			came += kind + " " + name
		}
	}
	for name, text := range seen.Files {
		came += name + "=" + text
	}
	return came
}

func TestWhatAFolderSaysOfAPath(t *testing.T) {
	for path, want := range map[string]string{
		"logs/other.json": "absent logs/other.json", "state/a/b": "absent state/a/b", "state/": "absent state",
		"logs": "logs/=", "logs/": "", "../.lock": "", "/tmp/a": "",
		"logs/calls.json": "unread logs/calls.json", ".env": "closed .env", "logs/big.json": "closed logs/big.json",
		"locked/b": "unsure locked/b", "Logs/calls.json": "unsure Logs/calls.json", "caf\u00e9/a": "unsure caf\u00e9/a",
		"guard.sh": "unsure guard.sh", ".venv/bin/python": "unsure .venv/bin/python", "setup.cfg": "unsure setup.cfg",
	} {
		folder := &Folder{}
		if got := look(folder, scenario.Project, path, false); got != want || len(folder.Texts) > 0 {
			t.Errorf("%s: got %q, having read %v", path, got, folder.Texts)
		}
	}
	if got := look(&Folder{FilesOnly: true}, scenario.Project, "deploy.lock", false); got != "unsure deploy.lock" {
		t.Errorf("what may be an empty folder: %q", got)
	}
	for path, want := range map[string]string{"~/.claude/audit.log": "absent ~/.claude/audit.log", "audit.log": "", "~/audit.log": ""} {
		if got := look(&Folder{}, scenario.User, path, false); got != want {
			t.Errorf("the user's %s: %q", path, got)
		}
	}
}

func TestLeaveToReadSparesCredentials(t *testing.T) {
	for path, want := range map[string]string{"logs/calls.json": "logs/calls.json=[]", "logs/zero": "closed logs/zero", ".env": "closed .env"} {
		folder := &Folder{}
		if got := look(folder, scenario.Project, path, true); got != want || folder.Texts["/.env"] != "" {
			t.Errorf("%s: %q", path, got)
		}
	}
}

func TestOpeningAFolderAgainForgetsWhatWasFoundInIt(t *testing.T) {
	earlier := &scenario.Scenario{Absent: []string{"logs/calls.json", "~/.off"}, Files: map[string]string{"old.log": "a", "state/": "", "~/notes": "b"}}
	o, _ := open(t, earlier, "app", logging, Place{})
	if s := o.Scenario; !slices.Equal(s.Absent, []string{"~/.off"}) || !maps.Equal(s.Files, map[string]string{"~/notes": "b"}) {
		t.Error(s.JSON().Compact())
	}
}
