package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/internal/ascii"
)

// position is where a word stands. An assignment's value may be a lone expansion; an argument may not.
type position uint8

const (
	inArgument position = iota
	inValue
)

// minLiteral is how much plain text a quoted string needs beside an unknown value to be readable.
const minLiteral = 2

// word resolves a word as far as that is possible before it runs.
func (w *walker) word(node *syntax.Word, where position) Word {
	word := Word{Span: w.span(node)}
	alone := where == inValue && len(node.Parts) == 1
	for _, part := range node.Parts {
		switch p := part.(type) {
		case *syntax.Lit:
			w.literal(&word, p)
		case *syntax.SglQuoted:
			if p.Dollar {
				word.Value += "$'" + p.Value + "'"
				w.block(Opaque, "shell.escapeCodes", w.span(p), "")
			} else {
				word.Value += p.Value
			}
		case *syntax.DblQuoted:
			w.quoted(&word, p)
		default:
			if known := w.expansion(&word, part, false); !known && !alone {
				w.block(Opaque, unknownCode(part), w.span(part), "")
				_, substitutes := part.(*syntax.CmdSubst)
				word.droppable = word.droppable || substitutes || len(node.Parts) == 1
			}
		}
	}
	if strings.IndexByte(word.Span.In(w.Text), '{') >= 0 && w.mayExpandBraces(node) {
		w.block(Opaque, "shell.braces", word.Span, "")
		word.Dynamic = true
	}
	return word
}

func unknownCode(part syntax.WordPart) string {
	if _, isVariable := part.(*syntax.ParamExp); isVariable {
		return "shell.variable"
	}
	return "shell.substitution"
}

func (w *walker) literal(word *Word, lit *syntax.Lit) {
	text, kept := lit.Value, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			if i+1 == len(text) {
				w.block(Opaque, "shell.syntaxError", w.span(lit), "")
				break
			}
			word.Value += text[kept:i]
			i++
			kept = i
		case '$':
			w.block(Opaque, "shell.variable", w.span(lit), "")
		case '*', '?', '[':
			word.Glob = true
		}
	}
	word.Value += text[kept:]
}

var quotedUnescaper = strings.NewReplacer(`\$`, "$", "\\`", "`", `\"`, `"`, `\\`, `\`)

func (w *walker) quoted(word *Word, node *syntax.DblQuoted) {
	if node.Dollar {
		w.block(Opaque, "shell.escapeCodes", w.span(node), "")
	}
	literal, unknown := 0, false
	for _, part := range node.Parts {
		before := len(word.Value)
		lit, isLiteral := part.(*syntax.Lit)
		_, isArithmetic := part.(*syntax.ArithmExp)
		w.checkZshExpansion(part)
		switch {
		case isLiteral && strings.IndexByte(lit.Value, '\\') >= 0:
			word.Value += quotedUnescaper.Replace(lit.Value)
		case isLiteral:
			word.Value += lit.Value
		case !w.expansion(word, part, true) || isArithmetic:
			unknown = true
			continue
		}
		literal += len(word.Value) - before
	}
	if unknown && literal < minLiteral {
		w.block(Opaque, "shell.quotedExpansion", w.span(node), "")
	}
}

// expansion appends an expansion to the word, and reports whether its value is known.
func (w *walker) expansion(word *Word, part syntax.WordPart, quoted bool) (known bool) {
	at, kind := w.span(part), Substitution
	switch p := part.(type) {
	case *syntax.ParamExp:
		if value, resolved := w.variable(p, quoted); resolved {
			word.Value += value
			return true
		}
		kind = Variable
		if p.Exp != nil {
			kind = NoExpansion // ${X:-a} and ${X:?} are never empty
		}
	case *syntax.CmdSubst:
		if body, isHereText := hereBody(p); isHereText && quoted {
			w.passHereText(word, p, body)
			return true
		}
		if len(p.Stmts) == 1 && p.Stmts[0].Cmd == nil {
			w.block(Opaque, "shell.redirect", at, "")
		}
		if last := len(p.Stmts) - 1; last >= 0 && w.runsOn(w.span(p.Stmts[last])) {
			w.block(Opaque, "shell.innerList", w.between(p.Stmts[last].End(), p.Right), "")
		}
		w.nested(p.Stmts)
	case *syntax.ArithmExp:
		if typed := at.In(w.Text); !p.Bracket && isConstant(typed) {
			word.Value, word.Dynamic = word.Value+typed, word.Dynamic || word.Value == "-"
			return true
		}
		w.block(Opaque, "shell.arithmetic", at, "")
		w.search(p)
	case *syntax.ProcSubst:
		w.block(Opaque, "shell.substitution", at, "")
		w.nested(p.Stmts)
	default:
		w.block(Opaque, "shell.syntaxError", at, "")
	}
	if word.Value == "" {
		word.Lead, word.LeadEnd = kind, at.End-at.Start
	}
	word.Value, word.Dynamic = word.Value+at.In(w.Text), true
	return false
}

// isConstant reports whether an arithmetic expansion holds only numbers and operators.
func isConstant(expansion string) bool {
	return strings.Trim(expansion[1:], ascii.Digits+"xabcdef +-*/%()<>=&|^!~?:,") == "" && !namesVariable(expansion)
}

// namesVariable reports whether a letter in an arithmetic expression starts a name, not a hex digit.
func namesVariable(expression string) bool {
	for i := 1; i < len(expression); i++ {
		if isNameStart(expression[i]) && !onlyNameBytes(expression[i-1:i]) {
			return true
		}
	}
	return false
}

// mayExpandBraces errs towards yes, as Claude Code does: only a wholly quoted word is safe.
func (w *walker) mayExpandBraces(word *syntax.Word) bool {
	unquotedBrace, unquotedList := false, false
	for _, part := range word.Parts {
		if lit, unquoted := part.(*syntax.Lit); unquoted {
			if strings.Contains(lit.Value, `\{`) && strings.Contains(lit.Value, `\}`) {
				return true
			}
			unquotedBrace = unquotedBrace || strings.Contains(lit.Value, "{")
			unquotedList = unquotedList || listsAlternatives(lit.Value)
		} else if len(word.Parts) == 1 {
			return false
		}
	}
	if unquotedBrace && unquotedList {
		return true
	}
	for run := range strings.FieldsSeq(w.span(word).In(w.Text)) {
		for _, opened := range strings.Split(run, "{")[1:] {
			if inside, _, closed := strings.Cut(opened, "}"); closed && listsAlternatives(inside) {
				return true
			}
		}
		if _, after, _ := strings.Cut(run, "}"); listsAlternatives(after[:max(0, strings.LastIndexByte(after, '}'))]) {
			return true
		}
	}
	return false
}

func listsAlternatives(text string) bool {
	return strings.Contains(text, ",") || strings.Contains(text, "..")
}
