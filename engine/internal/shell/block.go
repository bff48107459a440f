package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/span"
)

func (w *walker) compound(s *syntax.Stmt) {
	at := w.token(s.Cmd.Pos(), max(1, strings.IndexAny(w.source[s.Cmd.Pos().Offset():], " \t\n(")))
	w.markFancy(at)
	w.Compound, w.prefix = true, nil
	if w.compounds == 0 {
		w.Blocks = append(w.Blocks, w.span(s.Cmd))
	}
	w.compounds++
	_, grouped := s.Cmd.(*syntax.Subshell)
	if len(s.Redirs) > 0 && !grouped {
		w.block(Opaque, "shell.compoundRedirect", w.span(s.Redirs[0]), "")
	}
	earlier := len(w.introduced)
	w.body(s.Cmd, at)
	w.forget(earlier)
	if len(s.Redirs) > 0 {
		w.add(s, Command{Span: w.token(s.Redirs[0].Pos(), 0)})
		w.Commands[len(w.Commands)-1].Redirects = nil // no path rule reaches those of a block
	}
	w.compounds--
}

func (w *walker) body(command syntax.Command, at span.Span) {
	switch c := command.(type) {
	case *syntax.Subshell:
		if w.substitutions == 0 {
			w.block(Grouped, "shell.subshell", w.span(c), "")
			w.HasSubshell = true
		}
		w.blockSeparators(c.Stmts, "shell.construct")
		w.list(c.Stmts)
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			w.list(c.Cond)
			w.branch(c.Then)
		}
	case *syntax.WhileClause:
		w.list(c.Cond)
		w.list(c.Do)
	case *syntax.ForClause:
		w.loop(c, at)
	case *syntax.FuncDecl:
		w.block(Opaque, "shell.function", w.span(c), "")
		first := len(w.Commands)
		w.statement(c.Body)
		for i := first; i < len(w.Commands); i++ {
			w.Commands[i].InFunction = true
		}
	case *syntax.CoprocClause:
		w.block(Opaque, "shell.runsCommands", at, "coproc")
		w.Commands = append(w.Commands, Command{Span: w.span(c), Words: []Word{{Value: "coproc", Span: at}}, source: w.Text})
	default:
		w.block(Opaque, "shell.construct", at, at.In(w.Text))
		w.search(command)
	}
}

// branch walks the statements of an `if`, none of which sees the variables of another.
func (w *walker) branch(statements []*syntax.Stmt) {
	for i, statement := range statements {
		if i > 0 {
			w.operator = ";"
		}
		earlier := len(w.introduced)
		w.statement(statement)
		w.forget(earlier)
	}
}

func (w *walker) loop(c *syntax.ForClause, at span.Span) {
	words, overWords := c.Loop.(*syntax.WordIter)
	if !overWords || c.Select {
		w.block(Opaque, "shell.construct", at, at.In(w.Text))
		w.search(c)
		return
	}
	for _, item := range words.Items {
		w.word(item, inValue)
	}
	w.assign(words.Name.Value, w.span(words.Name), variable{loop: true})
	w.list(c.Do)
}

// search finds the commands inside syntax that is not analysed, so that deny rules still see them.
func (w *walker) search(node syntax.Node) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		switch n := inner.(type) {
		case nil:
			w.depth--
			return true
		case *syntax.Stmt:
			w.statement(n)
			return false
		case *syntax.CmdSubst:
			w.nested(n.Stmts)
			return false
		}
		if w.givesUp() {
			return false
		}
		w.depth++
		return true
	})
}

// blockSeparators stops the analysis at a `;` or `&`, which Claude Code does not expect between parentheses.
func (w *walker) blockSeparators(statements []*syntax.Stmt, code string) {
	for _, s := range statements {
		if at := w.token(s.Semicolon, 1); s.Semicolon.IsValid() {
			w.block(Opaque, code, at, at.In(w.Text))
		}
	}
}

func (w *walker) nested(statements []*syntax.Stmt) {
	operator, prefix := w.operator, w.prefix
	w.operator, w.prefix, w.Compound = "", nil, true
	w.blockSeparators(statements, "shell.innerList")
	w.substitutions++
	w.list(statements)
	w.substitutions--
	w.operator, w.prefix = operator, prefix
}
