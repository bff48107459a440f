package main

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/survey"
)

// setUpMark matches a path that makes the folder in its first group a set-up.
var setUpMark = regexp.MustCompile(`^(.+?)/(\.claude|\.mcp\.json|managed-settings\.(json|d))$`)

// loosenedBelow returns a change for each loosened set-up in a subfolder of the project. It looks only between two
// revisions, or a revision and its work tree.
func (p *process) loosenedBelow(sides [2]side) (changes []survey.Change, err error) {
	partial := func(s side) bool { return s.text != nil || s.revision != "" && strings.Contains(s.name, ":") }
	if slices.ContainsFunc(sides[:], partial) || sides[0].revision+sides[1].revision == "" || sides[0].folder != sides[1].folder {
		return nil, nil
	}
	folders, err := setUpsBelow(sides)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		inner := sides
		inner[0].below, inner[1].below = folder, folder
		found, err := p.readSides(inner, sides[1].folder, "")
		if err != nil {
			return nil, err
		}
		was, is := found[0].Scenario.JSON().Compact(), found[1].Scenario.JSON().Compact()
		// A script may read further files, which only running it shows.
		same := was == is && !strings.Contains(is, "hooks")
		if !same && compare(found).Loosens() {
			changes = append(changes, survey.Change{Note: advise.Note{Code: "diff.elsewhere", Args: []string{folder}}, Direction: survey.Loosened})
		}
	}
	return changes, nil
}

// setUpsBelow lists the subfolders that hold a set-up on either side, and are still there on the new one.
func setUpsBelow(sides [2]side) (folders []string, err error) {
	project := sides[1].folder
	for i, s := range sides {
		files, root, err := s.files(project, sides[1-i])
		if err != nil {
			return nil, err
		}
		inner, _ := filepath.Rel(root, project) // both are absolute
		if files, err = fs.Sub(files, filepath.ToSlash(inner)); err != nil {
			return nil, err
		}
		// The project's folder may be missing on one side.
		_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
			if mark := setUpMark.FindStringSubmatch(name); mark != nil {
				folders = append(folders, mark[1])
			}
			return nil
		})
		folders = slices.DeleteFunc(folders, func(folder string) bool {
			_, err := fs.Stat(files, folder)
			return i == 1 && err != nil
		})
	}
	slices.Sort(folders)
	return slices.Compact(folders), nil
}
