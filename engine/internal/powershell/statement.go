package powershell

import (
	"strings"

	"permplay/engine/internal/ascii"
)

// scriptBody reads a whole script, or the inside of a script block, up to its closing bracket.
func (p *parser) scriptBody(closer rune) {
	p.parameterBlock()
	named := false
	for p.skipLines(); ascii.Listed("begin process end clean dynamicparam", p.keyword()); p.skipSeparators() {
		p.at += len(p.keyword())
		p.expect("{")
		p.statements('}')
		named = true
	}
	if named && p.peek() != closer && p.peek() != end {
		p.fail()
	}
	p.statements(closer)
}

func (p *parser) parameterBlock() {
	start := p.at
	for p.skipLines(); p.peek() == '[' && p.isAttribute(); p.skipLines() {
		p.typeName()
	}
	if p.takeKeyword("param") {
		if p.skipLines(); p.peek() == '(' {
			p.next()
			p.values(false)
			p.obstruct(controlFlow, start)
			p.skipSeparators()
			return
		}
	}
	if strings.Contains(p.Text[start:p.at], "[") && p.peek() != '$' && p.peek() != '[' {
		p.fail()
	}
	p.back(start)
}

func (p *parser) skipSeparators() {
	for p.skipLines(); p.take(";"); {
		p.skipLines()
	}
}

// statements reads up to and past a closing bracket, or to the end of the text if closer is 0.
func (p *parser) statements(closer rune) {
	for p.skipSeparators(); p.peek() != end && p.peek() != closer; p.skipSeparators() {
		start, outermost := p.at, p.depth == 0
		if outermost {
			p.statementAt = start
		}
		needsEnd := p.oneStatement()
		if p.skipBlanks(); needsEnd && !endsStatement(p.peek()) || p.at == start {
			p.fail()
		}
		if outermost {
			p.statement++
		}
	}
	if closer != 0 {
		p.expect(string(closer))
	}
}

// oneStatement reports whether a separator must follow, as it need not after a block.
func (p *parser) oneStatement() (needsEnd bool) {
	if !p.descend() {
		return false
	}
	defer p.ascend()
	p.skipLabel()
	start, commands := p.at, len(p.Commands)
	word := p.keyword()
	p.at += len(word)
	switch word {
	case "return", "throw", "exit", "break", "continue":
		if p.skipBlanks(); !endsStatement(p.peek()) {
			p.chain()
		}
		needsEnd = true
	case "using":
		used := strings.ToLower(p.takeWhile(func(c rune) bool { return !endsStatement(c) }))
		p.Obstacles = append(p.Obstacles, Obstacle{Code: loadsCode, Span: p.since(start), Grave: !strings.Contains(used, "namespace")})
	case "from", "define", "var", "workflow", "configuration":
		p.fail()
	default:
		if !p.blockStatement(word) {
			p.back(start)
			return p.chain()
		}
	}
	at := p.since(start)
	at.End = min(at.End, start+len(word))
	p.Obstacles = append(p.Obstacles, Obstacle{Code: controlFlow, Span: at, Mild: len(p.Commands) == commands})
	return needsEnd
}

func (p *parser) skipLabel() {
	if start := p.at; p.take(":") {
		p.takeWhile(isNameChar)
		if p.skipLines(); !ascii.Listed("foreach for while do switch", p.keyword()) {
			p.back(start)
		}
	}
}

// blockStatement reads what follows a keyword, and reports whether the word is one.
func (p *parser) blockStatement(word string) bool {
	switch word {
	case "if":
		for more := true; more; more = p.takeKeyword("elseif") {
			p.condition()
			p.block()
		}
		if p.takeKeyword("else") {
			p.block()
		}
	case "while":
		p.condition()
		p.block()
	case "do":
		if p.block(); !p.takeKeyword("while") && !p.takeKeyword("until") {
			p.fail()
		}
		p.condition()
	case "for":
		p.forLoop()
	case "foreach":
		p.foreachLoop()
	case "switch":
		p.switchClauses()
	case "try":
		p.tryClauses()
	case "trap", "data":
		p.handledTypes()
		p.block()
	case "function", "filter":
		p.function()
	case "class", "enum":
		p.typeDefinition()
	default:
		return false
	}
	return true
}

func (p *parser) block() {
	p.expect("{")
	p.statements('}')
}

func (p *parser) condition() {
	p.expect("(")
	p.skipLines()
	p.chain()
	p.expect(")")
}

func (p *parser) forLoop() {
	p.expect("(")
	for clause := range 3 {
		if p.skipLines(); !endsStatement(p.peek()) {
			p.chain()
		}
		if p.skipBlanks(); clause < 2 {
			p.take(";")
		}
	}
	p.expect(")")
	p.block()
}

func (p *parser) foreachLoop() {
	p.expect("(")
	if p.skipLines(); !p.variable() {
		p.fail()
	}
	if p.skipLines(); !strings.EqualFold(p.takeWhile(isNameChar), "in") {
		p.fail()
	}
	p.skipLines()
	p.pipeline()
	p.expect(")")
	p.block()
}

func (p *parser) switchClauses() {
	fromFile := false
	for p.skipLines(); p.peek() == '-'; p.skipLines() {
		p.next()
		if startsOneOf("file", strings.ToLower(p.takeWhile(isNameChar))) {
			p.skipLines()
			p.argument()
			fromFile = true
		}
	}
	if !fromFile {
		p.condition()
	}
	p.expect("{")
	for p.skipSeparators(); p.peek() != '}' && p.peek() != end; p.skipSeparators() {
		p.argument()
		p.block()
	}
	p.expect("}")
}

func (p *parser) tryClauses() {
	p.block()
	handled := false
	for p.takeKeyword("catch") {
		p.handledTypes()
		p.block()
		handled = true
	}
	if p.takeKeyword("finally") {
		p.block()
	} else if !handled {
		p.fail()
	}
}

func (p *parser) handledTypes() {
	for p.skipLines(); p.peek() == '['; p.skipLines() {
		p.typeName()
		p.skipLines()
		p.take(",")
	}
}

func (p *parser) function() {
	if p.skipLines(); p.takeWhile(func(c rune) bool { return !endsWord(c) }) == "" {
		p.fail()
	}
	if p.skipLines(); p.take("(") {
		p.values(false)
	}
	p.expect("{")
	p.scriptBody('}')
}

// typeDefinition passes over the declarations in a class or an enum, and reads the code among them.
func (p *parser) typeDefinition() {
	p.takeWhile(func(c rune) bool { return c != '{' })
	p.expect("{")
	for p.skipSeparators(); p.peek() != '}' && p.peek() != end; p.skipSeparators() {
		switch {
		case p.peek() == '{':
			p.block()
		case p.take("("):
			p.values(false)
		case p.take("="):
			p.expression(true)
		default:
			p.next()
		}
	}
	p.expect("}")
}
