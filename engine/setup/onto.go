package setup

import (
	"maps"
	"path/filepath"
	"slices"

	"permplay/engine/mask"
	"permplay/engine/scenario"
)

// Onto returns a copy of a scenario with the working folder's files in place of its own. The
// scenario keeps its folders, so that its verdicts do not depend on where the project is checked out.
// It loses its project settings and its stated hook outcomes, which would stand in for the real ones.
func Onto(sys System, s *scenario.Scenario) (*Found, error) {
	f := newFound(sys, s, Project, sys.Cwd)
	f.relocated, f.Scenario.HookOutcomes = true, nil
	project := filepath.Join(sys.Cwd, ".claude", "settings.json")
	delete(f.Scenario.Settings, scenario.Project)
	for name := range s.Files {
		if text, present := f.projectText(name); present {
			f.Scenario.Files[name] = text
		} else if f.onMachine(f.disk.Abs(name)) == project {
			delete(f.Scenario.Files, name)
		}
	}
	f.Scenario.Absent = slices.DeleteFunc(f.Scenario.Absent, f.exists)
	return f, f.read(scenario.Project, project)
}

// DropCopies takes out of a scenario from Onto the files that its hooks need and the project no longer
// has, and the symlinks that would lead a hook to another file. Call it once the settings are complete.
func (f *Found) DropCopies() {
	for _, script := range f.HookScripts() {
		maps.DeleteFunc(f.Scenario.Symlinks, func(link, _ string) bool { return f.disk.Abs(link) == script.name })
		f.Supply(script.name)
	}
	for name := range mask.HookFiles(f.Scenario) {
		if _, present := f.projectText(name); !present && f.onMachine(f.disk.Abs(name)) != "" {
			delete(f.Scenario.Files, name)
		}
	}
}

// projectText reads the project's file at a path of the scenario.
func (f *Found) projectText(name string) (text string, present bool) {
	onMachine := f.onMachine(f.disk.Abs(name))
	text, present, _ = readIfPresent(f.System.Host, onMachine)
	return text, present && f.inProject(onMachine)
}

func (f *Found) exists(name string) bool {
	_, err := f.System.Host.Readlink(f.onMachine(f.disk.Abs(name)))
	return err == nil
}
