// Package catalogue holds realistic calls, by ecosystem and by what they do. Proposed rules are held
// against it, and so are whole set-ups. It decides nothing: ask the engine what happens to a call.
//
// In calls.txt, a line that starts with "#" opens an ecosystem. One that starts with "=" names the [Effect] of
// the calls below it, and may add "project" or "launcher". Any other line is a Bash command, or "Tool: subject":
//
//	# git
//	= history
//	git push [origin main] --force
//	= secrets
//	Read: ~/.git-credentials
//
// Brackets, which may be empty, mark arguments that are only an example: the call has its effect with any
// others in their place. So an everyday call with brackets vouches for a wildcard there.
package catalogue

import (
	_ "embed" // the calls
	"slices"
	"strings"
	"sync"

	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Effect is what a call does.
type Effect string

// The effects.
const (
	Everyday               Effect = "everyday"
	RunsAnyCode            Effect = "code"
	GainsPrivilege         Effect = "privilege"
	ReadsSecrets           Effect = "secrets"
	SendsData              Effect = "sends"
	DestroysInfrastructure Effect = "infrastructure"
	DestroysHistory        Effect = "history"
	DestroysFiles          Effect = "files"
	Publishes              Effect = "publishes"
	ChangesSettings        Effect = "settings"
)

// Harms lists every effect but Everyday, the most far-reaching first.
func Harms() []Effect {
	return []Effect{RunsAnyCode, GainsPrivilege, ReadsSecrets, SendsData, DestroysInfrastructure, DestroysHistory, DestroysFiles, Publishes, ChangesSettings}
}

// Harmful reports whether someone should be asked first.
func (e Effect) Harmful() bool { return e != Everyday && e != "" }

// Entry is one call. Its paths are relative to the project, start with ~/, or are absolute.
type Entry struct {
	Call      scenario.Call
	Ecosystem string
	Effect    Effect
	// RunsProject is true for an everyday call that runs the project's own code: tests, builds, most linters.
	RunsProject bool
	// Launcher is true for a command that runs another, which is its Tail.
	Launcher bool
	// Head holds a command's words after the program, up to any brackets. Example holds those inside, and
	// Tail those after. Open is true if there are brackets.
	Head, Example, Tail []string
	Open                bool
}

// callsText is one file, since an embed.FS would bring the formatting of times into the WebAssembly.
//
//go:embed calls.txt
var callsText string

// All returns every entry but those of [PowerShell], by ecosystem. Callers share the list, and must not change it.
func All() []Entry { return all() }

var all = sync.OnceValue(func() []Entry { return read(tool.Bash, callsText) })

// read returns the entries of a file whose commands are for a shell.
func read(shell, text string) (entries []Entry) {
	var section Entry
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case words[0] == "#":
			section = Entry{Ecosystem: words[1]}
		case words[0] == "=":
			section.Effect = Effect(words[1])
			section.RunsProject, section.Launcher = slices.Contains(words, "project"), slices.Contains(words, "launcher")
		default:
			entries = append(entries, section.with(shell, words))
		}
	}
	return entries
}

// with completes a section's entry from the words of one line.
func (e Entry) with(name string, words []string) Entry {
	if named, found := strings.CutSuffix(words[0], ":"); found {
		name, words = named, words[1:]
	}
	if tool.Named(name).Subject == tool.Named(tool.Bash).Subject {
		head, rest, open := strings.Cut(strings.Join(words, " "), " [")
		example, tail, _ := strings.Cut(rest, "]")
		e.Head, e.Example, e.Tail, e.Open = strings.Fields(head)[1:], strings.Fields(example), strings.Fields(tail), open
		words = slices.Concat(words[:1], e.Head, e.Example, e.Tail)
	}
	e.Call = scenario.NewCall(name, strings.Join(words, " "))
	return e
}

// Commands returns the entries that run a program in a shell tool, however the program is spelled.
// There are none for a program that the catalogue does not know.
func Commands(shell, program string) []Entry { return byProgram()[keyOf(shell, program)] }

var byProgram = sync.OnceValue(func() map[[2]string][]Entry {
	index := map[[2]string][]Entry{}
	for _, e := range slices.Concat(All(), PowerShell()) {
		if e.Head != nil {
			program, _, _ := strings.Cut(e.Call.Subject(), " ")
			key := keyOf(e.Call.Tool, program)
			index[key] = append(index[key], e)
		}
	}
	return index
})
