package setup

import (
	"errors"
	"path"
	"path/filepath"
	"slices"

	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// readSettings reads a settings file. One that the Host cannot see is as good as absent.
func (f *Found) readSettings(name string) (text string, present bool, err error) {
	if text, present, err = f.readPublic(name); present {
		f.Read = append(f.Read, File{SettingsFile, name})
	} else if errors.Is(err, ErrUnseen) {
		err = nil
	}
	return text, present, err
}

// read gives a scope the named file, if it exists.
func (f *Found) read(scope scenario.Scope, name string) error {
	text, present, err := f.readSettings(name)
	if present {
		f.Put(scope, name, decoded(text))
	}
	return err
}

// readManaged reads managed-settings.json, and the drop-in files beside it.
func (f *Found) readManaged() error {
	onMachine, inScenario := filepath.Join(f.System.ManagedDir, settings.DropInFolder), settings.DropIns(f.Scenario, f.disk)
	names, err := f.System.Host.Names(onMachine)
	if err != nil && !isAbsent(err) && !errors.Is(err, ErrUnseen) {
		return err
	}
	err = f.read(scenario.Managed, filepath.Join(f.System.ManagedDir, "managed-settings.json"))
	for _, name := range names {
		if settings.IsDropIn(name) {
			err = errors.Join(err, f.readFurther(scenario.Managed, filepath.Join(onMachine, name), path.Join(inScenario, name)))
		}
	}
	return err
}

// readLocal reads the local file in a folder. One that an older release left in the starting folder still counts.
func (f *Found) readLocal(folder string) error {
	name, left := localFile(folder), localFile(f.System.Cwd)
	if _, err := f.System.Host.Stat(name); isAbsent(err) {
		name = left
	}
	if f.disk.Abs(name) != f.disk.Abs(settings.Path(f.Scenario, scenario.Local)) {
		f.Scenario.LocalFile = name
	}
	if err := f.read(scenario.Local, name); err != nil || name == left {
		return err
	}
	return f.readFurther(scenario.Local, left, f.disk.Abs(left))
}

// readFurther puts another file of a level among the scenario's files, at the path where the engine looks for it.
func (f *Found) readFurther(level scenario.Scope, name, at string) error {
	text, present, err := f.readSettings(name)
	if present {
		f.Scenario.Files[at], f.Paths[scenario.Scope(at)] = decoded(text), name
		f.further[level] = append(f.further[level], at)
	}
	return err
}

// dropFurther takes a level's further files out again, and returns where they were read.
func (f *Found) dropFurther(level scenario.Scope) (names []string) {
	for _, at := range f.further[level] {
		names = append(names, f.Paths[scenario.Scope(at)])
		delete(f.Scenario.Files, at)
		delete(f.Paths, scenario.Scope(at))
	}
	delete(f.further, level)
	return names
}

// Put gives a scope the text of the named file, in place of all that it had.
func (f *Found) Put(scope scenario.Scope, name, text string) {
	f.dropFurther(scope)
	f.Scenario.Settings[scope], f.Paths[scope] = text, name
}

func localFile(folder string) string { return filepath.Join(folder, ".claude", "settings.local.json") }

// localFolder returns the folder whose .claude holds the local file: as a rule, the main checkout's root.
func localFolder(sys System, main string) string {
	if main == "" || main == sys.Home || sys.OS == "windows" ||
		slices.ContainsFunc([]string{"", ".git", ".claude"}, func(name string) bool { return sys.Host.Foreign(filepath.Join(main, name)) }) {
		return sys.Cwd
	}
	return main
}

// isShared reports whether a settings file is the team's. The project file is from the start, unless git ignores it.
func (f *Found) isShared(scope scenario.Scope, name string) bool {
	if scope == scenario.Project {
		return f.inProject(name) && !f.gitLists(name, Ignored)
	}
	return scope == scenario.Local && f.Scenario.LocalTracked && f.inProject(name)
}

func (f *Found) leaveOutPersonal() {
	for _, scope := range scenario.Scopes() {
		if name, present := f.Paths[scope]; present && !f.isShared(scope, name) {
			f.note(leftOut, name)
			delete(f.Scenario.Settings, scope)
			delete(f.Paths, scope)
		}
		for _, name := range f.dropFurther(scope) {
			f.note(leftOut, name)
		}
	}
	f.Read = slices.DeleteFunc(f.Read, func(file File) bool { return slices.Contains(f.Notes, Note{leftOut, file.Path}) })
}
