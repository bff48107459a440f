package settings

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// Sources are a scenario's settings files, strongest first, and then its rule flags.
type Sources []*Source

// In returns the source of a scope, or nil.
func (all Sources) In(scope scenario.Scope) *Source {
	for _, source := range all {
		if source.Scope == scope {
			return source
		}
	}
	return nil
}

// Load reads the scenario's settings, and any further settings that Claude Code would find among its
// files. It reuses the files of previous whose text is the same.
func Load(s *scenario.Scenario, d *disk.Disk, previous Sources) Sources {
	l := loader{Scenario: s, disk: d, previous: previous}
	for _, level := range scenario.Scopes() {
		l.addLevel(level)
	}
	if len(s.AllowedTools)+len(s.DisallowedTools) > 0 {
		l.sources = append(l.sources, &Source{File: FromFlags(s.AllowedTools, s.DisallowedTools), Path: Path(s, scenario.CommandLine)})
	}
	return l.sources.settled()
}

// settled notes on each source what the others take away from it.
func (all Sources) settled() Sources {
	managedOnly := all.onlyManagedRules()
	for _, source := range all {
		source.Overruled, source.Notes = managedOnly && source.Level != scenario.Managed, nil
		source.explain()
	}
	return all
}

func (all Sources) onlyManagedRules() bool {
	return all.Managed("allowManagedPermissionRulesOnly").True()
}

type loader struct {
	*scenario.Scenario
	disk              *disk.Disk
	previous, sources Sources
}

// addLevel adds a level's files: drop-ins outrank the managed file, and the repository's local file
// outranks one in the folder that the session starts in.
func (l *loader) addLevel(level scenario.Scope) {
	text, given := l.Settings[level]
	if !given && len(l.Files) == 0 {
		return
	}
	d, usual := l.disk, Path(l.Scenario, level)
	if level == scenario.Managed {
		for _, file := range slices.Backward(d.FilesIn(DropIns(l.Scenario, d))) {
			if IsDropIn(path.Base(file)) {
				l.addFound(level, file)
			}
		}
	}
	if given {
		l.add(level, level, usual, text)
	} else if level != scenario.Flag {
		l.addFound(level, d.Abs(usual))
	}
	switch level {
	case scenario.Local:
		l.addFound(level, d.Cwd+"/.claude/settings.local.json")
	case scenario.User:
		l.followConfigDir(usual)
	case scenario.Managed:
		l.inheritWindowsPolicy()
	}
}

// MovedUserFile returns the user's file in the folder that the settings' own env names as
// CLAUDE_CONFIG_DIR, or "". Claude Code reads it instead of the usual one.
func (all Sources) MovedUserFile() string {
	for _, source := range all {
		if folder := source.File.Setting("env", "CLAUDE_CONFIG_DIR").Str(); path.IsAbs(folder) && !source.inRepository {
			return path.Join(folder, "settings.json")
		}
	}
	return ""
}

func (l *loader) followConfigDir(usual string) {
	if moved := l.sources.MovedUserFile(); moved != "" && moved != l.disk.Abs(usual) {
		for _, replaced := range l.sources.From(scenario.User) {
			replaced.unread, replaced.replacedBy = true, "source.configDirMoved"
		}
		l.addFound(scenario.User, moved)
	}
}

// WindowsPolicy is where WSL sees the managed file of the Windows around it.
const WindowsPolicy = "/mnt/c/Program Files/ClaudeCode/managed-settings.json"

// inheritWindowsPolicy puts that file in the place of Linux's managed files, if it asks for that and
// says anything else. This follows the documentation.
func (l *loader) inheritWindowsPolicy() {
	text, exists := l.disk.Text(WindowsPolicy)
	if !exists {
		return
	}
	if file := Read(scenario.Managed, text); file.Setting("wslInheritsWindowsSettings").True() && len(file.Root.Members()) > 1 {
		for _, source := range l.sources {
			source.unread, source.replacedBy = true, "source.windowsPolicy"
		}
		l.addFound(scenario.Managed, WindowsPolicy)
	}
}

// DropInFolder is the name of the folder, beside the managed file, that holds further managed files.
const DropInFolder = "managed-settings.d"

// DropIns returns where that folder lies in a scenario.
func DropIns(s *scenario.Scenario, d *disk.Disk) string {
	return path.Join(path.Dir(d.Abs(Path(s, scenario.Managed))), DropInFolder)
}

// IsDropIn reports whether Claude Code reads a file of this name from that folder.
func IsDropIn(name string) bool { return path.Ext(name) == ".json" && !strings.HasPrefix(name, ".") }

// addFound adds a file from among the scenario's files, unless some scope already stands for it.
func (l *loader) addFound(level scenario.Scope, file string) {
	text, exists := l.disk.Text(file)
	standsFor := func(scope scenario.Scope) bool {
		_, given := l.Settings[scope]
		return given && l.disk.Abs(Path(l.Scenario, scope)) == file
	}
	if exists && l.sources.In(scenario.Scope(file)) == nil && !slices.ContainsFunc(scenario.Scopes(), standsFor) {
		l.add(scenario.Scope(file), level, file, text)
	}
}

func (l *loader) add(scope, level scenario.Scope, file, text string) {
	d := l.disk
	source := &Source{
		Path:      file,
		Untrusted: !l.IsTrusted() && (scope == level || level == scenario.Project) && NeedsTrust(l.Scenario, d, level),
		// In the home folder, the project's file is the user's.
		inRepository: level == scenario.Local || level == scenario.Project && d.Cwd != d.Home,
		// A repository at the home folder does not draw the local file up to its root.
		unread: level == scenario.Local && d.Cwd != d.Home && d.Abs(file) == d.Home+"/.claude/settings.local.json",
	}
	if old := l.previous.In(scope); old != nil && old.Level == level && old.Text == text {
		source.File = old.File
	} else {
		source.File = readAs(scope, level, text)
	}
	l.sources = append(l.sources, source)
}
