package engine

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// checkRemoved reports whether the session lacks the call's tool. Nothing else then sees the call.
func (t *trial) checkRemoved() bool {
	for _, r := range t.deny.forTool(t.tool.Name) {
		if r.Form == rule.WholeTool && t.restricts(r) {
			t.add(settled, StageDeny, ToolRemoved, span.Span{}, t.Call.Tool).Rule = r
		}
	}
	if agent := t.actors.agent(); agent != nil && !agent.Has(t.tool.Name) {
		t.add(settled, StageSetup, AgentLacksTool, span.Span{}, t.Call.Tool, agent.Name)
	} else if t.Scenario.Subagent != "" && t.tool.MainOnly {
		t.add(settled, StageSetup, AgentLacksTool, span.Span{}, t.Call.Tool, t.Scenario.Subagent)
	}
	if key := t.switchedOffBy(); key != "" {
		t.add(settled, StageSetup, ToolSwitchedOff, span.Span{}, t.Call.Tool, key)
	}
	return t.strongest == settled
}

// toolSwitches are the keys, and the variables in env, that take tools away. A key that starts with
// "enable" does so when it is false.
var toolSwitches = [...]struct{ key, tools string }{
	{"disableWorkflows", "Workflow"},
	{"enableWorkflows", "Workflow"},
	{"disableArtifact", "Artifact"},
	{"enableArtifact", "Artifact"},
	{"CLAUDE_CODE_DISABLE_ARTIFACT", "Artifact"},
	{"CLAUDE_CODE_DISABLE_CRON", "CronCreate CronDelete CronList"},
}

// simpleTools are the built-in tools that CLAUDE_CODE_SIMPLE leaves.
const simpleTools = "Bash PowerShell Read Edit"

// switchedOffBy names the key or variable that takes the call's tool away, or returns "".
func (t *trial) switchedOffBy() string {
	if t.tool.Class == tool.Cmdlets && t.switches.turnsOffPowerShell() {
		return powerShellSwitch + "=" + t.switches.powerShell
	}
	switch {
	case t.tool.Class == tool.MCP:
		return t.serverBlockedBy(tool.Server(t.tool.Name))
	case t.switches.simple && !ascii.Listed(simpleTools, t.tool.Name):
		return settings.SimpleMode
	case t.tool.Subject != "":
		return ""
	}
	for _, s := range toolSwitches {
		value, enables := t.active.Setting(s.key), strings.HasPrefix(s.key, "enable")
		if ascii.Listed(s.tools, t.tool.Name) && (enables && value.False() || !enables && value.True() || t.active.SwitchesOn(s.key)) {
			return s.key
		}
	}
	return ""
}

const (
	allowedServers = "allowedMcpServers"
	deniedServers  = "deniedMcpServers"
)

// serverBlockedBy names what keeps an MCP server from loading, or returns "". An entry that goes by a
// command or a URL cannot be held against a tool's name, and so is a doubt.
func (t *trial) serverBlockedBy(server string) string {
	if t.active.SwitchesOn(settings.SafeMode) {
		return settings.SafeMode
	}
	if _, named, byAddress := serverList(t.active, deniedServers, server); named {
		return deniedServers
	} else if byAddress {
		t.doubt(DoubtKey, deniedServers)
	}
	sources := t.active
	if sources.Managed("allowManagedMcpServersOnly").True() {
		sources = sources.From(scenario.Managed)
	}
	if set, named, byAddress := serverList(sources, allowedServers, server); byAddress {
		t.doubt(DoubtKey, allowedServers)
	} else if set && !named {
		return allowedServers
	}
	return ""
}

// serverList reads a list of MCP servers, merged across the sources.
func serverList(sources settings.Sources, key, server string) (set, named, byAddress bool) {
	for _, source := range sources {
		list := source.Setting(key)
		set = set || list.Kind() == jsontree.Array
		for _, entry := range list.List() {
			named = named || serverInToolNames.Replace(entry.Get("serverName").Str()) == server
			byAddress = byAddress || entry.Get("serverCommand") != nil || entry.Get("serverUrl") != nil
		}
	}
	return set, named, byAddress
}

var serverInToolNames = strings.NewReplacer(" ", "_", ".", "_", ":", "_")
