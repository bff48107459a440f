package shell

import (
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// screen looks for text on which shells disagree. Like Claude Code, it looks everywhere: inside
// quotes, comments and here-documents too.
func (l *Line) screen() {
	text := l.Text
	for i, c := range text {
		if c >= ' ' && c < '<' || c >= '>' && c < '~' && c != '\\' {
			continue // the commonest characters, none of which is suspect
		}
		if code, length := suspect(text, i, c); code != "" {
			l.block(Opaque, code, span.Span{Start: i, End: i + length}, "")
			return
		}
	}
	if at := quoteInBraces(text); !at.Empty() {
		l.block(Opaque, "shell.braceQuote", at, "")
	}
}

const invisibleSpaces = "\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u200b" +
	"\u2028\u2029\u202f\u205f\u3000\ufeff\u00a0"

func suspect(text string, i int, c rune) (code string, length int) {
	before, after := byte('\n'), byte(0)
	if i > 0 {
		before = text[i-1]
	}
	if i+1 < len(text) {
		after = text[i+1]
	}
	switch {
	case c < ' ' && c != '\t' && c != '\n', c == 0x7f, c >= utf8.RuneSelf && strings.ContainsRune(invisibleSpaces, c):
		return "shell.invisible", utf8.RuneLen(c)
	case c == '\\' && (after == ' ' || after == '\t' || after == '\n' && !ascii.OneOf(before, " \t\\")):
		return "shell.escapedSpace", 2
	case c == '~' && after == '[', c == '=' && ascii.OneOf(before, " \t\n;&|") && isNameStart(after):
		return "shell.zsh", 2
	case c == '<':
		rest, dashed := strings.CutPrefix(strings.TrimLeft(text[i+1:], ascii.Digits), "-")
		if rest = strings.TrimLeft(rest, ascii.Digits); dashed && strings.HasPrefix(rest, ">") {
			return "shell.zsh", len(text) - len(rest) + 1 - i
		}
	}
	return "", 0
}

// quoteInBraces finds a quote that follows an unquoted `{` before any `}`.
func quoteInBraces(text string) span.Span {
	if strings.IndexByte(text, '{') < 0 {
		return span.Span{}
	}
	var q quoting
	brace := -1
	for i := range len(text) {
		switch c, quoted := text[i], q.read(text, i); {
		case (c == '"' || c == '\'') && brace >= 0:
			return span.Span{Start: brace, End: i + 1}
		case c == '{' && !quoted:
			brace = i
		case c == '}':
			brace = -1
		}
	}
	return span.Span{}
}

// quoting follows quotes, backticks and comments through a text. It knows nothing of here-documents.
type quoting struct {
	quote                       byte
	backticks, comment, escaped bool
}

// read takes in the next byte, and reports whether quotes or backticks are open after it.
func (q *quoting) read(text string, i int) bool {
	switch c := text[i]; {
	case q.escaped:
		q.escaped = false
	case q.comment:
		q.comment = c != '\n'
	case q.quote == '\'':
		if c == '\'' {
			q.quote = 0
		}
	case c == '\\':
		q.escaped = true
	case c == '`':
		q.backticks = !q.backticks
	case q.backticks:
	case c == q.quote:
		q.quote = 0
	case q.quote != 0:
	case c == '"' || c == '\'':
		q.quote = c
	case c == '#':
		q.comment = i == 0 || ascii.OneOf(text[i-1], " \t\n;")
	}
	return q.quote != 0 || q.backticks
}
