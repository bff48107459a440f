package survey

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/extension"
	"permplay/engine/internal/disk"
	"permplay/engine/internal/yaml"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// addPlugins lists what a file enables. A plugin whose files are lacking may hold anything.
func (v *inventory) addPlugins(source *settings.Source, trust Trust) {
	for _, entry := range source.Setting("enabledPlugins").Members() {
		if !entry.Value.False() && v.Sources.Setting("enabledPlugins", entry.Key) == entry.Value && !v.Sources.Bare() {
			seen := slices.ContainsFunc(v.Extensions.Plugins, func(p *extension.Plugin) bool { return p.ID == entry.Key })
			v.add(Item{Kind: Plugin, Name: entry.Key, Acts: !seen || slices.Contains(v.Extensions.Unseen, entry.Key), Trust: trust}, source, entry.Value)
		}
	}
	for _, entry := range slices.Concat(source.Setting("extraKnownMarketplaces").Members(), source.Setting("additionalMarketplaces").Members()) {
		from := entry.Value.Get("source")
		where := cmp.Or(from.Get("repo").Str(), from.Get("url").Str(), from.Get("package").Str(), from.Get("path").Str())
		v.add(Item{Kind: Marketplace, Name: entry.Key, Detail: where, Trust: inProject(trust != "", Waits)}, source, entry.Value)
	}
}

func inProject(is bool, trust Trust) Trust { return choose(is, trust, "") }

func (v *inventory) addExtensions() {
	if v.Sources.Bare() {
		return
	}
	for folder := v.Disk.Cwd; !v.Sources.OnlyFromPlugins("mcp"); folder = path.Dir(folder) {
		if v.addServers(folder+"/.mcp.json", v.json(folder+"/.mcp.json").Get("mcpServers"), Approval); folder == "/" {
			break
		}
	}
	managed := path.Dir(v.Disk.Abs(settings.Path(v.Scenario, scenario.Managed))) + "/managed-mcp.json"
	v.addServers(managed, v.json(managed).Get("mcpServers"), "")
	for _, link := range slices.Sorted(maps.Keys(v.Scenario.Symlinks)) {
		// Behind such a link may lie skills, agents or settings that were not read.
		at, target := v.Disk.Abs(link), v.Disk.Real(v.Disk.Abs(link))
		_, read := v.Disk.Text(at)
		if _, assumed := v.Disk.HasFolder(target); assumed && !read && (disk.Within(v.Disk.Cwd+"/.claude", at) || at == v.Disk.Cwd+"/.mcp.json") &&
			!disk.Within(cmp.Or(v.Disk.GitRoot, v.Disk.Cwd), target) {
			v.add(Item{Kind: Link, Name: at, Detail: target}, nil, jsontree.NewString(target))
		}
	}
	for _, plugin := range v.Extensions.Plugins {
		v.addPlugin(plugin)
	}
	for _, skill := range v.Extensions.Skills() {
		if trust := inProject(skill.Level == scenario.Project, Regardless); skill.Source != nil {
			v.addHooks(skill.Source, trust)
			if grants := skill.Source.Setting("permissions", "allow").Strings(); grants != nil && !skill.Source.Overruled {
				v.add(Item{Kind: Skill, Name: skill.Name, Detail: strings.Join(grants, ", "), Path: skill.Path, Trust: trust}, nil, nil)
			}
		}
	}
	for _, agent := range v.Extensions.Agents() {
		trust := inProject(agent.Level == scenario.Project, Waits)
		v.addHooks(agent.Source, trust)
		text, _ := v.Disk.Text(agent.Path)
		fields := yaml.FrontMatter(text)
		v.addServers(agent.Path, fields.Get("mcpServers"), trust)
		if laxity(agent.Mode) > laxity(scenario.Default) {
			v.add(Item{Kind: Agent, Name: agent.Name, Detail: string(agent.Mode), Path: agent.Path}, nil, nil)
		}
	}
}

// pluginPrograms pairs a manifest's key for programs that start by themselves with the file that can stand for it.
var pluginPrograms = [...][2]string{{"lspServers", ".lsp.json"}, {"monitors", "monitors/monitors.json"}}

func (v *inventory) addPlugin(plugin *extension.Plugin) {
	trust := inProject(plugin.Level == scenario.Project, Waits)
	if v.Sources.Setting("enabledPlugins", plugin.ID) == nil {
		v.add(Item{Kind: Plugin, Name: plugin.ID, Path: plugin.Folder, Trust: trust}, nil, nil)
	}
	for _, source := range plugin.Hooks {
		v.addHooks(source, trust)
	}
	declared := plugin.Manifest.Get("mcpServers")
	v.addServers(plugin.Folder, declared, trust)
	for _, name := range slices.Compact([]string{".mcp.json", path.Clean(declared.Str())}) {
		servers := v.json(path.Join(plugin.Folder, name))
		v.addServers(path.Join(plugin.Folder, name), cmp.Or(servers.Get("mcpServers"), servers), trust)
	}
	for _, pair := range pluginPrograms {
		if programs := cmp.Or(v.json(plugin.Folder+"/"+pair[1]), plugin.Manifest.Get(pair[0])); programs != nil {
			v.add(Item{Kind: Helper, Name: pair[0], Detail: programs.Compact(), Path: plugin.Folder, Acts: true, Trust: trust}, nil, programs)
		}
	}
}

// addServers lists MCP servers, given by name in an object or in a list of objects.
func (v *inventory) addServers(file string, servers *jsontree.Value, trust Trust) {
	for _, inner := range servers.List() {
		v.addServers(file, inner, trust)
	}
	for _, entry := range servers.Members() {
		server := entry.Value
		command := strings.TrimSpace(server.Get("command").Str() + " " + strings.Join(server.Get("args").Strings(), " "))
		detail := strings.TrimSpace(cmp.Or(command, server.Get("url").Str()+" "+server.Get("headersHelper").Str()))
		if detail != "" && (trust != Approval || !slices.Contains(v.Sources.List("disabledMcpjsonServers"), entry.Key)) && !v.deniesServer(entry.Key) {
			acts := command != "" || server.Get("headersHelper") != nil
			v.add(Item{Kind: Server, Name: entry.Key, Detail: detail, Path: file, Acts: acts, Trust: trust}, nil, server)
		}
	}
}

func (v *inventory) deniesServer(name string) bool {
	return slices.ContainsFunc(v.Sources, func(s *settings.Source) bool {
		return slices.ContainsFunc(s.Setting("deniedMcpServers").List(), func(entry *jsontree.Value) bool { return entry.Get("serverName").Str() == name })
	})
}

func (v *inventory) json(file string) *jsontree.Value {
	text, _ := v.Disk.Text(file)
	value, _ := jsontree.Parse(text)
	return value
}
