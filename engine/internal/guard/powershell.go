package guard

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
)

// The dangers of a removal in PowerShell, which are denied and not asked about.
const (
	SystemPath Danger = "powershell.systemPath"
	AllInside  Danger = "powershell.allInside"
)

// RemovedItem judges an operand of Remove-Item, given with forward slashes. Drives count on every system.
func RemovedItem(d *disk.Disk, operand string) Danger {
	resolved := d.Abs(operand)
	if operand == "*" || strings.HasSuffix(resolved, "/*") {
		return AllInside
	}
	if len(operand) >= 2 && ascii.IsLetter(operand[0]) && operand[1] == ':' && !strings.Contains(strings.Trim(operand[2:], "/"), "/") ||
		(Place{Disk: d}).isSystemFolder(resolved) {
		return SystemPath
	}
	return ""
}
