package extension

import (
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// scenarioFiles are the files that a scenario holds.
type scenarioFiles struct {
	disk  *disk.Disk
	texts map[string]string
	// paths holds every file, folder and symlink, in order.
	paths  []string
	absent []string
}

func newScenarioFiles(s *scenario.Scenario, d *disk.Disk) *scenarioFiles {
	f := &scenarioFiles{disk: d, texts: make(map[string]string, len(s.Files))}
	for name, text := range s.Files {
		file := d.Abs(name)
		if f.paths = append(f.paths, file); !strings.HasSuffix(name, "/") {
			f.texts[file] = text
		}
	}
	for link := range s.Symlinks {
		f.paths = append(f.paths, d.Abs(link))
	}
	for _, name := range s.Absent {
		f.absent = append(f.absent, d.Abs(name))
	}
	slices.Sort(f.paths)
	return f
}

func (f *scenarioFiles) Text(file string) (string, bool) {
	if text, exists := f.texts[f.disk.Real(file)]; exists {
		return text, true
	}
	text, exists := f.texts[file]
	return text, exists
}

func (f *scenarioFiles) Names(folder string) (names []string) {
	for _, prefix := range slices.Compact([]string{folder + "/", f.disk.Real(folder) + "/"}) {
		at, _ := slices.BinarySearch(f.paths, prefix)
		for ; at < len(f.paths) && strings.HasPrefix(f.paths[at], prefix); at++ {
			name, _, _ := strings.Cut(f.paths[at][len(prefix):], "/")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *scenarioFiles) MayExist(file string) bool {
	return !f.disk.Complete() && !slices.Contains(f.absent, file)
}
