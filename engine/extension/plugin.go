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

// Plugin is a plugin that is turned on. One that fails to load is kept, so that a review still sees what it holds.
type Plugin struct {
	// ID is NAME@MARKETPLACE, and Name what the names of its skills and agents start with.
	ID, Name string
	Folder   string
	// Level is Managed if managed settings enable it, Project if it lies in the project, and else User.
	Level scenario.Scope
	// Hooks holds a source for each file in which it declares hooks.
	Hooks    settings.Sources
	Manifest *jsontree.Value
	// entry is its marketplace's entry for it, which can add to the manifest or stand in for it.
	entry *jsontree.Value
	// origin is shared by its hooks, and says whether it loads.
	origin *settings.Origin
}

// failsBy names what keeps the plugin, which may be nil, from loading, or returns "".
func (p *Plugin) failsBy() string {
	if p == nil {
		return ""
	}
	return p.origin.FailsBy
}

// failBy notes a cause, which may be "", unless there already is one.
func (p *Plugin) failBy(cause string) { p.origin.FailsBy = cmp.Or(p.origin.FailsBy, cause) }

const (
	manifestFile = "/.claude-plugin/plugin.json"
	hooksFile    = "/hooks/hooks.json"
	// looseMarketplace stands in the ID of a plugin that lies among the skills.
	looseMarketplace = "skills-dir"
)

// findInstalledPlugins loads the plugins that enabledPlugins turns on. That needs no trust, and is the
// one key that counts in the settings of an --add-dir folder.
func (x *Set) findInstalledPlugins() {
	var seen []string
	enable := func(plugins *jsontree.Value, level scenario.Scope) {
		for _, entry := range plugins.Members() {
			if slices.Contains(seen, entry.Key) {
				continue
			}
			if seen = append(seen, entry.Key); entry.Value.True() && !strings.HasSuffix(entry.Key, "@"+looseMarketplace) {
				x.addInstalled(entry.Key, level)
			}
		}
	}
	for _, source := range x.sources {
		level := scenario.User
		if source.Level == scenario.Managed {
			level = scenario.Managed
		}
		enable(source.Setting("enabledPlugins"), level)
	}
	for _, added := range x.scenario.AddDirs {
		for _, name := range [...]string{"settings.local.json", "settings.json"} {
			enable(x.json(path.Join(x.disk.Abs(added), ".claude", name)).Get("enabledPlugins"), scenario.User)
		}
	}
}

func (x *Set) addInstalled(id string, level scenario.Scope) {
	listed := x.findListing(id)
	folder, elsewhere, known := listed.folder, false, true
	if folder == "" {
		folder, elsewhere, known = x.installedAt(id)
	}
	if folder != "" {
		p := x.addPlugin(id, folder, level, listed)
		if elsewhere {
			p.failBy(installedFile + ": projectPath")
		}
		known = p.Manifest != nil || len(p.Hooks) > 0 || !x.files.MayExist(folder+hooksFile)
	}
	if !known && listed.failsBy == "" {
		x.Unseen = append(x.Unseen, id)
	}
}

// findLoosePlugins loads the folders among the user's and the project's skills that have a manifest.
func (x *Set) findLoosePlugins() {
	if x.sources.OnlyFromPlugins("skills") || x.forbiddenBy(jsontree.NewObject().SetString("source", looseMarketplace)) != "" {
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
				x.addPlugin(id, folder, at.level, listing{})
			}
		}
	}
}

func (x *Set) addPlugin(id, folder string, level scenario.Scope, listed listing) *Plugin {
	name, marketplace, _ := strings.Cut(id, "@")
	p := &Plugin{ID: id, Folder: folder, Level: level, Manifest: x.json(folder + manifestFile), entry: listed.entry}
	p.Name = cmp.Or(p.Manifest.Get("name").Str(), name)
	p.origin = &settings.Origin{
		Managed: level == scenario.Managed, Installed: marketplace != looseMarketplace, FailsBy: listed.failsBy,
		Variables: []string{"CLAUDE_PLUGIN_ROOT=" + folder, "CLAUDE_PLUGIN_DATA=" + x.dataFolder(p)},
		Options:   x.sources.Personal().Setting("pluginConfigs", id, "options"),
	}
	if _, exists := x.files.Text(folder + manifestFile); exists {
		if p.failBy(manifestFault(p.Manifest)); redefines(p.entry) {
			p.failBy(catalogueFile + ": strict")
		}
	}
	x.readHooks(p, listed.file)
	x.Plugins = append(x.Plugins, p)
	return p
}

