package settings

import (
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
)

// quoted returns the string that text starts with as JSON writes it, and its length in text.
func (m *mender) quoted(text string) (string, int) {
	opener, start := utf8.DecodeRuneInString(text)
	depth := 0
	for at := start; at < len(text) && text[at] != '\n'; {
		c, width := utf8.DecodeRuneInString(text[at:])
		switch {
		case c == '\\' && at+1 < len(text) && ascii.OneOf(text[at+1], `\"'`):
			width++
		case c == '(':
			depth++
		case c == ')':
			depth--
		case endsString(opener, c, text[at+width:], depth):
			if strings.ContainsRune(singleQuotes, opener) {
				m.note("repair.singleQuotes")
			} else if opener != '"' || c != '"' {
				m.note("repair.typographicQuotes")
			}
			return `"` + m.escaped(text[start:at], opener) + `"`, at + width
		}
		at += width
	}
	return text, len(text)
}

// endsString reports whether c closes a string. Any quote but JSON's own does so only before what
// can follow a string, so that such quotes inside a rule survive.
func endsString(opener, c rune, rest string, depth int) bool {
	single := strings.ContainsRune(singleQuotes, opener)
	switch {
	case !strings.ContainsRune(quotes, c) || single != strings.ContainsRune(singleQuotes, c):
		return false
	case c == '"':
		return true
	}
	rest = strings.TrimLeft(rest, " \t")
	if opener == '"' {
		rest = strings.TrimPrefix(rest, ",")
		return rest == "" || ascii.OneOf(rest[0], "\r\n")
	}
	next, _ := utf8.DecodeRuneInString(rest)
	follows := strings.ContainsRune(",:]}", next) || wideSigns[next] != 0 || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "# ")
	return rest == "" || ascii.OneOf(rest[0], "\r\n") || follows && depth <= 0
}

func inParentheses(text string) bool { return strings.Count(text, "(") > strings.Count(text, ")") }

// escaped gives a string's content JSON's escapes. A backslash that starts none is doubled, unless
// another looks like one: in `C:\Users\tom`, there is no telling a tab from a folder.
func (m *mender) escaped(content string, opener rune) string {
	var out []byte
	var stray, lettered bool
	for at := 0; at < len(content); at++ {
		switch c, next := content[at], content[at+1:]; {
		case c == '"':
			out = append(out, `\"`...)
		case c != '\\' || next == "":
			out = append(out, c)
		case next[0] == '\'' && opener != '"':
		case ascii.OneOf(next[0], `\"/bfnrt`) || next[0] == 'u' && ascii.ConsistsOf(next[1:min(len(next), 5)], hexDigits):
			lettered = lettered || ascii.IsLetter(next[0])
			out = append(out, c, next[0])
			at++
		default:
			stray, out = true, append(out, c, c)
		}
	}
	if stray && lettered {
		return content
	}
	if stray {
		m.note("repair.backslashes")
	}
	return string(out)
}

const hexDigits = ascii.Digits + "abcdefABCDEF"
