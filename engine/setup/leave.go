package setup

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"permplay/engine/mask"
)

// leftOut is the note for a file that is beyond the reach.
const leftOut = "found.leftOut"

// projectFolder returns the folder whose files are the project's. A repository that holds the home
// folder, as one of dotfiles does, is no project, and neither is the home folder itself.
func projectFolder(sys System, root string) string {
	home := sys.Host.Resolve(sys.Home)
	for _, folder := range []string{root, sys.Cwd} {
		if folder != "" && !within(folder, home) {
			return folder
		}
	}
	return ""
}

func within(folder, name string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}

// inProject reports whether a path, with its symlinks followed, lies in the project.
func (f *Found) inProject(name string) bool { return within(f.project, f.System.Host.Resolve(name)) }

// reaches reports whether the scenario may hold a file's text, or the fact that no file is there.
func (f *Found) reaches(name, text string, present bool) bool {
	switch {
	case f.reach == Machine, f.reach == Personal && (!present || mask.IsScript(name, text)):
		return true
	case !f.inProject(name), slices.Contains(f.Notes, Note{leftOut, name}):
		return false
	case !present, f.relocated: // a test stays on this machine
		return true
	}
	return f.gitLists(name, Tracked) || f.reach == Personal && f.gitLists(name, Untracked)
}

// gitLists reports whether the project's git lists a file, with its symlinks followed. In doubt it does not.
func (f *Found) gitLists(name string, state GitState) bool {
	relative, _ := filepath.Rel(f.project, f.System.Host.Resolve(name))
	listed, _ := f.System.Host.GitLists(f.project, relative, state)
	return listed
}

// HideOutsideLinks keeps the places that symlinks lead to outside the project out of a scenario that
// reaches only the project. Such a link still leads outside, to a made-up place.
func (f *Found) HideOutsideLinks() {
	if f.reach != Project {
		return
	}
	links := f.Scenario.Symlinks
	for i, link := range slices.Sorted(maps.Keys(links)) {
		if !within(f.project, f.onMachine(link)) {
			delete(links, link)
		} else if !within(f.project, f.onMachine(links[link])) {
			links[link] = "/outside/" + strconv.Itoa(i+1)
			f.note("found.linkHidden", f.onMachine(link))
		}
	}
}
