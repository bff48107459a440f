package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"permplay/engine/link"
	"permplay/engine/scenario"
)

func runGit(t *testing.T, line string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "git", strings.Fields(line)...).CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v: %s", line, err, out)
	}
}

// linked runs a link command, and returns what the link holds.
func linked(t *testing.T, arguments []string, patterns ...string) (*scenario.Scenario, string) {
	t.Helper()
	s, err := link.Decode(permplay(t, arguments, 0, patterns...))
	if err != nil {
		t.Fatal(err)
	}
	return s, s.JSON().Compact()
}

func TestLink(t *testing.T) {
	inProject(t, map[string]string{
		projectFile: strings.Replace(guardHook, "{", `{"env": {"A": "swordfish"},`, 1), "guard.sh": guardScript, "blocked.txt": "ls\n",
		personalFile: allowMake, ".claude/settings.local.json": denyRm,
	})
	runGit(t, "init")
	runGit(t, "add guard.sh blocked.txt")
	s, text := linked(t, args("link --site https://example.com/docs ls"), `^https://example\.com/docs/play/#v1\.[\w-]+\n`, "settings.local.json is left out", "__MASKED_1__")
	if len(s.Settings) != 1 || strings.Contains(text, "swordfish") || s.Calls[0].Get("was").Str() != "deny" {
		t.Error(text)
	}
	if s, text := linked(t, args("link --personal")); len(s.Settings) != 3 || len(s.Files) != 2 {
		t.Error(text)
	}
	if strings.Contains(permplay(t, args("link --json"), 0, `"link": "http`), "swordfish") {
		t.Error("--json prints a secret")
	}
}

func TestLinkRevealsOneValue(t *testing.T) {
	inProject(t, map[string]string{projectFile: allowMake})
	const command = "unlock zanzibar swordfish"
	for _, name := range []string{"1", "__MASKED_1__"} {
		if s, text := linked(t, args("link --reveal "+name, command), "Revealed\n +__MASKED_1__"); s.Calls[0].Subject() != "unlock zanzibar __MASKED_2__" {
			t.Error(text)
		}
	}
	linked(t, args("link", command), "--reveal N")
	linked(t, args("link ls"), "no proof")
	permplay(t, args("link --reveal 90", command), 2, "__MASKED_90__")
}

func TestOnlyTrackedFilesLeave(t *testing.T) {
	const reader = "#!/bin/bash\ncat \"$CLAUDE_PROJECT_DIR/FILE\" >/dev/null\n"
	for file, personal := range map[string]bool{"ignored.txt": false, "untracked.txt": true, ".claude/settings.local.json": true, "door": false} {
		t.Run(file, func(t *testing.T) {
			const private = `{"model": "private"}`
			inProject(t, map[string]string{
				projectFile: guardHook, "guard.sh": strings.Replace(reader, "FILE", file, 1), ".gitignore": "ignored.txt\n",
				strings.Replace(file, "door", "../private/diary", 1): private,
			})
			if err := os.Symlink(filepath.FromSlash("../private/diary"), "door"); err != nil {
				t.Fatal(err)
			}
			runGit(t, "init")
			runGit(t, "add guard.sh door")
			if _, text := linked(t, args("link ls"), "is left out"); strings.Contains(text, `private`) || !strings.Contains(text, "/dev/null") {
				t.Error(text)
			}
			if _, text := linked(t, args("link --personal ls")); strings.Contains(text, `\"private\"`) != personal {
				t.Errorf("with --personal: %s", text)
			}
		})
	}
}

func TestARepositoryAtHomeIsNoProject(t *testing.T) {
	inProject(t, map[string]string{projectFile: guardHook, "guard.sh": "#!/bin/bash\ncat ~/notes.txt\n", "../notes.txt": "private"})
	runGit(t, "-C .. init")
	runGit(t, "-C .. add .")
	if _, text := linked(t, args("link ls"), "notes.txt is left out"); strings.Contains(text, "private") || !strings.Contains(text, "cat ~") {
		t.Error(text)
	}
}

func TestAnIgnoredProjectFileStays(t *testing.T) {
	inProject(t, map[string]string{projectFile: allowMake, ".gitignore": ".claude/\n"})
	runGit(t, "init")
	if s, text := linked(t, args("link ls"), "settings.json is left out"); len(s.Settings) != 0 {
		t.Error(text)
	}
}
