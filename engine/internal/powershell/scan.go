package powershell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"permplay/engine/span"
)

// maxDepth bounds the recursion, since a stack overflow would corrupt a WebAssembly instance.
const maxDepth = 100

// end is what the parser sees past the text, and everywhere once it has failed.
const end rune = -1

// parser descends through the text with no tokenizer of its own, because what a character means in
// PowerShell depends on whether a command or an expression is being read.
type parser struct {
	*Script
	at, depth int
	// failedAt is the offset of the first syntax error, or -1.
	failedAt int
	// statement numbers the outermost statements. nesting counts the brackets that make a command Nested.
	statement, nesting int
	// statementAt is where the present outermost statement starts.
	statementAt int
}

// runeAt returns the character at an offset, with PowerShell's typographic dashes and quotes made plain.
func (p *parser) runeAt(at int) (c rune, size int) {
	if at >= len(p.Text) {
		return end, 0
	}
	switch c, size = utf8.DecodeRuneInString(p.Text[at:]); {
	case c >= '\u2013' && c <= '\u2015':
		c = '-'
	case c >= '\u2018' && c <= '\u201b':
		c = '\''
	case c >= '\u201c' && c <= '\u201e':
		c = '"'
	}
	return c, size
}

func (p *parser) peek() rune {
	c, _ := p.runeAt(p.at)
	return c
}

// second returns the character after the next.
func (p *parser) second() rune {
	_, size := p.runeAt(p.at)
	c, _ := p.runeAt(p.at + size)
	return c
}

// next consumes a character, and returns it as written.
func (p *parser) next() string {
	_, size := p.runeAt(p.at)
	p.at += size
	return p.Text[p.at-size : p.at]
}

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.Text[p.at:], text) }

func (p *parser) take(text string) bool {
	found := p.sees(text)
	if found {
		p.at += len(text)
	}
	return found
}

func (p *parser) takeWhile(test func(rune) bool) string {
	start := p.at
	for c := p.peek(); c != end && test(c); c = p.peek() {
		p.next()
	}
	return p.Text[start:p.at]
}

// expect consumes a bracket, which may stand on a later line.
func (p *parser) expect(text string) {
	if p.skipLines(); !p.take(text) {
		p.fail()
	}
}

// fail notes a syntax error and skips to the end, where every loop stops.
func (p *parser) fail() {
	if p.failedAt < 0 {
		p.failedAt = p.at
	}
	p.at = len(p.Text)
}

// back returns to an offset after a look ahead.
func (p *parser) back(to int) {
	if p.failedAt < 0 {
		p.at = to
	}
}

// descend reports whether there is room for one more level. The caller then defers ascend.
func (p *parser) descend() bool {
	if p.depth == maxDepth {
		p.TooDeep = true
		p.fail()
		return false
	}
	p.depth++
	return true
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) since(start int) span.Span { return span.Span{Start: start, End: p.at} }

func (p *parser) obstruct(code string, start int) {
	p.Obstacles = append(p.Obstacles, Obstacle{Code: code, Span: p.since(start)})
}

// skipBlanks passes spaces, comments and line continuations, and stops at a line's end.
func (p *parser) skipBlanks() {
	for {
		switch c := p.peek(); {
		case isBlank(c):
			p.next()
		case c == '`' && (isNewline(p.second()) || isBlank(p.second())):
			if p.next(); !p.take("\r\n") {
				p.next()
			}
		case c == '#':
			start := p.at
			if comment := p.takeWhile(func(c rune) bool { return !isNewline(c) }); strings.HasPrefix(strings.ToLower(comment), "#requires") {
				p.Obstacles = append(p.Obstacles, Obstacle{Code: loadsCode, Span: p.since(start), Grave: true})
			}
		case p.sees("<#"):
			length := strings.Index(p.Text[p.at+2:], "#>")
			if p.at += length + len("<##>"); length < 0 {
				p.at -= len("<##")
				p.fail()
			}
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skipBlanks(); isNewline(p.peek()); p.skipBlanks() {
		p.next()
	}
}

// keyword returns the next word in lower case, if it consists of letters alone.
func (p *parser) keyword() string {
	start := p.at
	word := p.takeWhile(unicode.IsLetter)
	after := p.peek()
	if p.at = start; !endsWord(after) {
		return ""
	}
	return strings.ToLower(word)
}

// takeKeyword consumes a keyword that continues a statement, on this line or a later one.
func (p *parser) takeKeyword(word string) bool {
	start := p.at
	if p.skipLines(); p.keyword() == word {
		p.at += len(word)
		return true
	}
	p.back(start)
	return false
}

func isNewline(c rune) bool { return c == '\n' || c == '\r' }

func isBlank(c rune) bool { return unicode.IsSpace(c) && !isNewline(c) }

func isDigit(c rune) bool { return c >= '0' && c <= '9' }

func isNameChar(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func oneOf(c rune, set string) bool { return c != end && strings.ContainsRune(set, c) }

func endsWord(c rune) bool { return c == end || unicode.IsSpace(c) || oneOf(c, "{}();,|&") }

func endsStatement(c rune) bool { return c == end || oneOf(c, "\r\n;)}") }
