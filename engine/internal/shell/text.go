package shell

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

func isNameStart(c byte) bool { return c == '_' || ascii.IsLetter(c) }

func isName(text string) bool { return text != "" && isNameStart(text[0]) && onlyNameBytes(text) }

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && isName(name)
}

// startsLikeOption reports whether one or two dashes lead to a name, or to one of the other characters.
func startsLikeOption(text, others string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(text, "-"), "-")
	return name != text && name != "" && onlyNameBytesOr(name[:1], others)
}

// SingleQuoted returns a text as one word that the shell takes literally.
func SingleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func allDigits(text string) bool { return ascii.ConsistsOf(text, ascii.Digits) }

func onlyNameBytes(text string) bool { return onlyNameBytesOr(text, "") }

// onlyNameBytesOr reports whether text holds only ASCII letters, digits, `_` and the given characters.
func onlyNameBytesOr(text, others string) bool {
	for i := range len(text) {
		if c := text[i]; !isNameStart(c) && !ascii.IsDigit(c) && !ascii.OneOf(c, others) {
			return false
		}
	}
	return true
}

func containsAny(text string, pieces ...string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}

func set(names string) map[string]bool {
	members := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		members[name] = true
	}
	return members
}
