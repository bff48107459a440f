package readonly

import (
	"strings"

	"permplay/engine/internal/ascii"
)

const (
	digits    = ascii.Digits
	letters   = ascii.Letters
	hexDigits = digits + "abcdefABCDEF"
	wordBytes = letters + digits + "_"
	space     = " \t\n"
)

// leading returns the bytes of set that s starts with.
func leading(s, set string) string { return s[:len(s)-len(strings.TrimLeft(s, set))] }

// mentions reports whether word stands in text with no letter, digit or underscore beside it.
func mentions(text, word string) bool {
	for from := 0; ; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return false
		}
		at += from
		from = at + len(word)
		if (at == 0 || !ascii.OneOf(text[at-1], wordBytes)) && (from == len(text) || !ascii.OneOf(text[from], wordBytes)) {
			return true
		}
	}
}
