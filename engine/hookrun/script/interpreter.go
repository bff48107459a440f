package script

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/gap"
)

// This file is the only one that talks to the interpreter. The syntax that it is given never holds a
// redirection, pipe, substitution, test or user's command, which are its ways to the operating system.

// The names of the only commands that the interpreter sees, besides unset and getopts.
const (
	callback       = "\x00callback"
	scopedCallback = "\x00function"
)

func (sh *shell) startInterpreter(variables expand.Environ, dir string) {
	refuse := func(name string) error {
		unsupported(name)
		return nil
	}
	runner, err := interp.New(
		func(r *interp.Runner) error { r.Dir = dir; return nil }, // interp.Dir would look on the real disk
		interp.Env(&starting{Environ: variables, shell: sh}),
		interp.StdIO(nil, io.Discard, &sh.complaints),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return sh.callBack }),
		interp.ReadDirHandler2(sh.readDir),
		interp.OpenHandler(func(_ context.Context, name string, _ int, _ fs.FileMode) (io.ReadWriteCloser, error) {
			return nil, refuse(name)
		}),
		interp.StatHandler(func(_ context.Context, name string, _ bool) (fs.FileInfo, error) { return nil, refuse(name) }),
		interp.AccessHandler(func(_ context.Context, name string, _ interp.AccessMode) error { return refuse(name) }),
	)
	if err != nil {
		panic(err)
	}
	runner.Reset()
	runner.Funcs = map[string]*syntax.Stmt{scopedCallback: {Cmd: call(callback)}}
	sh.runner = runner
}

// starting answers what the interpreter, as it starts, would otherwise ask the operating system.
type starting struct {
	expand.Environ
	shell *shell
}

func (s *starting) Get(name string) expand.Variable {
	if s.shell.runner == nil {
		return textVariable("/")
	}
	return s.Environ.Get(name)
}

func (sh *shell) callBack(ctx context.Context, args []string) error {
	sh.arguments = args[1:]
	if sh.complaints.Len() == 0 {
		sh.pending(interp.HandlerCtx(ctx))
	}
	return nil
}

// interpret runs a piece of syntax and returns its status. An unset variable under `set -u` ends the
// shell; any other complaint may be about a limit of the interpreter, so it raises a gap.
func (sh *shell) interpret(command syntax.Command) int {
	defer sh.enter()()
	status, _ := errors.AsType[interp.ExitStatus](sh.runner.Run(context.Background(), command))
	if complaint, _, _ := strings.Cut(sh.complaints.String(), "\n"); complaint != "" {
		if !sh.runner.Exited() {
			unsupported(complaint)
		}
		sh.complaints.Reset()
		status := sh.bashOrDash(1, 2)
		if sh.bash && sh.inline {
			status = statusNotFound
		}
		sh.exit(sh.complain(status, complaint))
	}
	return int(status)
}

// within has the interpreter set up a call, with its arguments and assignments, and runs body inside it.
func (sh *shell) within(command *syntax.CallExpr, body func(interp.HandlerContext)) {
	outer := sh.pending
	sh.pending = body
	defer func() { sh.pending = outer }()
	sh.interpret(command)
}

func call(args ...string) *syntax.CallExpr {
	command := &syntax.CallExpr{}
	for _, arg := range args {
		command.Args = append(command.Args, quoted(arg))
	}
	return command
}

func word(parts ...syntax.WordPart) *syntax.Word { return &syntax.Word{Parts: parts} }

func quoted(text string) *syntax.Word { return word(&syntax.SglQuoted{Value: text}) }

func (sh *shell) inFunctionScope(params []string, body func()) {
	sh.within(call(append([]string{scopedCallback}, params...)...), func(interp.HandlerContext) { body() })
}

func (sh *shell) withAssignments(assignments []*syntax.Assign, body func()) {
	command := call(callback)
	command.Assigns = assignments
	sh.within(command, func(interp.HandlerContext) { body() })
}

// variables returns a live view of the variables in scope.
func (sh *shell) variables() (variables expand.Environ) {
	sh.within(call(callback), func(inside interp.HandlerContext) { variables = inside.Env })
	return variables
}

