package script

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/hookrun/script/memfs"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// systemPath holds the folders in which the provided programs are found.
var systemPath = []string{"/usr/local/bin", "/opt/homebrew/bin", "/usr/bin", "/bin"}

// layOut builds the file system that the scenario describes.
func layOut(s *scenario.Scenario, d *disk.Disk) *memfs.FS {
	files := memfs.New(s.FilesComplete)
	for _, link := range slices.Sorted(maps.Keys(s.Symlinks)) {
		files.AddLink(d.Abs(link), d.Expand(s.Symlinks[link]))
	}
	for _, dir := range []string{"/tmp", d.Home, d.Cwd, d.Home + "/.claude"} {
		files.AddDir(dir)
	}
	// Even a complete scenario does not list what the system and git keep.
	for _, dir := range []string{"/bin", "/dev", "/etc", "/opt", "/proc", "/usr"} {
		files.AddOpaqueDir(dir)
	}
	if d.GitRoot != "" {
		files.AddOpaqueDir(d.GitRoot + "/.git")
	}
	files.AddDevice("/dev/null")
	for _, name := range s.Absent {
		files.Remove(d.Abs(name))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if strings.HasSuffix(name, "/") {
			files.AddDir(d.Abs(name))
		} else {
			files.AddFile(d.Abs(name), s.Files[name])
		}
	}
	for _, scope := range scenario.Scopes() {
		if text, given := s.Settings[scope]; given {
			files.AddFile(d.Abs(settings.Path(s, scope)), text)
		}
	}
	return files
}

// environment returns the variables that a hook starts with.
func environment(home string, pairs []string) map[string]string {
	env := map[string]string{
		"HOME": home, "USER": path.Base(home), "PATH": "/usr/bin:/bin", "SHELL": "/bin/bash", "LANG": "C.UTF-8",
		"CLAUDECODE": "1",
	}
	for _, pair := range pairs {
		if name, value, isSet := strings.Cut(pair, "="); isSet {
			env[name] = value
		}
	}
	return env
}
