package setup

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// repository returns the root of the checkout around a folder, and of its main checkout, which
// differs for a worktree. Both are empty outside a repository.
func repository(folder string) (root, main string) {
	for root = folder; ; root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			break
		}
		if filepath.Dir(root) == root {
			return "", ""
		}
	}
	// A worktree's .git is a file that leads to a folder, whose commondir leads to the main .git.
	gitDir := pointedTo(filepath.Join(root, ".git"), "gitdir:")
	if gitDir != "" {
		if common := pointedTo(filepath.Join(gitDir, "commondir"), ""); filepath.Base(common) == ".git" {
			return root, filepath.Dir(common)
		}
	}
	return root, root
}

// pointedTo reads the path in one of git's pointer files, or returns "".
func pointedTo(file, label string) string {
	text, present, _ := readIfPresent(file)
	if !present {
		return ""
	}
	target := strings.TrimSpace(strings.TrimPrefix(text, label))
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(file), target)
}

// lsFiles asks git whether it lists a file of a folder. Without flags, that is whether it tracks it.
func lsFiles(folder, file string, flags ...string) (bool, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	// A repository's own configuration could name a monitor program for git to run.
	command := []string{"-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files"}
	git := exec.CommandContext(ctx, "git", slices.Concat(command, flags, []string{"--", file})...)
	git.Dir = folder
	listed, err := git.Output()
	return len(listed) > 0, err
}
