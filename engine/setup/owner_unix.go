//go:build unix

package setup

import (
	"os"
	"syscall"
)

// isForeign reports whether the path exists and belongs to another user.
func isForeign(name string) bool {
	info, err := os.Lstat(name)
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) != os.Geteuid()
}
