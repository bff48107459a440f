package shell

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell/readonly"
)

// evaluators are builtins that run text as commands, or change what later commands mean.
var evaluators = set(`eval source . exec trap enable mapfile readarray hash bind complete alias let nocorrect coproc
	shopt setopt unsetopt zmodload emulate sysopen sysread syswrite zpty ztcp zsocket zf_rm zf_mv autoload repeat`)

// riskyArguments finds, for each program that has one, the argument that lets it run or change anything.
var riskyArguments = map[string]func(args []Word) (Word, bool){
	"find":    findAction,
	"awk":     awkArgument,
	"gawk":    awkArgument,
	"mawk":    awkArgument,
	"nawk":    awkArgument,
	"jq":      jqEscape,
	"set":     shellOption,
	"test":    testOperand,
	"[":       testOperand,
	"[[":      testOperand,
	"printf":  first(func(w Word) bool { return w.Dynamic || strings.Contains(w.Value, "[$(") }),
	"export":  first(func(w Word) bool { return strings.HasPrefix(w.Value, "--") }),
	"stat":    first(func(w Word) bool { return ascii.Listed("-A -H", w.Value) }),
	"compgen": first(func(w Word) bool { return ascii.Listed("-C -F -W", w.Value) }),
	"jobs":    first(func(w Word) bool { return w.Value == "-x" }),
}

func first(risky func(Word) bool) func([]Word) (Word, bool) {
	return func(args []Word) (Word, bool) {
		if i := slices.IndexFunc(args, risky); i >= 0 {
			return args[i], true
		}
		return Word{}, false
	}
}

var endOfOptions = first(func(w Word) bool { return w.Value == "--" })

// inspect looks for what makes a command unsafe whatever rule covers its name.
func (l *Line) inspect(c *Command) {
	for _, words := range [][]Word{c.Assigns, c.Words} {
		for _, word := range words {
			if hidesComment(word.Value) {
				l.block(Unsafe, "shell.hiddenComment", word.Span, "")
			} else if readsEnviron(word.Value) {
				l.block(Unsafe, "shell.environ", word.Span, "")
			}
		}
	}
	words := c.Inner(SeenByPaths)
	if len(words) == 0 {
		return
	}
	if c.bare {
		l.inspectProgram(words, false)
		return
	}
	named := words
	if strings.Contains(words[0].Value, "/") { // a wrapper's options are checked wherever it lives
		named = slices.Clone(words)
		named[0].Value = path.Base(words[0].Value)
	}
	if _, at := peel(named, SeenByPaths); at > 0 && !tolerates(named[0].Value, words[at].Value) {
		l.block(Unsafe, "shell.wrapperOption", words[at].Span, named[0].Value)
	}
	wrapping := c.Words[:len(c.Words)-len(words)]
	if end, found := endOfOptions(wrapping); found && wrapping[0].Value != "command" {
		l.block(Unsafe, "shell.wrapperOption", end.Span, wrapping[0].Value)
	}
	fed := words[0].Value == "xargs" && len(words) > 1 && !strings.HasPrefix(words[1].Value, "-")
	if fed {
		words = words[1:]
	}
	l.inspectProgram(words, fed)
}

// tolerates reports whether an argument that keeps a wrapper from being peeled leaves the line safe.
func tolerates(wrapper, argument string) bool {
	return wrapper == "command" && ascii.Listed("-v -V", argument) || wrapper == "stdbuf" && argument != "--help"
}

// inspectProgram judges a program and its arguments. fed is true when xargs adds more of them.
func (l *Line) inspectProgram(words []Word, fed bool) {
	program, at := words[0].Value, words[0].Span
	name := program[strings.LastIndexByte(program, '/')+1:]
	switch {
	case words[0].Dynamic && l.Level < Opaque:
		l.block(Unsafe, "shell.unknownProgram", at, "")
	case program == "" || ascii.OneOf(program[0], "-|&{") || keywords[program] ||
		program[0] == '[' && !ascii.Listed("] ]]", words[len(words)-1].Value):
		l.block(Unsafe, "shell.fragment", at, "")
	case evaluators[program]:
		l.block(Unsafe, "shell.runsCommands", at, program)
	case wrappers[name].launcher && len(words) > 1, fed && (name == "find" || name == "jq"):
		l.block(Unsafe, "shell.launcher", at, path.Base(program))
	}
	if find, has := riskyArguments[name]; has {
		if word, found := find(words[1:]); found {
			l.block(Unsafe, "shell.riskyArgument", word.Span, name)
		}
	}
}

// hidesComment reports whether a later line of the value starts with `#`.
func hidesComment(value string) bool {
	for end := strings.IndexByte(value, '\n'); end >= 0; end = strings.IndexByte(value, '\n') {
		if value = strings.TrimLeft(value[end+1:], " \t"); strings.HasPrefix(value, "#") {
			return true
		}
	}
	return false
}

func readsEnviron(value string) bool {
	if len(value) < len("/proc//environ") {
		return false
	}
	_, rest, _ := strings.Cut(value, "/proc/")
	return strings.Contains(rest, "/environ")
}

func findAction(args []Word) (Word, bool) {
	actions := readonly.FindActions(Values(args))
	isValue := false
	for _, arg := range args {
		couldBeAction := !isValue && (arg.Dynamic || strings.ContainsAny(arg.Value, "*?[]"))
		if arg.Glob || couldBeAction || len(actions) > 0 && arg.Value == actions[0] {
			return arg, true
		}
		isValue = !isValue && readonly.IsFindTest(arg.Value)
	}
	return Word{}, false
}

var jqEscape = first(func(w Word) bool {
	text := w.Value
	if strings.HasPrefix(text, "--") {
		stem, _, _ := strings.Cut(text, "=")
		return ascii.Listed("--from-file --rawfile --slurpfile --library-path", stem)
	}
	if strings.HasPrefix(text, "-") {
		return strings.ContainsAny(text, "fL")
	}
	words := strings.FieldsFunc(text, func(c rune) bool { return !onlyNameBytes(string(c)) })
	return strings.Contains(strings.ReplaceAll(text, " ", ""), "system(") || slices.Contains(words, "include") || slices.Contains(words, "import")
})

// shellOption finds an option of `set` beyond the everyday ones.
func shellOption(args []Word) (Word, bool) {
	for i, arg := range args {
		switch text := arg.Value; {
		case text == "--":
			return Word{}, false
		case text != "" && ascii.OneOf(text[0], "-+"):
			if strings.Trim(text[1:], "euxvfoCEThnm") != "" {
				return arg, true
			}
		case i > 0 && strings.HasSuffix(args[i-1].Value, "o") &&
			!ascii.Listed("pipefail errexit nounset xtrace verbose noglob noclobber errtrace functrace", text):
			return arg, true
		}
	}
	return Word{}, false
}

// testOperand finds a glob, or a name where a number belongs, which the shell would evaluate.
func testOperand(args []Word) (Word, bool) {
	closer := ""
	if len(args) > 0 {
		closer = args[len(args)-1].Value
	}
	for i, arg := range args {
		if closer == "]" && (arg.Glob || i > 1 && ascii.Listed("-a -o", arg.Value)) {
			return arg, true
		}
		if i == 0 || i+1 == len(args) || !ascii.Listed("-eq -ne -lt -le -gt -ge", arg.Value) {
			continue
		}
		for _, operand := range []Word{args[i-1], args[i+1]} {
			if number := strings.TrimPrefix(operand.Value, "-"); number == "" || !ascii.IsDigit(number[0]) || !onlyNameBytesOr(number, "#") {
				return operand, true
			}
		}
	}
	return Word{}, false
}
