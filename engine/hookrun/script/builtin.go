package script

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/tools"
)

type builtin func(*shell, *tools.Process) int

// bashBuiltins are those that dash lacks.
var bashBuiltins = []string{"source", "builtin", "shopt", "mapfile", "readarray", "disown"}

func builtins() map[string]builtin {
	succeed := func(*shell, *tools.Process) int { return 0 }
	delegate := func(sh *shell, p *tools.Process) int { return sh.delegate(p.Args...) }
	return map[string]builtin{
		":": succeed, "true": succeed, "umask": succeed, "wait": succeed, "disown": succeed,
		"false": func(*shell, *tools.Process) int { return 1 }, "getopts": delegate,
		".": (*shell).source, "source": (*shell).source, "eval": (*shell).eval, "exec": (*shell).replaceShell,
		"break": (*shell).leaveLoop, "continue": (*shell).leaveLoop, "exit": (*shell).leave, "return": (*shell).leave,
		"command": (*shell).command, "builtin": (*shell).command, "type": (*shell).describe, "hash": (*shell).describe,
		"cd": (*shell).cd, "pwd": (*shell).pwd, "trap": (*shell).trap, "set": (*shell).setOptions, "shopt": (*shell).shopt,
		"shift": (*shell).shift, "unset": (*shell).unset, "read": (*shell).read, "mapfile": (*shell).mapfile,
		"readarray": (*shell).mapfile, "echo": (*shell).echo, "printf": (*shell).printf,
		"test": (*shell).classicTest, "[": (*shell).classicTest,
	}
}

// number reads the one optional argument of exit, shift and their kin.
func number(p *tools.Process, fallback int) int {
	if len(p.Args) == 1 {
		return fallback
	}
	n, err := strconv.Atoi(p.Args[1])
	if err != nil || n < 0 || len(p.Args) > 2 {
		unsupported(strings.Join(p.Args, " "))
	}
	return n
}

// leave is exit and return.
func (sh *shell) leave(p *tools.Process) int {
	if p.Args[0] == "exit" {
		sh.exit(number(p, *cmp.Or(sh.statusBeforeTrap, &sh.status)) & 0xff)
	}
	if sh.bash && len(sh.callers) == 0 && sh.sourcing == 0 {
		return p.Fail(2, "can only `return' from a function or sourced script")
	}
	sh.jump = jump{kind: "return"}
	return number(p, sh.status) & 0xff
}

func (sh *shell) leaveLoop(p *tools.Process) int {
	if levels := min(number(p, 1), sh.loops); levels > 0 {
		sh.jump = jump{p.Args[0], levels}
	}
	return 0
}

func (sh *shell) eval(p *tools.Process) int {
	if !sh.runSource(strings.Join(p.Args[1:], " ")) && !sh.bash {
		sh.exit(2)
	}
	return sh.status
}

func (sh *shell) source(p *tools.Process) int {
	if len(p.Args) < 2 || !sh.bash && !strings.Contains(p.Args[1], "/") {
		unsupported(strings.Join(p.Args, " "))
	}
	text, found := sh.readScript(p, p.Args[1])
	sources, params := sh.sources, sh.runner.Params
	sh.sources = slices.Concat(p.Args[1:2], sources)
	if len(p.Args) > 2 {
		sh.runner.Params = p.Args[2:]
		defer func() { sh.runner.Params = params }()
	}
	sh.sourcing++
	ran := found && sh.runSource(text)
	sh.sourcing--
	sh.sources = sources
	if sh.jump.kind == "return" {
		sh.jump = jump{}
	}
	if !found {
		sh.status = p.Fail(1, "%s: No such file or directory", p.Args[1])
	}
	if !ran && !sh.bash {
		sh.exit(2)
	}
	return sh.status
}

// replaceShell is exec.
func (sh *shell) replaceShell(p *tools.Process) int {
	if _, args := p.Parse("+"); len(args) > 0 {
		clear(sh.traps)
		sh.exit(sh.exec(sh.withEnvironment(sh.process(args...))))
	}
	return 0
}

func (sh *shell) command(p *tools.Process) int {
	options, args := p.Parse("+v")
	switch {
	case len(args) == 0:
		return 0
	case !options.Has("v"):
		return sh.runCommand(args)
	case len(args) > 1:
		p.Refuse(strings.Join(p.Args[1:], " ")) // the shells differ
	}
	kind, found := sh.classify(p, args[0])
	if kind == "" {
		return sh.bashOrDash(1, statusNotFound)
	}
	p.Println(found)
	return 0
}

