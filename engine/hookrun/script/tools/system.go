package tools

import (
	"maps"
	"slices"
	"strings"

	"permplay/engine/hookrun/script/gap"
)

func env(p *Process) int {
	options, args := p.Parse("+u|unset= S|split-string=")
	args = append(strings.Fields(options.Value("S", "")), args...)
	child := p.Child(args)
	child.Env = maps.Clone(p.Env)
	for _, name := range options["u"] {
		delete(child.Env, name)
	}
	for ; len(child.Args) > 0 && strings.Contains(child.Args[0], "="); child.Args = child.Args[1:] {
		name, value, _ := strings.Cut(child.Args[0], "=")
		child.Env[name] = value
	}
	if len(child.Args) == 0 {
		p.refuseArguments() // we know only a part of the environment
	}
	return p.Exec(child)
}

func printenv(p *Process) int {
	_, names := p.parseOperands("", 1, 1)
	value, set := p.Getenv(p, names[0])
	if set {
		p.Println(value)
	}
	return Status(set)
}

func whoami(p *Process) int {
	p.parseOperands("", 0, 0)
	p.Println(p.Env["USER"])
	return 0
}

func uname(p *Process) int {
	p.parseOperands("s", 0, 0)
	p.Println("Linux")
	return 0
}

func which(p *Process) (status int) {
	_, names := p.parseOperands("", 1, many)
	for _, name := range names {
		if found := p.Find(p, name); found != "" {
			p.Println(found)
		} else {
			status = 1
		}
	}
	return status
}

func xargs(p *Process) (status int) {
	options, command := p.Parse("+0|null r|no-run-if-empty n|max-args= I= d|delimiter=")
	if len(command) == 0 {
		command = []string{"echo"}
	}
	items, balanced := xargsItems(p.Streams[0].ReadAll(), options)
	size := max(1, len(items))
	if options.Has("n", "I") {
		size = max(1, p.count(options.Value("n", "1")))
	}
	batches := slices.Collect(slices.Chunk(items, size))
	if len(items) == 0 && balanced && !options.Has("r", "I") {
		batches = [][]string{nil}
	}
	if !balanced {
		status = p.Fail(1, "unmatched quote; by default quotes are special to xargs unless you use the -0 option")
	}
	for _, batch := range batches {
		child := p.Child(slices.Concat(command, batch))
		if options.Has("I") {
			child.Args = slices.Clone(command)
			for i := range child.Args {
				child.Args[i] = strings.ReplaceAll(child.Args[i], options.Value("I", ""), batch[0])
			}
		}
		switch exit := p.Exec(child); {
		case exit > 125:
			gap.Raise(gap.Usage, "xargs "+command[0])
		case exit != 0 && status == 0:
			status = 123
		}
	}
	return status
}

// xargsItems splits the input. At an unmatched quote it returns the items before it.
func xargsItems(text string, options Options) (items []string, balanced bool) {
	if options.Has("0", "d") {
		delimiter, _ := Unescape(options.Value("d", "\x00"), plainEscapes)
		return records(text, delimiter), true
	}
	var item []byte
	started := false
	for text += "\n"; text != ""; text = text[1:] {
		switch char := text[0]; {
		case char == '\n' || (char == ' ' || char == '\t') && (!started || !options.Has("I")):
			if started {
				items = append(items, string(item))
			}
			item, started = nil, false
		case char == '\'' || char == '"':
			length := strings.IndexAny(text[1:], text[:1]+"\n")
			if text[1+length] == '\n' {
				return items, false
			}
			item, started, text = append(item, text[1:1+length]...), true, text[1+length:]
		case char == '\\' && len(text) > 2:
			item, started, text = append(item, text[1]), true, text[1:]
		default:
			item, started = append(item, char), true
		}
	}
	return items, true
}
