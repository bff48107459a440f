// Package disk answers questions about a scenario's imaginary file system. It does no I/O.
package disk

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/scenario"
)

// maxLinks ends a symlink loop, at the count where Linux gives up.
const maxLinks = 40

// Disk is a scenario's folders, files and symlinks. All its paths are absolute and in POSIX form.
type Disk struct {
	Home, Cwd string
	// Config is the folder of the user's settings, which is ~/.claude unless the scenario moves it.
	Config string
	// GitRoot is empty outside a repository.
	GitRoot string
	// Windows is true when the scenario's folders have drive letters.
	Windows  bool
	complete bool
	files    map[string]string
	links    map[string]string
	absent   []string
}

// New lays out the scenario's file system.
func New(s *scenario.Scenario) *Disk {
	home, cwd, gitRoot := s.Folders()
	d := &Disk{Cwd: "/", Windows: HasDrive(home) || HasDrive(cwd), complete: s.FilesComplete, files: s.Files, absent: s.Absent}
	d.Home = d.Abs(home)
	d.Cwd = d.Abs(cwd)
	d.Config = d.Abs(cmp.Or(s.ConfigDir, "~/.claude"))
	if gitRoot != "" {
		d.GitRoot = d.Abs(gitRoot)
	}
	if len(s.Symlinks) > 0 {
		d.links = make(map[string]string, len(s.Symlinks))
	}
	for link, target := range s.Symlinks {
		link = d.Abs(link)
		d.links[link] = d.From(path.Dir(link), target)
	}
	return d
}

// HasDrive reports whether a path starts like `C:\` or `C:/`.
func HasDrive(p string) bool {
	return len(p) >= 3 && ascii.IsLetter(p[0]) && p[1] == ':' && (p[2] == '/' || p[2] == '\\')
}

// Posix turns `C:\Users` into `/c/Users` on Windows. Elsewhere a backslash is an ordinary character.
func (d *Disk) Posix(p string) string {
	if !d.Windows {
		return p
	}
	if HasDrive(p) {
		p = "/" + strings.ToLower(p[:1]) + p[2:]
	}
	return strings.ReplaceAll(p, `\`, "/")
}

// Expand replaces a leading `~` with the home folder, and leaves the rest of the path as written.
func (d *Disk) Expand(p string) string {
	if p = d.Posix(p); p == "~" || strings.HasPrefix(p, "~/") {
		return d.Home + p[1:]
	}
	return p
}

// Abs resolves a path against the working folder, without following symlinks.
func (d *Disk) Abs(p string) string { return d.From(d.Cwd, p) }

// From resolves a path against a folder, without following symlinks.
func (d *Disk) From(folder, p string) string {
	if p = d.Expand(p); !path.IsAbs(p) {
		p = folder + "/" + p
	}
	return path.Clean(p)
}

// Real follows the symlinks in an absolute path.
func (d *Disk) Real(p string) string {
	p, _ = d.follow(p)
	return p
}

func (d *Disk) follow(p string) (resolved string, followed int) {
	if d.links == nil {
		return p, 0
	}
	for end := 1; end <= len(p) && followed < maxLinks; end++ {
		if end < len(p) && p[end] != '/' {
			continue
		}
		if target, isLink := d.links[p[:end]]; isLink {
			p, end, followed = path.Clean(target+p[end:]), 0, followed+1
		}
	}
	return p, followed
}

// IsLink reports whether an absolute path is itself a symlink.
func (d *Disk) IsLink(p string) bool {
	if d.links == nil {
		return false
	}
	_, isLink := d.links[path.Join(d.Real(path.Dir(p)), path.Base(p))]
	return isLink
}

// Loops reports whether a path's symlinks never come to an end.
func (d *Disk) Loops(p string) bool {
	_, followed := d.follow(p)
	return followed == maxLinks
}

// Within reports whether p is the folder or lies under it.
func Within(folder, p string) bool {
	rest, found := strings.CutPrefix(p, folder)
	return found && (rest == "" || rest[0] == '/' || folder == "/")
}

// Holds reports whether p lies within a folder or within its target. Windows ignores letter case.
func (d *Disk) Holds(folder, p string) bool {
	if d.Windows {
		p = strings.ToLower(p)
		return Within(strings.ToLower(folder), p) || Within(strings.ToLower(d.Real(folder)), p)
	}
	return Within(folder, p) || Within(d.Real(folder), p)
}

// HasFolder reports whether a folder exists. Where the scenario's files are incomplete, one that it
// does not mention is assumed to.
func (d *Disk) HasFolder(folder string) (exists, assumed bool) {
	folder = d.Real(folder)
	for _, known := range []string{d.Home, d.Cwd, "/tmp", "/etc", "/usr", "/opt"} {
		if Within(folder, known) {
			return true, false
		}
	}
	for name := range d.files {
		if file := d.Abs(name); Within(folder, file) && (file != folder || strings.HasSuffix(name, "/")) {
			return true, false
		}
	}
	assumed = !d.complete && !slices.ContainsFunc(d.absent, func(name string) bool { return d.Abs(name) == folder })
	return assumed, assumed
}

// Text returns the content of a file that the scenario holds, under its real path or the given one.
func (d *Disk) Text(file string) (string, bool) {
	for _, wanted := range slices.Compact([]string{d.Real(file), file}) {
		for name, text := range d.files {
			if d.Abs(name) == wanted {
				return text, true
			}
		}
	}
	return "", false
}

// FilesIn lists, in order, the paths of the scenario's files that lie directly in a folder.
func (d *Disk) FilesIn(folder string) []string {
	var files []string
	for name := range d.files {
		if file := d.Abs(name); path.Dir(file) == folder && !strings.HasSuffix(name, "/") {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// Complete reports whether the scenario lists every file.
func (d *Disk) Complete() bool { return d.complete }

// Records returns where Claude Code keeps the transcripts and notes of sessions in a folder.
func (d *Disk) Records(folder string) string {
	if d.Windows && len(folder) > 1 {
		folder = strings.ToUpper(folder[1:2]) + ":" + folder[2:]
	}
	return d.Config + "/projects/" + strings.Map(func(c rune) rune {
		if c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' {
			return c
		}
		return '-'
	}, folder)
}
