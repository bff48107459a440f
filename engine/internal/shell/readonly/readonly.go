// Package readonly tells which simple commands Claude Code runs without a rule because it takes them to be
// read-only. The commands and their flags are in table.go and git_table.go. Paths are judged elsewhere.
package readonly

import (
	"slices"
	"strings"
	"sync"
)

// Command is one simple command, after its wrappers and assignments.
type Command struct {
	Args    []string // after quote removal; Args[0] is the program
	Text    string   // as typed or respelled, with any assignments and without redirections
	Globbed bool     // an unquoted *, ? or [ stands in an argument
	// ReadsRestricted is set when any Read rule denies or asks. xargs may then feed no program that opens files.
	ReadsRestricted bool
	// Buried is set behind both a variable and timeout, where the entries with listed flags are not found.
	Buried bool
}

// Verdict is what the list says of a command.
type Verdict struct {
	ReadOnly bool
	Known    bool   // the program or subcommand is on the list in some form
	Offender string // the argument that disqualified it, if one did
}

// Form is the kind of arguments that an entry accepts.
type Form uint8

const (
	// ListedFlags accepts the entry's flags and any operands, but no argument that looks like an expansion.
	ListedFlags Form = iota
	// AnyArguments accepts whatever the entry's condition accepts.
	AnyArguments
	// Exact accepts the name and nothing after it.
	Exact
)

// Entry is one row of the list.
type Entry struct {
	Name string // the leading words, such as "git log"
	Form Form
	// Flags are separated by white space. A flag that needs a value ends in =S (any text), =N (digits),
	// =C (one character), or = and the only value allowed.
	Flags            string
	FlagsAfterDashes bool      // a -- does not end the flags
	Globs            bool      // unquoted wildcards are fine, and then no other argument is looked at
	Condition        Condition // empty for none
}

// List returns every entry, sorted by name.
func List() []Entry {
	all := slices.Concat(programEntries, gitEntries)
	slices.SortFunc(all, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// Check looks a command up in the list.
func Check(c Command) Verdict {
	entry, args := lookup(c.Args)
	switch {
	case entry == nil, c.Buried && entry.Form == ListedFlags:
		return Verdict{}
	case c.Globbed && entry.Globs:
		return accepted
	case c.Globbed:
		return refuseAny(args, func(arg string) bool { return strings.ContainsAny(arg, "*?[") }).and(refused(""))
	case entry.Form == Exact && len(args) > 0:
		return refused(args[0])
	case entry.Form != ListedFlags:
		return entry.Condition.check(c, args, nil)
	}
	var room [16]item
	items, verdict := entry.scan(c.Args[0], args, room[:0])
	if !verdict.ReadOnly {
		return verdict
	}
	return entry.Condition.check(c, args, items)
}

// lookup finds the first entry whose name starts the command, and the arguments after that name.
func lookup(words []string) (*Entry, []string) {
	if len(words) == 0 {
		return nil, nil
	}
	for _, entry := range byProgram()[words[0]] {
		if rest, ok := cutName(words, entry.Name); ok {
			return entry, rest
		}
	}
	return nil, nil
}

var byProgram = sync.OnceValue(func() map[string][]*Entry {
	index := map[string][]*Entry{}
	for _, entries := range [][]Entry{programEntries, gitEntries} {
		for i := range entries {
			program, _, _ := strings.Cut(entries[i].Name, " ")
			index[program] = append(index[program], &entries[i])
		}
	}
	return index
})

func cutName(words []string, name string) ([]string, bool) {
	for i, word := range words {
		rest, found := strings.CutPrefix(name, word)
		if found && rest == "" {
			return words[i+1:], true
		}
		if !found || rest[0] != ' ' || strings.Contains(word, " ") {
			break
		}
		name = rest[1:]
	}
	return nil, false
}

var accepted = Verdict{ReadOnly: true, Known: true}

func refused(offender string) Verdict { return Verdict{Known: true, Offender: offender} }

// and keeps the first refusal.
func (v Verdict) and(next Verdict) Verdict {
	if v.ReadOnly {
		return next
	}
	return v
}

func refuseAny(args []string, offends func(string) bool) Verdict {
	if i := slices.IndexFunc(args, offends); i >= 0 {
		return refused(args[i])
	}
	return accepted
}
