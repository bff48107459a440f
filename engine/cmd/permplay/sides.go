package main

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"permplay/engine/scenario"
	"permplay/engine/setup"
)

// side is an operand of diff.
type side struct {
	name string
	// folder is where the project lies on this machine. It is empty for a settings file that lies in none.
	folder string
	// revision is set for a commit or a tree, and text for a settings file.
	revision string
	text     *string
	// below is the subfolder to read in the project's place, which need not be checked out.
	below string
	// shared keeps a folder to what may go into a link.
	shared bool
}

func (p *process) locate(name, folder string) (s side, err error) {
	s.name = name
	info, statErr := os.Stat(name)
	switch {
	case statErr == nil && info.IsDir():
		s.folder, err = projectAt(name)
		return s, err
	case statErr == nil || name == "-":
		text, err := p.readOperand(name)
		if full, _ := filepath.Abs(name); filepath.Base(filepath.Dir(full)) == ".claude" {
			s.folder = filepath.Dir(filepath.Dir(full))
		}
		s.text = &text
		return s, err
	}
	object, err := git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	if err != nil {
		return s, misuse(name + " is no file, folder or git revision")
	}
	object = strings.TrimSpace(object)
	if text, err := git(folder, "cat-file", "blob", object); err == nil {
		s.text = &text
		return s, nil
	}
	s.revision = object
	s.folder, err = projectAt(folder)
	return s, err
}

func (p *process) locateSides(names []string, folder string) (sides [2]side, err error) {
	for i, name := range names {
		if sides[i], err = p.locate(name, folder); err != nil {
			break
		}
	}
	return sides, err
}

// beside moves a revision to the other side's project, if that lies in the same work tree.
func (s side) beside(other side) side {
	if s.revision == "" || other.folder == "" {
		return s
	}
	own, err := git(s.folder, "rev-parse", "--show-toplevel")
	if others, _ := git(other.folder, "rev-parse", "--show-toplevel"); err == nil && own == others {
		s.folder = other.folder
	}
	return s
}

const projectSettings = ".claude/settings.json"

// readSides reads two set-ups as if each lay where the new one does, on a machine that holds nothing else.
func (p *process) readSides(sides [2]side, folder string, scope scenario.Scope) (found [2]*setup.Found, err error) {
	system, err := p.system(cmp.Or(sides[1].folder, sides[0].folder, folder))
	if err != nil {
		return found, err
	}
	system.Cwd = filepath.Join(system.Cwd, sides[1].below)
	onlyFiles := sides[0].text != nil && sides[1].text != nil
	for _, s := range sides {
		if own := scopeOf(system, s.name); s.text != nil && own != scenario.Project {
			scope = cmp.Or(scope, own)
		}
	}
	for i, s := range sides {
		other := sides[1-i]
		if s.text != nil && (!onlyFiles || s.folder == "") {
			// A settings file takes the rest of its set-up from the other side.
			s.folder, s.revision = cmp.Or(other.folder, system.Cwd), other.revision
		}
		if found[i], err = s.read(system, other, cmp.Or(scope, scenario.Project), onlyFiles); err != nil {
			return found, err
		}
	}
	return found, nil
}

// read takes a side's whole set-up, or with alone only its settings file and the scripts of that.
func (s side) read(system setup.System, other side, scope scenario.Scope, alone bool) (*setup.Found, error) {
	files, root, err := s.files(system.Cwd, other)
	if err != nil {
		return nil, err
	}
	if alone && (system.Cwd == system.Home || filepath.Dir(system.Cwd) == system.Cwd) {
		system.Cwd = filepath.Join(system.Home, "project")
		files, root = embed.FS{}, system.Cwd
	}
	found, err := readSetUp(system.Holding(root, files))
	if err != nil {
		return nil, err
	}
	if alone {
		clear(found.Scenario.Settings)
	}
	if s.text != nil {
		found.Put(scope, s.name, *s.text)
	}
	if alone {
		found.LookAround()
		return found, nil
	}
	found.Gather()
	inner, _ := filepath.Rel(root, system.Cwd)
	return found, addLinks(found.Scenario, files, root, filepath.ToSlash(inner))
}

// files returns a side's files, and where their root would be if the project lay at cwd. Against a revision,
// a folder counts without what git ignores.
func (s side) files(cwd string, other side) (files fs.FS, root string, err error) {
	prefix, gitErr := git(s.folder, "rev-parse", "--show-prefix")
	otherPrefix, otherErr := git(cmp.Or(other.folder, s.folder), "rev-parse", "--show-prefix")
	inner := strings.TrimSpace(prefix)
	if strings.Contains(s.name, ":") && s.revision != "" {
		inner, otherErr = "", errors.ErrUnsupported // REVISION:FOLDER is the project itself
	}
	switch top := filepath.Join(s.folder, strings.Repeat("../", strings.Count(inner, "/"))); {
	case s.revision != "":
		files, err = revisionFiles(s.folder, s.revision)
	case s.shared:
		// Outside a repository nothing is tracked, and the settings go alone.
		files, _ = trackedFiles(top, inner+projectSettings, inner+"settings.json", inner+"managed-settings.json")
	case gitErr == nil && other.revision != "":
		files, err = checkoutFiles(top)
	default:
		files = os.DirFS(top)
	}
	if err != nil {
		return nil, "", err
	}
	if s.below != "" {
		inner += s.below + "/"
	}
	// What lies above the project counts only if both sides have it.
	if gitErr == nil && otherErr == nil && prefix == otherPrefix {
		return files, filepath.Join(cwd, strings.Repeat("../", strings.Count(inner, "/"))), nil
	}
	files, err = fs.Sub(files, path.Clean(inner))
	return files, cwd, err
}

// addLinks adds the symlinks and submodules among a project's set-up, since nothing is read behind one that leads away.
func addLinks(s *scenario.Scenario, files fs.FS, root, project string) error {
	visit := func(name string, entry fs.DirEntry, err error) error {
		if target, linkErr := fs.ReadLink(files, name); linkErr == nil {
			s.Symlinks[filepath.Join(root, name)] = target
			if !path.IsAbs(target) {
				s.Symlinks[filepath.Join(root, name)] = filepath.Join(root, path.Dir(name), target)
			}
			return nil
		}
		if err == nil && entry.IsDir() && strings.Count(name[len(project):], "/") > 2 {
			return fs.SkipDir
		}
		return nil
	}
	return errors.Join(fs.WalkDir(files, path.Join(project, ".claude"), visit), fs.WalkDir(files, path.Join(project, ".mcp.json"), visit))
}
