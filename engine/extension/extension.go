// Package extension finds what a set-up adds to its settings files: plugins, skills, commands and agents.
// Their rules and hooks come back as further sources of settings.
package extension

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/internal/yaml"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Files is where extensions are looked for: a scenario's files, or a real disk. Paths are absolute.
type Files interface {
	// Text returns a file's content.
	Text(file string) (text string, exists bool)
	// Names lists, in order, the files and folders in a folder.
	Names(folder string) []string
	// MayExist reports whether a file that Text lacks could be there all the same.
	MayExist(file string) bool
}

// Set is a session's extensions. Plugins are read at once, and the others when they are asked for.
type Set struct {
	Plugins []*Plugin
	// Unseen names the enabled plugins whose files are lacking.
	Unseen []string

	scenario *scenario.Scenario
	disk     *disk.Disk
	sources  settings.Sources
	files    Files
}

// Find looks for the extensions of a session. With nil for files, it looks among the scenario's own.
func Find(s *scenario.Scenario, sources settings.Sources, files Files) *Set {
	if len(s.Files) == 0 && files == nil && sources.Setting("enabledPlugins") == nil {
		return &Set{scenario: s, sources: sources}
	}
	x := &Set{scenario: s, disk: disk.New(s), sources: sources, files: files}
	if files == nil {
		x.files = newScenarioFiles(s, x.disk)
	}
	if !sources.Bare() {
		x.findInstalledPlugins()
		x.findLoosePlugins()
		x.checkDependencies()
	}
	return x
}

// place is a folder that may hold skills/, commands/ and agents/.
type place struct {
	folder string
	// level is Managed, User or Project.
	level  scenario.Scope
	plugin *Plugin
}

// places lists the folders that are searched for one kind, "skills" or "agents", strongest first.
func (x *Set) places(kind string) []place {
	if x.files == nil || x.sources.Bare() {
		return nil
	}
	d := x.disk
	places := []place{{folder: path.Dir(d.Abs(settings.Path(x.scenario, scenario.Managed))) + "/.claude", level: scenario.Managed}}
	if kind == "skills" && x.sources.SwitchesOn("CLAUDE_CODE_DISABLE_POLICY_SKILLS") {
		places = nil
	}
	if !x.sources.OnlyFromPlugins(kind) {
		user, project := []place{{folder: d.Config, level: scenario.User}}, x.projectPlaces()
		if kind == "agents" {
			places = slices.Concat(places, project, user)
		} else {
			places = slices.Concat(places, user, project)
		}
	}
	for _, p := range x.Plugins {
		places = append(places, place{folder: p.Folder, level: p.Level, plugin: p})
	}
	return places
}

// projectPlaces goes up from the working folder to the repository's root, and then through --add-dir.
func (x *Set) projectPlaces() (places []place) {
	d := x.disk
	for folder := d.Cwd; folder != d.Home; folder = path.Dir(folder) {
		places = append(places, place{folder: path.Join(folder, ".claude"), level: scenario.Project})
		if folder == d.GitRoot || folder == "/" {
			break
		}
	}
	for _, added := range x.scenario.AddDirs {
		places = append(places, place{folder: path.Join(d.Abs(added), ".claude"), level: scenario.Project})
	}
	return places
}

// json returns a file's value, or nil if it is missing or broken.
func (x *Set) json(file string) *jsontree.Value {
	text, exists := x.files.Text(file)
	if !exists {
		return nil
	}
	value, _ := jsontree.Parse(text)
	return value
}

// frontMatter reads the fields of a skill or an agent. Where they are not YAML, Claude Code's second try
// also forgives tabs, and leaves a list in brackets a list.
func frontMatter(text string) *jsontree.Value {
	fields := yaml.FrontMatter(text)
	if fields == nil {
		fields = yaml.FrontMatter(strings.ReplaceAll(text, "\t", "  "))
	}
	for _, key := range [...]string{"allowed-tools", "disallowed-tools", "tools", "disallowedTools"} {
		value := fields.Get(key).Str()
		if line := "\n" + key + ": " + value; strings.HasPrefix(value, "[") && strings.Contains(text, line) {
			fields.Set(key, yaml.FrontMatter("---"+line+"\n---").Get(key))
		}
	}
	return fields
}

// maxDepth bounds the search below commands/ and agents/, which symlinks could make endless.
const maxDepth = 4

// markdownFiles lists the Markdown files at or below a path.
func (x *Set) markdownFiles(at string, depth int) (files []string) {
	if strings.HasSuffix(at, ".md") {
		return []string{at}
	}
	if depth < maxDepth {
		for _, name := range x.files.Names(at) {
			files = append(files, x.markdownFiles(at+"/"+name, depth+1)...)
		}
	}
	return files
}

// oneOrMany reads a value that may be a list, or the list's only item.
func oneOrMany(v *jsontree.Value) []*jsontree.Value {
	if v == nil || v.Kind() == jsontree.Array {
		return v.List()
	}
	return []*jsontree.Value{v}
}
