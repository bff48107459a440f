// Package setup builds a scenario from a Host's files: the settings that apply in a folder, git
// tracking, trust, symlinks, extensions and hook scripts. It reads, and never writes.
//
// Here reads the settings. LookAround then adds what the scenario's calls need, and Gather the whole set-up.
package setup

import (
	"cmp"
	"path/filepath"
)

// System says where to look. All its paths are absolute.
type System struct {
	Host Host
	// OS is a value of runtime.GOOS.
	OS, Home, Cwd string
	// ConfigDir is CLAUDE_CONFIG_DIR, or empty.
	ConfigDir  string
	ManagedDir string
	// checkout is the repository's root, where the Host has no .git to show it.
	checkout string
}

// UserFile returns the path of the user's settings.
func (sys System) UserFile() string {
	return filepath.Join(cmp.Or(sys.ConfigDir, filepath.Join(sys.Home, ".claude")), "settings.json")
}
