package settings

import (
	"cmp"
	"path"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Source is a file in its place in a scenario.
type Source struct {
	*File
	Path string
	// Notes holds catalogue codes for what the scenario takes away from the file.
	Notes []string
	// Untrusted is true when the file's allow rules and directories wait for the folder to be trusted.
	Untrusted bool
	// Overruled is true when managed settings let only their own rules count.
	Overruled bool
	// inRepository is true for the project and local files, which may not make some choices.
	inRepository bool
	// unread is true for a file that Claude Code passes over. Where another takes its place,
	// replacedBy is the note that says so.
	unread     bool
	replacedBy string
}

// Path returns where a scope's file lies, in the scenario's own spelling of its folders.
func Path(s *scenario.Scenario, scope scenario.Scope) string {
	home, cwd, gitRoot := s.Folders()
	windows := disk.HasDrive(home) || disk.HasDrive(cwd)
	var folder, name string
	switch scope {
	case scenario.Managed:
		folder, name = ManagedFolder(windows, strings.HasPrefix(home, "/Users/")), "managed-settings.json"
	case scenario.Flag:
		if s.FlagFile != "" {
			return s.FlagFile
		}
		folder, name = home, "flags/settings.json"
	case scenario.Local:
		if s.LocalFile != "" {
			return s.LocalFile
		}
		folder, name = cmp.Or(gitRoot, cwd), ".claude/settings.local.json"
		if windows {
			folder = cwd
		}
	case scenario.Project:
		folder, name = cwd, ".claude/settings.json"
	case scenario.User:
		folder, name = home, ".claude/settings.json"
		if s.ConfigDir != "" {
			folder, name = s.ConfigDir, "settings.json"
		}
	case scenario.CommandLine:
		return "--allowedTools, --disallowedTools"
	}
	if windows {
		return strings.ReplaceAll(strings.TrimRight(folder, `/\`)+"/"+name, "/", `\`)
	}
	return path.Join(folder, name)
}

// ManagedFolder returns where an administrator's settings lie on Windows, macOS or else Linux.
func ManagedFolder(windows, macOS bool) string {
	switch {
	case windows:
		return `C:\Program Files\ClaudeCode`
	case macOS:
		return "/Library/Application Support/ClaudeCode"
	}
	return "/etc/claude-code"
}

// NeedsTrust reports whether a scope's allow rules could have come with the repository, and so
// count only in a trusted folder. What lies in the home folder is the user's own.
func NeedsTrust(s *scenario.Scenario, d *disk.Disk, scope scenario.Scope) bool {
	switch {
	case d.Cwd == d.Home:
		return false
	case scope != scenario.Local:
		return scope == scenario.Project
	case s.LocalTracked || len(s.Symlinks) == 0:
		return s.LocalTracked
	}
	file := d.Abs(Path(s, scope))
	return d.Real(file) != path.Join(d.Real(path.Dir(path.Dir(file))), ".claude", path.Base(file))
}

// Counts reports whether one of the source's rules takes part in decisions.
func (s *Source) Counts(r *Rule) bool {
	if r.List == scenario.Allow {
		return !r.Skipped && !s.Overruled && !s.Untrusted && !s.unread
	}
	return !r.Skipped && (!s.Overruled || s.Level == scenario.CommandLine) && !s.unread
}

// Setting is the file's Setting, unless the file lies where Claude Code does not look.
func (s *Source) Setting(keys ...string) *jsontree.Value {
	if s.unread {
		return nil
	}
	return s.File.Setting(keys...)
}

// Anchor returns the folder at which the source's `/path` rules start.
func (s *Source) Anchor(d *disk.Disk) string {
	if s.Level == scenario.User && d.Cwd != d.Home || s.Level == scenario.Flag {
		return path.Dir(d.Abs(s.Path))
	}
	return d.Cwd
}

func (s *Source) explain() {
	_, _, modeIgnored := s.defaultMode()
	for _, note := range [...]struct {
		applies bool
		code    string
	}{
		{s.unread, cmp.Or(s.replacedBy, "source.unread")},
		{s.Overruled && s.Level != scenario.CommandLine, "source.overruled"},
		{s.Overruled && s.Level == scenario.CommandLine, "source.flagsOverruled"},
		{s.Untrusted, "source.untrusted"},
		{modeIgnored, "source.modeIgnored"},
	} {
		if note.applies {
			s.Notes = append(s.Notes, note.code)
		}
	}
}
