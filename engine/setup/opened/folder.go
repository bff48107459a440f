package opened

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/setup"
)

// Folder is as much of a folder as a page has read. Paths start inside it, and a folder's ends in a slash.
type Folder struct {
	Name string
	// Listings holds the names in each folder. The top one is "/".
	Listings map[string][]string
	Texts    map[string]string
	// Refused lists the files that the page could not read as text, and the folders that it could not list.
	Refused []string
	// FilesOnly is true if the listings were made from the paths of files, and so leave out empty folders.
	FilesOnly bool
}

func (f *Folder) has(name string) bool { return slices.Contains(f.Listings["/"], name) }

// host is a Folder in its place on a machine of which nothing else is known. It notes what it was
// asked for and lacks, and meanwhile answers that it cannot see.
type host struct {
	*Folder
	disk *disk.Disk
	// below is the part of the Folder, such as "/" or "/.claude/", that lies at the place.
	below, place string
	wanted       map[string]bool
}

func newHost(folder *Folder, role scenario.Scope) *host {
	h := &host{Folder: folder, below: "/", wanted: map[string]bool{}}
	if role == scenario.User && folder.holdsConfig() {
		h.below = "/" + configName + "/"
	}
	return h
}

// putOn gives the folder the place on a disk that goes with its role.
func (h *host) putOn(d *disk.Disk, role scenario.Scope) {
	switch h.disk, h.place = d, d.Cwd; {
	case role == scenario.User:
		h.place = d.Config
	case !h.holdsConfig():
		h.place = path.Join(d.Cwd, configName)
	}
}

// inner returns a path's name in the Folder, without a closing slash.
func (h *host) inner(name string) (string, error) {
	if name = h.disk.Abs(name); !disk.Within(h.place, name) {
		return "", setup.ErrUnseen
	}
	return path.Join(h.below, name[len(h.place):]), nil
}

func asFolder(inner string) string { return strings.TrimSuffix(inner, "/") + "/" }

func (h *host) list(inner string) ([]string, error) {
	if mode, err := h.stat(inner); err != nil {
		return nil, err
	} else if !mode.IsDir() {
		return nil, fs.ErrNotExist
	}
	if slices.Contains(h.Refused, asFolder(inner)) {
		return nil, setup.ErrUnseen
	}
	names, known := h.Listings[asFolder(inner)]
	if !known {
		h.wanted[asFolder(inner)] = true
		return nil, setup.ErrUnseen
	}
	return names, nil
}

// runnable is every file's mode, since a browser does not tell.
const runnable = 0o755

func (h *host) stat(inner string) (fs.FileMode, error) {
	if inner == "/" {
		return fs.ModeDir, nil
	}
	switch names, err := h.list(path.Dir(inner)); {
	case err != nil:
		return 0, err
	case slices.Contains(names, path.Base(inner)):
		return runnable, nil
	case slices.Contains(names, path.Base(inner)+"/"):
		return fs.ModeDir, nil
	}
	return 0, fs.ErrNotExist
}

func (h *host) Stat(name string) (fs.FileMode, error) {
	inner, err := h.inner(name)
	if err != nil {
		return 0, err
	}
	return h.stat(inner)
}

func (h *host) Names(folder string) (names []string, err error) {
	inner, err := h.inner(folder)
	if err != nil {
		return nil, err
	}
	listed, err := h.list(inner)
	for _, name := range listed {
		names = append(names, strings.TrimSuffix(name, "/"))
	}
	slices.Sort(names)
	return names, err
}

func (h *host) Open(name string) (io.ReadCloser, error) {
	inner, err := h.inner(name)
	if text, known := h.Texts[inner]; known {
		return io.NopCloser(strings.NewReader(text)), nil
	}
	if err == nil && !slices.Contains(h.Refused, inner) {
		h.wanted[inner] = true
	}
	return nil, setup.ErrUnseen
}

// A browser shows neither symlinks, nor git's index, nor owners.

func (*host) Readlink(string) (string, error) { return "", setup.ErrUnseen }

func (*host) Resolve(name string) string { return name }

func (*host) GitLists(string, string, setup.GitState) (bool, error) { return false, setup.ErrUnseen }

func (*host) Foreign(string) bool { return false }
