package shell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell/readonly"
	"permplay/engine/internal/shell/sed"
)

// SelfApprovable returns the words that the read-only list and acceptEdits mode judge: the command
// behind safe variables, `timeout` and `command`. It returns nothing behind any other variable.
func (c *Command) SelfApprovable() []Word {
	if slices.ContainsFunc(c.Assigns, func(assign Word) bool { return !c.isSafe(assign) }) {
		return nil
	}
	words := c.Words
	for len(words) > 0 && ascii.Listed("timeout command builtin noglob", words[0].Value) {
		inner, _ := peel(words, SeenByAllow)
		if len(inner) == len(words) || words[0].Value == "timeout" && strings.HasPrefix(words[1].Value, "-") {
			break
		}
		words = inner
	}
	return words
}

// ReadOnly looks up the words from SelfApprovable in the read-only list. readsRestricted says that
// some Read rule denies or asks.
func (c *Command) ReadOnly(words []Word, readsRestricted bool) readonly.Verdict {
	if len(words) == 0 || slices.ContainsFunc(words, func(w Word) bool { return w.Dynamic && strings.Contains(w.Value, "$?") }) {
		return readonly.Verdict{}
	}
	if words[0].Value == "[[" || words[0].Value == "[" {
		return readonly.Verdict{ReadOnly: true}
	}
	return readonly.Check(readonly.Command{
		Args:            Values(words),
		Text:            c.source[words[0].Span.Start:c.Span.End],
		Globbed:         slices.ContainsFunc(words, func(w Word) bool { return w.Glob }),
		ReadsRestricted: readsRestricted,
	})
}

// SetsUnsafeVariable reports whether any word could set a variable off the safe list. Like Claude
// Code's sandbox check, it suspects every word with an `=` that is not an option.
func (c *Command) SetsUnsafeVariable() bool {
	return slices.ContainsFunc(slices.Concat(c.Assigns, c.Words), func(w Word) bool {
		assigns := strings.Contains(w.Value, "=") && (!w.Dynamic || isAssignment(w.Value))
		return assigns && !strings.HasPrefix(w.Value, "-") && !safeVariables[nameOf(w)]
	})
}

// acceptedEdits are the file commands that acceptEdits mode runs inside the working folders.
var acceptedEdits = []string{"mkdir", "touch", "rm", "rmdir", "cp", "sed"}

// AcceptedEdits lists the commands that acceptEdits mode approves.
func AcceptedEdits() []string { return slices.Clone(acceptedEdits) }

// IsAcceptedEdit reports whether acceptEdits mode approves the command, given its SelfApprovable words.
func (c *Command) IsAcceptedEdit(words []Word) bool {
	if len(words) == 0 || !slices.Contains(acceptedEdits, words[0].Value) {
		return false
	}
	switch words[0].Value {
	case "sed":
		return sed.Classify(Values(words[1:])).Kind != sed.Unchecked
	case "touch":
		return len(words) == len(c.Words) && !slices.ContainsFunc(words, func(w Word) bool { return w.Value == "-r" })
	}
	return true
}
