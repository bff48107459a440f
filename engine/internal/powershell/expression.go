package powershell

import (
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
)

const (
	unaryOperators = "not bnot split csplit isplit join"
	// comparisons may also start with c or i, for the letter case.
	comparisons     = "eq ne gt ge lt le like notlike match notmatch replace contains notcontains in notin split"
	binaryOperators = "and or xor band bor bxor shl shr is isnot as f join"
)

// startsExpression tells an expression from a command, at the start of a pipeline's element.
func (p *parser) startsExpression() bool {
	start := p.at
	defer p.back(start)
	switch c, after := p.peek(), p.second(); {
	case c == '$':
		return after == '(' || p.variable()
	case c == '-' && unicode.IsLetter(after):
		return ascii.Listed(unaryOperators, p.operatorName())
	case c == '!':
		return !unicode.IsLetter(after)
	case oneOf(c, `@({['"+-,`):
		return true
	}
	return p.number()
}

// number reads one, if one comes next. `7z` is none.
func (p *parser) number() bool {
	start, digits := p.at, ascii.Digits
	if p.take("0x") || p.take("0X") {
		digits += "abcdefABCDEF"
	}
	isOne := func(c rune) bool { return oneOf(c, digits) }
	found := p.takeWhile(isOne) != ""
	if p.peek() == '.' && p.second() != '.' && (found || isDigit(p.second())) {
		p.next()
		p.takeWhile(isDigit)
		found = true
	}
	if oneOf(p.peek(), "eE") && (isDigit(p.second()) || oneOf(p.second(), "+-")) {
		p.next()
		p.next()
		p.takeWhile(isDigit)
	}
	suffix := strings.ToLower(p.takeWhile(unicode.IsLetter))
	if found && (suffix == "" || ascii.Listed("kb mb gb tb pb d l u ul n s us y uy", suffix)) && (endsWord(p.peek()) || oneOf(p.peek(), "!#%*+-./<=>]")) {
		return true
	}
	p.at = start
	return false
}

// expression reads operands and the operators between them. Precedence does not matter here.
func (p *parser) expression(commas bool) Word {
	if !p.descend() {
		return Word{}
	}
	defer p.ascend()
	start := p.at
	word := p.operand()
	for {
		last := p.at
		if p.skipBlanks(); p.take("?") && !p.take("?") {
			p.skipLines()
			p.expression(false)
			p.expect(":")
		} else if !strings.HasSuffix(p.Text[last:p.at], "??") && !p.binaryOperator(commas) || p.peek() == '=' {
			p.back(last)
			return word
		}
		p.skipLines()
		p.operand()
		word = p.written(Computed, start)
	}
}

func (p *parser) binaryOperator(commas bool) bool {
	switch c := p.peek(); {
	case c == '-' && unicode.IsLetter(p.second()):
		name := p.operatorName()
		return ascii.Listed(binaryOperators, name) || ascii.Listed(comparisons, name) || oneOf(rune(name[0]), "ci") && ascii.Listed(comparisons, name[1:])
	case oneOf(c, "+-/%"), c == '*' && p.second() != '>', c == ',' && commas:
		p.next()
		return true
	}
	return p.take("..")
}

func (p *parser) operatorName() string {
	p.next()
	return strings.ToLower(p.takeWhile(unicode.IsLetter))
}

// operand reads a value with the operators and casts before it, and the members and indexes after it.
func (p *parser) operand() Word {
	start := p.at
	for {
		switch c := p.peek(); {
		case c == '-' && unicode.IsLetter(p.second()):
			if !ascii.Listed(unaryOperators, p.operatorName()) {
				p.fail()
			}
		case oneOf(c, "+-!,"):
			p.next()
		case c == '[':
			bracket, attribute := p.at, p.isAttribute()
			if p.typeName(); !ascii.Listed(plainTypes, strings.ToLower(strings.Trim(p.Text[bracket:p.at], "[]"))) {
				p.obstruct(dotNetType, bracket)
			}
			if attribute {
				p.skipLines()
			} else if !p.castFollows() {
				return p.postfixed(p.written(Computed, start))
			}
		default:
			word := p.postfixed(p.primary())
			if p.take("++") || p.take("--") || word.Span.Start > start {
				return p.written(Computed, start)
			}
			return word
		}
		p.skipLines()
	}
}

