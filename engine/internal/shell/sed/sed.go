// Package sed sorts sed command lines as Claude Code does. It trusts two shapes of script and no other:
// printing lines by number, and one plain substitution.
package sed

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// Kind is how far a sed command is trusted.
type Kind uint8

const (
	// Unchecked may write files or run commands, for all that Claude Code can tell. Only a rule approves it.
	Unchecked Kind = iota
	// Substitution is one plain s/a/b/ over files or in place. acceptEdits mode approves it.
	Substitution
	// ReadOnly prints numbered lines, or is one plain s/a/b/ with no file.
	ReadOnly
)

// Program is a classified sed command.
type Program struct {
	Kind   Kind
	Files  []int // indexes of the arguments that are checked as paths
	Writes bool  // the files are checked as edits, and not only as reads
}

// flagSet holds switches that may be bundled, and long flags.
type flagSet struct{ letters, long string }

// The flags that each trusted shape may carry. No shape has -e or -f.
var (
	printingFlags = flagSet{"nErz", "--quiet --silent --regexp-extended --zero-terminated --posix"}
	filterFlags   = flagSet{"Er", "--regexp-extended --posix"}
	editingFlags  = flagSet{"Eri", "--regexp-extended --posix --in-place"}
)

// Classify takes the arguments after the word sed, with their quotes removed.
func Classify(args []string) Program {
	kind := kindOf(args)
	return Program{Kind: kind, Files: files(args), Writes: kind != ReadOnly}
}

func kindOf(args []string) Kind {
	at := slices.IndexFunc(args, isOperand)
	if at < 0 {
		return Unchecked
	}
	script := args[at]
	switch {
	case printingFlags.covers(args) && slices.ContainsFunc(args, isQuiet) && printsLines(script):
		return ReadOnly
	case !substitutes(script):
		return Unchecked
	case filterFlags.covers(args) && !slices.ContainsFunc(args[at+1:], isOperand):
		return ReadOnly
	case editingFlags.covers(args) && !couldBeBSDScript(args):
		return Substitution
	}
	return Unchecked
}

func isOperand(arg string) bool { return !strings.HasPrefix(arg, "-") }

func isQuiet(arg string) bool {
	return arg == "--quiet" || arg == "--silent" ||
		!isOperand(arg) && !strings.HasPrefix(arg, "--") && strings.Contains(arg, "n")
}

func (f flagSet) covers(args []string) bool {
	return !slices.ContainsFunc(args, func(arg string) bool {
		return !isOperand(arg) && arg != "--" && !ascii.ConsistsOf(arg[1:], f.letters) && !ascii.Listed(f.long, arg)
	})
}

// files finds the paths more loosely than sed does: any flag with an e or an f in it is taken to carry the
// script, so the script that follows -ne or --in-place is checked as a path.
func files(args []string) []int {
	var found []int
	scripted, ended := false, false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "":
		case ended || isOperand(arg) || arg == "-":
			if scripted {
				found = append(found, i)
			}
			scripted = true
		case arg == "--":
			ended = true
		case arg == "-e" || arg == "--expression":
			scripted = true
			i++
		default:
			scripted = scripted || strings.ContainsAny(arg, "ef")
		}
	}
	return found
}
