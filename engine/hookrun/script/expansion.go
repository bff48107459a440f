package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/regex"
)

// literal expands a word to one string.
func (sh *shell) literal(w *syntax.Word) string {
	if w == nil {
		return ""
	}
	return sh.expand(withoutBackslashes(w.Parts)...)
}

// protected expands a word, and passes its quoted and escaped parts through quote.
func (sh *shell) protected(w *syntax.Word, quote func(string) string) string {
	if w == nil {
		return ""
	}
	var out strings.Builder
	for i, part := range withoutBackslashes(w.Parts) {
		switch part := part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			out.WriteString(quote(sh.expand(part)))
		case *syntax.Lit:
			if i == 0 && (strings.HasPrefix(part.Value, "~/") || w.Lit() == "~") {
				out.WriteString(sh.expand(part))
			} else {
				out.WriteString(part.Value)
			}
		default:
			out.WriteString(sh.expand(part))
		}
	}
	return out.String()
}

// pattern expands a word to a glob.
func (sh *shell) pattern(w *syntax.Word) string {
	return sh.protected(w, escaping(`*?[]\!^-()|`, `\`))
}

// escaping returns a function that puts the mark before each of the special characters.
func escaping(special, mark string) func(string) string {
	return func(text string) string {
		var out strings.Builder
		for _, b := range []byte(text) {
			if strings.IndexByte(special, b) >= 0 {
				out.WriteString(mark)
			}
			out.WriteByte(b)
		}
		return out.String()
	}
}

func globExpression(glob string, mode pattern.Mode) string {
	expression, err := pattern.Regexp(glob, mode|pattern.ExtendedOperators)
	if err != nil {
		gap.Raise(gap.Pattern, glob)
	}
	return "(?:" + expression + ")"
}

// glob compiles a glob between two anchors.
func (sh *shell) glob(start, glob, end string) *regexp.Regexp {
	matcher := regex.Native(start+globExpression(glob, 0)+end, glob, sh.options["nocasematch"])
	matcher.Longest()
	return matcher
}

func (sh *shell) matches(text string, w *syntax.Word) bool {
	return sh.glob("^", sh.pattern(w), "$").MatchString(text)
}

// fallback expands the b of ${a:-b} and its kin, but only if it will be used.
func (sh *shell) fallback(p *syntax.ParamExp, w *syntax.Word, where place) string {
	operator := p.Exp.Op.String()
	probe := &syntax.ParamExp{Param: p.Param, Index: p.Index, Excl: p.Excl, Exp: &syntax.Expansion{Op: syntax.AlternateUnset, Word: quoted("set")}}
	if operator[0] == ':' {
		probe.Exp.Op = syntax.AlternateUnsetOrNull
	}
	if isSet := sh.expand(probe) != ""; isSet != strings.HasSuffix(operator, "+") {
		return ""
	}
	if where == inQuotes {
		return sh.expand(&syntax.DblQuoted{Parts: asInQuotes(w.Parts)})
	}
	return sh.protected(w, func(text string) string {
		if where == inArguments && strings.ContainsAny(text, defaultSeparators+"*?[") {
			unsupported("${" + p.Param.Value + operator + `"..."}`) // the interpreter would split it
		}
		return text
	})
}

// asInQuotes returns the parts of a fallback as they read in double quotes, where single ones are plain text.
func asInQuotes(parts []syntax.WordPart) []syntax.WordPart {
	parts = slices.Clone(parts)
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			parts[i] = &syntax.Lit{Value: "'" + part.Value + "'"}
		case *syntax.Lit:
			parts[i] = &syntax.Lit{Value: strings.ReplaceAll(part.Value, `\}`, "}")}
		}
	}
	return parts
}

// fields expands words as a command's arguments.
func (sh *shell) fields(words ...*syntax.Word) (fields []string) {
	for _, w := range words {
		if probe := *w; !sh.bash && syntax.SplitBraces(&probe) && slices.ContainsFunc(probe.Parts, isBraces) {
			sh.needBash("{a,b}")
		}
		more := sh.split(w)
		if p := quotedParameter(w); len(more) == 0 && p != nil && p.Exp != nil && strings.HasSuffix(p.Exp.Op.String(), "-") {
			more = []string{sh.literal(p.Exp.Word)} // "${list[@]:-x}", whose fallback the interpreter drops
		}
		fields = append(fields, more...)
	}
	return fields
}

func isBraces(part syntax.WordPart) bool {
	_, is := part.(*syntax.BraceExp)
	return is
}

// quotedParameter returns the parameter that a word such as "$a" starts with, or nil.
func quotedParameter(w *syntax.Word) (p *syntax.ParamExp) {
	if inner, isQuoted := w.Parts[0].(*syntax.DblQuoted); isQuoted && len(inner.Parts) > 0 {
		p, _ = inner.Parts[0].(*syntax.ParamExp)
	}
	return p
}

// element expands ${list[i]}, to which the interpreter does not apply `set -u`.
func (sh *shell) element(p *syntax.ParamExp) string {
	checked := *p
	if sh.options["nounset"] {
		checked.Exp = &syntax.Expansion{Op: syntax.ErrorUnset, Word: quoted("unbound variable")}
	}
	return sh.expand(&checked)
}

// operand returns the value that a parameter's operator works on.
func (sh *shell) operand(p *syntax.ParamExp) string {
	return sh.expand(&syntax.ParamExp{Param: p.Param, Index: p.Index, Excl: p.Excl})
}

// strip expands ${a#b}, ${a%b} and their doubled forms, which the interpreter gets wrong across lines.
func (sh *shell) strip(p *syntax.ParamExp) string {
	text, glob := sh.operand(p), sh.pattern(p.Exp.Word)
	mode, start, end := pattern.Mode(0), "^(", ")"
	switch p.Exp.Op {
	case syntax.RemSmallPrefix:
		mode = pattern.Shortest
	case syntax.RemSmallSuffix:
		start, end = "^.*(", ")$"
	case syntax.RemLargeSuffix:
		start, end = "(", ")$"
	}
	match := regex.Native(start+globExpression(glob, mode)+end, glob, false).FindStringSubmatchIndex(text)
	if match == nil {
		return text
	}
	return text[:match[2]] + text[match[3]:]
}

// replace expands ${a/b/c}, with the anchors and the & that the interpreter lacks.
func (sh *shell) replace(p *syntax.ParamExp) string {
	text := sh.operand(p)
	glob, start, end := sh.pattern(p.Repl.Orig), "", ""
	if p.Repl.Orig != nil && len(p.Repl.Orig.Parts) > 0 && !p.Repl.All {
		switch first, _ := p.Repl.Orig.Parts[0].(*syntax.Lit); {
		case first == nil:
		case strings.HasPrefix(first.Value, "#"):
			glob, start = glob[1:], "^"
		case strings.HasPrefix(first.Value, "%"):
			glob, end = glob[1:], "$"
		}
	}
	if start+glob+end == "" {
		return text
	}
	const quotedAmpersand = "\x00"
	with := sh.protected(p.Repl.With, func(text string) string { return strings.ReplaceAll(text, "&", quotedAmpersand) })
	replaced := false
	return sh.glob(start, glob, end).ReplaceAllStringFunc(text, func(match string) string {
		if replaced && !p.Repl.All {
			return match
		}
		replaced = true
		return strings.NewReplacer("&", match, quotedAmpersand, "&").Replace(with)
	})
}

func (sh *shell) arithmetic(expression syntax.ArithmExpr) int {
	if expression == nil {
		return 0
	}
	n, _ := strconv.Atoi(sh.expand(&syntax.ArithmExp{X: expression}))
	return n
}
