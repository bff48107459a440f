package advise

import (
	"slices"
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
	"permplay/engine/survey/catalogue"
)

// layer is one program of a command, as the catalogue sees it. `sudo uv run pytest -x` has three.
type layer struct {
	// at indexes the program among the command's words, and args holds all the words after it.
	at      int
	program string
	args    []string
	// entries is empty for a program that the catalogue does not know.
	entries []catalogue.Entry
}

// maxLayers bounds the launchers that are looked through.
const maxLayers = 8

// layersOf reads a command from the outside in. It has no layer if it names no program.
func layersOf(shell string, words []string) (layers []layer) {
	for at := 0; at < len(words) && len(layers) < maxLayers; {
		if isAssignment(words[at]) {
			at++
			continue
		}
		l := layer{at, words[at], words[at+1:], catalogue.Commands(shell, words[at])}
		layers, at = append(layers, l), at+1+l.launched(shell)
	}
	return layers
}

// launched indexes the argument at which another command starts. It is len(args) if none does.
func (l layer) launched(shell string) int {
	for i := range l.entries {
		if e := &l.entries[i]; e.Launcher {
			if used, whole := l.follows(e); whole {
				at, _ := l.pastOperands(e, used)
				return at
			}
		}
	}
	if l.entries != nil {
		return len(l.args)
	}
	// A program that is not known may be a launcher too.
	for i, arg := range l.args {
		if i == 0 || ascii.Listed("run exec", l.args[i-1]) || isOption(l.args[i-1]) && !ascii.Listed(valuedOptions, l.args[i-1]) {
			if entries := catalogue.Commands(shell, arg); entries != nil && !entries[len(entries)-1].Launcher {
				return i
			}
		}
	}
	return len(l.args)
}

// pastOperands skips a launcher's own options and operands, and says how many operands are missing.
func (l layer) pastOperands(e *catalogue.Entry, from int) (at, missing int) {
	for i, word := range e.Example {
		if !isOption(word) && (i == 0 || !isOption(e.Example[i-1])) {
			missing++
		}
	}
	for at = from; at < len(l.args); at++ {
		switch arg := l.args[at]; {
		case isOption(arg):
			if l.takesValue(at) && (ascii.Listed(valuedOptions, arg) || catalogue.Commands(e.Call.Tool, l.args[at+1]) == nil) {
				at++
			}
		case isAssignment(arg):
		case missing == 0:
			return at, 0
		default:
			missing--
		}
	}
	return at, missing
}

// valuedOptions surely take a value when they stand before a subcommand, and switches surely do not.
const (
	valuedOptions = "-C -c -n -R -H -W -X --git-dir --work-tree --namespace --context --prefix --repo --profile --project --region --with --require --import"
	switches      = "- -- -i -t -it -T -d -y -q --yes --rm --quiet --silent --verbose --debug --frozen --dry-run"
)

// takesValue guesses whether the word after an option belongs to it. A subcommand does not.
func (l layer) takesValue(at int) bool {
	option := l.args[at]
	if at+1 == len(l.args) || isOption(l.args[at+1]) || strings.Contains(option, "=") || ascii.Listed(switches, option) || strings.HasPrefix(option, "--no-") {
		return false
	}
	return ascii.Listed(valuedOptions, option) || !l.knows(l.args[at+1])
}

// knows reports whether a word is one of the program's subcommands, or an option that acts as one.
func (l layer) knows(word string) bool {
	for i := range l.entries {
		if slices.Contains(l.entries[i].Head, word) {
			return true
		}
	}
	return false
}

// align holds the arguments against an entry's head, past the options that the head lacks. It counts the
// arguments used and the head's words found, and stops at the end of either, or where they part.
func (l layer) align(e *catalogue.Entry) (used, found int) {
	for used < len(l.args) && found < len(e.Head) {
		switch arg, wanted := l.args[used], e.Head[found]; {
		case strings.Trim(arg, `"'`) == wanted:
			used, found = used+1, found+1
		case !isOption(arg), ascii.Listed("-v -V -h -version", arg) && used == len(l.args)-1:
			return used, found
		case l.knows(arg) && (!isVerb(wanted) || !ascii.Listed(valuedOptions, arg)):
			return used, found // `python -m` is not `python -c`
		case l.takesValue(used) && (isVerb(wanted) || ascii.Listed(valuedOptions, arg)):
			used += 2
		default:
			used++
		}
	}
	return used, found
}