// readHooks gathers a plugin's hooks. Those in its marketplace's entry replace its own, event by event.
func (x *Set) readHooks(p *Plugin, catalogue string) {
	listed := p.entry.Get("hooks")
	add := func(file string, hooks *jsontree.Value, origin *settings.Origin) {
		if hooks == nil || p.Hooks.In(scenario.Scope(file)) != nil {
			return
		}
		if hooks != listed && listed.Members() != nil {
			hooks = jsontree.NewObject(slices.DeleteFunc(slices.Clone(hooks.Members()), func(m jsontree.Member) bool { return listed.Get(m.Key) != nil })...)
		}
		source := x.sources.Derive(file, jsontree.NewObject().Set("hooks", hooks), origin)
		if p.Hooks = append(p.Hooks, source); !source.Loaded {
			p.failBy(path.Base(file) + ": hooks")
		}
	}
	addFile := func(file string) {
		text, _ := x.files.Text(file)
		content, origin := x.json(file), p.origin
		if about := content.Get("description"); strings.HasPrefix(text, "\ufeff") || about != nil && about.Kind() != jsontree.String {
			origin = &settings.Origin{FailsBy: path.Base(file)} // only this file is lost
		}
		add(file, content.Get("hooks"), origin)
	}
	addFile(p.Folder + hooksFile)
	for _, declared := range oneOrMany(p.Manifest.Get("hooks")) {
		if declared.Kind() == jsontree.String {
			addFile(path.Join(p.Folder, declared.Text))
		} else {
			add(p.Folder+manifestFile, declared, p.origin)
		}
	}
	if listed.Kind() == jsontree.Object {
		add(catalogue, listed, p.origin)
	}
}

// checkDependencies fails each plugin that needs one which does not load.
func (x *Set) checkDependencies() {
	for again := true; again; {
		again = false
		for _, p := range x.Plugins {
			unmet := func(dependency *jsontree.Value) bool { return !x.meets(p, dependency) }
			if p.failsBy() == "" && slices.ContainsFunc(p.Manifest.Get("dependencies").List(), unmet) {
				p.failBy("plugin.json: dependencies")
				again = true
			}
		}
	}
}

// meets reports whether a plugin's dependency may load. It does not compare versions.
func (x *Set) meets(p *Plugin, dependency *jsontree.Value) bool {
	written, _, _ := strings.Cut(cmp.Or(dependency.Str(), dependency.Get("name").Str()), "@^")
	name, marketplace, _ := strings.Cut(written, "@")
	_, own, _ := strings.Cut(p.ID, "@")
	id := name + "@" + cmp.Or(marketplace, dependency.Get("marketplace").Str(), own)
	return slices.Contains(x.Unseen, id) || slices.ContainsFunc(x.Plugins, func(other *Plugin) bool { return other.ID == id && other.failsBy() == "" })
}

func (x *Set) dataFolder(p *Plugin) string {
	return x.disk.Config + "/plugins/data/" + folderName(p.ID)
}

func folderName(id string) string {
	return strings.Map(func(c rune) rune {
		if !strings.ContainsRune(ascii.Letters+ascii.Digits+"_", c) {
			return '-'
		}
		return c
	}, id)
}

// paths returns where a place keeps one kind: "skills", "commands" or "agents". A manifest's own paths
// replace the usual folder, except for skills.
func (at place) paths(kind string) (paths []string) {
	if at.plugin == nil || kind == "skills" || at.plugin.Manifest.Get(kind) == nil {
		paths = []string{at.folder + "/" + kind}
	}
	if at.plugin != nil {
		for _, declared := range slices.Concat(oneOrMany(at.plugin.Manifest.Get(kind)), oneOrMany(at.plugin.entry.Get(kind))) {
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
