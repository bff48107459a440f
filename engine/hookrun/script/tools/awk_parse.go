package tools

import (
	"regexp"
	"slices"
	"strings"
)

type awkProgram struct {
	begin, eachLine, end func()
	readsInput           bool
}

// awkParser turns source straight into closures over a run.
type awkParser struct {
	*awkRun
	source string
	// token is the next token, or "" at the end. rest follows it.
	token, rest string
	// inPrint is true where ">" would redirect output.
	inPrint bool
	depth   int
}

var awkToken = regexp.MustCompile(`^(?:[ \t]|\\\n|#.*)*("(?:[^"\\\n]|\\.)*"|\d+\.?\d*|\w+|&&|\|\||\+\+|--|!~|[-+*/<>=!]=|(?s:.)|$)`)

func (p *awkParser) refuse() { p.Refuse("'" + p.source + "'") }

func (p *awkParser) take() string {
	taken, match := p.token, awkToken.FindStringSubmatch(p.rest)
	p.token, p.rest = match[1], p.rest[len(match[0]):]
	return taken
}

// accept takes the next token if it is one of those given, and returns it.
func (p *awkParser) accept(tokens ...string) string {
	if slices.Contains(tokens, p.token) {
		return p.take()
	}
	return ""
}

func (p *awkParser) expect(token string) {
	if p.accept(token) == "" {
		p.refuse()
	}
}

func (p *awkParser) skip(tokens ...string) {
	for slices.Contains(tokens, p.token) {
		p.take()
	}
}

const maxAwkDepth = 40

// nest bounds the parser's recursion. Call the result on the way out.
func (p *awkParser) nest() func() {
	p.depth++
	if p.depth > maxAwkDepth {
		p.refuse()
	}
	return func() { p.depth-- }
}

func parseAwk(run *awkRun, source string) awkProgram {
	p := &awkParser{awkRun: run, source: source, rest: source}
	p.take()
	var begin, eachLine, end []func()
	for p.skip("\n", ";"); p.token != ""; p.skip("\n", ";") {
		switch p.accept("BEGIN", "END") {
		case "BEGIN":
			begin = append(begin, p.block())
		case "END":
			end = append(end, p.block())
		default:
			eachLine = append(eachLine, p.rule())
		}
	}
	return awkProgram{p.sequence(begin), p.sequence(eachLine), p.sequence(end), len(eachLine)+len(end) > 0}
}

func (p *awkParser) sequence(statements []func()) func() {
	return func() {
		for _, statement := range statements {
			if p.flow == awkRunning {
				statement()
			}
		}
	}
}

func (p *awkParser) rule() func() {
	if p.token == "{" {
		return p.block()
	}
	condition, action := p.expression(), p.printer(nil)
	if p.token == "{" {
		action = p.block()
	}
	return branch(condition, action, func() {})
}

func branch(condition awkExpression, then, otherwise func()) func() {
	return func() {
		if condition.get().holds() {
			then()
		} else {
			otherwise()
		}
	}
}

func (p *awkParser) block() func() {
	p.expect("{")
	var statements []func()
	for p.skip("\n", ";"); p.accept("}") == ""; p.skip("\n", ";") {
		statements = append(statements, p.statement())
	}
	return p.sequence(statements)
}

func (p *awkParser) atStatementEnd() bool {
	return slices.Contains([]string{"", ";", "}", "\n"}, p.token)
}

func (p *awkParser) statement() func() {
	defer p.nest()()
	p.skip("\n")
	if p.token == "{" {
		return p.block()
	}
	switch keyword := p.accept("if", "while", "for"); keyword {
	case "if":
		condition, then, otherwise := p.between("(", ")"), p.statement(), func() {}
		if p.skip("\n", ";"); p.accept("else") != "" {
			otherwise = p.statement()
		}
		return branch(condition, then, otherwise)
	case "while":
		return p.loop(constant(awkValue{}), p.between("(", ")"), constant(awkValue{}))
	case "for":
		return p.loop(p.between("(", ";"), p.expression(), p.between(";", ")"))
	}
	statement := p.simpleStatement()
	if !p.atStatementEnd() {
		p.refuse()
	}
	return statement
}

func (p *awkParser) loop(start, condition, advance awkExpression) func() {
	body := p.statement()
	return func() {
		for start.get(); condition.get().holds(); advance.get() {
			p.Step()
			body()
			flow := p.flow
			if flow == awkBreak || flow == awkContinue {
				p.flow = awkRunning
			}
			if flow != awkRunning && flow != awkContinue {
				return
			}
		}
	}
}

func (p *awkParser) simpleStatement() func() {
	flows := map[string]awkFlow{"break": awkBreak, "continue": awkContinue, "next": awkNext, "exit": awkExit}
	keyword := p.accept("print", "printf", "break", "continue", "next", "exit")
	if keyword == "" {
		expression := p.expression()
		return func() { expression.get() }
	}
	var args []awkExpression
	p.inPrint = true
	if !p.atStatementEnd() {
		args = p.list()
	}
	switch p.inPrint = false; {
	case keyword == "print":
		return p.printer(args)
	case keyword == "printf" && args != nil:
		return func() {
			values := texts(args)
			text, _ := p.format(strings.ReplaceAll(values[0], `\`, `\\`), values[1:])
			p.Print(text)
		}
	}
	return func() {
		if args != nil {
			p.status = int(args[0].get().number) & 0xff
		}
		p.flow = flows[keyword]
	}
}

func (p *awkParser) printer(args []awkExpression) func() {
	if args == nil {
		args = []awkExpression{p.fieldAt(constant(awkNumber(0)))}
	}
	return func() { p.Print(strings.Join(texts(args), p.variables["OFS"].text) + p.variables["ORS"].text) }
}

func texts(args []awkExpression) (values []string) {
	for _, arg := range args {
		values = append(values, arg.get().text)
	}
	return values
}
