package script

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/tools"
)

// shell is one shell process, or one subshell.
type shell struct {
	*machine
	runner *interp.Runner
	// bash is false for sh, which is dash. inline is true for a script given with -c.
	bash, inline bool
	name         string
	// sources and callers list the running files and functions, innermost first.
	sources, callers []string
	streams          tools.Streams
	options          map[string]bool
	functions        map[string]*syntax.Stmt
	traps            map[string]string

	status int
	// pipeStatus is that of each command of the last pipeline, if the last command was one.
	pipeStatus []int
	// substitutionStatus is that of the last command substitution.
	substitutionStatus int
	// statusBeforeTrap is set while a trap runs. A bare exit there uses it.
	statusBeforeTrap *int
	// tested is above zero while a failure is being tested for, so that `set -e` ignores it.
	tested int
	jump   jump
	// loops and sourcing count what a break or a return could leave.
	loops, sourcing int

	// pending is what the interpreter is about to call back, and arguments what it passed.
	pending   func(interp.HandlerContext)
	arguments []string
	// complaints collects what the interpreter writes to its standard error.
	complaints strings.Builder
}

// jump is a break, continue or return on its way out. levels counts the loops still to leave.
type jump struct {
	kind   string
	levels int
}

func (sh *shell) jumping() bool { return sh.jump.kind != "" }

// exited is the value that a shell panics with to end.
type exited struct{}

func (m *machine) newShell(p *tools.Process) *shell {
	sh := &shell{
		machine: m, bash: p.Args[0] == "bash", name: p.Args[0], streams: maps.Clone(p.Streams),
		options: map[string]bool{}, functions: map[string]*syntax.Stmt{}, traps: map[string]string{},
	}
	sh.startInterpreter(inherited{m, p.Env}, p.Dir)
	return sh
}

// subshell runs body in a copy of the shell, and returns its status.
func (sh *shell) subshell(body func(*shell)) int {
	sub := &shell{
		machine: sh.machine, bash: sh.bash, inline: sh.inline, name: sh.name, sources: sh.sources, callers: sh.callers,
		streams: maps.Clone(sh.streams), options: map[string]bool{}, functions: maps.Clone(sh.functions),
		traps: map[string]string{}, status: sh.status, tested: sh.tested,
	}
	if sh.options["errtrace"] {
		sub.traps["ERR"] = sh.traps["ERR"]
	}
	variables := sh.variables()
	sub.startInterpreter(variables, sh.runner.Dir)
	sub.runner.Params = sh.runner.Params
	for name, on := range sh.options {
		sub.setOption(name, on)
	}
	return sub.runToEnd(func() {
		if separators := variables.Get("IFS"); separators.IsSet() && separators.Str != defaultSeparators {
			sub.set("IFS", separators.Str)
		}
		if len(sub.callers) > 0 {
			sub.inFunctionScope(sub.runner.Params, func() { body(sub) }) // for local
		} else {
			body(sub)
		}
	})
}

const defaultSeparators = " \t\n"

// runToEnd runs the shell from start to end, with its EXIT trap, and returns its status.
func (sh *shell) runToEnd(body func()) int {
	parent := sh.current
	sh.current = sh
	defer func() { sh.current = parent }()
	untilExit(body)
	sh.jump = jump{}
	untilExit(func() { sh.runTrap("EXIT") })
	return sh.status
}

func untilExit(body func()) {
	defer func() {
		if cause := recover(); cause != nil && cause != (exited{}) {
			panic(cause)
		}
	}()
	body()
}

func (sh *shell) exit(status int) {
	sh.status = status
	panic(exited{})
}

func (sh *shell) runTrap(event string) {
	action := sh.traps[event]
	if action == "" {
		return
	}
	status := sh.status
	delete(sh.traps, event)
	sh.statusBeforeTrap = &status
	sh.runSource(action)
	sh.status, sh.traps[event], sh.statusBeforeTrap = status, action, nil
}

// bashOrDash picks the status that bash gives or the one that dash gives.
func (sh *shell) bashOrDash(inBash, inDash int) int {
	if sh.bash {
		return inBash
	}
	return inDash
}

// process returns a process for a built-in command, which needs no environment.
func (sh *shell) process(args ...string) *tools.Process {
	return &tools.Process{System: &sh.System, Args: args, Dir: sh.runner.Dir, Streams: sh.streams}
}

// withEnvironment gives the process the exported variables, and the search path.
func (sh *shell) withEnvironment(p *tools.Process) *tools.Process {
	p.Env = map[string]string{}
	for name, variable := range sh.variables().Each {
		delete(p.Env, name) // inner scopes come later
		if variable.IsSet() && variable.Kind == expand.String && (variable.Exported || name == "PATH") {
			p.Env[name] = variable.Str
		}
	}
	return p
}

// complain writes an error as the shell, and returns the status.
func (sh *shell) complain(status int, message string) int {
	return sh.process(sh.name).Fail(status, "%s", message)
}

// dispatch runs a function, a built-in command or a program.
func (sh *shell) dispatch(args []string) int {
	body := sh.functions[args[0]]
	if body == nil {
		return sh.runCommand(args)
	}
	callers, loops, onError := sh.callers, sh.loops, sh.traps["ERR"]
	sh.callers, sh.loops = slices.Concat(args[:1], callers), 0
	if !sh.options["errtrace"] {
		delete(sh.traps, "ERR")
	}
	sh.inFunctionScope(args[1:], func() { sh.statement(body) })
	sh.callers, sh.loops, sh.jump = callers, loops, jump{}
	if sh.traps["ERR"] == "" {
		sh.traps["ERR"] = onError
	}
	return sh.status
}

// runCommand is dispatch without functions.
func (sh *shell) runCommand(args []string) int {
	if slices.Contains(bashBuiltins, args[0]) && sh.lacks(args[0]) {
		return sh.complain(statusNotFound, args[0]+": not found")
	}
	if run := sh.builtins[args[0]]; run != nil {
		return run(sh, sh.process(args...))
	}
	if interp.IsBuiltin(args[0]) {
		unsupported(args[0])
	}
	return sh.exec(sh.withEnvironment(sh.process(args...)))
}
