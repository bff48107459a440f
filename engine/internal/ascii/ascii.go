// Package ascii holds the small tests on bytes and word lists that the parsers and tables share.
package ascii

import "strings"

// Sets of bytes.
const (
	Digits  = "0123456789"
	Letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// IsDigit reports whether c is one of Digits.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsLetter reports whether c is one of Letters.
func IsLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// OneOf reports whether c is in the set.
func OneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// ConsistsOf reports whether text is one or more bytes of the set.
func ConsistsOf(text, set string) bool { return text != "" && strings.TrimLeft(text, set) == "" }

// Listed reports whether a list of words, separated by spaces, has the word. Tables keep their
// lists as such strings, which cost nothing at start-up.
func Listed(list, word string) bool {
	for rest := list; word != "" && !strings.Contains(word, " "); {
		at := strings.Index(rest, word)
		if at < 0 {
			break
		}
		if end := at + len(word); (at == 0 || rest[at-1] == ' ') && (end == len(rest) || rest[end] == ' ') {
			return true
		}
		_, rest, _ = strings.Cut(rest[at:], " ")
	}
	return false
}
