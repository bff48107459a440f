package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func isName(operand syntax.ArithmExpr) bool {
	w, isWord := operand.(*syntax.Word)
	return isWord && w.Lit() != ""
}

func isAssignment(operator syntax.BinAritOperator) bool {
	return strings.HasSuffix(operator.String(), "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, operator.String())
}

// refusal returns a word that raises a gap when it is reached.
func (m *machine) refusal(what string) *syntax.Word {
	return word(m.later(func(*shell) string { unsupported(what); return "" }))
}

// prepareOperand checks what an expansion puts into arithmetic, where the interpreter takes a formula for 0.
func (m *machine) prepareOperand(operand syntax.ArithmExpr) syntax.ArithmExpr {
	w, isWord := operand.(*syntax.Word)
	switch {
	case !isWord:
		return operand
	case w.Lit() == "RANDOM":
		return word(m.later(specialParameter("RANDOM")))
	case syntax.ValidName(w.Lit()):
		w = word(&syntax.ParamExp{Param: &syntax.Lit{Value: w.Lit()}}) // so that set -u applies
	case w.Lit() != "":
		return operand
	}
	return word(m.later(func(sh *shell) string {
		text := sh.literal(w)
		if strings.ContainsAny(strings.TrimPrefix(strings.TrimSpace(text), "-"), "+-*/%()<>=!&|.?\n ") {
			unsupported("$((" + text + "))")
		}
		return text
	}))
}
