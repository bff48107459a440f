package setup

import (
	"path/filepath"
	"strings"
)

// repository returns the root of the checkout around the working folder, and of its main checkout, which
// differs for a worktree. Both are empty outside a repository.
func (sys System) repository() (root, main string) {
	if sys.checkout != "" {
		return sys.checkout, sys.checkout
	}
	for root = sys.Cwd; ; root = filepath.Dir(root) {
		if _, err := sys.Host.Readlink(filepath.Join(root, ".git")); err == nil {
			break
		}
		if filepath.Dir(root) == root {
			return "", ""
		}
	}
	// A worktree's .git is a file that leads to a folder, whose commondir leads to the main .git.
	gitDir := sys.pointedTo(filepath.Join(root, ".git"), "gitdir:")
	if gitDir != "" {
		if common := sys.pointedTo(filepath.Join(gitDir, "commondir"), ""); filepath.Base(common) == ".git" {
			return root, filepath.Dir(common)
		}
	}
	return root, root
}

// pointedTo reads the path in one of git's pointer files, or returns "".
func (sys System) pointedTo(file, label string) string {
	text, present, _ := readIfPresent(sys.Host, file)
	if !present {
		return ""
	}
	target := strings.TrimSpace(strings.TrimPrefix(text, label))
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(file), target)
}
