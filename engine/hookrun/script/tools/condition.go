package tools

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Test is the shell's test and [, and the programs of those names.
func Test(p *Process) int {
	args := p.Args[1:]
	if p.Args[0] == "[" {
		if len(args) == 0 || args[len(args)-1] != "]" {
			return p.Fail(2, "missing ]")
		}
		args = args[:len(args)-1]
	}
	if len(args) == 0 {
		return 1
	}
	c := condition{Process: p, rest: args}
	holds := c.or()
	if len(c.rest) > 0 {
		c.problem = "too many arguments"
	}
	if c.problem != "" {
		return p.Fail(2, "%s", c.problem)
	}
	return Status(holds)
}

type condition struct {
	*Process
	rest    []string
	problem string
}

var (
	numberOperators = []string{"-lt", "-le", "-eq", "-ge", "-gt", "-ne"}
	otherOperators  = []string{"=", "==", "!=", "<", ">", "-nt", "-ot", "-ef"}
)

func (c *condition) accept(word string) bool {
	found := len(c.rest) > 0 && c.rest[0] == word
	if found {
		c.rest = c.rest[1:]
	}
	return found
}

func (c *condition) or() bool {
	holds := c.and()
	for c.accept("-o") {
		holds = c.and() || holds
	}
	return holds
}

func (c *condition) and() bool {
	holds := c.primary()
	for c.accept("-a") {
		holds = c.primary() && holds
	}
	return holds
}

// maxConditionWords bounds the depth of "!" and parentheses.
const maxConditionWords = 200

func (c *condition) primary() bool {
	switch args := c.rest; {
	case len(args) > maxConditionWords:
		c.refuseArguments()
	case len(args) == 0:
		c.problem = "argument expected"
	case len(args) >= 3 && (slices.Contains(numberOperators, args[1]) || slices.Contains(otherOperators, args[1])):
		c.rest = args[3:]
		return c.binary(args[0], args[1], args[2])
	case len(args) > 1 && c.accept("!"):
		return !c.primary()
	case len(args) > 1 && c.accept("("):
		holds := c.or()
		if !c.accept(")") {
			c.problem = "missing )"
		}
		return holds
	case len(args) > 1 && len(args[0]) == 2 && args[0][0] == '-':
		c.rest = args[2:]
		return c.UnaryTest(args[0], args[1])
	default:
		c.rest = args[1:]
		return args[0] != ""
	}
	return false
}

func (c *condition) binary(left, operator, right string) bool {
	if !slices.Contains(numberOperators, operator) {
		return c.Ordered(strings.Compare(left, right), operator)
	}
	return c.Ordered(cmp.Compare(c.integer(left), c.integer(right)), operator)
}

func (c *condition) integer(text string) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		c.problem = text + ": integer expression expected"
	}
	return n
}

// Ordered reports whether a comparison's result, -1, 0 or 1, satisfies the operator.
func (p *Process) Ordered(order int, operator string) bool {
	switch operator {
	case "=", "==", "-eq":
		return order == 0
	case "!=", "-ne":
		return order != 0
	case "<", "-lt":
		return order < 0
	case "<=", "-le":
		return order <= 0
	case ">", "-gt":
		return order > 0
	case ">=", "-ge":
		return order >= 0
	}
	p.Refuse(operator)
	return false
}

// UnaryTest answers a test of one string or file. Every file is taken to be ours to read, write and run.
func (p *Process) UnaryTest(operator, operand string) bool {
	name := p.Abs(operand)
	switch operator {
	case "-z":
		return operand == ""
	case "-n":
		return operand != ""
	case "-t":
		return false
	case "-L", "-h":
		return p.Files.Link(name) != ""
	case "-e", "-r", "-w", "-x":
		return operand != "" && p.Files.Stat(name) != nil
	case "-d":
		return operand != "" && p.Files.Stat(name).IsDir()
	case "-f":
		node := p.Files.Stat(name)
		return node != nil && node.Type.IsRegular()
	case "-s":
		text, _ := p.Files.Read(name)
		return text != "" || p.UnaryTest("-d", operand)
	}
	p.Refuse(operator)
	return false
}
