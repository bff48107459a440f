// Package regex compiles POSIX regular expressions, as GNU tools read them, with Go's engine.
// What that engine cannot do, such as a back-reference, raises a gap.
package regex

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/internal/ascii"
)

// Dialect is a syntax for patterns.
type Dialect int

// The dialects.
const (
	Basic Dialect = iota
	Extended
	// Egrep is Extended, except that a brace which starts no count is plain text.
	Egrep
	Fixed
)

// Compile returns a matcher that prefers the longest match, as POSIX does.
func Compile(pattern string, dialect Dialect, ignoreCase bool) *regexp.Regexp {
	re := Native(Translate(pattern, dialect), pattern, ignoreCase)
	re.Longest()
	return re
}

// Native compiles Go syntax, in which a dot also matches a newline. A gap names the source.
func Native(expression, source string, ignoreCase bool) *regexp.Regexp {
	flags := "(?s)"
	if ignoreCase {
		flags = "(?si)"
	}
	re, err := regexp.Compile(flags + expression)
	if err != nil {
		gap.Raise(gap.Pattern, source)
	}
	return re
}

// Translate rewrites the pattern in Go syntax.
func Translate(pattern string, dialect Dialect) string {
	if dialect == Fixed {
		return regexp.QuoteMeta(pattern)
	}
	t := translator{source: pattern, rest: pattern, basic: dialect == Basic, plainBraces: dialect == Egrep, atom: -1}
	for t.rest != "" {
		t.token()
	}
	return string(t.out)
}

type translator struct {
	source, rest       string
	basic, plainBraces bool
	out                []byte
	// atom is where in out the thing starts that a quantifier would repeat, or -1.
	atom     int
	repeated bool
	groups   []int
}

func (t *translator) refuse() { gap.Raise(gap.Pattern, t.source) }

func (t *translator) take() string {
	_, size := utf8.DecodeRuneInString(t.rest)
	if size == 0 {
		t.refuse()
	}
	char := t.rest[:size]
	t.rest = t.rest[size:]
	return char
}

func (t *translator) addAtom(expression string) {
	t.atom, t.repeated = len(t.out), false
	t.out = append(t.out, expression...)
}

func (t *translator) addBoundary(expression string) {
	t.atom = -1
	t.out = append(t.out, expression...)
}

func (t *translator) token() {
	char := t.take()
	escaped := char == `\`
	if escaped {
		char = t.take()
	}
	switch {
	case char == "{" && t.plainBraces && strings.IndexAny(t.rest, "0123456789,}") != 0:
		t.addAtom(`\{`)
	case strings.ContainsAny(char, "(){|+?") && escaped == t.basic:
		t.operator(char)
	case escaped:
		t.escape(char)
	case char == "[":
		t.bracket()
	case char == ".":
		t.addAtom(char)
	case char == "*" && (!t.basic || t.atom >= 0):
		t.repeat(char)
	case char == "^" && (!t.basic || t.atom < 0), char == "$" && (!t.basic || t.atBranchEnd()):
		t.addBoundary(char)
	default:
		t.addAtom(regexp.QuoteMeta(char))
	}
}

func (t *translator) atBranchEnd() bool {
	return t.rest == "" || strings.HasPrefix(t.rest, `\)`) || strings.HasPrefix(t.rest, `\|`)
}

func (t *translator) operator(char string) {
	switch char {
	case "(":
		t.groups = append(t.groups, len(t.out))
		t.addBoundary(char)
	case ")":
		last := len(t.groups) - 1
		if last < 0 {
			t.refuse()
		}
		t.addAtom(char)
		t.atom, t.groups = t.groups[last], t.groups[:last]
	case "|":
		t.addBoundary(char)
	case "{":
		bounds, rest, closed := strings.Cut(t.rest, "}")
		if t.basic {
			bounds = strings.TrimSuffix(bounds, `\`)
		}
		if !closed || bounds == "" || strings.Trim(bounds, "0123456789,") != "" {
			t.refuse() // a literal to some tools, an error to others
		}
		t.rest = rest
		if bounds[0] == ',' {
			bounds = "0" + bounds
		}
		t.repeat("{" + bounds + "}")
	default:
		t.repeat(char)
	}
}

// repeat groups a second quantifier, which POSIX stacks and Go would read as "lazy".
func (t *translator) repeat(quantifier string) {
	if t.atom < 0 {
		t.refuse()
	}
	if t.repeated {
		t.out = append(t.out[:t.atom], "(?:"+string(t.out[t.atom:])+")"...)
	}
	t.out, t.repeated = append(t.out, quantifier...), true
}

func (t *translator) escape(char string) {
	switch char {
	case "s":
		t.addAtom("[[:space:]]")
	case "S":
		t.addAtom("[^[:space:]]")
	case "w":
		t.addAtom(`[\pL\pN_]`)
	case "W":
		t.addAtom(`[^\pL\pN_]`)
	case "b", "B":
		t.addBoundary(`\` + char)
	case "<", ">":
		// Go has only the two-sided boundary. It is the same where the word's side is certain.
		if char == "<" && !startsWord(strings.TrimLeft(t.rest, `\(`)) || char == ">" && !endsWord(t.out) {
			t.refuse()
		}
		t.addBoundary(`\b`)
	case "`", "'", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		t.refuse()
	default:
		t.addAtom(regexp.QuoteMeta(char))
	}
}

func startsWord(text string) bool { return text != "" && isWordByte(text[0]) }

func endsWord(out []byte) bool {
	text := strings.TrimRight(string(out), ")")
	return text != "" && isWordByte(text[len(text)-1])
}

func isWordByte(b byte) bool { return b == '_' || ascii.IsDigit(b) || ascii.IsLetter(b) }

// bracket copies a bracket expression, in which POSIX gives a backslash no meaning.
func (t *translator) bracket() {
	var set strings.Builder
	if rest, negated := strings.CutPrefix(t.rest, "^"); negated {
		t.rest = rest
		set.WriteByte('^')
	} else if strings.HasPrefix(t.rest, ":") && strings.HasPrefix(strings.TrimLeft(t.rest[1:], "abcdeghilmnoprstuwx"), ":]") {
		t.refuse() // [:space:] for [[:space:]], which grep rejects and others do not
	}
	for first := true; ; first = false {
		switch char := t.take(); {
		case char == "]" && !first:
			t.addAtom("[" + set.String() + "]")
			return
		case char == "[" && strings.HasPrefix(t.rest, ":"):
			class, rest, _ := strings.Cut(t.rest, "]")
			t.rest = rest
			set.WriteString("[" + class + "]")
		case char == "[" && strings.IndexAny(t.rest, ".=") == 0:
			t.refuse()
		default:
			set.WriteString(regexp.QuoteMeta(char))
		}
	}
}

// AfterBracket returns what follows a bracket expression, given the text after its "[".
func AfterBracket(text string) string {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "^"), "]")
	for {
		inside, rest, closed := strings.Cut(text, "]")
		text = rest
		if !closed || !strings.Contains(inside, "[:") {
			return rest
		}
	}
}