// split expands a word, with splitting and globbing.
func (sh *shell) split(w *syntax.Word) (fields []string) {
	command := call(callback)
	command.Args = append(command.Args, w)
	sh.within(command, func(interp.HandlerContext) { fields = sh.arguments })
	return fields
}

// expand expands word parts as the value of an assignment: without splitting, and with backslashes kept.
func (sh *shell) expand(parts ...syntax.WordPart) (text string) {
	const holder = "\x01"
	command := call(callback)
	command.Assigns = []*syntax.Assign{{Name: &syntax.Lit{Value: holder}, Value: word(parts...)}}
	sh.within(command, func(inside interp.HandlerContext) { text = inside.Env.Get(holder).Str })
	return text
}

func (sh *shell) assign(name string, assignment *syntax.Assign) {
	if !syntax.ValidName(name) {
		unsupported(name + "=")
	}
	sh.names.own(name)
	assignment.Name = &syntax.Lit{Value: name}
	sh.interpret(&syntax.CallExpr{Assigns: []*syntax.Assign{assignment}})
}

func (sh *shell) set(name, value string) { sh.assign(name, &syntax.Assign{Value: quoted(value)}) }

func (sh *shell) setArray(name string, values []string) {
	array := &syntax.ArrayExpr{}
	for _, value := range values {
		array.Elems = append(array.Elems, &syntax.ArrayElem{Value: quoted(value)})
	}
	sh.assign(name, &syntax.Assign{Array: array})
}

// delegate runs unset or getopts, which touch nothing but the variables that they name.
func (sh *shell) delegate(args ...string) int {
	for _, arg := range args {
		sh.names.own(arg)
	}
	return sh.interpret(call(args...))
}

// The options that the interpreter must know about, to expand words.
var (
	interpreterOptions = map[string]bool{"nounset": true, "noglob": true, "allexport": true}
	interpreterShopts  = map[string]bool{"dotglob": true, "extglob": true, "globstar": true, "nocaseglob": true, "nullglob": true}
)

func (sh *shell) passOption(name string, on bool) {
	flags := map[bool][2]string{true: {"-o", "-s"}, false: {"+o", "-u"}}[on]
	var err error
	switch {
	case interpreterOptions[name]:
		err = interp.Params(flags[0], name)(sh.runner)
	case interpreterShopts[name]:
		sh.interpret(call(":")) // BashOpts needs an interpreter that has run
		err = interp.BashOpts(flags[1], name)(sh.runner)
	}
	if err != nil {
		panic(err)
	}
}

// readDir lists a folder for a glob.
func (sh *shell) readDir(_ context.Context, dir string) (entries []fs.DirEntry, err error) {
	sh.step()
	if runtime.GOOS == "windows" {
		unsupported("*") // there the interpreter joins paths with backslashes
	}
	dir = sh.process().Abs(dir)
	names, found := sh.Files.List(dir)
	if !found {
		return nil, fs.ErrNotExist
	}
	for _, name := range names {
		mode := fs.ModeSymlink
		if file := dir + "/" + name; sh.Files.Link(file) == "" {
			mode = sh.Files.Stat(file).Type
		}
		entries = append(entries, fs.FileInfoToDirEntry(entry{name, mode}))
	}
	return entries, nil
}

type entry struct {
	name string
	mode fs.FileMode
}

func (e entry) Name() string       { return e.name }
func (e entry) Size() int64        { return 0 }
func (e entry) Mode() fs.FileMode  { return e.mode }
func (e entry) ModTime() time.Time { return time.Time{} }
func (e entry) IsDir() bool        { return e.mode.IsDir() }
func (e entry) Sys() any           { return nil }

func unsupported(what string) { gap.Raise(gap.Shell, what) }

// needBash stops a script under sh, which is bash on some systems and dash on others.
func (sh *shell) needBash(what string) {
	if !sh.bash {
		gap.Raise(gap.BashSyntax, what)
	}
}

// lacks is needBash for what dash merely fails at, and then goes on. It reports whether that happens.
func (sh *shell) lacks(what string) bool {
	if sh.bash || !sh.debian {
		sh.needBash(what)
		return false
	}
	sh.remark(remarkDashLacks, what)
	return true
}
