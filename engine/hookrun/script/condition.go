package script

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/regex"
	"permplay/engine/hookrun/script/tools"
)

// term is one operand of a chain of && and ||.
type term struct {
	test             syntax.TestExpr
	negated, afterOr bool
}

// terms flattens a chain, since the parser gives !, && and || no precedence.
func terms(first term) []term {
	switch e := first.test.(type) {
	case *syntax.UnaryTest:
		if e.Op == syntax.TsNot {
			return terms(term{e.X, !first.negated, first.afterOr})
		}
	case *syntax.BinaryTest:
		if e.Op == syntax.AndTest || e.Op == syntax.OrTest {
			return append(terms(term{e.X, first.negated, first.afterOr}), terms(term{e.Y, false, e.Op == syntax.OrTest})...)
		}
	}
	return []term{first}
}

// isWords reports whether dash reads a test as commands that all fail: it holds no redirection and no
// parenthesis, and what follows a || is no program's name.
func isWords(expression syntax.TestExpr) bool {
	return !slices.ContainsFunc(terms(term{test: expression}), func(t term) bool {
		switch e := t.test.(type) {
		case *syntax.UnaryTest:
			return t.afterOr && t.negated
		case *syntax.BinaryTest:
			return t.afterOr || e.Op == syntax.TsBefore || e.Op == syntax.TsAfter || e.Op == syntax.TsReMatch && hasPipe(e.Y.(*syntax.Word))
		}
		return true
	})
}

func hasPipe(w *syntax.Word) bool {
	return slices.ContainsFunc(w.Parts, func(part syntax.WordPart) bool {
		literal, isLiteral := part.(*syntax.Lit)
		return isLiteral && strings.Contains(literal.Value, "|")
	})
}

// test evaluates [[ ... ]].
func (sh *shell) test(expression syntax.TestExpr) bool {
	holds := true
	for _, t := range terms(term{test: expression}) {
		if t.afterOr && holds {
			break
		}
		holds = (holds || t.afterOr) && sh.testOne(t.test) != t.negated
	}
	return holds
}

func (sh *shell) testOne(expression syntax.TestExpr) bool {
	p := sh.process("[[")
	switch e := expression.(type) {
	case *syntax.ParenTest:
		return sh.test(e.X)
	case *syntax.UnaryTest:
		operand := sh.literal(e.X.(*syntax.Word))
		if e.Op == syntax.TsVarSet && syntax.ValidName(operand) {
			sh.names.optional[operand] = true
			return sh.variables().Get(operand).IsSet()
		}
		return p.UnaryTest(e.Op.String(), operand)
	case *syntax.BinaryTest:
		return sh.compare(p, sh.literal(e.X.(*syntax.Word)), e.Op, e.Y.(*syntax.Word))
	}
	return sh.literal(expression.(*syntax.Word)) != ""
}

func (sh *shell) compare(p *tools.Process, left string, operator syntax.BinTestOperator, right *syntax.Word) bool {
	switch operator {
	case syntax.TsMatch, syntax.TsMatchShort, syntax.TsNoMatch:
		return sh.matches(left, right) != (operator == syntax.TsNoMatch)
	case syntax.TsReMatch:
		groups := regex.Compile(sh.extendedRegex(right), regex.Extended, sh.options["nocasematch"]).FindStringSubmatch(left)
		sh.setArray("BASH_REMATCH", groups)
		return groups != nil
	case syntax.TsBefore, syntax.TsAfter:
		return p.Ordered(strings.Compare(left, sh.literal(right)), operator.String())
	}
	return p.Ordered(cmp.Compare(integer(left), integer(sh.literal(right))), operator.String())
}

// integer reads an operand of -eq and its kin. Bash would evaluate anything but a number as arithmetic.
func integer(text string) int64 {
	n, err := strconv.ParseInt(cmp.Or(strings.TrimSpace(text), "0"), 0, 64)
	if err != nil {
		unsupported("[[ " + text + " -eq ... ]]")
	}
	return n
}

// extendedRegex expands the right side of =~, where quoted text is literal.
func (sh *shell) extendedRegex(w *syntax.Word) string {
	const mark = "\x00" // stands before each quoted character that needs a backslash outside brackets
	marked := sh.protected(w, escaping(`\.+*?()|[]{}^$`, mark))
	var out strings.Builder
	for marked != "" {
		size := 1
		switch marked[0] {
		case mark[0], '\\':
			size = min(2, len(marked))
			out.WriteString(`\` + marked[1:size])
		case '[':
			size = len(marked) - len(regex.AfterBracket(marked[1:]))
			out.WriteString(strings.ReplaceAll(marked[:size], mark, ""))
		default:
			out.WriteByte(marked[0])
		}
		marked = marked[size:]
	}
	return out.String()
}
