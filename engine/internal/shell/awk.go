package shell

import (
	"strings"

	"permplay/engine/internal/ascii"
)

var awkArgument = first(func(w Word) bool {
	letter := byte(0)
	if len(w.Value) > 1 && w.Value[0] == '-' {
		letter = w.Value[1]
	}
	if ascii.OneOf(letter, "Fv") {
		return w.Dynamic || awkEscape(w.Value) != ""
	}
	return w.Glob || w.Dynamic || ascii.OneOf(letter, "fiEel") || containsAny(w.Value, "--file", "--source") || awkEscape(w.Value) != ""
})

const blanks = " \t\n"

// awkEscape returns the first piece of a text that, as an awk program, could run a command, load code or
// open a connection. Like Claude Code, it pays no heed to awk's strings and comments.
func awkEscape(text string) string {
	for at := 0; at < len(text); {
		length := max(1, nameLength(text[at:], ""))
		token, rest := text[at:at+length], text[at+length:]
		switch {
		case (token == "system" || token == "extension") && opensCall(rest):
			return token + "("
		case token == "@" && loadsCode(strings.TrimLeft(rest, blanks)), token == `"` && strings.HasPrefix(rest, "/inet"):
			return token + rest[:nameLength(rest, "/")]
		case token == "|" && strings.HasPrefix(rest, "|"):
			length += len(rest) - len(strings.TrimLeft(rest, "|"))
		case token == "|" && pipesToCommand(rest):
			return token
		}
		at += length
	}
	return ""
}

// nameLength measures the name that a text starts with, which may hold the other characters too.
func nameLength(text, others string) (length int) {
	for length < len(text) && onlyNameBytesOr(text[length:length+1], others) {
		length++
	}
	return length
}

func opensCall(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, blanks), "(") }

// loadsCode judges what follows an `@`.
func loadsCode(text string) bool {
	length := nameLength(text, ":")
	return length > 0 && (ascii.Listed("load include", text[:length]) || opensCall(text[length:]))
}

// pipesToCommand judges what follows a `|`: getline, or a string before the statement or pattern can have ended.
func pipesToCommand(text string) bool {
	next := strings.TrimLeft(strings.TrimPrefix(text, "&"), blanks)
	stop := strings.IndexAny(text, `"|;#{}/%`)
	return next[:nameLength(next, "")] == "getline" || stop >= 0 && text[stop] == '"'
}
