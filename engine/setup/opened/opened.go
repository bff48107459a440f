// Package opened puts a folder that a page was given into a scenario. The page cannot read while Go
// waits, so Read names the files that it lacks, and is asked again once the page has them.
package opened

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/extension"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/setup"
)

// Outcome is what came of a folder. It counts only once Wanted is empty.
type Outcome struct {
	// Wanted lists the files to read and the folders to list.
	Wanted []string
	Place  Place
	// Shown is true if the folder's own files say where it lies.
	Shown    bool
	Scenario *scenario.Scenario
	// Read lists what went into the scenario, and Spared what may hold credentials and was not read.
	Read   []setup.File
	Spared []string
	// Unseen names the enabled plugins whose files lie elsewhere.
	Unseen []string
	// Transcripts is the folder that holds them, or "".
	Transcripts string
}

// Read returns the scenario with the folder's set-up in place of its project's or its user's. What
// given leaves empty is inferred.
func Read(s *scenario.Scenario, folder *Folder, given Place) (Outcome, error) {
	if _, listed := folder.Listings["/"]; !listed && !slices.Contains(folder.Refused, "/") {
		return Outcome{Wanted: []string{"/"}, Scenario: s}, nil
	}
	var o Outcome
	given.Role = cmp.Or(given.Role, folder.role())
	h := newHost(folder, given.Role)
	o.Place, o.Shown = folder.locate(s, given, h.below)
	o.Scenario = moved(s, o.Place)
	h.putOn(disk.New(o.Scenario), given.Role)
	if given.Role == scenario.User {
		if _, err := h.list(h.below + "projects"); err == nil {
			o.Transcripts = h.below + "projects/"
		}
	}
	found, err := gather(o.Scenario, h, o.Place)
	if err != nil || len(h.wanted) > 0 {
		return Outcome{Wanted: slices.Sorted(maps.Keys(h.wanted)), Scenario: s}, err
	}
	o.take(found, h)
	o.Place.Home, o.Place.Cwd = native(o.Place.Home), native(o.Place.Cwd)
	o.Unseen = extension.Find(o.Scenario, settings.Load(o.Scenario, h.disk, nil), nil).Unseen
	return o, nil
}

func native(folder string) string {
	if disk.HasDrive(folder) {
		return strings.ReplaceAll(folder, "/", `\`)
	}
	return folder
}

// owned lists the settings files that come with each role.
var owned = map[scenario.Scope][]scenario.Scope{scenario.Project: {scenario.Project, scenario.Local}, scenario.User: {scenario.User}}

// moved returns the scenario in other folders, without the set-up that the role brings anew.
func moved(s *scenario.Scenario, p Place) *scenario.Scenario {
	old, next := disk.New(s), s.Clone()
	next.Home, next.Cwd, next.Files = native(p.Home), native(p.Cwd), map[string]string{}
	if disk.New(next).Cwd != old.Cwd {
		next.GitRoot, next.LocalFile = nil, ""
	}
	for _, scope := range owned[p.Role] {
		delete(next.Settings, scope)
	}
	isReplaced := func(name string) bool {
		if name = old.Abs(name); p.Role == scenario.User {
			return disk.Within(old.Config, name)
		}
		return disk.Within(path.Join(old.Cwd, configName), name) || name == old.Cwd+"/.mcp.json"
	}
	for name, text := range s.Files {
		if !isReplaced(name) {
			next.Files[portable(old, name)] = text
		}
	}
	next.Absent = slices.DeleteFunc(next.Absent, isReplaced)
	return next
}

// portable spells a path from the working folder or the home, so that it holds when those are corrected.
func portable(d *disk.Disk, name string) string {
	whole := d.Abs(name)
	if strings.HasSuffix(name, "/") {
		whole = asFolder(whole)
	}
	if rest, inside := strings.CutPrefix(whole, d.Cwd+"/"); inside && rest != "" && !disk.Within(d.Config, whole) {
		return rest
	}
	if rest, inside := strings.CutPrefix(whole, d.Home+"/"); inside {
		return "~/" + rest
	}
	return whole
}

// gather reads the folder beside the scenario's other settings, which may name its scripts and plugins.
func gather(s *scenario.Scenario, h *host, p Place) (*setup.Found, error) {
	sys := setup.System{Host: h, Home: p.Home, Cwd: p.Cwd, ConfigDir: s.ConfigDir, ManagedDir: settings.ManagedFolder(false, false)}
	found, err := setup.Here(sys, setup.Machine, new(true))
	if err != nil {
		return nil, err
	}
	for scope, text := range s.Settings {
		found.Put(scope, "", text)
	}
	found.Gather()
	return found, nil
}

func (o *Outcome) take(found *setup.Found, h *host) {
	s, d := o.Scenario, h.disk
	for _, scope := range owned[o.Place.Role] {
		if text, read := found.Scenario.Settings[scope]; read {
			s.Settings[scope] = text
		}
	}
	for _, file := range found.Read {
		name := portable(d, file.Path)
		o.Read = append(o.Read, setup.File{Kind: file.Kind, Path: name})
		if text, isFile := found.Scenario.Files[d.Abs(name)]; isFile {
			if file.Kind == setup.SkillFile || file.Kind == setup.AgentFile {
				text = frontMatter(text)
			}
			s.Files[name] = text
		}
	}
	// An earlier copy of a script would seem to guard a project that lacks it. What Look once found may be stale too.
	s.Absent = slices.DeleteFunc(s.Absent, func(name string) bool { return disk.Within(h.place, d.Abs(name)) })
	for name := range s.Files {
		if _, read := found.Scenario.Files[d.Abs(name)]; !read && disk.Within(h.place, d.Abs(name)) {
			delete(s.Files, name)
		}
	}
	for _, name := range found.Scenario.Absent {
		s.Absent = append(s.Absent, portable(d, name))
	}
	s.Absent = slices.DeleteFunc(s.Absent, func(name string) bool { _, held := s.Files[portable(d, name)]; return held })
	for _, note := range found.Notes {
		if note.Code == setup.Spared {
			o.Spared = append(o.Spared, portable(d, note.Subject))
		}
	}
}

// frontMatter drops a Markdown file's instructions, which decide nothing and would fill the browser's storage.
func frontMatter(text string) string {
	if head, _, closed := strings.Cut(text, "\n---"); closed && strings.HasPrefix(strings.TrimLeft(text, "\ufeff \t"), "---") {
		return head + "\n---\n"
	}
	return "\n" // an empty file would be shown as a fact of its own
}
