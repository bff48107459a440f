package shell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// ChangesFolder reports whether the command is cd, pushd or popd.
func (c *Command) ChangesFolder() bool {
	program := c.Program()
	return program == "cd" || program == "pushd" || program == "popd"
}

// RunsGit reports whether the command is git, directly or through xargs.
func (c *Command) RunsGit() bool {
	program := c.Program()
	return program == "git" || program == "xargs" && slices.ContainsFunc(c.Words, func(w Word) bool { return w.Value == "git" })
}

// PlainTarget returns the folder of a `cd` that spells it out, from the root or from `./`.
func (c *Command) PlainTarget() (string, bool) {
	if len(c.Words) != 2 || c.Words[0].Value != "cd" || len(c.Assigns)+len(c.Redirects) > 0 {
		return "", false
	}
	target := c.Words[1]
	anchored := target.Value == "." || strings.HasPrefix(target.Value, "/") || strings.HasPrefix(target.Value, "./")
	return target.Value, anchored && !target.Glob && !strings.Contains(c.Typed(target), "$")
}

// OnlyAnd reports whether `&&` alone joins the commands, so that each runs only after the one before.
// Any other separator in the text counts against it, even in quotes or in `2>&1`.
func (l *Line) OnlyAnd() bool {
	return len(l.Blocks)+len(l.Pipes) == 0 && !containsAny(strings.ReplaceAll(l.Text, "&&", ""), "&", ";", "||", "\n")
}

// OnlyReads reports whether nothing in the line could replace a folder: it holds only read-only commands, as typed.
func (l *Line) OnlyReads() bool {
	return l.Assigned.Empty() && !slices.ContainsFunc(l.Commands, func(c Command) bool {
		expandsInZsh := slices.ContainsFunc(c.Words, func(w Word) bool { return strings.HasPrefix(w.Value, "=") })
		return c.Nested || expandsInZsh || len(c.Assigns) > 0 || !c.ChangesFolder() && !c.ReadOnly(c.SelfApprovable(), true).ReadOnly
	})
}

// Script returns the command line that the command hands to a shell with -c.
func (c *Command) Script() (Word, bool) {
	words := c.Inner(SeenByDeny)
	if len(words) < 2 || !ascii.Listed("sh bash zsh dash ksh", words[0].Value[strings.LastIndexByte(words[0].Value, '/')+1:]) {
		return Word{}, false
	}
	for i := range words[:len(words)-1] {
		if hasShortOption(words[i:i+1], "c") {
			return words[i+1], true
		}
	}
	return Word{}, false
}
