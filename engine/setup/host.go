package setup

import (
	"errors"
	"io"
	"io/fs"
)

// Host is what a set-up is read from: this machine, a revision, or the folders that a page was given.
// Paths are absolute, and spelled as in the System.
type Host interface {
	// Stat gives a path's type and permissions, with its symlinks followed.
	Stat(name string) (fs.FileMode, error)
	// Readlink returns a symlink's target, and "" for anything else that exists.
	Readlink(name string) (string, error)
	// Resolve follows the symlinks in a path. Where it cannot, it returns the path.
	Resolve(name string) string
	// Names lists a folder, in order.
	Names(folder string) ([]string, error)
	Open(name string) (io.ReadCloser, error)
	// GitLists reports whether the repository around a folder has a file of it in a state.
	GitLists(folder, file string, state GitState) (bool, error)
	// Foreign reports whether a path exists and belongs to another user.
	Foreign(name string) bool
}

// ErrUnseen is a Host's answer for a path of which it cannot tell whether anything is there.
var ErrUnseen = errors.New("outside the folders that were opened")

// GitState is what git makes of a file.
type GitState int

// The states. An Untracked file is not an Ignored one.
const (
	Tracked GitState = iota
	Untracked
	Ignored
)
