package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
)

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isAlnum(c byte) bool { return ascii.IsLetter(c) || ascii.IsDigit(c) }
func isBlank(c byte) bool { return c == ' ' || c == '\t' }
func isSpace(c byte) bool { return isBlank(c) || c == '\n' || c == '\r' }
func isHex(c byte) bool   { return ascii.IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

// isName reports whether c can be part of a variable, flag or header name.
func isName(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }

// at returns text[i], or 0 outside the text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// skip returns the first offset from i on whose byte is not in the class.
func skip(text string, i int, class func(byte) bool) int {
	for i < len(text) && class(text[i]) {
		i++
	}
	return i
}

// until returns the first offset from i on whose byte is in the set, or the end of the text.
func until(text string, i int, set string) int {
	return skip(text, i, func(c byte) bool { return !ascii.OneOf(c, set) })
}

func all(text string, class func(byte) bool) bool { return skip(text, 0, class) == len(text) }

func some(text string, class func(byte) bool) bool {
	return !all(text, func(c byte) bool { return !class(c) })
}

// prefixLength returns the length of the first prefix that the text starts with, or 0.
func prefixLength(text string, prefixes ...string) int {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return len(prefix)
		}
	}
	return 0
}
