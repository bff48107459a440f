package extension

import (
	"cmp"
	"path"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Skill is a skill, or a command, which works alike.
type Skill struct {
	Name string
	// Title is the name that the skill gives itself, by which calls and rules can name it too.
	Title string
	// Path is empty for a skill that comes with Claude Code.
	Path string
	// Level is Managed, User or Project.
	Level scenario.Scope
	// Grants is true if the skill changes what may run, and so needs approval itself.
	Grants bool
	// Source holds its allowed-tools, disallowed-tools and hooks. It is nil if there are none to show.
	Source *settings.Source
	// HiddenBy names the key that keeps Claude from calling the skill, if one does.
	HiddenBy string
	// Forks is true if it runs in a subagent, so that its Source does not reach the calls after it.
	Forks bool
	// Commands lists the shell lines in its text, which must all be allowed for it to start.
	Commands []string
}

// bundledSkills tells, for each skill that comes with Claude Code, whether it needs approval.
var bundledSkills = map[string]bool{
	"claude-api": true, "fewer-permission-prompts": true, "keybindings-help": true, "loop": true, "security-review": true, "update-config": true,
	"code-review": false, "dataviz": false, "init": false, "plugin-authoring": false, "run": false, "simplify": false,
	"workflow-authoring": false,
}

var bundledAliases = map[string]string{"review": "code-review"}

// skillFile is a skill that has not been read yet.
type skillFile struct {
	place
	name, path string
}

// skillFiles lists what may be skills, strongest first.
func (x *Set) skillFiles() (files []skillFile) {
	places := x.places("skills")
	for _, at := range places {
		folders := at.paths("skills")
		if at.plugin != nil && at.plugin.origin.Installed && len(folders) == 1 && len(x.files.Names(folders[0])) == 0 {
			files = append(files, skillFile{at, at.prefix() + at.plugin.Name, at.folder + "/SKILL.md"})
		}
		for _, folder := range folders {
			if at.plugin != nil {
				files = append(files, skillFile{at, at.prefix() + path.Base(folder), folder + "/SKILL.md"})
			}
			for _, name := range x.files.Names(folder) {
				files = append(files, skillFile{at, at.prefix() + name, folder + "/" + name + "/SKILL.md"})
			}
		}
	}
	for _, at := range places {
		for _, folder := range at.paths("commands") {
			for _, file := range x.markdownFiles(folder, 0) {
				below := cmp.Or(strings.TrimPrefix(file[len(folder):], "/"), path.Base(file))
				files = append(files, skillFile{at, at.prefix() + strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(below, "/SKILL.md"), ".md"), "/", ":"), file})
			}
		}
	}
	return files
}

// Skills reads every skill and command that has a file.
func (x *Set) Skills() (skills []*Skill) {
	for _, file := range x.skillFiles() {
		if skill := x.readSkill(file); skill != nil {
			skills = append(skills, skill)
		}
	}
	return skills
}

// Skill returns the skill that a name calls, or nil if none is known.
func (x *Set) Skill(name string) *Skill {
	name = strings.TrimPrefix(strings.TrimSpace(name), "/")
	files := x.skillFiles()
	for _, file := range files {
		if file.name == name {
			if skill := x.readSkill(file); skill != nil {
				return skill
			}
		}
	}
	name = cmp.Or(bundledAliases[name], name)
	if grants, bundled := bundledSkills[name]; bundled {
		skill := &Skill{Name: name, Grants: grants, HiddenBy: x.hiddenByOverride(name)}
		if x.sources.Setting("disableBundledSkills").True() || x.sources.SwitchesOn("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS") {
			skill.HiddenBy = "disableBundledSkills"
		}
		return skill
	}
	for _, file := range files {
		if skill := x.readSkill(file); skill != nil && skill.Title == name {
			return skill
		}
	}
	return nil
}

func (x *Set) readSkill(file skillFile) *Skill {
	text, exists := x.files.Text(file.path)
	if !exists {
		return nil
	}
	fields := frontMatter(text)
	skill := &Skill{Name: file.name, Title: file.prefix() + fields.Get("name").Str(), Path: file.path, Level: file.level}
	switch {
	case isOn(fields.Get("disable-model-invocation")):
		skill.HiddenBy = "disable-model-invocation"
	case file.plugin == nil:
		skill.HiddenBy = x.hiddenByOverride(file.name)
	default:
		skill.HiddenBy = file.plugin.failsBy()
	}
	root, folders := path.Dir(file.path), []string{"${CLAUDE_SKILL_DIR}", path.Dir(file.path), "${CLAUDE_PROJECT_DIR}", x.disk.Cwd}
	if file.plugin != nil {
		root, folders = file.folder, append(folders, "${CLAUDE_PLUGIN_ROOT}", file.folder, "${CLAUDE_PLUGIN_DATA}", x.dataFolder(file.plugin))
	}
	origin := &settings.Origin{Managed: file.level == scenario.Managed && file.plugin == nil, Installed: file.plugin != nil, Variables: []string{"CLAUDE_PLUGIN_ROOT=" + root}}
	allow, deny, hooks := entries(fields.Get("allowed-tools")), entries(fields.Get("disallowed-tools")), fields.Get("hooks")
	for i, entry := range allow {
		allow[i] = strings.NewReplacer(folders...).Replace(entry)
	}
	if skill.Grants = len(allow)+len(deny)+len(hooks.Members()) > 0; skill.Grants {
		lists := jsontree.NewObject().Set("allow", jsontree.NewStrings(allow)).Set("deny", jsontree.NewStrings(deny))
		skill.Source = x.sources.Derive(file.path, jsontree.NewObject().Set("permissions", lists).Set("hooks", hooks), origin)
		if file.plugin != nil && len(skill.Source.Handlers) > 0 && x.sources.HooksOffBy(skill.Source.File) != "" {
			// A plugin's skill gets its tools only together with the hooks that guard them.
			skill.Source = x.sources.Derive(file.path, jsontree.NewObject().Set("permissions", lists.Set("allow", jsontree.NewArray())).Set("hooks", hooks), origin)
		}
		skill.Forks = fields.Get("context").Str() == "fork"
		if !x.sources.Setting("disableSkillShellExecution").True() {
			skill.Commands = injectedCommands(strings.NewReplacer(folders...).Replace(text))
		}
	}
	return skill
}

// injectedCommands finds the lines that a skill's text runs: those in a block that opens with ```!, and
// each !`line` that starts a word.
func injectedCommands(text string) (commands []string) {
	for _, marks := range [...][2]string{{"```!", "```"}, {"!`", "`"}} {
		pieces := strings.Split(text, marks[0])
		for i, piece := range pieces[1:] {
			startsWord := pieces[i] == "" || strings.TrimRight(pieces[i], " \t\n") != pieces[i]
			if command, _, closed := strings.Cut(piece, marks[1]); closed && startsWord && strings.TrimSpace(command) != "" {
				commands = append(commands, strings.TrimSpace(command))
			}
		}
	}
	return commands
}

func (x *Set) hiddenByOverride(name string) string {
	if override := x.sources.Setting("skillOverrides", name).Str(); override == "off" || override == "user-invocable-only" {
		return "skillOverrides"
	}
	return ""
}

// entries reads a list of tools or rules: YAML's list, or one string.
func entries(v *jsontree.Value) []string {
	return settings.SplitRules(jsontree.NewArray(oneOrMany(v)...).Strings())
}

func isOn(v *jsontree.Value) bool { return v != nil && settings.IsOn(v.Text) }
