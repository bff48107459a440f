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
	text := c.source[words[0].Span.Start:c.Span.End]
	if len(c.Assigns) > 0 {
		text = c.Text()
	} else if c.Respelled() {
		text = c.respell(nil, words)
	}
	return readonly.Check(readonly.Command{
		Args:            Values(words),
		Text:            text,
		Globbed:         c.globs(words),
		ReadsRestricted: readsRestricted,
		Buried:          len(c.Assigns) > 0 && c.Words[0].Value == "timeout",
	})
}

// wrappableEdits are the commands that acceptEdits mode also approves behind a wrapper such as nohup.
var wrappableEdits = []string{"mkdir", "rm", "rmdir", "cp"}

// AcceptedEdits lists the commands that acceptEdits mode approves.
func AcceptedEdits() []string { return slices.Concat(wrappableEdits, []string{"touch", "sed"}) }

// IsAcceptedEdit reports whether acceptEdits mode approves the command, given its SelfApprovable words.
func (c *Command) IsAcceptedEdit(words []Word) bool {
	if len(words) == 0 {
		return false
	}
	switch words[0].Value {
	case "sed":
		return sed.Classify(Values(words[1:])).Kind != sed.Unchecked && !c.globs(words)
	case "touch":
		return len(words) == len(c.Assigns)+len(c.Words) && !slices.ContainsFunc(words, func(w Word) bool { return w.Value == "-r" })
	}
	inner := c.Inner(SeenByAllow)
	return len(inner) > 0 && slices.Contains(wrappableEdits, inner[0].Value)
}
