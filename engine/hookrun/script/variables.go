package script

import (
	"runtime"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
)

// deferredPrefix starts the name of a made-up variable, whose value is worked out when it is read.
const deferredPrefix = "\x00"

// usuallyUnset are variables that a shell looks at by itself, that only choose a scratch folder, or
// that only a cloud session or a skill's text has.
var usuallyUnset = strings.Fields("IFS OLDPWD OPTARG REPLY TMPDIR BASH_REMATCH BASH_VERSION ZSH_VERSION LC_ALL " +
	"XDG_CACHE_HOME XDG_STATE_HOME XDG_RUNTIME_DIR CLAUDE_CODE_REMOTE CLAUDE_SKILL_DIR")

// neverSet are variables in which hooks often expect the call. It comes on standard input instead.
var neverSet = strings.Fields("CLAUDE_TOOL_INPUT CLAUDE_TOOL_NAME CLAUDE_FILE_PATH CLAUDE_FILE_PATHS CLAUDE_COMMAND " +
	"CLAUDE_TOOL_INPUT_COMMAND CLAUDE_TOOL_INPUT_FILE_PATH CLAUDE_TOOL_ARGS CLAUDE_EVENT TOOL_INPUT TOOL_NAME")

// variableNames tells a script's own variables from those that it expects of the environment.
type variableNames struct {
	// owned are given a value somewhere; optional are tested, or read with a fallback, as in ${DEBUG:-0}.
	owned, optional map[string]bool
	spellings       map[string]string
}

func newVariableNames() variableNames {
	return variableNames{map[string]bool{}, map[string]bool{}, map[string]string{"PATH": "PATH", "HOME": "HOME"}}
}

func (n variableNames) own(name string) {
	n.owned[name] = true
	if runtime.GOOS == "windows" { // there the interpreter ignores the case of names
		if other, seen := n.spellings[strings.ToUpper(name)]; seen && other != name {
			unsupported("$" + name + ", $" + other)
		}
		n.spellings[strings.ToUpper(name)] = name
	}
}

// unsupplied is called when a variable turns out to be unset. By convention, only a name in
// capitals could come from the user's environment, which we cannot see.
func (m *machine) unsupplied(name string) {
	switch {
	case m.names.owned[name] || name != strings.ToUpper(name) || name == strings.ToLower(name):
	case slices.Contains(usuallyUnset, name):
	case slices.Contains(neverSet, name):
		m.remark(remarkNeverSet, name)
	case m.complete && m.names.optional[name]:
		m.remark(remarkDefaultUsed, name)
	default:
		gap.Raise(gap.Variable, name)
	}
}

func (m *machine) unset(name string, optional bool) {
	m.names.optional[name] = m.names.optional[name] || optional
	m.unsupplied(name)
}

func (m *machine) getenv(p *tools.Process, name string) (string, bool) {
	value, set := p.Env[name]
	if !set {
		m.unsupplied(name)
	}
	return value, set
}

// inherited is the outermost scope of a shell: its environment, and the variables that a shell works out.
type inherited struct {
	*machine
	env map[string]string
}

func textVariable(text string) expand.Variable {
	return expand.Variable{Set: true, Kind: expand.String, Str: text}
}

func exportedVariable(text string) expand.Variable {
	variable := textVariable(text)
	variable.Exported = true
	return variable
}

func (i inherited) Each(visit func(string, expand.Variable) bool) {
	for name, value := range i.env {
		if !visit(name, exportedVariable(value)) {
			return
		}
	}
}

func (i inherited) Get(name string) expand.Variable {
	if index, isDeferred := strings.CutPrefix(name, deferredPrefix); isDeferred {
		n, _ := strconv.Atoi(index)
		return textVariable(i.deferred[n](i.current))
	}
	if user, isHome := strings.CutPrefix(name, "HOME "); isHome {
		unsupported("~" + user) // the interpreter would go on to read the real list of users
	}
	if value, set := i.env[name]; set {
		return exportedVariable(value)
	}
	if values := i.current.bashVariable(name); values != nil {
		i.current.needBash("$" + name)
		return expand.Variable{Set: true, Kind: expand.Indexed, List: values}
	}
	if name == "BASH_VERSION" && i.current.bash {
		return textVariable("5.2.15(1)-release")
	}
	i.unsupplied(name)
	return expand.Variable{}
}

// bashVariable returns the items of a variable that bash keeps up to date, or nil.
func (sh *shell) bashVariable(name string) []string {
	switch name {
	case "BASH_SOURCE":
		return append([]string{}, sh.sources...)
	case "FUNCNAME":
		return append([]string{}, sh.callers...)
	case "PIPESTATUS":
		statuses := []string{}
		for _, status := range sh.pipeStatus {
			statuses = append(statuses, strconv.Itoa(status))
		}
		return statuses
	case "SECONDS":
		return []string{strconv.Itoa(int(sh.Clock.Now))}
	case "EPOCHSECONDS":
		return []string{strconv.FormatInt(sh.Clock.Unix(), 10)}
	case "OSTYPE":
		return []string{"linux-gnu"}
	case "UID", "EUID":
		return []string{"1000"}
	}
	return nil
}

// specialParameter returns how to work out a parameter that the interpreter would take from the real
// process, or does not follow between the pieces that it is given. For other names it returns nil.
func specialParameter(name string) func(*shell) string {
	switch name {
	case "?":
		return func(sh *shell) string { return strconv.Itoa(sh.status) }
	case "0":
		return func(sh *shell) string { return sh.name }
	case "$", "!", "PPID":
		return func(*shell) string { return "4242" }
	case "RANDOM", "SRANDOM":
		return func(sh *shell) string {
			sh.needBash("$" + name)
			return strconv.Itoa(sh.steps * 7919 % 32768)
		}
	case "-":
		return func(*shell) string { unsupported("$-"); return "" }
	}
	return nil
}
