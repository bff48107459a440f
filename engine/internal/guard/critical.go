package guard

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
)

// Danger says why a removal is critical. Its value is a reason code; the empty one means no danger.
type Danger string

// The dangers.
const (
	SystemFolder  Danger = "guard.criticalFolder"
	WorkingFolder Danger = "guard.criticalWorkingFolder"
	Unresolvable  Danger = "guard.criticalUnresolvable"
	EmptyVariable Danger = "guard.criticalVariable"
)

// Place is where a removal runs.
type Place struct {
	Disk *disk.Disk
	// Folder is the shell's folder. Lost is true when a `cd` may have left it for somewhere unknown.
	Folder string
	Lost   bool
	// Added lists the additional directories.
	Added []string
}

// Removal judges one literal operand of rm or rmdir.
func (p Place) Removal(operand string) Danger {
	target := p.Disk.Expand(operand)
	relative := !path.IsAbs(target)
	folder, emptied := withoutStars(target)
	climbs := slices.Contains(strings.Split(target, "/"), "..")
	switch {
	case operand == `\`:
		return SystemFolder
	case relative && p.Lost && (emptied || onlyDots(target)):
		return Unresolvable
	case emptied && climbs, strings.HasSuffix(target, "*/"):
		return Unresolvable
	}
	resolved := p.Disk.From(p.Folder, folder)
	if relative && !emptied && !onlyDots(target) {
		resolved = p.Disk.Abs(folder) // a plain name is judged from the working folder, wherever a cd led
	}
	// An absolute path that climbs, such as /tmp/../etc, is not held against the system folders.
	if (relative || !climbs) && p.isSystemFolder(resolved) {
		return SystemFolder
	}
	holds := func(inner string) bool { return disk.Within(strings.ToLower(resolved), strings.ToLower(inner)) }
	if holds(p.Disk.Cwd) || holds(p.Folder) && emptied || emptied && slices.ContainsFunc(p.Added, holds) {
		return WorkingFolder
	}
	return ""
}

func (p Place) isSystemFolder(folder string) bool {
	depth := strings.Count(folder, "/")
	onDrive := p.Disk.Windows && depth == 2 && folder[2] == '/'
	private := p.Disk.MacOS() && ascii.Listed("/private/etc /private/home /private/tmp /private/var", folder) // by the changelog
	return depth == 1 || onDrive || private || strings.EqualFold(folder, p.Disk.Home)
}

// withoutStars drops the trailing segments that are all stars: what is left is the folder being emptied.
func withoutStars(target string) (folder string, emptied bool) {
	for {
		parent, last := path.Split(target)
		if last == "" || strings.Trim(last, "*") != "" {
			return target, emptied
		}
		target, emptied = parent, true
		if parent != "/" {
			target = strings.TrimSuffix(parent, "/")
		}
	}
}

func onlyDots(target string) bool { return strings.Trim(target, "./") == "" }

// topLevelNames are the folders that `$DIR/name` is taken to hit when the variable is empty.
var topLevelNames = strings.Fields("bin boot dev etc home lib lib32 lib64 media mnt opt proc root run sbin srv sys tmp usr var " +
	"Applications Library System Users Volumes private")

// AfterVariable judges what follows a leading variable in an operand, were the variable empty.
func AfterVariable(rest string) Danger {
	rest, atRoot := strings.CutPrefix(rest, "/")
	name := strings.TrimSuffix(strings.TrimSuffix(rest, "*"), "/")
	if atRoot && (rest == "" || strings.IndexByte("*$/", rest[0]) >= 0 || slices.Contains(topLevelNames, name)) {
		return EmptyVariable
	}
	return ""
}
