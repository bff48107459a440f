package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// QuoteLength bounds the user's text inside a sentence. The whole text stands beside it.
const QuoteLength = 80

// Clip shortens text to about limit bytes.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// OneLine makes text safe for one line of a terminal or a table: control characters, and those
// that reorder text, become visible stand-ins.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return '\u21b5'
		case r < ' ':
			return '\u2400' + r // the control character's picture
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// MarkdownText returns Markdown that shows the text on one line. It also keeps GitHub from making
// links, mentions, formulas or emoji of it.
func MarkdownText(text string) string {
	var out strings.Builder
	for _, r := range OneLine(text) {
		if strings.ContainsRune("\\`*_[]<>&|~#@$:!", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// MarkdownCode returns a code span that shows the text on one line.
func MarkdownCode(text string) string {
	text = OneLine(text)
	fence := fenceFor(text, "`")
	if text == "" || strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	return fence + text + fence
}

// MarkdownBlock returns a fenced block that nothing in the text can close.
func MarkdownBlock(language, text string) string {
	fence := fenceFor(text, "```")
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}

func fenceFor(text, shortest string) string {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(len(shortest), longest+1))
}

func when[T any](condition bool, value T) (zero T) {
	if condition {
		return value
	}
	return zero
}
