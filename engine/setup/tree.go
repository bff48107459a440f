package setup

import (
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// Holding returns the system with nothing on it but a checkout of the files at root, all of them
// tracked. That is how a git revision is read. Symlinks count if files is an fs.ReadLinkFS.
func (sys System) Holding(root string, files fs.FS) System {
	sys.Host, sys.checkout = tree{root, files}, root
	return sys
}

type tree struct {
	root  string
	files fs.FS
}

// maxLinks ends a symlink loop, at the count where Linux gives up.
const maxLinks = 40

// inner returns a path's name among the files, with the symlinks on the way followed.
func (t tree) inner(name string) (string, error) {
	for range maxLinks {
		if !within(t.root, name) {
			return "", ErrUnseen
		}
		relative, _ := filepath.Rel(t.root, name)
		relative = filepath.ToSlash(relative)
		link, target := t.firstLink(relative)
		if link == "" {
			return relative, nil
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(t.root, path.Dir(link), target)
		}
		name = filepath.Join(target, relative[len(link):])
	}
	return "", fs.ErrNotExist
}

func (t tree) firstLink(name string) (link, target string) {
	for part := range strings.SplitSeq(name, "/") {
		link = path.Join(link, part)
		if target, err := fs.ReadLink(t.files, link); err == nil {
			return link, target
		}
	}
	return "", ""
}

func (t tree) Stat(name string) (fs.FileMode, error) {
	inner, err := t.inner(name)
	if err != nil {
		return 0, err
	}
	info, err := fs.Stat(t.files, inner)
	if err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

func (t tree) Readlink(name string) (string, error) {
	if folder, err := t.inner(filepath.Dir(name)); err == nil {
		if target, err := fs.ReadLink(t.files, path.Join(folder, filepath.Base(name))); err == nil {
			return target, nil
		}
	}
	_, err := t.Stat(name)
	return "", err
}

func (t tree) Resolve(name string) string {
	if inner, err := t.inner(name); err == nil {
		return filepath.Join(t.root, inner)
	}
	return name
}

func (t tree) Names(folder string) ([]string, error) {
	inner, err := t.inner(folder)
	if err != nil {
		return nil, err
	}
	return entryNames(fs.ReadDir(t.files, inner))
}

func entryNames(entries []fs.DirEntry, err error) (names []string, _ error) {
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func (t tree) Open(name string) (io.ReadCloser, error) {
	inner, err := t.inner(name)
	if err != nil {
		return nil, err
	}
	return t.files.Open(inner)
}

func (t tree) GitLists(folder, file string, state GitState) (bool, error) {
	_, err := t.Stat(filepath.Join(folder, file))
	return state == Tracked && err == nil, nil
}

func (tree) Foreign(string) bool { return false }