// follows reports whether the arguments hold all of an entry's head, and how many that takes.
func (l layer) follows(e *catalogue.Entry) (used int, whole bool) {
	used, found := l.align(e)
	return used, found == len(e.Head)
}

// longestOpen returns, of the entries with brackets that pass a test, the one whose head the arguments
// hold the most of, or nil. It also counts the arguments that this takes.
func (l layer) longestOpen(test func(*catalogue.Entry) bool) (best *catalogue.Entry, end int) {
	for i := range l.entries {
		if e := &l.entries[i]; e.Open && test(e) && (best == nil || len(e.Head) > len(best.Head)) {
			if used, whole := l.follows(e); whole {
				best, end = e, used
			}
		}
	}
	return best, end
}

// voucher returns the everyday entry that speaks for any further arguments, or nil.
func (l layer) voucher() *catalogue.Entry {
	e, _ := l.longestOpen(func(e *catalogue.Entry) bool { return e.Effect == catalogue.Everyday })
	return e
}

// completion returns the words that make the arguments into a call like the entry, if any do.
func (l layer) completion(e *catalogue.Entry) (rest []string, possible bool) {
	used, found := l.align(e)
	switch {
	case found < len(e.Head) || !e.Open:
		rest = slices.Concat(e.Head[found:], e.Example, e.Tail)
		if used > 0 && ascii.Listed(valuedOptions, l.args[used-1]) && !l.knows(l.args[used-1]) {
			rest = append([]string{"."}, rest...)
		}
		return rest, used == len(l.args)
	case e.Launcher:
		at, missing := l.pastOperands(e, used)
		if missing == 0 {
			return e.Tail, at == len(l.args)
		}
	case len(e.Tail) > 0 && slices.ContainsFunc(l.args[used:], func(arg string) bool { return !isOption(arg) }):
		return l.lacking(e.Tail), true
	}
	return l.lacking(slices.Concat(e.Example, e.Tail)), true
}

// lacking leaves out the options that the arguments have already, unless that leaves nothing.
func (l layer) lacking(words []string) []string {
	rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return isOption(word) && slices.Contains(l.args, word) })
	if len(rest) == 0 {
		return words
	}
	return rest
}

// verbsEnd counts the arguments up to the last subcommand. If there is none, the first operand serves,
// as a script's name does, and so it does after a subcommand that only says to run something.
func (l layer) verbsEnd() (end int) {
	needsName := true
	for at := 0; at < len(l.args); at++ {
		switch arg := l.args[at]; {
		case isOption(arg):
			if l.takesValue(at) {
				at++
			}
			if needsName {
				end = at + 1
			}
		case isVerb(arg) || needsName:
			end, needsName = at+1, ascii.Listed("run run-script workspace task", arg)
		default:
			return end
		}
	}
	return end
}

// suggested returns the harm that the names in the command speak of, where no entry vouches for it.
func (l layer) suggested() catalogue.Effect {
	if l.voucher() != nil {
		return ""
	}
	names := slices.DeleteFunc(slices.Clone(l.args[:l.verbsEnd()]), func(arg string) bool { return !isVerb(arg) })
	if l.entries == nil {
		names = append(names, catalogue.Program(l.program))
	}
	return catalogue.Suggests(strings.Join(names, " "))
}

// launches reports whether the program is a launcher with some effect.
func (l layer) launches(effect catalogue.Effect) bool {
	return slices.ContainsFunc(l.entries, func(e catalogue.Entry) bool { return e.Launcher && e.Effect == effect })
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

// isVerb reports whether a word could be a subcommand, such as `s3` or `db:migrate`.
func isVerb(word string) bool {
	return word != "" && unicode.IsLetter(rune(word[0])) && !strings.ContainsFunc(word, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_:", c)
	})
}

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && isVerb(strings.TrimLeft(name, "_"))
}