// classify says what kind of command a name is, if any, and where it is.
func (sh *shell) classify(p *tools.Process, name string) (kind, found string) {
	switch {
	case sh.functions[name] != nil:
		return "function", name
	case syntax.IsKeyword(name):
		return "keyword", name
	case interp.IsBuiltin(name):
		return "builtin", name
	}
	if found = sh.find(sh.withEnvironment(p), name); found == "" {
		return "", ""
	}
	return "file", found
}

// describe is type and hash.
func (sh *shell) describe(p *tools.Process) (status int) {
	options, names := p.Parse("+t p|P")
	if len(options) > 0 {
		sh.needBash(p.Args[0] + " " + p.Args[1])
	}
	for _, name := range names {
		switch kind, found := sh.classify(p, name); {
		case kind == "":
			status = 1
		case p.Args[0] == "hash":
		case options.Has("t"):
			p.Println(kind)
		case options.Has("p"):
			p.Println(found)
		case kind == "file":
			p.Println(name + " is " + found)
		default:
			p.Println(name + " is a shell " + kind)
		}
	}
	return status
}

func (sh *shell) cd(p *tools.Process) int {
	options, operands := p.Parse("+L P")
	target := append(operands, sh.variables().Get("HOME").String())[0]
	if target == "-" || len(operands) > 1 {
		p.Refuse(strings.Join(operands, " "))
	}
	dir := path.Clean(p.Abs(target))
	if options.Has("P") {
		dir = sh.Files.Resolve(p.Abs(target))
	}
	if !sh.Files.Stat(dir).IsDir() {
		return p.Fail(sh.bashOrDash(1, 2), "%s: No such file or directory", target)
	}
	sh.set("OLDPWD", sh.runner.Dir)
	sh.set("PWD", dir)
	sh.runner.Dir = dir
	return 0
}

func (sh *shell) pwd(p *tools.Process) int {
	if options, _ := p.Parse("L P"); options.Has("P") {
		p.Println(sh.Files.Resolve(p.Dir))
	} else {
		p.Println(p.Dir)
	}
	return 0
}

// trap keeps the actions for EXIT and ERR. No signal ever arrives.
func (sh *shell) trap(p *tools.Process) int {
	_, args := p.Parse("+")
	if len(args) < 2 {
		p.Refuse(strings.Join(args, " "))
	}
	for _, event := range args[1:] {
		switch event = strings.ToUpper(event); event {
		case "0":
			event = "EXIT"
		case "ERR":
			sh.needBash("trap ERR")
		case "DEBUG", "RETURN":
			p.Refuse(event)
		}
		sh.traps[event] = args[0]
		if args[0] == "-" {
			delete(sh.traps, event)
		}
	}
	return 0
}

// echo under dash always reads backslashes, which spoils JSON.
func (sh *shell) echo(p *tools.Process) int {
	if sh.bash {
		return tools.Echo(p)
	}
	args, end := p.Args[1:], "\n"
	if len(args) > 0 && args[0] == "-n" {
		args, end = args[1:], ""
	} else if len(args) > 0 && slices.Contains([]string{"-e", "-ne", "-en", "-E"}, args[0]) {
		sh.needBash("echo " + args[0])
	}
	given := strings.Join(args, " ") + end
	text, _ := tools.Unescape(given, tools.DashEcho)
	if text != given && strings.HasPrefix(given, "{") {
		sh.remark(remarkDashEcho, "")
	}
	p.Print(text)
	return 0
}

func (sh *shell) printf(p *tools.Process) int {
	if len(p.Args) < 4 || p.Args[1] != "-v" {
		return tools.Printf(p)
	}
	sh.needBash("printf -v")
	text, status := sh.output(func(sub *shell) {
		sub.status = tools.Printf(sub.process(slices.Concat(p.Args[:1], p.Args[3:])...))
	})
	sh.set(p.Args[2], text)
	return status
}

func (sh *shell) classicTest(p *tools.Process) int {
	if i := slices.Index(p.Args, "=="); i > 1 && i < len(p.Args)-1 && sh.lacks("[ a == b ]") {
		return p.Fail(2, "unexpected operator")
	}
	return tools.Test(p)
}
