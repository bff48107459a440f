package setup

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/extension"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Kind is the part that a file plays in a set-up.
type Kind string

// The kinds. A command is a Skill, and a HookFile is a hook's script or something that it loads.
const (
	SettingsFile Kind = "settings"
	HookFile     Kind = "hook"
	SkillFile    Kind = "skill"
	AgentFile    Kind = "agent"
	PluginFile   Kind = "plugin"
	MCPFile      Kind = "mcp"
)

// Kinds lists the kinds in the order that pages show them.
func Kinds() []Kind { return []Kind{SettingsFile, HookFile, SkillFile, AgentFile, PluginFile, MCPFile} }

// File is a file that went into the scenario.
type File struct {
	Kind Kind
	// Path is its place on the Host.
	Path string
}

// pluginServers are the files in which a plugin names programs to start, and serverKeys the manifest's keys that name others.
const (
	pluginServers = ".mcp.json .lsp.json monitors/monitors.json"
	serverKeys    = "mcpServers lspServers monitors"
)

// Gather is LookAround for the whole set-up, whatever the calls are: every plugin, skill, command and
// agent, the scripts of hooks on any event, and the lists of MCP servers. It takes what waits for
// trust too. From then on, Supply gives no credentials, even to a hook that asks for them.
func (f *Found) Gather() {
	f.gathered = true
	f.LookAround()
	trusting := *f.Scenario
	trusting.Trusted = nil
	sources := settings.Load(&trusting, f.disk, nil)
	files := &hostFiles{f, PluginFile}
	found := extension.Find(&trusting, sources, files)
	found.MainAgent()
	for _, p := range found.Plugins {
		sources = append(sources, p.Hooks...)
		f.addServers(p)
	}
	files.kind = SkillFile
	for _, skill := range found.Skills() {
		sources = append(sources, skill.Source)
	}
	files.kind = AgentFile
	for _, agent := range found.Agents() {
		sources = append(sources, agent.Source)
	}
	for folder := f.disk.Cwd; ; folder = path.Dir(folder) {
		f.supplyIfPresent(MCPFile, path.Join(folder, ".mcp.json"))
		if f.disk.GitRoot == "" || folder == f.disk.GitRoot || folder == "/" {
			break
		}
	}
	f.supplyIfPresent(MCPFile, path.Dir(f.disk.Abs(settings.Path(f.Scenario, scenario.Managed)))+"/managed-mcp.json")
	for _, source := range slices.DeleteFunc(sources, func(s *settings.Source) bool { return s == nil }) {
		f.addHooksOf(source)
	}
}

func (f *Found) addServers(p *extension.Plugin) {
	files := strings.Fields(pluginServers)
	for key := range strings.FieldsSeq(serverKeys) {
		files = append(append(files, p.Manifest.Get(key).Str()), p.Manifest.Get(key).Strings()...)
	}
	for _, file := range files {
		if path.Ext(file) == ".json" {
			f.supplyIfPresent(MCPFile, path.Join(p.Folder, file))
		}
	}
}

// addHooksOf adds the scripts of a source's helpers, and of its hooks even if the source does not load: mending it brings them in.
func (f *Found) addHooksOf(source *settings.Source) {
	var variables []string
	if source.Origin != nil {
		for _, pair := range source.Origin.Variables {
			name, value, _ := strings.Cut(pair, "=")
			variables = append(variables, "${"+name+"}", value, "$"+name, value)
		}
	}
	root := source.Root
	if root == nil {
		mended, _ := settings.Repair(source.Text)
		root, _ = jsontree.Parse(mended)
	}
	for key := range strings.FieldsSeq(settings.HelperKeys) {
		f.addScriptsIn(source.Setting(strings.Split(key, ".")...).Str(), strings.NewReplacer(), path.Dir(f.disk.Abs(source.Path)))
	}
	for _, event := range root.Get("hooks").Members() {
		for _, group := range event.Value.List() {
			for _, handler := range group.Get("hooks").List() {
				command := strings.Join(append([]string{handler.Get("command").Str()}, handler.Get("args").Strings()...), "\n")
				f.addScriptsIn(command, strings.NewReplacer(variables...), path.Dir(f.disk.Abs(source.Path)))
			}
		}
	}
}
