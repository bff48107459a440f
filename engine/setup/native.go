//go:build !wasm

package setup

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"permplay/engine/settings"
)

// Current returns this machine, as seen from a folder.
func Current(folder string) (System, error) {
	sys := System{Host: native{}, OS: runtime.GOOS, ManagedDir: settings.ManagedFolder(runtime.GOOS == "windows", runtime.GOOS == "darwin")}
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

// ReadText reads settings or a scenario from a file that may be a pipe or a device, but no more of it
// than a scenario can hold.
func ReadText(name string) (string, error) {
	data, err := readFile(native{}, name)
	return decoded(data), err
}

// native is this machine.
type native struct{}

func (native) Stat(name string) (fs.FileMode, error) {
	info, err := os.Stat(name)
	if err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

func (native) Readlink(name string) (string, error) {
	if info, err := os.Lstat(name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return "", err
	}
	return os.Readlink(name)
}

func (native) Resolve(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

func (native) Names(folder string) ([]string, error) { return entryNames(os.ReadDir(folder)) }

func (native) Open(name string) (io.ReadCloser, error) { return os.Open(name) }

func (native) Foreign(name string) bool { return isForeign(name) }

var gitFlags = map[GitState][]string{
	Tracked:   {"--recurse-submodules"},
	Untracked: {"--others", "--exclude-standard"},
	Ignored:   {"--others", "--ignored", "--exclude-standard"},
}

func (native) GitLists(folder, file string, state GitState) (bool, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	// A repository's own configuration could name a monitor program for git to run.
	command := []string{"-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files"}
	git := exec.CommandContext(ctx, "git", slices.Concat(command, gitFlags[state], []string{"--", file})...)
	git.Dir = folder
	listed, err := git.Output()
	return len(listed) > 0, err
}
