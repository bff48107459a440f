package readonly

import (
	"strings"

	"permplay/engine/internal/ascii"
)

// jq, uniq and hostname are judged on their text as typed, so quoting matters: uniq '-c' prompts and jq . '-r' does not.

// plainFilter accepts flags, then one or more words that are wholly quoted or start unquoted.
func plainFilter(text string) Verdict {
	if mentions(text, "env") {
		return refused("env")
	}
	for rest := text; strings.Contains(rest, "$"); {
		_, rest, _ = strings.Cut(rest, "$")
		if name := strings.TrimLeft(rest, space); leading(name, wordBytes) == "ENV" {
			return refused("$ENV")
		}
	}
	if strings.Contains(text, "--run-tests") {
		return refused("--run-tests")
	}
	word, rest := cutTyped(text)
	if word != "jq" {
		return refused(word)
	}
	for word, rest = cutTyped(rest); isPlainFlag(word); word, rest = cutTyped(rest) {
		if flag, _, _ := strings.Cut(word, "="); ascii.Listed(jqFileFlags, flag) || flag[1] != '-' && strings.ContainsAny(flag, "fL") {
			return refused(word)
		}
	}
	for word != "" && word[0] != '-' && !strings.Contains(word, "`") && (rest == "" || ascii.OneOf(rest[0], space)) {
		if word, rest = cutTyped(rest); word == "" {
			return accepted
		}
	}
	return refused(word)
}

const jqFileFlags = "--from-file --library-path --rawfile --slurpfile"

// noFiles accepts flags, and a count after -f, -s or -w.
func noFiles(text string) Verdict {
	previous, rest := cutTyped(text)
	if previous != "uniq" {
		return refused(previous)
	}
	for word := range strings.FieldsSeq(rest) {
		counted := ascii.Listed("-f -s -w", previous) && ascii.ConsistsOf(word, digits)
		if !isPlainFlag(word) && !counted {
			return refused(word)
		}
		previous = word
	}
	return accepted
}

func unquoted(text string) Verdict {
	return refuseAny(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, `'"\`) })
}

// cutTyped takes the next word off text. A word that opens with a quote ends at the next such quote, escaped or not.
func cutTyped(text string) (word, rest string) {
	text = strings.TrimLeft(text, space)
	end := strings.IndexAny(text, space)
	if text != "" && ascii.OneOf(text[0], `'"`) {
		end = strings.IndexByte(text[1:], text[0]) + len(`""`)
	}
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

// isPlainFlag accepts -abc, --long-name and --long-name=value.
func isPlainFlag(word string) bool {
	if long, found := strings.CutPrefix(word, "--"); found {
		name, value, attached := strings.Cut(long, "=")
		return ascii.ConsistsOf(name, letters+"-") && (!attached || value != "")
	}
	return isFlag(word) && ascii.ConsistsOf(word[1:], letters)
}
