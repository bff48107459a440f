package disk

import "strings"

// MacOS reports whether the home folder lies where macOS has them.
func (d *Disk) MacOS() bool { return strings.HasPrefix(d.Home, "/Users/") }
