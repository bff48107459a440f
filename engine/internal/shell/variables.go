package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// safeVariables may stand before a command without keeping an allow rule from matching it.
var safeVariables = set(`
	CI NODE_ENV DEBIAN_FRONTEND GIT_TERMINAL_PROMPT ANTHROPIC_API_KEY
	GOOS GOARCH GOEXPERIMENT GO111MODULE CGO_ENABLED RUST_LOG RUST_BACKTRACE
	PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTEST_DEBUG
	LANG LANGUAGE LC_ALL LC_CTYPE LC_TIME CHARSET COLUMNS LINES TZ TIME_STYLE BLOCK_SIZE BLOCKSIZE
	TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE LS_COLORS LSCOLORS GREP_COLOR GREP_COLORS GCC_COLORS`)

// isSafeSetting reports whether an allow rule looks past a variable with this value, as typed.
func isSafeSetting(name, value string) bool {
	switch {
	case !safeVariables[name] || value == "" || !onlyNameBytesOr(value, "./:-") || leadsElsewhere(value):
		return false
	case ascii.Listed("LANG LC_ALL LC_CTYPE", name):
		return isPlainLocale(value)
	}
	return !sizeVariables[name] || isSize(value)
}

// leadsElsewhere reports whether a value, or an item of its list, is a path that starts from the root or has a dot folder.
func leadsElsewhere(value string) bool {
	for item := range strings.SplitSeq(value, ":") {
		if strings.HasPrefix(item, "/") || containsAny("/"+item+"/", "/./", "/../") {
			return true
		}
	}
	return false
}

// isPlainLocale excludes the encodings in which a character may end in the byte of a quote or a backslash.
func isPlainLocale(value string) bool {
	value = strings.ToLower(value)
	language, encoding, hasBoth := strings.Cut(value, ".")
	if hasBoth {
		return ascii.Listed("utf-8 utf8", encoding) && language != "" && onlyNameBytesOr(language, "-")
	}
	return ascii.Listed("c posix utf-8 utf8", value)
}

// isSize reports whether a value is a plain number. The shell would evaluate any other as arithmetic.
func isSize(value string) bool {
	const maxDigits = 18
	return allDigits(value) && len(value) <= maxDigits && (value == "0" || value[0] != '0')
}

// SafeVariables lists the variables that an allow rule looks past.
func SafeVariables() []string { return slices.Sorted(maps.Keys(safeVariables)) }

// shellVariables are set by every shell, and may be used inside a longer quoted string.
var shellVariables = set(`HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR
	BASH_VERSION BASHPID SHLVL HISTFILE IFS ? $ # -`)

// steeringVariables change how later commands are found or read, so setting one stops the analysis.
var steeringVariables = set(`PATH HOME SHELL ENV BASH_ENV CDPATH FPATH MANPATH MAILPATH PS4 PROMPT_COMMAND IFS LANG LANGUAGE
	HISTFILE HISTSIZE GLOBIGNORE EXECIGNORE ZDOTDIR TMPPREFIX NULLCMD path cdpath fpath manpath module_path status`)

func steers(name string) bool {
	isFamily := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return steeringVariables[name] || slices.ContainsFunc([]string{"LD_", "DYLD_", "LC_", "BASH_FUNC_"}, isFamily)
}

// sizeVariables may be set only to a number, even for one command.
var sizeVariables = set("COLUMNS LINES")

// inheritedVariables are in the environment already, so assigning one changes what later commands see.
var inheritedVariables = set("USER PWD OLDPWD TMPDIR TEMP HTTP_PROXY HTTPS_PROXY NO_PROXY")

// variable is what the line itself has said about a variable.
type variable struct {
	value string
	// known is true when value holds. computed is true when the value has some literal text.
	known, computed bool
	// loop is true for a loop's variable, and plain for a bare, plain assignment.
	loop, plain bool
	// pipes counts the pipes before the assignment.
	pipes int
}

func valueOf(assignment Word) variable {
	_, value, _ := strings.Cut(assignment.Value, "=")
	return variable{value: value, known: !assignment.Dynamic, computed: assignment.LeadEnd != len(value)}
}

