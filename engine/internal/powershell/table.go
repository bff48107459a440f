package powershell

import (
	"cmp"
	_ "embed" // the table
	"slices"
	"strings"
	"sync"

	"permplay/engine/internal/ascii"
)

// Trait is a word of the table's second column. table.txt says what each means.
type Trait string

// The traits.
const (
	Reads        Trait = "reads"
	Writes       Trait = "writes"
	Edit         Trait = "edit"
	Extracts     Trait = "extracts"
	readOnly     Trait = "readOnly"
	anyParameter Trait = "any"
	yields       Trait = "yields"
	takesListing Trait = "takesListing"
	erases       Trait = "erases"
	fetches      Trait = "fetches"
	moves        Trait = "moves"
	program      Trait = "program"
	bare         Trait = "bare"
	risky        Trait = "risky"
)

// Entry is one row of the table. The zero value stands for a command that it does not have.
type Entry struct {
	Name               string
	Aliases            []string
	traits, parameters string
}

// Is reports whether the entry has a trait.
func (e Entry) Is(trait Trait) bool { return ascii.Listed(e.traits, string(trait)) }

//go:embed table.txt
var tableText string

// table holds each entry under its name and its aliases, in lower case.
var table = sync.OnceValue(func() map[string]*Entry {
	entries := map[string]*Entry{}
	for line := range strings.Lines(tableText) {
		names, rest, _ := strings.Cut(strings.TrimSpace(line), " : ")
		if names == "" || names[0] == '#' {
			continue
		}
		words := strings.Fields(names)
		entry := &Entry{Name: words[0], Aliases: words[1:]}
		if entry.traits, entry.parameters, _ = strings.Cut(rest, " : "); !entry.Is(program) {
			entry.parameters = strings.ToLower(entry.parameters)
		}
		for _, word := range words {
			entries[strings.ToLower(word)] = entry
		}
	}
	return entries
})

// Lookup returns what is known of a command, by any of its spellings.
func Lookup(name string) Entry {
	if entry := table()[Canonical(name)]; entry != nil {
		return *entry
	}
	return Entry{}
}

// NameOr returns the entry's name, or the given one for a command that the table does not have.
func (e Entry) NameOr(name string) string { return cmp.Or(e.Name, name) }

// IsAlias reports whether PowerShell takes a name for that of a cmdlet, as it does `rm` and `cat`.
func IsAlias(name string) bool { return slices.Contains(Lookup(name).Aliases, name) }

// AlwaysPrompts reports whether no rule with content approves a command, whatever its arguments.
func AlwaysPrompts(name string) bool {
	entry := Lookup(name)
	return entry.Is(risky) && entry.parameters == "" && entry.Name != newObject
}

// vocabulary holds, in lower case, the parameters and values that a verdict can turn on.
var vocabulary = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(linkTypes + " " + plainActions) {
		words[word] = true
	}
	for _, entry := range table() {
		for word := range strings.FieldsSeq(entry.parameters) {
			if !entry.Is(risky) {
				word = "-" + strings.Trim(word, "!=@")
			}
			words[word] = true
		}
	}
	return words
})

// IsVocabulary reports whether a word is one of PowerShell's own, such as `-PassThru` or `SymbolicLink`.
func IsVocabulary(word string) bool { return vocabulary()[strings.ToLower(word)] }
