package tools

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

func cat(p *Process) int {
	_, names := p.Parse("u")
	text, status := p.readAll(names)
	p.Print(text)
	return status
}

func tee(p *Process) (status int) {
	options, names := p.Parse("a|append")
	text := p.Streams[0].ReadAll()
	p.Print(text)
	for _, name := range names {
		status = max(status, p.writeFile(name, text, options.Has("a")))
	}
	return status
}

func touch(p *Process) (status int) {
	_, names := p.parseOperands("", 1, many)
	for _, name := range names {
		if full := p.Abs(name); p.Files.Unknown(full) || !p.Files.Stat(full).IsDir() {
			status = max(status, p.writeFile(name, "", true))
		}
	}
	return status
}

func mkdir(p *Process) (status int) {
	options, names := p.parseOperands("p|parents m|mode=", 1, many)
	for _, name := range names {
		full := p.Abs(name)
		if !options.Has("p") && (p.Files.Stat(full) != nil || !p.Files.Stat(path.Dir(path.Clean(full))).IsDir()) {
			status = p.Fail(1, "cannot create directory '%s'", name)
			continue
		}
		p.Files.AddDir(full)
	}
	return status
}

func rm(p *Process) (status int) {
	options, names := p.Parse("f|force r|R|recursive")
	for _, name := range names {
		full := p.Abs(name)
		switch {
		case options.Has("f") && name == "":
		case options.Has("f") && p.Files.Unknown(full), p.Files.Link(full) != "":
			p.Files.Remove(full)
		case !p.UnaryTest("-e", name):
			if !options.Has("f") {
				status = p.missing(name)
			}
		case p.Files.Stat(full).IsDir() && !options.Has("r"):
			status = p.Fail(1, "cannot remove '%s': Is a directory", name)
		default:
			p.Files.Remove(full)
		}
	}
	return status
}

// copyFile is cp and mv, for one file.
func copyFile(p *Process) int {
	_, names := p.parseOperands("f|force", 2, 2)
	from, to := names[0], names[1]
	if p.UnaryTest("-d", from) {
		p.refuseArguments()
	}
	if !p.Files.Unknown(p.Abs(to)) && p.UnaryTest("-d", to) {
		to += "/" + path.Base(from)
	}
	text, ok := p.read(from)
	if !ok || p.writeFile(to, text, false) != 0 {
		return 1
	}
	if p.Args[0] == "mv" {
		p.Files.Remove(p.Abs(from))
	}
	return 0
}

// chmod only checks that the files exist, since files have no modes here.
func chmod(p *Process) (status int) {
	_, operands := p.parseOperands("", 2, many)
	for _, name := range operands[1:] {
		if !p.UnaryTest("-e", name) {
			status = p.missing(name)
		}
	}
	return status
}

func mktemp(p *Process) int {
	options, templates := p.parseOperands("d|directory t q", 0, 1)
	name := "/tmp/tmp.XXXXXX"
	for _, template := range templates {
		name = template
		if options.Has("t") {
			name = "/tmp/" + template
		}
	}
	if !strings.Contains(name, "XXX") {
		p.Refuse(name)
	}
	p.temporaries++
	name = strings.Replace(name, "XXX", fmt.Sprintf("%03d", p.temporaries), 1)
	p.Files.Remove(p.Abs(name))
	if options.Has("d") {
		p.Files.AddDir(p.Abs(name))
	} else if p.writeFile(name, "", false) != 0 {
		return 1
	}
	p.Println(name)
	return 0
}

func basename(p *Process) int {
	if len(p.Args) == 1 {
		return p.Fail(1, "missing operand")
	}
	_, operands := p.parseOperands("+", 1, 2)
	base := ""
	if operands[0] != "" {
		base = path.Base(operands[0])
	}
	if len(operands) == 2 {
		base = cmp.Or(strings.TrimSuffix(base, operands[1]), base)
	}
	p.Println(base)
	return 0
}

func dirname(p *Process) int {
	_, names := p.parseOperands("", 1, many)
	for _, name := range names {
		dir, _ := path.Split(strings.TrimRight(name, "/"))
		fallback := "."
		if path.IsAbs(name) {
			fallback = "/"
		}
		p.Println(cmp.Or(strings.TrimRight(dir, "/"), fallback))
	}
	return 0
}

const canonicalOptions = "m|canonicalize-missing e|canonicalize-existing q|quiet"

func realpath(p *Process) int {
	options, names := p.parseOperands(canonicalOptions+" s|no-symlinks", 1, 1)
	return p.printCanonical(names[0], options)
}

func readlink(p *Process) int {
	options, names := p.parseOperands(canonicalOptions+" f|canonicalize", 1, 1)
	if options.Has("f", "m", "e") {
		options["q"] = []string{""}
		return p.printCanonical(names[0], options)
	}
	target := p.Files.Link(p.Abs(names[0]))
	if target != "" {
		p.Println(target)
	}
	return Status(target != "")
}

// printCanonical needs the folder to exist; with -e also the file, and with -m neither.
func (p *Process) printCanonical(name string, options Options) int {
	resolved := path.Clean(p.Abs(name))
	if !options.Has("s") {
		resolved = p.Files.Resolve(p.Abs(name))
	}
	needed := path.Dir(resolved)
	if options.Has("e") {
		needed = resolved
	}
	switch {
	case name != "" && (options.Has("m") || p.Files.Stat(needed) != nil):
		p.Println(resolved)
		return 0
	case options.Has("q"):
		return 1
	}
	return p.missing(name)
}
