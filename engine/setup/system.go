// Package setup builds a scenario from a real machine: the settings files that apply in a folder,
// git tracking, trust, symlinks and hook scripts. It reads, and never writes.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"permplay/engine/scenario"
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

// ReadText reads a file that may be a pipe or a device, but no more of it than a scenario can hold.
func ReadText(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return ReadAll(name, file)
}

// readIfPresent is for files that nobody named. It opens only regular files, so it cannot hang.
func readIfPresent(name string) (text string, present bool, err error) {
	info, err := os.Stat(name)
	switch {
	case isAbsent(err):
		return "", false, nil
	case err != nil:
		return "", false, err
	case !info.Mode().IsRegular():
		return "", false, fmt.Errorf("%s is not a regular file", name)
	}
	text, err = ReadText(name)
	return text, err == nil, err
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// ReadAll is ReadText for an open stream.
func ReadAll(name string, stream io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(stream, scenario.MaxBytes+1))
	if len(data) > scenario.MaxBytes {
		return "", fmt.Errorf("%s is larger than %d MiB", name, scenario.MaxBytes>>20)
	}
	return string(data), err
}
