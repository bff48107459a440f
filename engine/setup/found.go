package setup

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"permplay/engine/internal/disk"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Reach says how much of the machine may go into the scenario.
type Reach int

// The reaches.
const (
	// Project is what a team shares: the project file, and the files that git tracks in the project.
	Project Reach = iota
	// Personal adds every other settings file, any script that a hook runs, and the project's files that git does not ignore.
	Personal
	// Machine adds any file that a hook reads. It is for a scenario that stays on this machine.
	Machine
)

// Note is something that was assumed or left out: a catalogue key, and its {0}.
type Note struct{ Code, Subject string }

// Found is a scenario that is tied to a machine, and can be supplied with more of its files.
type Found struct {
	Scenario *scenario.Scenario
	// Paths holds where each settings file was really read.
	Paths map[scenario.Scope]string
	// Read lists the files that went into the scenario, in the order of their reading.
	Read   []File
	Notes  []Note
	System System

	// disk spells paths as the engine does.
	disk  *disk.Disk
	reach Reach
	// project is the real folder that Project reaches, or "" for none.
	project string
	// relocated is true when the scenario's folders are not the machine's, and only its cwd is real.
	relocated bool
	// gathered is true once Gather was called.
	gathered         bool
	traced, followed map[string]bool
	// further holds, by level, the paths of the settings files that lie among the scenario's files.
	further map[scenario.Scope][]string
}

// Here returns the scenario of a session started in the system's working folder, without calls.
// Unless trusted is given, it is looked up.
func Here(sys System, reach Reach, trusted *bool) (*Found, error) {
	root, main := sys.repository()
	s := &scenario.Scenario{Home: sys.Home, Cwd: sys.Cwd, GitRoot: &root, Trusted: trusted}
	f := newFound(sys, s, reach, projectFolder(sys, root))
	user := sys.UserFile()
	project := filepath.Join(sys.Cwd, ".claude", "settings.json")
	err := errors.Join(f.readManaged(), f.read(scenario.User, user), f.readLocal(localFolder(sys, main)))
	if project != user { // in the home folder, it is the user's file and no project's
		err = errors.Join(err, f.read(scenario.Project, project))
	}
	if err != nil {
		return nil, err
	}
	if local, present := f.Paths[scenario.Local]; present && root != "" {
		if f.Scenario.LocalTracked, err = sys.Host.GitLists(filepath.Dir(local), filepath.Base(local), Tracked); err != nil {
			f.note("found.trackingUnknown", local)
		}
	}
	if reach == Project {
		f.leaveOutPersonal()
	} else {
		f.Scenario.ConfigDir = sys.ConfigDir
	}
	if trusted == nil {
		f.readTrust(cmp.Or(main, sys.Cwd))
	}
	return f, nil
}

func newFound(sys System, s *scenario.Scenario, reach Reach, project string) *Found {
	f := &Found{Scenario: s.Clone(), Paths: map[scenario.Scope]string{}, System: sys, reach: reach, project: project}
	if f.Scenario.Files == nil {
		f.Scenario.Files = map[string]string{}
	}
	f.disk, f.traced, f.further = disk.New(f.Scenario), map[string]bool{}, map[scenario.Scope][]string{}
	f.followed = map[string]bool{}
	return f
}

// PlaceFlagFile records where the --settings file lies, since its `/path` rules start there.
func (f *Found) PlaceFlagFile(name string) error {
	file, err := filepath.Abs(name)
	if inner, relErr := filepath.Rel(f.System.Cwd, file); f.relocated && relErr == nil {
		file = f.disk.Abs(filepath.ToSlash(inner))
	}
	f.Scenario.FlagFile = file
	return err
}

func (f *Found) note(code, subject string) {
	if note := (Note{code, subject}); !slices.Contains(f.Notes, note) {
		f.Notes = append(f.Notes, note)
	}
}

// readTrust looks up whether the folder's trust dialog was accepted.
func (f *Found) readTrust(folder string) {
	record := filepath.Join(cmp.Or(f.System.ConfigDir, f.System.Home), ".claude.json")
	text, _, _ := readIfPresent(f.System.Host, record)
	root, err := jsontree.Parse(text)
	// Trust in the home folder lasts for one session, and is never recorded.
	if err != nil || f.System.Cwd == f.System.Home {
		f.note("found.trustUnknown", record)
		return
	}
	trusted := slices.ContainsFunc([]string{folder, filepath.ToSlash(folder)}, func(key string) bool {
		return root.Get("projects").Get(key).Get("hasTrustDialogAccepted").True()
	})
	if f.Scenario.Trusted = &trusted; !trusted {
		f.note("found.untrusted", record)
	}
}
