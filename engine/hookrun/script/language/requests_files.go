package language

import (
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
)

var kinds = map[fs.FileMode]string{0: "file", fs.ModeDir: "dir", fs.ModeDevice: "device"}

// probe is stat for a search among candidates: it answers "unknown" where stat would raise a gap.
func probe(p *tools.Process, args []string) []string {
	if p.Files.Unknown(p.Abs(args[0])) {
		return ok("unknown")
	}
	if reply := stat(p, args); reply[0] == "" {
		return reply
	}
	return ok("absent")
}

// stat answers with the kind, the size, and the real path, which stands for the inode.
func stat(p *tools.Process, args []string) []string {
	node := p.Files.Stat(p.Abs(args[0]))
	if node == nil || args[0] == "" {
		return fail("ENOENT")
	}
	return ok(kinds[node.Type], strconv.Itoa(node.Size()), p.Files.Resolve(p.Abs(args[0])))
}

func lstat(p *tools.Process, args []string) []string {
	if target := p.Files.Link(p.Abs(args[0])); target != "" {
		return ok("link", strconv.Itoa(len(target)), p.Abs(args[0]))
	}
	return stat(p, args)
}

func readlink(p *tools.Process, args []string) []string {
	if target := p.Files.Link(p.Abs(args[0])); target != "" {
		return ok(target)
	}
	return unsuitable(p, args[0], "EINVAL")
}

// unsuitable is the failure for a path that is absent, or else is of the wrong kind.
func unsuitable(p *tools.Process, name, wrongKind string) []string {
	switch {
	case strings.HasPrefix(name, "/dev/"):
		return fail("ENXIO") // a standard stream that is a socket
	case name == "" || p.Files.Stat(p.Abs(name)) == nil:
		return fail("ENOENT")
	}
	return fail(wrongKind)
}

func chdir(p *tools.Process, args []string) []string {
	if !p.UnaryTest("-d", args[0]) {
		return unsuitable(p, args[0], "ENOTDIR")
	}
	p.Dir = p.Files.Resolve(p.Abs(args[0]))
	return ok()
}

func list(p *tools.Process, args []string) []string {
	if names, isDir := p.Files.List(p.Abs(args[0])); isDir {
		return ok(names...)
	}
	return unsuitable(p, args[0], "ENOTDIR")
}

func read(p *tools.Process, args []string) []string {
	if stream := p.OpenInput(args[0]); stream != nil {
		return ok(stream.ReadAll())
	}
	return unsuitable(p, args[0], "EISDIR")
}

func write(p *tools.Process, name, text string, keep bool) []string {
	stream := p.OpenOutput(name, keep)
	if stream == nil {
		return unsuitable(p, name, "EISDIR")
	}
	_, _ = io.WriteString(stream, text) // memory takes every write
	return ok()
}

// mkdir takes an unknown folder to be new, and an unknown parent to exist, as writing a file does.
func mkdir(p *tools.Process, args []string) []string {
	full := p.Abs(args[0])
	parent := path.Dir(path.Clean(full))
	switch {
	case !p.Files.Unknown(full) && p.Files.Stat(full) != nil:
		return fail("EEXIST")
	case !p.Files.Unknown(parent) && !p.Files.Stat(parent).IsDir():
		return unsuitable(p, parent, "ENOTDIR")
	}
	p.Files.AddDir(full)
	return ok()
}

func makedirs(p *tools.Process, args []string) []string {
	if args[0] == "" {
		return fail("ENOENT")
	}
	if p.Files.AddDir(p.Abs(args[0])); !p.UnaryTest("-d", args[0]) {
		return fail("EEXIST")
	}
	return ok()
}

func unlink(p *tools.Process, args []string) []string {
	if p.Files.Link(p.Abs(args[0])) == "" && !p.UnaryTest("-f", args[0]) {
		return unsuitable(p, args[0], "EISDIR")
	}
	p.Files.Remove(p.Abs(args[0]))
	return ok()
}

func rmdir(p *tools.Process, args []string) []string {
	switch reply := list(p, args); {
	case reply[0] != "":
		return reply
	case len(reply) > 1:
		return fail("ENOTEMPTY")
	}
	p.Files.Remove(p.Abs(args[0]))
	return ok()
}

func rename(p *tools.Process, args []string) []string {
	if p.UnaryTest("-d", args[0]) {
		gap.Raise(gap.Feature, "rename "+args[0])
	}
	reply := read(p, args)
	if reply[0] == "" && p.Files.Resolve(p.Abs(args[0])) != p.Files.Resolve(p.Abs(args[1])) {
		if reply = write(p, args[1], reply[1], false); reply[0] == "" {
			p.Files.Remove(p.Abs(args[0]))
		}
	}
	return reply[:1]
}
