package script

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/gap"
)

// place is where a part of a word stands.
type place int

const (
	elsewhere place = iota
	inArguments
	inQuotes
)

// prepare rewrites the words of a statement, children first, so that the interpreter expands them as a
// real shell does and never starts a command. It also notes which variables the script sets itself.
func (m *machine) prepare(statement *syntax.Stmt) {
	var nodes []syntax.Node
	depth, places := 0, map[*syntax.Word]place{}
	syntax.Walk(statement, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		depth++
		if depth > 3*maxDepth {
			gap.Raise(gap.Recursion, "")
		}
		if command, isCommand := node.(*syntax.CallExpr); isCommand {
			for _, argument := range command.Args {
				places[argument] = inArguments
			}
		}
		m.noteNames(node)
		nodes = append(nodes, node)
		return true
	})
	for _, node := range slices.Backward(nodes) {
		switch node := node.(type) {
		case *syntax.Word:
			node.Parts = m.prepareParts(node.Parts, places[node])
		case *syntax.DblQuoted:
			node.Parts = m.prepareParts(node.Parts, inQuotes)
		case *syntax.Assign:
			m.prepareAssignment(node)
		case *syntax.UnaryArithm:
			if (node.Op == syntax.Inc || node.Op == syntax.Dec) && !isName(node.X) {
				node.Op, node.X = syntax.Not, m.refusal("((a[i]++))")
			}
		case *syntax.BinaryArithm:
			node.Y = m.prepareOperand(node.Y)
			if !isAssignment(node.Op) {
				node.X = m.prepareOperand(node.X)
			} else if !isName(node.X) {
				node.Op, node.X = syntax.Comma, m.refusal("((a[i] = ...))")
			}
		case *syntax.ArithmExp:
			node.X = m.prepareOperand(node.X)
		}
	}
}

func (m *machine) prepareAssignment(a *syntax.Assign) {
	hasKeys := a.Array != nil && slices.ContainsFunc(a.Array.Elems, func(e *syntax.ArrayElem) bool { return e.Index != nil })
	switch {
	case a.Naked:
	case a.Append && (a.Index != nil || hasKeys): // the interpreter would lose the old value or the new
		a.Value, a.Array = m.refusal(a.Name.Value+"[key]+="), nil
	case a.Value != nil:
		a.Value, a.Index = word(withoutBackslashes(a.Value.Parts)...), m.prepareIndex(a.Name.Value, a.Index)
	}
}

// prepareIndex guards against a key such as git-push, which the parser reads as a subtraction.
func (m *machine) prepareIndex(array string, index syntax.ArithmExpr) syntax.ArithmExpr {
	if _, isWord := index.(*syntax.Word); isWord || index == nil {
		return index
	}
	return word(m.later(func(sh *shell) string {
		if sh.variables().Get(array).Kind == expand.Associative {
			unsupported(array + "[unquoted-key]")
		}
		return strconv.Itoa(sh.arithmetic(index))
	}))
}

func (m *machine) noteNames(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.Assign:
		if node.Name != nil && !readsItself(node) {
			m.names.own(node.Name.Value)
		}
	case *syntax.ParamExp:
		if node.Param != nil && node.Exp != nil && isFallback(node.Exp.Op) {
			m.names.optional[node.Param.Value] = true
		}
	case *syntax.TestClause:
		m.noteTested(node)
	case *syntax.CaseClause:
		m.noteTested(node.Word)
	case *syntax.CallExpr:
		if len(node.Args) > 0 && (node.Args[0].Lit() == "[" || node.Args[0].Lit() == "test") {
			m.noteTested(node)
		}
	}
}

// noteTested takes a variable that is tested as a whole word, as in [ -n "$CI" ], for a switch that may well be unset.
func (m *machine) noteTested(test syntax.Node) {
	syntax.Walk(test, func(node syntax.Node) bool {
		w, isWord := node.(*syntax.Word)
		if !isWord {
			return true
		}
		parts := w.Parts
		if len(parts) == 1 {
			if quoted, isQuoted := parts[0].(*syntax.DblQuoted); isQuoted {
				parts = quoted.Parts
			}
		}
		if len(parts) == 1 {
			if parameter, isParameter := parts[0].(*syntax.ParamExp); isParameter && parameter.Param != nil {
				m.names.optional[parameter.Param.Value] = true
			}
		}
		return false
	})
}