func (p *parser) castFollows() bool {
	start := p.at
	p.skipBlanks()
	follows := p.peek() != ',' && p.startsExpression()
	if !follows {
		p.back(start)
	}
	return follows
}

// isAttribute tells `[Name(…)]` from a type.
func (p *parser) isAttribute() bool {
	start := p.at
	p.next()
	p.takeWhile(func(c rune) bool { return isNameChar(c) || c == '.' })
	found := p.peek() == '('
	p.at = start
	return found
}

// typeName reads a type or an attribute, with its brackets.
func (p *parser) typeName() {
	p.next()
	if p.skipBlanks(); !isNameChar(p.peek()) || isDigit(p.peek()) {
		p.fail()
	}
	for open := 1; open > 0; {
		switch c := p.peek(); {
		case p.take("["):
			open++
		case p.take("]"):
			open--
		case p.take("("):
			p.values(true)
		case isNameChar(c) || oneOf(c, ".,+`") || isBlank(c) && !isNameChar(p.second()) || c == ' ' && p.Text[p.at-1] == ',':
			p.next()
		default:
			p.fail()
			return
		}
	}
}

// values reads the rest of a method's arguments or a function's parameters. Those of an attribute
// may be bare names.
func (p *parser) values(names bool) {
	for p.skipLines(); !p.take(")") && p.failedAt < 0; {
		if !names || p.takeWhile(unicode.IsLetter) == "" {
			p.expression(false)
		}
		if p.skipLines(); p.take("=") {
			p.skipLines()
			p.expression(false)
		}
		if p.skipLines(); !p.take(",") && !p.sees(")") {
			p.fail()
		}
		p.skipLines()
	}
}

func (p *parser) primary() Word {
	start := p.at
	var value stringValue
	switch c, after := p.peek(), p.second(); {
	case c == '\'' || c == '"':
		p.quotedText(&value)
		return p.finish(&value, start, true)
	case c == '@' && (after == '\'' || after == '"'):
		p.hereString(&value)
		return p.finish(&value, start, true)
	case p.number():
		return p.written(Literal, start)
	case !p.variable():
		p.bracketed()
	}
	return p.written(Computed, start)
}

func (p *parser) bracketed() {
	if !p.descend() {
		return
	}
	p.nesting++
	switch start := p.at; {
	case p.take("$("), p.take("@("):
		p.statements(')')
		p.obstruct(parentheses, start)
	case p.take("("):
		p.skipLines()
		p.chain()
		p.expect(")")
		p.obstruct(parentheses, start)
	case p.take("{"):
		p.scriptBody('}')
		p.obstruct(scriptBlock, start)
	case p.take("@{"):
		p.hashEntries()
	default:
		p.fail()
	}
	p.nesting--
	p.ascend()
}

func (p *parser) hashEntries() {
	for p.skipSeparators(); p.peek() != '}' && p.peek() != end; p.skipSeparators() {
		if p.takeWhile(isNameChar) == "" {
			p.operand()
		}
		p.expect("=")
		if p.skipLines(); p.oneStatement() {
			if p.skipBlanks(); !endsStatement(p.peek()) {
				p.fail()
			}
		}
	}
	p.expect("}")
}

// postfixed reads the members, method calls and indexes that touch a value.
func (p *parser) postfixed(word Word) Word {
	for start := word.Span.Start; ; word = p.written(Computed, start) {
		switch {
		case p.take("["), p.take("?["):
			p.skipLines()
			p.expression(true)
			p.expect("]")
		case !p.sees("..") && (p.take(".") || p.take("::") || p.take("?.")):
			p.memberAccess()
			p.obstruct(member, start)
		default:
			return word
		}
	}
}

func (p *parser) memberAccess() {
	if p.skipLines(); p.takeWhile(isNameChar) == "" {
		p.primary()
	}
	if p.take("(") {
		p.values(false)
	} else if p.peek() == '{' {
		p.bracketed()
	}
}
