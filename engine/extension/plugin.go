package extension

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Plugin is a plugin that loads.
type Plugin struct {
	// ID is NAME@MARKETPLACE, and Name what the names of its skills and agents start with.
	ID, Name string
	Folder   string
	// Level is Managed if managed settings enable it, Project if it lies in the project, and else User.
	Level scenario.Scope
	// Hooks holds a source for each file in which it declares hooks.
	Hooks    settings.Sources
	Manifest *jsontree.Value
}

const (
	manifestFile = "/.claude-plugin/plugin.json"
	hooksFile    = "/hooks/hooks.json"
	// looseMarketplace stands in the ID of a plugin that lies among the skills.
	looseMarketplace = "skills-dir"
)

// findInstalledPlugins loads the plugins that enabledPlugins turns on. That needs no trust.
func (x *Set) findInstalledPlugins() {
	if allowed := x.sources.Managed("strictKnownMarketplaces"); allowed.Kind() == jsontree.Array && len(allowed.List()) == 0 {
		return
	}
	var seen []string
	for _, source := range x.sources {
		for _, entry := range source.Setting("enabledPlugins").Members() {
			if slices.Contains(seen, entry.Key) {
				continue
			}
			if seen = append(seen, entry.Key); !entry.Value.False() && !strings.HasSuffix(entry.Key, "@"+looseMarketplace) {
				x.addInstalled(entry.Key, source.Level == scenario.Managed)
			}
		}
	}
}

func (x *Set) addInstalled(id string, forced bool) {
	folder, known := x.installedAt(id)
	if folder != "" {
		level := scenario.User
		if forced {
			level = scenario.Managed
		}
		p := x.readPlugin(id, folder, level)
		x.Plugins = append(x.Plugins, p)
		known = p.Manifest != nil || len(p.Hooks) > 0 || !x.files.MayExist(folder+hooksFile)
	}
	if !known {
		x.Unseen = append(x.Unseen, id)
	}
}

// installedAt returns a plugin's folder. Where there is none, known says that it is not installed.
func (x *Set) installedAt(id string) (folder string, known bool) {
	d := x.disk
	root := d.Abs(cmp.Or(x.sources.Variable("CLAUDE_CODE_PLUGIN_CACHE_DIR"), d.Config+"/plugins"))
	name, marketplace, _ := strings.Cut(id, "@")
	// A marketplace on this machine is read where it lies, and not from the installed copy.
	if market := x.json(root + "/known_marketplaces.json").Get(marketplace); market.Get("source").Get("source").Str() == "directory" {
		at := d.Abs(market.Get("installLocation").Str())
		for _, entry := range x.json(at + "/.claude-plugin/marketplace.json").Get("plugins").List() {
			if source := entry.Get("source").Str(); entry.Get("name").Str() == name && source != "" {
				return path.Join(at, source), true
			}
		}
	}
	registry := root + "/installed_plugins.json"
	installed := x.json(registry)
	for _, entry := range oneOrMany(installed.Get("plugins").Get(id)) {
		if project := entry.Get("projectPath").Str(); folder == "" || project != "" && d.Abs(project) == d.Cwd {
			folder = d.Abs(entry.Get("installPath").Str())
		}
	}
	return folder, installed != nil || !x.files.MayExist(registry)
}

// findLoosePlugins loads the folders among the user's and the project's skills that have a manifest.
func (x *Set) findLoosePlugins() {
	allowed := x.sources.Managed("strictKnownMarketplaces")
	isLoose := func(entry *jsontree.Value) bool { return entry.Get("source").Str() == looseMarketplace }
	if x.sources.OnlyFromPlugins("skills") || allowed.Kind() == jsontree.Array && !slices.ContainsFunc(allowed.List(), isLoose) {
		return
	}
	places := []place{{folder: x.disk.Config, level: scenario.User}}
	if x.scenario.IsTrusted() && x.disk.Cwd != x.disk.Home {
		places = append(places, place{folder: x.disk.Cwd + "/.claude", level: scenario.Project})
	}
	for _, at := range places {
		for _, name := range x.files.Names(at.folder + "/skills") {
			folder := at.folder + "/skills/" + name
			manifest := x.json(folder + manifestFile)
			id := manifest.Get("name").Str() + "@" + looseMarketplace
			enabled := cmp.Or(x.sources.Setting("enabledPlugins", id), manifest.Get("defaultEnabled"))
			if manifest.Get("name") != nil && !enabled.False() && !slices.ContainsFunc(x.Plugins, func(p *Plugin) bool { return p.ID == id }) {
				x.Plugins = append(x.Plugins, x.readPlugin(id, folder, at.level))
			}
		}
	}
}

func (x *Set) readPlugin(id, folder string, level scenario.Scope) *Plugin {
	name, marketplace, _ := strings.Cut(id, "@")
	p := &Plugin{ID: id, Folder: folder, Level: level, Manifest: x.json(folder + manifestFile)}
	p.Name = cmp.Or(p.Manifest.Get("name").Str(), name)
	origin := settings.Origin{
		Managed: level == scenario.Managed, Installed: marketplace != looseMarketplace,
		Variables: []string{"CLAUDE_PLUGIN_ROOT=" + folder, "CLAUDE_PLUGIN_DATA=" + x.disk.Config + "/plugins/data/" + folderName(id)},
	}
	add := func(file string, hooks *jsontree.Value) {
		if hooks != nil && p.Hooks.In(scenario.Scope(file)) == nil {
			p.Hooks = append(p.Hooks, x.sources.Derive(file, jsontree.NewObject().Set("hooks", hooks), origin))
		}
	}
	add(folder+hooksFile, x.json(folder+hooksFile).Get("hooks"))
	for _, declared := range oneOrMany(p.Manifest.Get("hooks")) {
		if declared.Kind() == jsontree.String {
			file := path.Join(folder, declared.Text)
			add(file, x.json(file).Get("hooks"))
		} else {
			add(folder+manifestFile, declared)
		}
	}
	return p
}

func folderName(id string) string {
	return strings.Map(func(c rune) rune {
		if !strings.ContainsRune(ascii.Letters+ascii.Digits+"_", c) {
			return '-'
		}
		return c
	}, id)
}

// paths returns where a place keeps one kind: "skills", "commands" or "agents". A manifest may name others.
func (at place) paths(kind string) []string {
	paths := []string{at.folder + "/" + kind}
	if at.plugin != nil {
		for _, declared := range oneOrMany(at.plugin.Manifest.Get(kind)) {
			if more := path.Join(at.folder, declared.Str()); declared.Str() != "" && !slices.Contains(paths, more) {
				paths = append(paths, more)
			}
		}
	}
	return paths
}

// prefix is what the names of a place's skills and agents start with.
func (at place) prefix() string {
	if at.plugin == nil {
		return ""
	}
	return at.plugin.Name + ":"
}
