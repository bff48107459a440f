package engine_test

import (
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

func decideOne(t *testing.T, keys string, call scenario.Call) *engine.Result {
	t.Helper()
	s, err := scenario.Parse(`{"calls": [], ` + keys + `}`)
	if err != nil {
		t.Fatal(err)
	}
	return engine.Load(s).Decide(call, nil)
}

func TestWhatFollowsTheDocumentationSaysSo(t *testing.T) {
	const accepting = `"subagent": "x", "files": {"~/.claude/agents/x.md": "---\nname: x\ndescription: d\npermissionMode: acceptEdits\n---\n"}`
	write := scenario.NewCall("Write", "a")
	for _, c := range []struct {
		keys string
		call scenario.Call
		want scenario.Decision
	}{
		{`"disallowedTools": ["Read(.env)"]`, scenario.NewCall("LSP", ".env"), scenario.Deny},
		{`"disallowedTools": ["*"]`, scenario.NewCall("EndConversation", ""), scenario.Allow},
		{`"home": "/Users/al", "mode": "bypassPermissions"`, scenario.Bash("rm -rf /private/etc"), scenario.Ask},
		{`"mode": "plan", "allowBypass": true`, write, scenario.Allow},
		{`"mode": "bypassPermissions", "alwaysAsk": ["mcp__a__b"]`, scenario.NewCall("mcp__a__b", ""), scenario.Ask},
		{accepting, write, scenario.Allow},
		{accepting + `, "mode": "auto"`, scenario.Bash("make"), scenario.Classifier},
		{`"subagent": "general-purpose"`, scenario.NewCall("Read", "a"), scenario.Allow},
		{
			`"settings": {"managed": {"permissions": {"allow": ["Write"]}}}, "files": {"/mnt/c/Program Files/ClaudeCode/managed-settings.json":
			"{\"wslInheritsWindowsSettings\": true, \"model\": \"opus\"}"}`, write, scenario.Ask,
		},
	} {
		r := decideOne(t, c.keys, c.call)
		if r.Decision() != c.want || !slices.ContainsFunc(r.Steps, func(s engine.Step) bool { return s.Reason == engine.OnlyDocumented }) {
			t.Errorf("%s: got %s", c.keys, r.JSON(true).Compact())
		}
	}
}

func TestWhatCouldChangeAVerdictIsNamedOnItAlone(t *testing.T) {
	const plugin = `"settings": {"user": {"enabledPlugins": {"a@m": true, "b@m": false}, "permissions": {"deny": ["Bash(rm *)"]}}}`
	const servers = `"settings": {"managed": {"deniedMcpServers": [{"serverUrl": "https://*"}]}}`
	ls, mcp := scenario.Bash("ls"), scenario.NewCall("mcp__a__b", "")
	for _, c := range []struct {
		keys string
		call scenario.Call
		want string
	}{
		{plugin, ls, "a@m"},
		{plugin, scenario.Bash("rm a"), ""},
		{plugin + `, "filesComplete": true`, ls, ""},
		{servers, mcp, "deniedMcpServers"},
		{servers, ls, ""},
		{`"settings": {"project": {"agent": "lead"}}`, ls, "lead"},
		{`"skill": "deploy"`, ls, "deploy"},
		{`"settings": {"user": {"fallbackModel": ["a"]}}, "client": "terminal"`, ls, "fallbackModel"},
		{`"settings": {"user": {"fallbackModel": ["a"]}}`, ls, ""},
		{`"files": {"~/.claude/remote-settings.json": "{\"model\": \"a\"}"}`, ls, "/home/dev/.claude/remote-settings.json"},
		{`"files": {"~/.claude/remote-settings.json": "{}"}`, ls, ""},
	} {
		if got := strings.Join(decideOne(t, c.keys, c.call).JSON(false).Get("couldChange").Strings(), " "); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.keys, c.call.Subject(), got, c.want)
		}
	}
}

func TestASandboxedCommandSaysWhatItCannotReach(t *testing.T) {
	r := decideOne(t, `"settings": {"user": {"permissions": {"deny": ["Read(.env)"]}, "sandbox": {"enabled": true,
		"autoAllowBashIfSandboxed": true, "filesystem": {"denyRead": ["~/.aws/"]}, "network": {"allowedDomains": ["a.test"]}}}}`, scenario.Bash("make"))
	said := map[engine.Reason]string{}
	for _, step := range r.Steps {
		said[step.Reason] = strings.Join(step.Args, "")
	}
	if said[engine.SandboxHidesFiles] != "/home/dev/.aws, .env" || said[engine.SandboxLimitsHosts] != "a.test" {
		t.Error(said)
	}
}
