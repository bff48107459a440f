package opened

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

// open answers Read's requests as the page does. It also returns what was asked for.
func open(t *testing.T, s *scenario.Scenario, name string, files map[string]string, given Place) (o Outcome, asked []string) {
	t.Helper()
	folder := &Folder{Name: name, Listings: map[string][]string{}, Texts: map[string]string{}}
	for range 50 {
		o, err := Read(s, folder, given)
		if err != nil {
			t.Fatal(err)
		}
		if asked = append(asked, o.Wanted...); len(o.Wanted) == 0 {
			return o, asked
		}
		fetch(folder, files, o.Wanted)
	}
	t.Fatal("the requests do not end")
	return o, nil
}

func fetch(folder *Folder, files map[string]string, paths []string) {
	for _, wanted := range paths {
		if !strings.HasSuffix(wanted, "/") {
			folder.Texts[wanted] = files[wanted[1:]]
			continue
		}
		names := map[string]bool{}
		for file := range files {
			if rest, inside := strings.CutPrefix("/"+file, wanted); inside {
				names[strings.SplitAfter(rest, "/")[0]] = true
			}
		}
		folder.Listings[wanted] = slices.Collect(maps.Keys(names))
	}
}

func TestAProjectAndThenTheUsersFolder(t *testing.T) {
	project, asked := open(t, &scenario.Scenario{}, "app", map[string]string{
		".claude/settings.json": `{"enabledPlugins":{"p@m":true},"permissions":{"deny":["Read(node_modules/a/b)"]},
			"hooks":{"Stop":[{"hooks":[{"type":"command","command":". ./.env ./token; tools/a.sh"}]}]}}`,
		".claude/skills/s/SKILL.md": "---\nallowed-tools: Bash(make *)\n---\nA long text.",
		"tools/a.sh":                "#!/bin/sh", ".env": "KEY=1", "token": "1", "node_modules/a/b": "", "src/a.go": "",
	}, Place{})
	if want := []string{"/", "/.claude/", "/.claude/settings.json", "/.claude/skills/", "/.claude/skills/s/", "/.claude/skills/s/SKILL.md", "/tools/", "/tools/a.sh"}; !slices.Equal(slices.Sorted(slices.Values(asked)), want) {
		t.Errorf("asked for %v", asked)
	}
	if project.Shown || project.Place != (Place{scenario.Project, "/home/dev", "/home/dev/app"}) || !slices.Equal(project.Spared, []string{"token"}) || !slices.Equal(project.Unseen, []string{"p@m"}) {
		t.Errorf("%+v", project)
	}
	both, asked := open(t, project.Scenario, ".claude", map[string]string{
		"settings.json": "{}", ".credentials.json": "{}", "projects/C--Users-ana-lee-app/a.jsonl": "",
		"plugins/installed_plugins.json":   `{"plugins":{"p@m":[{"installPath":"C:\\Users\\ana.lee\\.claude\\plugins\\cache\\p"}]}}`,
		"plugins/cache/p/hooks/hooks.json": `{"hooks":{}}`,
	}, Place{})
	want := map[string]string{".claude/skills/s/SKILL.md": "---\nallowed-tools: Bash(make *)\n---\n", "tools/a.sh": "#!/bin/sh", "~/.claude/plugins/cache/p/hooks/hooks.json": `{"hooks":{}}`}
	s := both.Scenario
	if delete(s.Files, "~/.claude/plugins/installed_plugins.json"); !maps.Equal(s.Files, want) || len(s.Settings) != 2 || slices.Contains(asked, "/.credentials.json") {
		t.Errorf("%s, asked for %v", s.JSON().Compact(), asked)
	}
	if !both.Shown || both.Place != (Place{scenario.User, `C:\Users\ana.lee`, `C:\Users\ana.lee\app`}) || both.Transcripts != "/projects/" || both.Unseen != nil {
		t.Errorf("%+v", both)
	}
	s.Skill = "s"
	if got := engine.Load(s).Decide(scenario.Bash("make a"), nil).Decision(); got != scenario.Allow {
		t.Errorf("the skill's grant: %s", got)
	}
}

func TestWhereAFolderLies(t *testing.T) {
	allows := func(rule string) string { return `{"permissions":{"allow":["` + rule + `"]}}` }
	for _, c := range []struct {
		name, file, text string
		given, want      Place
	}{
		{"app", ".claude/settings.local.json", allows("Read(//Users/ana/x/y/app/src/**)"), Place{}, Place{"project", "/Users/ana", "/Users/ana/x/y/app"}},
		{"app", ".claude/settings.json", allows("Read(//c/Users/ana/app/**)"), Place{}, Place{"project", `C:\Users\ana`, `C:\Users\ana\app`}},
		{"app", ".claude/settings.json", allows("Edit(/src/app/**)"), Place{}, Place{"project", "/home/dev", "/home/dev/app"}},
		{"app", ".claude/settings.json", "{}", Place{Cwd: "/srv/app"}, Place{"project", "/home/dev", "/srv/app"}},
		{".claude", "settings.json", "{}", Place{}, Place{"project", "/home/dev", "/home/dev/project"}},
		{".claude", "settings.json", "{}", Place{Role: "user"}, Place{"user", "/home/dev", "/home/dev/project"}},
		{"dotfiles", ".claude/settings.json", "{}", Place{Role: "user", Home: "/Users/b"}, Place{"user", "/Users/b", "/Users/b/project"}},
	} {
		o, _ := open(t, &scenario.Scenario{}, c.name, map[string]string{c.file: c.text}, c.given)
		if o.Place != c.want || !slices.Equal(slices.Collect(maps.Values(o.Scenario.Settings)), []string{c.text}) {
			t.Errorf("%+v: got %+v with %v", c, o.Place, o.Scenario.Settings)
		}
	}
	if o, _ := open(t, &scenario.Scenario{}, ".claude", map[string]string{"settings.json": "{}", "stats-cache.json": "{}"}, Place{}); o.Place.Role != scenario.User {
		t.Errorf("a copy of the user's folder without its records: %+v", o.Place)
	}
	copied := map[string]string{"projects/-home-ana-app/a.jsonl": "", "settings.json": allows("Read(//c/Users/bo/**)")}
	if o, _ := open(t, &scenario.Scenario{}, ".claude", copied, Place{}); o.Place.Home != "/home/ana" || o.Shown {
		t.Errorf("%+v", o)
	}
}

func TestAnEarlierCopyDoesNotStandInForAMissingScript(t *testing.T) {
	files := map[string]string{
		".claude/settings.json": `{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"tools/guard.sh"}]}]}}`,
		"tools/guard.sh":        "exit 2",
	}
	first, _ := open(t, &scenario.Scenario{}, "app", files, Place{})
	if user, _ := open(t, first.Scenario, ".claude", map[string]string{"settings.json": "{}"}, Place{Role: scenario.User}); user.Scenario.Files["tools/guard.sh"] == "" {
		t.Errorf("the user's folder took the project's script away: %s", user.Scenario.JSON().Compact())
	}
	delete(files, "tools/guard.sh")
	for _, name := range []string{"app", "other"} {
		if o, _ := open(t, first.Scenario, name, files, Place{}); len(o.Scenario.Files) > 0 {
			t.Errorf("%s: %s", name, o.Scenario.JSON().Compact())
		}
	}
}
