package setup

import (
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"permplay/engine/scenario"
)

// watched is a Host that remembers what was opened and listed.
type watched struct {
	Host
	touched *[]string
}

func (w watched) Open(name string) (io.ReadCloser, error) {
	*w.touched = append(*w.touched, name)
	return w.Host.Open(name)
}

func (w watched) Names(folder string) ([]string, error) {
	*w.touched = append(*w.touched, folder)
	return w.Host.Names(folder)
}

func onEvent(event, command string) string {
	return `{"hooks":{"` + event + `":[{"hooks":[{"type":"command","command":"` + command + `"}]}]}}`
}

func kindsRead(f *Found, root string) map[string]Kind {
	kinds := map[string]Kind{}
	for _, file := range f.Read {
		kinds[strings.TrimPrefix(file.Path, root+"/")] = file.Kind
	}
	return kinds
}

func TestGatherTakesTheWholeSetUpAndNothingElse(t *testing.T) {
	const plugin = "home/.claude/plugins/cache/m/p/1/"
	files, want := map[string]string{}, map[string]Kind{}
	for _, file := range []struct {
		kind       Kind
		name, text string
	}{
		{SettingsFile, "home/.claude/settings.json", `{"enabledPlugins":{"p@m":true}}`},
		{SettingsFile, "app/.claude/settings.json", onEvent("SessionStart", `. ./.env; python3 \"${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/start.py\"`)},
		{SettingsFile, "app/.claude/settings.local.json", onEvent("Stop", `$(git rev-parse --show-toplevel)/stop.sh`) + " // broken"},
		{HookFile, "app/stop.sh", "#!/bin/sh\ncat package.json"},
		{HookFile, "app/.claude/hooks/start.py", "from utils.check import x\nopen('rules.yaml'); open('api-keys.json'); node_modules.x"},
		{HookFile, "app/.claude/hooks/utils/check.py", ""},
		{HookFile, "app/.claude/hooks/utils/__init__.py", ""},
		{HookFile, "app/.claude/rules.yaml", ""},
		{SkillFile, "app/.claude/skills/ship/SKILL.md", "---\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ./scripts/done.sh\n---"},
		{HookFile, "app/.claude/skills/ship/scripts/done.sh", ""},
		{SkillFile, "home/.claude/commands/git/push.md", "Push."},
		{AgentFile, "app/.claude/agents/a.md", "---\nname: a\ndescription: b\n---"},
		{MCPFile, "app/.mcp.json", "{}"},
		{PluginFile, "home/.claude/plugins/installed_plugins.json", `{"plugins":{"p@m":[{"installPath":"ROOT/` + plugin + `"}]}}`},
		{PluginFile, plugin + "hooks/hooks.json", onEvent("PostToolUse", "node ${CLAUDE_PLUGIN_ROOT}/bin/a.js")},
		{HookFile, plugin + "bin/a.js", "require('../lib/b'); '.credentials.json'"},
		{HookFile, plugin + "lib/b.js", ""},
		{MCPFile, plugin + ".mcp.json", "{}"},
	} {
		files[file.name], want[file.name] = file.text, file.kind
	}
	spared := []string{
		"app/.env", "app/package.json", "home/.claude/.credentials.json", "home/.claude.json", "app/.claude/hooks/api-keys.json",
		"app/.claude/hooks/unused.py", "app/.claude/hooks/node_modules/x.py", "app/.claude/commands/node_modules/a.md",
	}
	for _, name := range spared {
		files[name] = "spared"
	}
	files["app/.claude/commands/door.md"] = "-> ROOT/home/.claude/.credentials.json"
	sys, root := machine(t, "app", files)
	var touched []string
	sys.Host = watched{sys.Host, &touched}
	f, err := Here(sys, Machine, new(false))
	if err != nil {
		t.Fatal(err)
	}
	f.Gather()
	if got := kindsRead(f, root); !maps.Equal(got, want) || len(f.Read) != len(want) {
		t.Errorf("read %v, want %v", got, want)
	}
	if f.Supply(".env") || !hasNote(f, "found.private") || strings.Contains(f.Scenario.JSON().Compact(), "spared") {
		t.Errorf("credentials in %s", f.Scenario.JSON().Compact())
	}
	for _, name := range touched {
		if slices.Contains(spared, strings.TrimPrefix(name, root+"/")) || strings.Contains(name, "node_modules") {
			t.Errorf("%s was touched", name)
		}
	}
}

func TestARevisionIsReadWithoutTheMachine(t *testing.T) {
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
	}
	sys, root := machine(t, "app", everyScope())
	f, err := Here(sys.Holding(sys.Cwd, fstest.MapFS{
		".claude":                 link("config"),
		"config/settings.json":    {Data: []byte(denies("Bash(make)"))},
		"config/commands/a.md":    {Data: []byte("A.")},
		"config/commands/loop.md": link("loop.md"),
		"config/commands/out.md":  link("../../../home/.claude/settings.json"),
	}), Project, new(true))
	if err != nil {
		t.Fatal(err)
	}
	f.Scenario.Calls = []scenario.Call{scenario.Bash("make")}
	f.Gather()
	wantDecision(t, f, scenario.Deny)
	want := map[string]Kind{"app/.claude/settings.json": SettingsFile, "app/.claude/commands/a.md": SkillFile}
	if got := kindsRead(f, root); !maps.Equal(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
}

func TestPrivateNames(t *testing.T) {
	for want, names := range map[bool]string{
		true:  ".env prod.env .env.local .credentials.json credentials .ssh/config tls.KEY id_ed25519 secrets.yaml github_token .claude.json.backup",
		false: "settings.json block-secrets.sh commands/keys.md secret-patterns.json env.sh monkey.json .mcp.json",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsPrivate("/a/"+name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
