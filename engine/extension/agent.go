package extension

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Agent is the definition of a subagent, which a whole session can run as too.
type Agent struct {
	Name string
	// Path is empty for an agent that comes with Claude Code.
	Path string
	// Level is Managed, User or Project.
	Level scenario.Scope
	// Tools lists the only tools that it has, unless it is nil. An entry's parentheses count for nothing
	// in either list: `Bash(make *)` gives or takes all of Bash.
	Tools, Disallowed []string
	// Mode is its permissionMode, if it has one.
	Mode scenario.Mode
	// Source holds its model and hooks. It is nil for an agent that comes with Claude Code.
	Source *settings.Source
}

const readOnlyAgentLacks = "Agent Edit ExitPlanMode NotebookEdit Write"

// builtInAgents lists, for each of Claude Code's own agents, the tools that it has and those that it lacks.
var builtInAgents = map[string][2]string{
	"general-purpose": {"*"}, "claude": {"*"}, "statusline-setup": {"Read Edit"},
	"Explore": {"*", readOnlyAgentLacks}, "Plan": {"*", readOnlyAgentLacks},
}

// Has reports whether the agent has a tool. A star stands only for every tool, or every tool of one MCP
// server; among the disallowed, also for those of every server.
func (a *Agent) Has(name string) bool {
	names := func(entry string) bool {
		r := rule.Parse(entry)
		return r.NamesTool(name) && (!strings.Contains(r.Tool, "*") || r.Tool == "*" || r.Tool == tool.MCPPrefix+tool.Server(name)+"__*")
	}
	disallowed := slices.ContainsFunc(a.Disallowed, names) || tool.IsMCP(name) && slices.Contains(a.Disallowed, tool.MCPPrefix+"*")
	return (a.Tools == nil || slices.ContainsFunc(a.Tools, names)) && !disallowed
}

// Agents reads every agent that has a file, strongest first.
func (x *Set) Agents() (agents []*Agent) {
	for _, at := range x.places("agents") {
		for _, folder := range at.paths("agents") {
			for _, file := range x.markdownFiles(folder, 0) {
				if agent := x.readAgent(at, file); agent != nil && at.plugin.failsBy() == "" {
					agents = append(agents, agent)
				}
			}
		}
	}
	return agents
}

// Agent returns the agent of a name, or nil if none is known.
func (x *Set) Agent(name string) *Agent {
	for _, agent := range x.Agents() {
		if agent.Name == name || strings.HasSuffix(agent.Name, ":"+name) {
			return agent
		}
	}
	if tools, builtIn := builtInAgents[name]; builtIn {
		return &Agent{Name: name, Tools: strings.Fields(tools[0]), Disallowed: strings.Fields(tools[1])}
	}
	return nil
}

// MainAgent names the agent that the session runs as: by the `agent` key, or else by a plugin's choice.
func (x *Set) MainAgent() string {
	name := x.sources.Setting("agent").Str()
	for _, p := range x.Plugins {
		if p.failsBy() == "" {
			name = cmp.Or(name, x.json(p.Folder+"/settings.json").Get("agent").Str(), p.Manifest.Get("settings").Get("agent").Str())
		}
	}
	return name
}

func (x *Set) readAgent(at place, file string) *Agent {
	text, _ := x.files.Text(file)
	fields := frontMatter(text)
	name := fields.Get("name").Str()
	if at.plugin != nil {
		name = cmp.Or(name, strings.TrimSuffix(path.Base(file), ".md"))
	} else if name == "" || fields.Get("description").Str() == "" {
		return nil
	}
	agent := &Agent{Name: at.prefix() + name, Path: file, Level: at.level, Disallowed: entries(fields.Get("disallowedTools"))}
	if tools := fields.Get("tools"); tools != nil {
		agent.Tools = append([]string{}, entries(tools)...)
		if ascii.Listed("user project local", fields.Get("memory").Str()) && x.keepsMemory() {
			agent.Tools = append(agent.Tools, tool.Read, tool.Edit, tool.Write)
		}
	}
	own := jsontree.NewObject()
	if model := fields.Get("model").Str(); model != "" && model != "inherit" {
		own.SetString("model", model)
	}
	// A plugin's agent may have neither hooks nor a mode.
	if at.plugin == nil {
		if mode, known := scenario.ParseMode(fields.Get("permissionMode").Str()); known {
			agent.Mode = mode
		}
		if !x.sources.Derive(file, jsontree.NewObject().Set("hooks", fields.Get("hooks")), &settings.Origin{}).Loaded {
			return nil // like a settings file, it is lost with a guarding hook that is wrong
		}
		if at.level != scenario.Project || x.scenario.IsTrusted() {
			own.Set("hooks", fields.Get("hooks"))
		}
	}
	agent.Source = x.sources.Derive(file, own, &settings.Origin{Managed: at.level == scenario.Managed})
	return agent
}

func (x *Set) keepsMemory() bool {
	return !x.sources.Setting("autoMemoryEnabled").False() && !x.sources.SwitchesOn("CLAUDE_CODE_DISABLE_AUTO_MEMORY")
}
