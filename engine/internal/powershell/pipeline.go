package powershell

import (
	"strings"
	"unicode"
)

// chain reads pipelines joined by && and ||, and reports whether a separator must follow.
func (p *parser) chain() (needsEnd bool) {
	for {
		needsEnd = p.pipeline()
		p.skipBlanks()
		switch start := p.at; {
		case p.take("&&"), p.take("||"):
			p.obstruct(chain, start)
			p.skipLines()
		case p.take("&"):
			p.obstruct(background, start)
			return false
		default:
			return needsEnd
		}
	}
}

// pipeline reads an assignment, or commands joined by |, of which the first may be an expression.
func (p *parser) pipeline() (needsEnd bool) {
	start := p.at
	var source *Word
	if p.startsExpression() {
		commands := len(p.Commands)
		value := p.expression(true)
		if p.takeAssignment() {
			return p.assigned(value, commands)
		}
		streams := ""
		for p.skipBlanks(); p.redirection(&streams); {
			p.skipBlanks()
		}
		source = &value
	} else {
		p.command(-1, nil)
	}
	piped := false
	for upstream := start; p.takePipe(); piped = true {
		if p.skipLines(); p.startsExpression() && !p.seesStream() {
			p.fail()
		}
		next := p.at
		p.command(upstream, source)
		upstream = next
	}
	if source != nil && piped {
		p.Obstacles = append(p.Obstacles, Obstacle{Code: pipedValue, Span: source.Span})
	} else if source != nil && start == p.statementAt {
		p.Obstacles = append(p.Obstacles, Obstacle{Code: expression, Span: source.Span, Mild: true})
	}
	return true
}

// takePipe consumes a |, which may also start the next line.
func (p *parser) takePipe() bool {
	start := p.at
	if p.skipLines(); !p.sees("||") && p.take("|") {
		return true
	}
	p.back(start)
	return false
}

func (p *parser) takeAssignment() bool {
	start := p.at
	if p.skipBlanks(); !p.take("??") && oneOf(p.peek(), "+-*/%") {
		p.next()
	}
	if p.take("=") {
		return true
	}
	p.back(start)
	return false
}

// assigned reads the right-hand side of an assignment. commands counts those before the target.
func (p *parser) assigned(target Word, commands int) (needsEnd bool) {
	if p.skipLines(); target.Kind == Literal || endsStatement(p.peek()) {
		p.fail()
	}
	needsEnd = p.oneStatement()
	obstacle := Obstacle{Code: assignment, Span: target.Span, Mild: len(p.Commands) == commands}
	if strings.HasPrefix(strings.ToLower(target.Value), "$env:") {
		obstacle.Code, obstacle.Mild = setsEnv, false
	}
	p.Obstacles = append(p.Obstacles, obstacle)
	return needsEnd
}

func (p *parser) command(upstream int, source *Word) {
	start, place := p.at, len(p.Commands)
	p.Commands = append(p.Commands, Command{}) // it comes before those in its arguments
	c := Command{Statement: p.statement, Nested: p.nesting > 0, Upstream: upstream}
	if source != nil && source.Span.Start == p.statementAt {
		c.Source = source
	}
	if p.peek() == '&' && p.second() != '&' || p.peek() == '.' && (endsWord(p.second()) || oneOf(p.second(), `$"'`)) {
		p.next()
		p.skipBlanks()
	}
	if name := p.at; p.take("2>&1") || p.take("<") || p.take(">>") || p.take(">") {
		c.Name = p.written(Literal, name) // in this place, it is no redirection
	} else if c.Name = p.argument(); c.Name.Kind != Literal {
		p.Obstacles = append(p.Obstacles, Obstacle{Code: computedName, Span: c.Name.Span})
	}
	c.Span = p.since(start)
	parametersEnded, streams := false, ""
	for p.skipBlanks(); !endsStatement(p.peek()) && !oneOf(p.peek(), "|&"); p.skipBlanks() {
		if !p.redirection(&streams) {
			word := p.element(parametersEnded)
			c.Args, parametersEnded = append(c.Args, word), parametersEnded || word.Kind == Parameter && word.Value == "--"
			if word.Value == "--%" && !word.Quoted {
				c.Args = p.verbatim(c.Args)
			}
		}
		c.Span.End = p.at
	}
	c.Text = c.Span.In(p.Text)
	p.Commands[place] = c
}

// verbatim reads what follows --%, which PowerShell hands on as it stands.
func (p *parser) verbatim(args []Word) []Word {
	p.obstruct(stopParsing, args[len(args)-1].Span.Start)
	p.takeWhile(isBlank)
	start, quoted := p.at, false
	text := p.takeWhile(func(c rune) bool {
		quoted = quoted != (c == '"')
		return !isNewline(c) && (quoted || c != '|' && !p.sees("&&"))
	})
	if text == "" {
		return args
	}
	return append(args, Word{Span: p.since(start), Value: text})
}

// element reads a parameter or an argument.
func (p *parser) element(parametersEnded bool) Word {
	start := p.at
	if parametersEnded || p.peek() != '-' {
		return p.arguments()
	}
	p.next()
	dash := p.at
	switch c := p.peek(); {
	case c == '-' && endsWord(p.second()):
		p.next()
		return Word{Span: p.since(start), Kind: Parameter, Value: "--"}
	case unicode.IsLetter(c) || c == '_' || c == '?':
		p.takeWhile(func(c rune) bool { return !endsWord(c) && !oneOf(c, `.[:'"`) })
	}
	if p.at == dash || oneOf(p.peek(), `'"`) {
		p.at = start
		return p.arguments()
	}
	word := Word{Kind: Parameter}
	if p.take(":") {
		p.skipBlanks()
		attached := p.arguments()
		word.Attached = &attached
	}
	word.Span, word.Value = p.since(start), "-"+p.Text[dash:p.at]
	return word
}

// arguments reads one argument, or several joined by commas.
func (p *parser) arguments() Word {
	word := p.argument()
	for {
		last := p.at
		if p.skipBlanks(); !p.take(",") {
			p.back(last)
			return word
		}
		p.skipLines()
		p.argument()
		word = p.written(List, word.Span.Start)
	}
}

// written returns the text since start as a word.
func (p *parser) written(kind Kind, start int) Word {
	return Word{Span: p.since(start), Kind: kind, Value: p.Text[start:p.at]}
}

func (p *parser) seesStream() bool { return oneOf(p.peek(), "123456*") && p.second() == '>' }

// redirection reads one, if one comes next. streams gathers those redirected, as none may be twice.
func (p *parser) redirection(streams *string) bool {
	if p.peek() == '<' {
		p.fail() // reserved for future use
		return false
	}
	stream := "1"
	if p.seesStream() {
		stream = p.next()
	}
	if !p.take(">") {
		return false
	}
	if strings.Contains(*streams, stream) {
		p.fail()
	}
	if *streams += stream; stream != "1" && p.take("&1") {
		return true
	}
	p.take(">")
	p.skipBlanks()
	if target := p.argument(); target.Kind == Literal || !strings.EqualFold(strings.Trim(target.Value, "${}"), "null") {
		p.Redirects = append(p.Redirects, Redirect{Target: target, Statement: p.statement})
	}
	return true
}
