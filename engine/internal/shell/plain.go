package shell

import (
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// plainOperators are the only operators and redirections of a plain line, longest first.
var plainOperators = []string{"2>&1", "2>& 1", "1>&2", ">&2", ">&1", "&&", "||", ">>", "2>>", "2>", "1>", ">", "<", "|", ";"}

// NotPlain marks the first thing in the line beyond plain words, quotes and operators. Only on a
// plain line does Claude Code approve a command by itself, as read-only or under acceptEdits.
func (l *Line) NotPlain() span.Span {
	at := notPlain(l.Text)
	if at.Empty() || !l.notPlain.Empty() && l.notPlain.Start < at.Start {
		return l.notPlain
	}
	return at
}

func notPlain(text string) span.Span {
	for at := 0; at < len(text); {
		if c := text[at]; c >= 'a' && c <= 'z' || c == ' ' {
			at++
			continue
		}
		length := plainToken(text, at)
		if length == 0 {
			_, length = utf8.DecodeRuneInString(text[at:])
			return span.Span{Start: at, End: at + length}
		}
		at += length
	}
	return span.Span{}
}

// plainToken measures the plain piece of text at an offset, and returns 0 if there is none.
func plainToken(text string, at int) int {
	c, rest := text[at], text[at:]
	wordStart := at == 0 || ascii.OneOf(text[at-1], " \t;&|<>")
	if ascii.OneOf(c, "<>&|;") || wordStart && ascii.IsDigit(c) && len(rest) > 1 && ascii.OneOf(rest[1], "<>") {
		if !ascii.OneOf(c, "&|;") && at > 0 && !ascii.OneOf(text[at-1], " \t") {
			return 0
		}
		return plainOperator(rest)
	}
	switch {
	case c == '\'':
		if inside := strings.IndexByte(rest[1:], '\''); inside >= 0 {
			return inside + len("''")
		}
	case c == '"':
		return plainQuoted(rest)
	case c == '\\' && len(rest) > 1 && rest[1] != '\n':
		return 2
	case ascii.OneOf(c, "=~#") && (at == 0 || text[at-1] == '_' || !onlyNameBytes(text[at-1:at])):
		return 0
	case onlyNameBytesOr(rest[:1], "\t./:=,+@%^*?#~-"):
		return 1
	}
	return 0
}

func plainOperator(text string) int {
	for _, operator := range plainOperators {
		if rest, found := strings.CutPrefix(text, operator); found {
			dangles := operator == ";" && strings.TrimSpace(rest) == ""
			runsOn := rest != "" && ascii.OneOf(rest[0], "&|<>") && !strings.Contains(operator, ">&")
			if dangles || runsOn {
				return 0
			}
			return len(operator)
		}
	}
	return 0
}

// plainQuoted measures a double-quoted string in which nothing expands.
func plainQuoted(text string) int {
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			return i + 1
		case c == '`', c == '$' && i+1 < len(text) && !ascii.OneOf(text[i+1], `" )|`):
			return 0
		}
	}
	return 0
}
