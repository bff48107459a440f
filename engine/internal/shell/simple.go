package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// add completes a simple command with its redirections, and appends it to the line.
func (w *walker) add(s *syntax.Stmt, c Command) {
	c.source, c.Operator, c.Nested = w.Text, w.operator, w.substitutions > 0
	if len(s.Redirs) > 0 && len(c.Words) > 0 && ascii.Listed("[ [[", c.Words[0].Value) && c.Operator != "&&" && c.Operator != "||" {
		w.block(Opaque, "shell.compoundRedirect", w.between(s.Redirs[0].Pos(), s.Redirs[0].Word.End()), "")
	}
	if len(w.prefix) > 0 {
		if len(c.Assigns) > 0 {
			w.block(Unsafe, "shell.wrapperOption", c.Assigns[0].Span, "time")
		}
		c.Span.Start, c.Words, c.Assigns = w.prefix[0].Span.Start, slices.Concat(w.prefix, c.Assigns, c.Words), nil
		w.prefix = nil
	}
	for _, r := range s.Redirs {
		switch at := w.between(r.Pos(), r.Word.End()); {
		case len(c.Words)+len(c.Assigns) == 0:
			c.Span.End = at.End
		case at.Start < c.Span.Start:
			c.Span.Start = at.Start
		case r.Op != syntax.WordHdoc && (at.Start < c.Span.End || w.runsOn(at)):
			w.block(Opaque, "shell.redirect", at, "")
		}
		w.redirect(r, &c)
	}
	if len(c.Words) > 0 && c.Words[0].Value == "unset" && w.runsOn(c.Span) {
		w.block(Unsafe, "shell.declaration", c.Span, c.Words[0].Value) // the comment is taken for more names
	}
	c.bare = len(c.Words) > 0 && !isWrapper(c.Words[0].Value)
	w.Commands = append(w.Commands, c)
}

// runsOn reports whether a comment or another redirection is joined to a redirection's target.
func (w *walker) runsOn(redirection span.Span) bool {
	rest := w.Text[redirection.End:]
	return strings.HasPrefix(strings.TrimLeft(rest, " \t"), "#") || strings.HasPrefix(rest, ">") && ascii.IsDigit(w.Text[redirection.End-1])
}

func (w *walker) newWords(count int) []Word {
	if count > len(w.room) {
		return make([]Word, count)
	}
	words := w.room[:count:count]
	w.room = w.room[count:]
	return words
}

func (w *walker) call(s *syntax.Stmt, call *syntax.CallExpr) {
	c := Command{Span: w.span(call), Words: w.newWords(len(call.Args))}
	for _, assign := range call.Assigns {
		c.Assigns = append(c.Assigns, w.assignment(assign, c.Assigns, len(call.Args) == 0))
	}
	if len(call.Args) == 0 && len(call.Assigns) > 1 {
		w.block(Opaque, "shell.assignment", c.Span, "")
	}
	for i, arg := range call.Args {
		c.Words[i] = w.word(arg, inArgument)
		w.checkArgument(arg, c.Words[:i+1], len(c.Assigns) > 0)
	}
	if len(call.Args) > 0 {
		w.track(c.Words)
		w.overlookInProgram(call.Args[0])
	}
	if len(c.Words) > 0 || len(s.Redirs) > 0 {
		w.add(s, c)
	}
}

// checkArgument looks at the last of the words so far. assigned says that assignments precede them.
func (w *walker) checkArgument(arg *syntax.Word, words []Word, assigned bool) {
	word := words[len(words)-1]
	_, quoted := arg.Parts[0].(*syntax.DblQuoted)
	switch {
	case word.Dynamic && len(words) == 1:
		w.block(Opaque, "shell.unknownProgram", word.Span, "")
	case word.Dynamic && startsLikeOption(word.Value, "$`"):
		w.block(Opaque, "shell.unknownOption", word.Span, "")
	case len(words) == 1 && keywords[word.Value] && !quoted:
		w.block(Opaque, "shell.syntaxError", word.Span, "")
		w.Garbled = w.Garbled || assigned
	case word.Span.In(w.Text) == "=" && !ascii.Listed("[ [[", words[0].Value), words[0].Value == "[" && ascii.Listed("< >", word.Value):
		w.block(Opaque, "shell.syntaxError", word.Span, "")
	}
	w.checkHereArgument(arg, words)
}

