package sed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
)

const (
	digits       = ascii.Digits
	alphanumeric = digits + ascii.Letters
	blanks       = " \t"
	// writeOrRun are the letters of the commands and flags that write a file or run a command.
	writeOrRun = "wWeE"
	// bareCommands are complete with nothing after their letter.
	bareCommands = "acdghilnpqrtxzACDGHINPQRT"
)

// printsLines accepts p, 5p and 1,5p, joined by semicolons.
func printsLines(script string) bool {
	for command := range strings.SplitSeq(script, ";") {
		lines, prints := strings.CutSuffix(strings.Trim(command, blanks), "p")
		first, last, isRange := strings.Cut(lines, ",")
		if !prints || lines != "" && !ascii.ConsistsOf(first, digits) || isRange && !ascii.ConsistsOf(last, digits) {
			return false
		}
	}
	return true
}

// substitutes accepts s/pattern/replacement/flags with no other slash, even an escaped one.
func substitutes(script string) bool {
	script = strings.TrimSpace(script)
	parts := strings.Split(script, "/")
	if len(parts) != 4 || parts[0] != "s" || endsInEscape(parts[1]) || endsInEscape(parts[2]) {
		return false
	}
	occurrence := strings.Trim(parts[3], "gpiImM")
	return (occurrence == "" || len(occurrence) == 1 && startsWithAny(occurrence, digits[1:])) && !looksRisky(script)
}

func endsInEscape(s string) bool { return (len(s)-len(strings.TrimRight(s, `\`)))%2 == 1 }

// looksRisky spots text that some sed could read as another command. It goes by the letters alone, so
// s/key/value/ and s/a/the end/ are refused.
func looksRisky(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf || riskyAt(text, i) {
			return true
		}
	}
	return hasRiskyFlags(text)
}

func riskyAt(text string, i int) bool {
	before, after := text[:i], text[i+1:]
	switch text[i] {
	case '{', '}', ';', '#', '\n':
		return true
	case '!': // a negated address
		return before == "" || endsWithAny(before, digits+"/$")
	case '~': // a stepped address
		return endsWithAny(strings.TrimRight(before, blanks), digits+",$") &&
			startsWithAny(strings.TrimLeft(after, blanks), digits)
	case ',': // a relative address
		return before == "" || startsWithAny(strings.TrimLeft(after, blanks), "+-")
	case '\\': // an unusual delimiter
		return endsWithAny(before, "s") || startsWithAny(after, "|#%@") ||
			startsWithAny(after, "/") && strings.ContainsAny(after, "wW")
	case ' ', '\t': // a command after an address
		return strings.Contains(before, "/") && startsWithAny(after, writeOrRun)
	case 'y': // a transliteration, with a command after it
		return after != "" && after[0] != '\\' && strings.ContainsAny(text, writeOrRun)
	}
	return false
}

// hasRiskyFlags reads the first s that some character follows three times as a substitution, and checks its flags.
func hasRiskyFlags(text string) bool {
	for i := range len(text) - 1 {
		if text[i] != 's' || text[i+1] == '\\' {
			continue
		}
		if parts := strings.SplitN(text[i+2:], text[i+1:i+2], 3); len(parts) == 3 {
			return strings.ContainsAny(parts[2], writeOrRun)
		}
	}
	return false
}

// couldBeBSDScript covers BSD sed, whose -i takes the next argument as a suffix and so runs the first file's
// name as the script. That is why sed -i s/a/b/ prompts for web/app.js and not for app.js.
func couldBeBSDScript(args []string) bool {
	for i, arg := range args {
		if isOperand(arg) || strings.TrimLeft(arg[1:], "Er") != "i" || i+1 == len(args) || !isOperand(args[i+1]) {
			continue
		}
		if at := slices.IndexFunc(args[i+2:], isOperand); at >= 0 && readsAsScript(args[i+2+at]) {
			return true
		}
	}
	return false
}

func readsAsScript(name string) bool {
	if looksRisky(name) || strings.Contains(name, `\`) || startsWithAny(name, ":") || startsWithCommand(name) {
		return true
	}
	if startsWithAny(name, "s") && endsWithAny(name[1:], writeOrRun) {
		return true
	}
	if startsWithAny(name, digits) {
		return startsWithAny(strings.TrimLeft(name, digits), bareCommands+"ewWsSy,!~"+blanks)
	}
	// The first folder of an absolute path reads as an address, /tmp/, which the flags I and M may follow.
	_, command, addressed := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	return addressed && name[0] == '/' && (startsWithCommand(command) || startsWithCommand(strings.TrimLeft(command, "IM")))
}

func startsWithCommand(text string) bool {
	if text == "" {
		return false
	}
	rest := text[1:]
	return startsWithAny(text, "wWe,!") ||
		startsWithAny(text, "sy") && rest != "" && !startsWithAny(rest, alphanumeric) ||
		startsWithAny(text, "rR") && startsWithAny(rest, "/") ||
		startsWithAny(text, bareCommands) && (rest == "" || startsWithAny(rest, blanks))
}

func startsWithAny(s, set string) bool { return s != "" && ascii.OneOf(s[0], set) }

func endsWithAny(s, set string) bool { return s != "" && ascii.OneOf(s[len(s)-1], set) }
