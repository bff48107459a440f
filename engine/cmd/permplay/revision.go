package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
)

// git runs a command that only reads. It starts none of the programs that a repository's configuration can name.
func git(folder string, args ...string) (string, error) {
	command := exec.CommandContext(context.Background(), "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = folder
	output, err := command.Output()
	if failure, ran := errors.AsType[*exec.ExitError](err); ran {
		err = fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(failure.Stderr)))
	}
	return string(output), err
}

// listing is a tree whose names are known at once, and whose files are read when they are opened.
// It holds a small tree for each folder, since a MapFS goes through all its names to find a folder.
type listing struct {
	folders map[string]fstest.MapFS
	content map[string]func() (string, error)
}

func newListing() *listing {
	return &listing{map[string]fstest.MapFS{}, map[string]func() (string, error){}}
}

func (l *listing) add(name string, mode fs.FileMode, content func() (string, error)) {
	folder := path.Dir(name)
	if l.folders[folder] == nil {
		if l.folders[folder] = (fstest.MapFS{}); folder != "." {
			l.add(folder, fs.ModeDir|0o755, nil)
		}
	}
	l.folders[folder][path.Base(name)], l.content[name] = &fstest.MapFile{Mode: mode}, content
}

// addEntry adds a line of git's listings. A submodule stands as a symlink to a place named after its commit.
func (l *listing) addEntry(name, mode, object string, content func() (string, error)) {
	switch mode {
	case "160000":
		l.add(name, fs.ModeSymlink, func() (string, error) { return "/submodule/" + object, nil })
	case "120000":
		l.add(name, fs.ModeSymlink, content)
	case "100755":
		l.add(name, 0o755, content)
	default:
		l.add(name, 0o644, content)
	}
}

func (l *listing) Lstat(name string) (fs.FileInfo, error) {
	return l.folders[path.Dir(name)].Lstat(path.Base(name))
}

// Stat leaves symlinks to its caller, as setup.System.Holding follows them itself.
func (l *listing) Stat(name string) (fs.FileInfo, error) { return l.Lstat(name) }

func (l *listing) ReadDir(name string) ([]fs.DirEntry, error) { return l.folders[name].ReadDir(".") }

func (l *listing) ReadLink(name string) (string, error) {
	if file := l.folders[path.Dir(name)][path.Base(name)]; file == nil || file.Mode != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	return l.content[name]()
}

func (l *listing) Open(name string) (fs.File, error) {
	folder := l.folders[path.Dir(name)]
	if file := folder[path.Base(name)]; file != nil && file.Mode.IsRegular() && file.Data == nil {
		text, err := l.content[name]()
		if err != nil {
			return nil, err
		}
		file.Data = []byte(text)
	}
	return folder.Open(path.Base(name))
}

// revisionFiles reads a commit or a tree from the repository's objects, and leaves the work tree alone.
func revisionFiles(folder, revision string) (fs.FS, error) {
	listed, err := git(folder, "ls-tree", "-r", "-z", "--full-tree", revision)
	l := newListing()
	for line := range strings.SplitSeq(listed, "\x00") {
		if about, name, found := strings.Cut(line, "\t"); found {
			fields := strings.Fields(about)
			l.addEntry(name, fields[0], fields[2], func() (string, error) { return git(folder, "cat-file", "blob", fields[2]) })
		}
	}
	return l, err
}

// checkoutFiles reads the files of a work tree that could be committed. An untracked local file is personal.
func checkoutFiles(root string) (fs.FS, error) {
	untracked, err := git(root, "ls-files", "-z", "--others", "--exclude-standard")
	names := slices.DeleteFunc(strings.Split(untracked, "\x00"), func(name string) bool { return path.Base(name) == "settings.local.json" })
	files, otherErr := trackedFiles(root, names...)
	return files, errors.Join(err, otherErr)
}

// trackedFiles reads the files of a work tree that git tracks, and those of some further names that are there.
func trackedFiles(root string, names ...string) (fs.FS, error) {
	tracked, err := git(root, "ls-files", "-z", "--stage")
	l := newListing()
	for line := range strings.SplitSeq(tracked, "\x00") {
		if about, name, _ := strings.Cut(line, "\t"); strings.HasPrefix(about, "160000") {
			l.addEntry(name, "160000", strings.Fields(about)[1], nil)
		} else {
			names = append(names, name)
		}
	}
	for _, name := range names {
		file := filepath.Join(root, name)
		switch info, err := os.Lstat(file); {
		case err != nil || info.IsDir():
		case info.Mode()&fs.ModeSymlink != 0:
			l.add(name, fs.ModeSymlink, func() (string, error) { return os.Readlink(file) })
		default:
			l.add(name, info.Mode(), func() (string, error) {
				data, err := os.ReadFile(file)
				return string(data), err
			})
		}
	}
	return l, err
}