func (w *walker) declaration(s *syntax.Stmt, clause *syntax.DeclClause) {
	name := clause.Variant.Value
	w.markFancy(w.span(clause.Variant))
	c := Command{Span: w.span(clause), Words: []Word{{Value: name, Span: w.span(clause.Variant)}}}
	for _, assign := range clause.Args {
		word := Word{Span: w.span(assign)}
		switch {
		case assign.Name == nil:
			word = w.word(assign.Value, inArgument)
		case assign.Naked:
			word.Value = assign.Name.Value
		default:
			word = w.assignment(assign, nil, false)
			w.remember(assign.Name.Value, word.Span, valueOf(word))
		}
		harmlessOption := word.Value != "" && word.Value[0] == '-' && strings.Trim(word.Value[1:], declarationOptions[name]) == ""
		if word.Dynamic || !harmlessOption && !isName(word.Value) && !isAssignment(word.Value) {
			w.block(Unsafe, "shell.declaration", word.Span, name)
		}
		c.Words = append(c.Words, word)
	}
	w.add(s, c)
}

// declarationOptions lists the option letters that leave assignment as it is.
var declarationOptions = map[string]string{
	"export": "pnf", "declare": "xpfrg", "typeset": "xpfrg", "local": "xr", "readonly": "pf",
}

func (w *walker) test(s *syntax.Stmt, clause *syntax.TestClause) {
	at := w.token(clause.Left, len("[["))
	w.markFancy(at)
	c := Command{Span: w.between(clause.Left, clause.End()), Words: []Word{{Value: "[[", Span: at}}}
	for pending := []syntax.TestExpr{clause.X}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch e := next.(type) {
		case *syntax.Word:
			c.Words = append(c.Words, w.word(e, inArgument))
		case *syntax.UnaryTest:
			pending = append(pending, e.X, operatorWord(e.OpPos, e.Op.String()))
		case *syntax.BinaryTest:
			pending = append(pending, e.Y, operatorWord(e.OpPos, e.Op.String()), e.X)
		case *syntax.ParenTest:
			pending = append(pending, e.X)
		}
	}
	c.Words = append(c.Words, Word{Value: "]]", Span: w.token(clause.Right, len("]]"))})
	w.add(s, c)
}

func operatorWord(at syntax.Pos, text string) *syntax.Word {
	end := syntax.NewPos(at.Offset()+uint(len(text)), at.Line(), at.Col())
	return &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{ValuePos: at, ValueEnd: end, Value: text}}}
}

func (w *walker) redirect(r *syntax.Redirect, c *Command) {
	at := w.between(r.Pos(), r.Word.End())
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		c.HasHereDocument = true
		w.hereDocument(r, at)
		return
	}
	target := w.word(r.Word, inArgument)
	duplicates := r.Op == syntax.DplIn || r.Op == syntax.DplOut
	expands := len(r.Word.Parts) > 1 && strings.Contains(target.Span.In(w.Text), "$")
	switch {
	case r.Op == syntax.WordHdoc, duplicates && allDigits(target.Value):
		if r.Op == syntax.WordHdoc {
			c.Span.End = max(c.Span.End, at.End)
			if hidesComment(target.Value) {
				w.block(Opaque, "shell.hiddenComment", at, "")
			}
		}
		return
	case r.Op == syntax.RdrInOut, r.N != nil && len(r.N.Value) > 1, duplicates && target.Value == "-",
		strings.HasPrefix(target.Value, "!"):
		w.block(Opaque, "shell.redirect", at, "")
	case expands:
		w.block(Opaque, "shell.variable", target.Span, "")
	case strings.HasPrefix(target.Value, "/dev/tcp/"), strings.HasPrefix(target.Value, "/dev/udp/"):
		w.block(Unsafe, "shell.network", at, "")
	case r.Op == syntax.RdrOut, r.Op == syntax.AppOut:
		w.checkPieceEnd(at)
	}
	c.Redirects = append(c.Redirects, Redirect{Target: target, Writes: r.Op != syntax.RdrIn && r.Op != syntax.DplIn})
}