// assignment reads NAME=value. It lasts beyond its command if bare is true.
func (w *walker) assignment(node *syntax.Assign, earlier []Word, bare bool) Word {
	name, word := node.Name.Value, Word{}
	if node.Value != nil {
		word = w.word(node.Value, inValue)
	}
	at := w.span(node)
	w.markFancy(at)
	switch typed := at.In(w.Text); {
	case node.Array != nil || node.Index != nil || strings.HasPrefix(typed, name+"=~") || strings.Contains(typed, ":~"):
		w.block(Opaque, "shell.assignment", at, "")
		w.search(node)
	case name == "IFS", sizeVariables[name] && !isSize(strings.TrimPrefix(typed, name+"=")):
		w.block(Opaque, "shell.steering", at, name)
	case slices.ContainsFunc(earlier, func(e Word) bool { return strings.Contains(typed, "$"+nameOf(e)) }):
		w.block(Opaque, "shell.assignment", at, "")
	}
	if strings.HasPrefix(word.Value, "$((") && !word.Dynamic { // a sum is known as an argument, but not as a value
		word.Dynamic, word.LeadEnd = true, len(word.Value)
	}
	word.Value, word.Span = name+"="+word.Value, at
	if bare {
		v := valueOf(word)
		v.plain = isPlainAssignment(at.In(w.Text))
		w.assign(name, at, v)
	}
	return word
}

// isPlainAssignment reports whether NAME=value, as typed, has no quote, expansion or wildcard, and steers nothing.
func isPlainAssignment(typed string) bool {
	name, value, _ := strings.Cut(typed, "=")
	return !steers(name) && onlyNameBytesOr(value, "./:,@+%~-")
}

func nameOf(assignment Word) string {
	name, _, _ := strings.Cut(assignment.Value, "=")
	return name
}

// assign notes a variable that a bare assignment or a loop sets.
func (w *walker) assign(name string, at span.Span, v variable) {
	switch {
	case steers(name), v.loop && (shellVariables[name] || sizeVariables[name]):
		w.block(Opaque, "shell.steering", at, name)
	case inheritedVariables[name]:
		w.block(Doubtful, "shell.steering", at, name)
	}
	w.remember(name, at, v)
}

func (w *walker) remember(name string, at span.Span, v variable) {
	if w.variables == nil {
		w.variables, w.Assigned = map[string]variable{}, at
	}
	if !safeVariables[name] {
		w.SetsUnsafe, w.setsUnplainly = true, w.setsUnplainly || !v.plain
	}
	v.pipes = len(w.Pipes)
	if w.compounds > 0 || len(w.Commands) > 0 && w.Commands[0].Span.Start < at.Start { // once a command has run, Claude Code trusts no value
		v.known, v.computed = false, false
	}
	if _, isSet := w.variables[name]; !isSet {
		w.introduced = append(w.introduced, name)
	}
	w.variables[name] = v
}

// forget drops the variables that were first set in a part which may not run, given how many came before.
func (w *walker) forget(earlier int) {
	for _, name := range w.introduced[earlier:] {
		delete(w.variables, name)
	}
	w.introduced = w.introduced[:earlier]
}

// track notes the variables that `read` sets and `unset` clears.
func (w *walker) track(words []Word) {
	program := words[0].Value
	if program != "read" && program != "unset" {
		return
	}
	for _, word := range words[1:] {
		switch {
		case strings.HasPrefix(word.Value, "-"):
		case steers(word.Value), sizeVariables[word.Value], program == "unset" && !isName(word.Value):
			w.block(Opaque, "shell.steering", word.Span, word.Value)
		case program == "read":
			w.remember(word.Value, word.Span, variable{})
		default:
			delete(w.variables, word.Value)
		}
	}
}

// variable resolves $NAME if its value is known, and stops the analysis if not even its origin is.
func (w *walker) variable(node *syntax.ParamExp, quoted bool) (value string, resolved bool) {
	at := w.span(node)
	if !node.Short || node.Index != nil {
		w.block(Opaque, "shell.bracedVariable", at, "")
		w.search(node)
		return "", false
	}
	name := node.Param.Value
	v, isSet := w.variables[name]
	switch {
	case !isSet && name == "HOME":
		return w.Home, true
	case name == "!" && !w.Background.Empty():
	case v.loop, !isSet && !shellVariables[name]:
		w.block(Opaque, "shell.variable", at, "")
	case v.known && (quoted || v.value != "" && !strings.ContainsAny(v.value, " \t\n*?[")):
		w.block(Doubtful, "shell.ownVariable", at, name)
		return v.value, true
	case v.computed || v.known:
		w.block(Doubtful, "shell.ownVariable", at, name)
	case isSet && v.pipes < len(w.Pipes):
		w.block(Doubtful, "shell.variableAcrossPipe", at, name)
	}
	return "", false
}
