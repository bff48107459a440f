package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// Reach says which checks look past a wrapper at the command that it runs.
type Reach uint8

// The sights, each of which includes the ones after it.
const (
	// SeenByAllow wrappers are invisible to every rule.
	SeenByAllow Reach = iota + 1
	// SeenByPaths wrappers stop allow rules, but not path checks.
	SeenByPaths
	// SeenByDeny wrappers stop everything but deny and ask rules.
	SeenByDeny
)

// wrapper describes a program that runs its arguments as a command.
type wrapper struct {
	reach Reach
	// options lists the only options that it may have, or is "*" for any. valued ones take a value.
	options, valued string
	// operands is how many arguments stand between the options and the command.
	operands int
	// script is the option whose value is a whole command line.
	script string
	// launcher is true when no prefix rule approves the wrapper.
	launcher bool
}

var wrappers = map[string]wrapper{
	"timeout": {reach: SeenByAllow, options: "-v --verbose --foreground --preserve-status", valued: "-k -s --kill-after --signal", operands: 1},
	"time":    {reach: SeenByAllow},
	"nice":    {reach: SeenByAllow, valued: "-n"},
	"nohup":   {reach: SeenByAllow},
	"stdbuf":  {reach: SeenByAllow, options: "-i0 -o0 -e0 -oL -eL -iL"},
	"command": {reach: SeenByAllow, options: "-p"},
	"builtin": {reach: SeenByAllow},
	"noglob":  {reach: SeenByAllow},

	"env": {reach: SeenByPaths, options: "-i -0 -v", valued: "-u"},

	"sudo":      {reach: SeenByDeny, options: "*", valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --chdir"},
	"doas":      {reach: SeenByDeny, options: "*", valued: "-u -C"},
	"pkexec":    {reach: SeenByDeny, options: "*", valued: "--user"},
	"xargs":     {reach: SeenByDeny, options: "*", valued: "-I -n -P -d -L -s -E -a"},
	"exec":      {reach: SeenByDeny, options: "*", valued: "-a"},
	"nocorrect": {reach: SeenByDeny},

	"watch":   {reach: SeenByDeny, launcher: true, options: "*", valued: "-n --interval"},
	"setsid":  {reach: SeenByDeny, launcher: true, options: "*"},
	"ionice":  {reach: SeenByDeny, launcher: true, options: "*", valued: "-c -n -p"},
	"chrt":    {reach: SeenByDeny, launcher: true, options: "*", operands: 1},
	"taskset": {reach: SeenByDeny, launcher: true, options: "*", operands: 1},
	"flock":   {reach: SeenByDeny, launcher: true, options: "*", valued: "-w -E", operands: 1, script: "-c"},
	"strace":  {reach: SeenByDeny, launcher: true, options: "*", valued: "-o -e -p -s"},
	"ltrace":  {reach: SeenByDeny, launcher: true, options: "*", valued: "-o -e -p -s"},
	"script":  {reach: SeenByDeny, launcher: true, options: "*", operands: 1, script: "-c"},
	"unshare": {reach: SeenByDeny, launcher: true, options: "*"},
	"nsenter": {reach: SeenByDeny, launcher: true, options: "*", valued: "-t"},
}

// Deny rules read these two more loosely than the other checks do.
var looseWrappers = map[string]wrapper{
	"env":  {reach: SeenByDeny, options: "*", valued: "-u -C --unset --chdir", script: "-S"},
	"time": {reach: SeenByDeny, options: "-p"},
}

// Wrappers lists the wrappers of one reach.
func Wrappers(reach Reach) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(wrappers)), func(name string) bool { return wrappers[name].reach != reach })
}

func isWrapper(program string) bool {
	_, listed := wrappers[path.Base(program)]
	return listed
}

// peel takes one wrapper off the words, as seen from the given reach. It returns the words
// unchanged if they start with none, and the index of the argument that it could not read, if any.
func peel(words []Word, reach Reach) (inner []Word, unreadable int) {
	name := words[0].Value
	if reach == SeenByDeny {
		name = path.Base(name)
	}
	w, listed := wrappers[name]
	if !listed || w.reach > reach {
		return words, 0
	}
	if loose, has := looseWrappers[name]; has && reach == SeenByDeny {
		w = loose
	}
	for at := 1; w.script != "" && at+1 < min(len(words), maxWrappers); at++ {
		if words[at].Value == w.script {
			return words[at+1 : at+2], 0
		}
	}
	at, readable := w.skipOptions(name, words)
	if !readable || name == "timeout" && at < len(words) && !isDuration(words[at].Value) {
		return words, at
	}
	at += w.operands
	for w.reach > SeenByAllow && at < len(words) && isAssignment(words[at].Value) {
		at++
	}
	if at >= len(words) {
		return words, 0
	}
	return words[at:], 0
}

func (w wrapper) skipOptions(name string, words []Word) (at int, readable bool) {
	for at = 1; at < len(words) && strings.HasPrefix(words[at].Value, "-"); at++ {
		option := words[at].Value
		stem, _, _ := strings.Cut(option, "=")
		attached := name != "nice" && (ascii.Listed(w.valued, stem) || len(option) > 2 && ascii.Listed(w.valued, option[:2]))
		adjustment := name == "nice" && allDigits(option[1:])
		switch {
		case option == "--":
			return at + 1, true
		case name == "nice" && option == "-n" && at+1 < len(words) && !allDigits(strings.TrimPrefix(words[at+1].Value, "-")):
			return at, false
		case ascii.Listed(w.valued, option):
			at++
		case w.options != "*" && !ascii.Listed(w.options, option) && !attached && !adjustment:
			return at, false
		}
	}
	return at, true
}

func isDuration(text string) bool {
	if text != "" && ascii.OneOf(text[len(text)-1], "smhd") {
		text = text[:len(text)-1]
	}
	whole, fraction, hasPoint := strings.Cut(text, ".")
	return allDigits(whole) && (!hasPoint || allDigits(fraction))
}

// Inner returns the command's words without the wrappers that a reach looks past.
func (c *Command) Inner(reach Reach) []Word {
	words := c.Words
	for len(words) > 0 && !c.bare {
		inner, _ := peel(words, reach)
		if len(inner) == len(words) {
			break
		}
		words = inner
	}
	return words
}

// Program returns the name of the program that path checks see.
func (c *Command) Program() string {
	if words := c.Inner(SeenByPaths); len(words) > 0 {
		return words[0].Value
	}
	return ""
}
