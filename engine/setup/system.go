// Package setup builds a scenario from a real machine: the settings files that apply in a folder,
// git tracking, trust, symlinks and hook scripts. It reads, and never writes.
package setup

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"permplay/engine/settings"
)

// System says where to look. All its paths are absolute.
type System struct {
	// OS is a value of runtime.GOOS.
	OS, Home, Cwd string
	// ConfigDir is CLAUDE_CONFIG_DIR, or empty.
	ConfigDir  string
	ManagedDir string
}

// Current returns this machine, as seen from a folder.
func Current(folder string) (System, error) {
	sys := System{OS: runtime.GOOS, ManagedDir: settings.ManagedFolder(runtime.GOOS == "windows", runtime.GOOS == "darwin")}
	var homeErr, cwdErr, configErr error
	sys.Home, homeErr = os.UserHomeDir()
	if sys.Cwd, cwdErr = filepath.Abs(folder); cwdErr == nil {
		sys.Cwd, cwdErr = filepath.EvalSymlinks(sys.Cwd)
	}
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		sys.ConfigDir, configErr = filepath.Abs(dir)
	}
	return sys, errors.Join(homeErr, cwdErr, configErr)
}

// UserFile returns the path of the user's settings.
func (sys System) UserFile() string {
	return filepath.Join(cmp.Or(sys.ConfigDir, filepath.Join(sys.Home, ".claude")), "settings.json")
}
