package powershell

import (
	"strconv"
	"strings"
)

// argument reads one value in a command, where a bare word is a string.
func (p *parser) argument() Word {
	start := p.at
	switch c, after := p.peek(), p.second(); {
	case oneOf(c, `({'"`), c == '$' && after == '(', c == '@' && oneOf(after, `({'"`):
		return p.postfixed(p.primary())
	case c == '$' && p.variable():
		if endsWord(p.peek()) || oneOf(p.peek(), ".[") {
			return p.postfixed(p.written(Computed, start))
		}
	case c == '@':
		if p.next(); p.takeWhile(isNameChar) == "" || oneOf(p.peek(), ".[") {
			p.fail()
		}
		if endsWord(p.peek()) {
			p.obstruct(splat, start)
			return p.written(Computed, start)
		}
	case p.take("]"):
		return p.written(Literal, start)
	case endsWord(c), c == '<', c == '>', p.seesStream():
		p.fail()
	}
	p.back(start)
	return p.bareWord()
}

// stringValue gathers the value of a string or a bare word.
type stringValue struct {
	strings.Builder
	expands bool
}

func (p *parser) finish(value *stringValue, start int, quoted bool) Word {
	word := Word{Span: p.since(start), Value: value.String(), Quoted: quoted}
	if value.expands {
		word.Kind = Computed
		p.obstruct(expansion, start)
	}
	return word
}

func (p *parser) bareWord() Word {
	start := p.at
	var value stringValue
	for c := p.peek(); !endsWord(c); c = p.peek() {
		if c == '\'' || c == '"' {
			p.quotedText(&value)
		} else {
			p.expandable(&value)
		}
	}
	return p.finish(&value, start, false)
}

// quotedText reads from an opening quote to its closing one. A doubled quote stands for itself.
func (p *parser) quotedText(value *stringValue) {
	start, quote := p.at, p.peek()
	for p.next(); ; {
		switch c := p.peek(); {
		case c == end:
			p.back(start)
			p.fail()
			return
		case c == quote:
			if p.next(); p.peek() != quote {
				return
			}
			value.WriteString(p.next())
		case quote == '"':
			p.expandable(value)
		default:
			value.WriteString(p.next())
		}
	}
}

// hereString reads from `@'` or `@"` at the end of a line to the reverse at the start of one.
func (p *parser) hereString(value *stringValue) {
	p.next()
	quote := p.peek()
	p.next()
	p.takeWhile(isBlank)
	for first := true; ; first = false {
		newline := p.at
		if !p.take("\r\n") && !p.take("\n") && !p.take("\r") {
			p.fail()
			return
		}
		if p.peek() == quote && p.second() == '@' {
			p.next()
			p.next()
			return
		}
		if !first {
			value.WriteString(p.Text[newline:p.at])
		}
		for c := p.peek(); c != end && !isNewline(c); c = p.peek() {
			if quote == '"' && (c != '`' || !isNewline(p.second())) {
				p.expandable(value)
			} else {
				value.WriteString(p.next())
			}
		}
	}
}

// expandable reads one character, escape, variable or subexpression of a string that expands them.
func (p *parser) expandable(value *stringValue) {
	switch start := p.at; {
	case p.peek() == '`' && p.second() != end:
		p.next()
		value.WriteString(p.escape())
	case p.sees("$("):
		p.primary()
		value.expands = true
		value.WriteString(p.Text[start:p.at])
	case p.variable():
		value.expands = true
		value.WriteString(p.Text[start:p.at])
	default:
		value.WriteString(p.next())
	}
}

func (p *parser) escape() string {
	const letters, meanings = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	c := p.next()
	if i := strings.Index(letters, c); i >= 0 {
		return meanings[i : i+1]
	}
	if c != "u" {
		return c
	}
	opened := p.take("{")
	code, err := strconv.ParseInt(p.takeWhile(isNameChar), 16, 32)
	if !opened || err != nil || !p.take("}") {
		p.fail()
	}
	return string(rune(code))
}

// variable reads `$name`, `$scope:name` or `${name}`, if one comes next.
func (p *parser) variable() bool {
	switch after := p.second(); {
	case p.peek() != '$':
		return false
	case after == '{':
		p.takeWhile(func(c rune) bool { return c != '}' })
		p.expect("}")
	case after == '$' || after == '^':
		p.at += len("$$")
	case isNameChar(after) || after == '?' || after == ':':
		p.next()
		name := p.takeWhile(func(c rune) bool { return isNameChar(c) || c == '?' || c == ':' && p.second() != ':' })
		if strings.HasSuffix(name, ":") {
			p.fail() // as in "$name: text", where the name is taken for a drive
		}
	default:
		return false
	}
	return true
}
