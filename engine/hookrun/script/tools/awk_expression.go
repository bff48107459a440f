package tools

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

type awkExpression struct {
	get func() awkValue
	// set is nil unless the expression is a variable or a field.
	set func(awkValue)
	// literal is the source of a /pattern/.
	literal string
}

func (e awkExpression) patternText() string {
	if e.literal != "" {
		return e.literal
	}
	return e.get().text
}

func computed(get func() awkValue) awkExpression { return awkExpression{get: get} }

func constant(value awkValue) awkExpression { return computed(func() awkValue { return value }) }

func (a *awkRun) fieldAt(index awkExpression) awkExpression {
	return awkExpression{
		get: func() awkValue { return a.field(int(index.get().number)) },
		set: func(value awkValue) { a.setField(int(index.get().number), value) },
	}
}

func (p *awkParser) list() []awkExpression {
	list := []awkExpression{p.expression()}
	for p.accept(",") != "" {
		list = append(list, p.expression())
	}
	return list
}

func (p *awkParser) between(opening, closing string) awkExpression {
	p.expect(opening)
	inPrint := p.inPrint
	p.inPrint = false
	inner := p.expression()
	p.inPrint = inPrint
	p.expect(closing)
	return inner
}

func (p *awkParser) expression() awkExpression {
	defer p.nest()()
	left := p.binary(0)
	if p.token == "?" {
		then, otherwise := p.between("?", ":"), p.expression()
		return computed(func() awkValue {
			if left.get().holds() {
				return then.get()
			}
			return otherwise.get()
		})
	}
	switch operator := p.accept("=", "+=", "-=", "*="); operator {
	case "":
		return left
	case "=":
		return p.assignment(left, p.expression())
	default:
		return p.assignment(left, p.combine(operator[:1], left, p.expression()))
	}
}

func (p *awkParser) assignment(target, source awkExpression) awkExpression {
	if target.set == nil {
		p.refuse()
	}
	return computed(func() awkValue {
		value := source.get()
		target.set(value)
		return value
	})
}

// awkOperators lists the binary operators, loosest first. Concatenation has no token.
var awkOperators = [][]string{{"||"}, {"&&"}, {"~", "!~"}, {"<", "<=", "==", "!=", ">=", ">"}, nil, {"+", "-"}, {"*", "/", "%"}}

var awkOperandStart = regexp.MustCompile(`^[\w"$(]`)

func (p *awkParser) binary(level int) awkExpression {
	if level == len(awkOperators) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for {
		operator := p.accept(awkOperators[level]...)
		if operator == "" && (awkOperators[level] != nil || !awkOperandStart.MatchString(p.token)) {
			return left
		}
		if operator == ">" && p.inPrint {
			p.refuse()
		}
		left = p.combine(operator, left, p.binary(level+1))
	}
}

func (p *awkParser) combine(operator string, left, right awkExpression) awkExpression {
	return computed(func() awkValue {
		switch a := left.get(); operator {
		case "||":
			return awkBool(a.holds() || right.get().holds())
		case "&&":
			return awkBool(a.holds() && right.get().holds())
		case "~", "!~":
			return awkBool(p.pattern(right.patternText()).MatchString(a.text) == (operator == "~"))
		case "":
			return awkText(a.text + right.get().text)
		case "+":
			return awkNumber(a.number + right.get().number)
		case "-":
			return awkNumber(a.number - right.get().number)
		case "*":
			return awkNumber(a.number * right.get().number)
		case "/":
			return awkNumber(a.number / right.get().number)
		case "%":
			return awkNumber(math.Mod(a.number, right.get().number))
		default:
			return awkBool(p.Ordered(a.compare(right.get()), operator))
		}
	})
}

func (p *awkParser) unary() awkExpression {
	defer p.nest()()
	one := constant(awkNumber(1))
	switch operator := p.accept("!", "-", "++", "--"); operator {
	case "!":
		operand := p.unary()
		return computed(func() awkValue { return awkBool(!operand.get().holds()) })
	case "-":
		return p.combine("-", constant(awkValue{}), p.unary())
	case "++", "--":
		operand := p.primary()
		return p.assignment(operand, p.combine(operator[:1], operand, one))
	}
	operand := p.primary()
	if operator := p.accept("++", "--"); operator != "" {
		changed := p.assignment(operand, p.combine(operator[:1], operand, one))
		return p.combine(map[string]string{"++": "-", "--": "+"}[operator], changed, one)
	}
	return operand
}

var (
	awkPatternBody = regexp.MustCompile(`^((?:[^/\\\n]|\\.)+)/`)
	// awkReserved are names whose meaning we do not provide.
	awkReserved = strings.Fields("getline in delete do else function func return nextfile print printf " +
		"RS FNR FILENAME IGNORECASE ENVIRON ARGC ARGV OFMT CONVFMT SUBSEP FPAT FIELDWIDTHS")
)

func (p *awkParser) primary() awkExpression {
	defer p.nest()()
	switch token := p.token; {
	case token == "(":
		return p.between("(", ")")
	case p.accept("$") != "":
		return p.fieldAt(p.primary())
	case token == "/":
		return p.patternLiteral()
	case len(token) > 1 && token[0] == '"':
		return constant(awkText(awkUnescape(p.take()[1 : len(token)-1])))
	case strings.IndexAny(token, "0123456789") == 0:
		return constant(awkNumber(leadingNumber(p.take())))
	case !awkOperandStart.MatchString(token) || token == `"` || slices.Contains(awkReserved, token):
		p.refuse()
	}
	isCall := strings.HasPrefix(p.rest, "(")
	name := p.take()
	if !isCall && name != "length" {
		return awkExpression{
			get: func() awkValue { return p.variables[name] },
			set: func(value awkValue) {
				p.variables[name] = value
				if name == "NF" {
					p.refuse()
				}
			},
		}
	}
	var args []awkExpression
	if p.accept("(") != "" && p.accept(")") == "" {
		args = p.list()
		p.expect(")")
	}
	return computed(func() awkValue { return p.call(name, args) })
}

func (p *awkParser) patternLiteral() awkExpression {
	match := awkPatternBody.FindStringSubmatch(p.rest)
	if match == nil {
		p.refuse()
	}
	p.rest = p.rest[len(match[0]):]
	p.take()
	matches := func() awkValue { return awkBool(p.pattern(match[1]).MatchString(p.field(0).text)) }
	return awkExpression{get: matches, literal: match[1]}
}
