package setup

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

// machine lays out files under a temporary root, with the home folder "home" and managed settings in
// "etc". A text that starts with "-> " makes a symlink, and one that starts with "#!" is executable.
func machine(t *testing.T, cwd string, files map[string]string) (sys System, root string) {
	t.Helper()
	root, _ = filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		name, text = filepath.Join(root, name), strings.NewReplacer("_ROOT", "_ROOT", "ROOT", root).Replace(text)
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink && err == nil {
			err = os.Symlink(target, name)
		} else if strings.HasPrefix(text, "#!") && err == nil {
			err = os.WriteFile(name, []byte(text), 0o755)
		} else if err == nil {
			err = os.WriteFile(name, []byte(text), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return System{Host: native{}, OS: "linux", Home: root + "/home", Cwd: filepath.Join(root, cwd), ManagedDir: root + "/etc"}, root
}

func here(t *testing.T, sys System, reach Reach, commands ...string) *Found {
	t.Helper()
	f, err := Here(sys, reach, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range commands {
		f.Scenario.Calls = append(f.Scenario.Calls, scenario.Bash(command))
	}
	f.LookAround()
	return f
}

func git(t *testing.T, folder string, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", folder}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func hasNote(f *Found, code string) bool {
	return slices.ContainsFunc(f.Notes, func(n Note) bool { return n.Code == code })
}

func named(name string) string { return `{"model":"` + name + `"}` }

func everyScope() map[string]string {
	return map[string]string{
		"etc/managed-settings.json": named("managed"), "home/.claude/settings.json": named("user"), "config/settings.json": named("config"),
		"app/.claude/settings.json": named("project"), "app/.claude/settings.local.json": named("local"), "app/web/a": "",
	}
}

func wantSettings(t *testing.T, f *Found, want map[scenario.Scope]string) {
	t.Helper()
	if !maps.EqualFunc(f.Scenario.Settings, want, func(text, name string) bool { return text == named(name) }) {
		t.Errorf("got %v, want %v", f.Scenario.Settings, want)
	}
}

func TestFilesThatApply(t *testing.T) {
	sys, root := machine(t, "app", everyScope())
	git(t, sys.Cwd, "init")
	wantSettings(t, here(t, sys, Machine), map[scenario.Scope]string{"managed": "managed", "user": "user", "project": "project", "local": "local"})

	sys.Cwd, sys.ConfigDir = root+"/app/web", root+"/config"
	wantSettings(t, here(t, sys, Machine), map[scenario.Scope]string{"managed": "managed", "user": "config", "local": "local"})

	sys.OS = "windows"
	wantSettings(t, here(t, sys, Machine), map[scenario.Scope]string{"managed": "managed", "user": "config"})

	sys.Cwd, sys.ConfigDir = sys.Home, ""
	wantSettings(t, here(t, sys, Machine), map[scenario.Scope]string{"managed": "managed", "user": "user"})
	wantSettings(t, here(t, sys, Project), nil)
}

func TestOnlySharedFilesAreInProjectReach(t *testing.T) {
	sys, _ := machine(t, "app", everyScope())
	git(t, sys.Cwd, "init")
	f := here(t, sys, Project)
	wantSettings(t, f, map[scenario.Scope]string{"project": "project"})
	if !hasNote(f, "found.leftOut") || f.Scenario.LocalTracked {
		t.Errorf("notes: %v", f.Notes)
	}
	git(t, sys.Cwd, "add", "--force", ".")
	wantSettings(t, here(t, sys, Project), map[scenario.Scope]string{"project": "project", "local": "local"})
}

func TestAWorktreeUsesTheMainCheckout(t *testing.T) {
	sys, root := machine(t, "tree", map[string]string{
		"app/.claude/settings.local.json": named("local"), "app/.git/worktrees/tree/commondir": "../..\n",
		"tree/.git":         "gitdir: ROOT/app/.git/worktrees/tree\n",
		"home/.claude.json": `{"projects":{"ROOT/app":{"hasTrustDialogAccepted":true}}}`,
	})
	f := here(t, sys, Machine)
	wantSettings(t, f, map[scenario.Scope]string{"local": "local"})
	if *f.Scenario.GitRoot != root+"/tree" || !*f.Scenario.Trusted {
		t.Error(f.Scenario.JSON().Compact())
	}
}

func TestALocalFileCountsUnderARepositoryAtHome(t *testing.T) {
	for _, files := range []map[string]string{
		{"home/app/.claude/settings.local.json": denies("Bash(make)")},
		{"home/app/.claude": "-> ../shared", "home/shared/settings.local.json": denies("Bash(make)")},
	} {
		files["home/.git/HEAD"] = ""
		sys, _ := machine(t, "home/app", files)
		wantDecision(t, here(t, sys, Machine, "make"), scenario.Deny)
	}
}

func TestTrust(t *testing.T) {
	for record, want := range map[string]string{
		`{"projects":{"ROOT/app":{"hasTrustDialogAccepted":true}}}`: "",
		`{"projects":{"ROOT":{"hasTrustDialogAccepted":true}}}`:     "found.untrusted",
		`{`: "found.trustUnknown",
	} {
		sys, _ := machine(t, "app", map[string]string{"home/.claude.json": record, "app/a": ""})
		if f := here(t, sys, Machine); f.Scenario.IsTrusted() == (want == "found.untrusted") || want != "" && !hasNote(f, want) {
			t.Errorf("%s: trusted %v, notes %v", record, f.Scenario.IsTrusted(), f.Notes)
		}
	}
}

func wantDecision(t *testing.T, f *Found, want scenario.Decision) {
	t.Helper()
	for _, call := range f.Scenario.Calls {
		if got := engine.Load(f.Scenario).Decide(call, nil).Decision(); got != want {
			t.Errorf("%s: got %s, want %s, in %s", call.Subject(), got, want, f.Scenario.JSON().Compact())
		}
	}
}

func denies(rule string) string { return `{"permissions":{"deny":["` + rule + `"]}}` }

func TestEachFileOfAScopeCountsByItself(t *testing.T) {
	for _, cwd := range []string{"app/web", "tree"} {
		files := map[string]string{
			"etc/managed-settings.json": denies("Bash(a)"), "etc/managed-settings.d/10.json": denies("Bash(b)"),
			"etc/managed-settings.d/.hidden.json": `{`, "etc/managed-settings.d/notes.txt": `{`,
			"app/.git/worktrees/tree/commondir": "../..\n", "tree/.git": "gitdir: ROOT/app/.git/worktrees/tree\n",
			"app/.claude/settings.local.json": `{"permissions":{"deny":["Read(*.key)"]}}`,
			cwd + "/.claude":                  "-> ROOT/shared",
			"shared/settings.local.json":      `{"permissions":{"deny":["Bash(c *)","Read(!a.key)"]}}`,
		}
		sys, _ := machine(t, cwd, files)
		wantDecision(t, here(t, sys, Machine, "a", "b", "c", "cat a.key", "c .claude/x"), scenario.Deny)

		if shared := here(t, sys, Project).Scenario.JSON().Compact(); strings.Contains(shared, "deny") {
			t.Errorf("personal rules in %s", shared)
		}
		replaced := here(t, sys, Machine, "a", "b")
		replaced.Put(scenario.Managed, "other.json", "{}")
		wantDecision(t, replaced, scenario.Ask)

		files["app/.claude/settings.local.json"] = "{"
		sys, _ = machine(t, cwd, files)
		wantDecision(t, here(t, sys, Machine, "c"), scenario.Deny)

		files["etc/managed-settings.d/05.json"] = "{"
		sys, _ = machine(t, cwd, files)
		wantDecision(t, here(t, sys, Machine, "c"), scenario.Unknown)
	}
}

func TestSymlinksOnTheWay(t *testing.T) {
	sys, root := machine(t, "app", map[string]string{
		"app/sub/a b": "-> ../out/key", "app/out": "-> ROOT/secrets", "secrets/key": "", "app/unused": "-> out",
		"app/loop": "-> loop/x", "app/.claude": "-> ../config", "config/a": "",
	})
	got := here(t, sys, Machine, `cd sub && cat "a b" ../loop`).Scenario.Symlinks
	want := map[string]string{
		root + "/app/sub/a b": root + "/app/out/key", root + "/app/out": root + "/secrets",
		root + "/app/loop": root + "/app/loop/x", root + "/app/.claude": root + "/config",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func hookSettings(commands ...string) string {
	return `{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"` + strings.Join(commands, `"},{"type":"command","command":"`) + `"}]}]}}`
}

func TestReachBoundsWhatHooksPullIn(t *testing.T) {
	sys, root := machine(t, "app", map[string]string{
		"app/.claude/settings.json": hookSettings(`\"$CLAUDE_PROJECT_DIR\"/a.sh`, "python3 ~/b.py", "./plain.sh"),
		"app/a.sh":                  "#!/bin/sh", "home/b.py": "pass", "app/plain.sh": "exit 2", "home/diary": "dear", "app/door": "-> ../home/diary",
	})
	git(t, sys.Cwd, "init")
	git(t, sys.Cwd, "add", ".")
	for reach, want := range map[Reach][]string{
		Project:  {"/app/a.sh", "/app/plain.sh"},
		Personal: {"/app/a.sh", "/app/plain.sh", "/home/b.py"},
		Machine:  {"/app/a.sh", "/app/plain.sh", "/home/b.py", "/home/diary"},
	} {
		f := here(t, sys, reach)
		f.Supply(root + "/home/diary")
		f.Supply(root + "/app/door")
		if got := slices.Sorted(maps.Keys(f.Scenario.Files)); !slices.EqualFunc(got, want, func(a, b string) bool { return a == root+b }) {
			t.Errorf("reach %d: got %v, want %v", reach, got, want)
		}
		if !f.Supply("nothing") || f.Supply("nothing") || !slices.Equal(f.Scenario.Absent, []string{root + "/app/nothing"}) {
			t.Errorf("absent: %v", f.Scenario.Absent)
		}
		if outcomes := f.Scenario.HookOutcomes; len(outcomes) != 1 || outcomes[0].Hook != "./plain.sh" || outcomes[0].Exit != 126 {
			t.Errorf("a script without the executable bit: %v", outcomes)
		}
	}
}

func TestOntoKeepsTheScenariosFolders(t *testing.T) {
	sys, _ := machine(t, "app", map[string]string{
		"app/.claude/settings.json": hookSettings("./a.sh"), "app/.claude/settings.local.json": "{}", "home/.claude/settings.json": "{}",
		"app/a.sh": "#!/bin/sh", "app/link": "-> ROOT/app/.env",
	})
	f, err := Onto(sys, &scenario.Scenario{Calls: []scenario.Call{scenario.Bash("cat link")}})
	if err != nil {
		t.Fatal(err)
	}
	f.LookAround()
	if s := f.Scenario; len(s.Settings) != 1 || s.Files[scenario.DefaultCwd+"/a.sh"] == "" ||
		s.Symlinks[scenario.DefaultCwd+"/link"] != scenario.DefaultCwd+"/.env" || f.Supply("/etc/hostname") {
		t.Error(s.JSON().Compact())
	}
}

func TestUnreadableSettingsAreAnError(t *testing.T) {
	sys, _ := machine(t, "app", map[string]string{"app/.claude/settings.json/a": ""})
	if _, err := Here(sys, Machine, nil); err == nil || !strings.Contains(err.Error(), "settings.json is not a regular file") {
		t.Errorf("got %v", err)
	}
}