// readsItself is true for an assignment such as LEVEL=${LEVEL:-1}.
func readsItself(assignment *syntax.Assign) bool {
	if assignment.Value == nil {
		return false
	}
	parts := assignment.Value.Parts
	if inner, isQuoted := parts[0].(*syntax.DblQuoted); isQuoted {
		parts = inner.Parts
	}
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		parameter, isParameter := part.(*syntax.ParamExp)
		return isParameter && parameter.Param != nil && parameter.Param.Value == assignment.Name.Value
	})
}

// later returns a parameter whose value the function works out, each time that it is expanded.
func (m *machine) later(value func(*shell) string) *syntax.ParamExp {
	m.deferred = append(m.deferred, value)
	return &syntax.ParamExp{Param: &syntax.Lit{Value: deferredPrefix + strconv.Itoa(len(m.deferred)-1)}}
}

func (m *machine) prepareParts(parts []syntax.WordPart, where place) []syntax.WordPart {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.CmdSubst:
			parts[i] = m.later(func(sh *shell) string { return sh.substitute(part) })
		case *syntax.ProcSubst:
			parts[i] = m.later(func(sh *shell) string { return sh.substituteProcess(part) })
		case *syntax.ParamExp:
			parts[i] = m.prepareParameter(part, where)
		case *syntax.SglQuoted:
			if part.Dollar {
				check := m.later(func(sh *shell) string { sh.needBash("$'" + part.Value + "'"); return "" })
				parts[i] = &syntax.DblQuoted{Parts: []syntax.WordPart{check, part}}
			}
		}
	}
	return parts
}

// isFallback is true for the operators of ${a-b}, ${a+b}, ${a=b} and ${a?b}, with or without a colon.
func isFallback(operator syntax.ParExpOperator) bool {
	return strings.ContainsAny(operator.String(), "-+=?")
}

func (m *machine) prepareParameter(p *syntax.ParamExp, where place) syntax.WordPart {
	if special := specialParameter(p.Param.Value); special != nil {
		p.Param = m.later(special).Param
	}
	p.Index = m.prepareIndex(p.Param.Value, p.Index)
	index, _ := p.Index.(*syntax.Word)
	isList := index != nil && (index.Lit() == "@" || index.Lit() == "*") || p.Param.Value == "@" || p.Param.Value == "*"
	switch {
	case p.Length && isList && index != nil: // the interpreter miscounts an associative array
		items := word(&syntax.DblQuoted{Parts: []syntax.WordPart{&syntax.ParamExp{Param: p.Param, Index: word(&syntax.Lit{Value: "@"})}}})
		return m.later(func(sh *shell) string { return strconv.Itoa(len(sh.fields(items))) })
	case p.Repl != nil && !isList:
		return m.later(func(sh *shell) string { return sh.replace(p) })
	case index != nil && !isList && p.Exp == nil && p.Slice == nil && !p.Length && !p.Excl:
		return m.later(func(sh *shell) string { return sh.element(p) })
	case p.Exp == nil || p.Exp.Word == nil || p.Exp.Op == syntax.OtherParamOps:
	case isList && p.Exp.Op == syntax.AlternateUnset && len(p.Exp.Word.Parts) == 1:
		return p.Exp.Word.Parts[0] // ${list[@]+"${list[@]}"}, the way to expand an empty array under set -u
	case isFallback(p.Exp.Op):
		fallback := p.Exp.Word
		p.Exp.Word = word(m.later(func(sh *shell) string { return sh.fallback(p, fallback, where) }))
	case !isList && strings.ContainsAny(p.Exp.Op.String(), "#%"):
		return m.later(func(sh *shell) string { return sh.strip(p) })
	default:
		pattern := p.Exp.Word
		p.Exp.Word = word(m.later(func(sh *shell) string { return sh.pattern(pattern) }))
	}
	return p
}

// withoutBackslashes turns each escaped character into a quoted one. Outside a command's arguments,
// the interpreter leaves backslashes in.
func withoutBackslashes(parts []syntax.WordPart) (plain []syntax.WordPart) {
	for _, part := range parts {
		literal, isLiteral := part.(*syntax.Lit)
		if !isLiteral {
			plain = append(plain, part)
			continue
		}
		before, after, _ := strings.Cut(literal.Value, `\`)
		for ; after != ""; before, after, _ = strings.Cut(after[1:], `\`) {
			plain = append(plain, &syntax.Lit{Value: before}, &syntax.SglQuoted{Value: after[:1]})
		}
		plain = append(plain, &syntax.Lit{Value: before})
	}
	return plain
}
