package survey

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hook"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
)

// spoilers are the ways in which a script could notice, or give another meaning to, a statement that only tests.
const spoilers = "$? ${? $_ PIPESTATUS BASH_REMATCH trap alias unset eval"

// OnlyBlocksMore reports whether the form of an edit to a hook shows that it lets nothing more through. That takes an
// edit to the command itself, or to a shell script that is the whole command.
func OnlyBlocksMore(was, is Item) bool {
	if is.Name != string(hook.PreToolUse) || len(was.texts) != len(is.texts) {
		return false
	}
	for i, text := range is.texts {
		decisive := i == 0 || i == 1 && is.isOneCommand() && isShellScript(text, is.Detail)
		if text != was.texts[i] && (!decisive || !addsOnlyBlocks(was.texts[i], text)) {
			return false
		}
	}
	return true
}

// addsOnlyBlocks reports whether a shell script only gains statements that test and exit with 2, or alternatives in
// the pattern of one.
func addsOnlyBlocks(was, is string) bool {
	old, edited := statementsOf(was), statementsOf(is)
	if slices.ContainsFunc(strings.Fields(spoilers), func(sign string) bool { return strings.Contains(is, sign) }) || shebang(was) != shebang(is) {
		return false
	}
	var assigned []string
	added := false
	for _, s := range edited {
		switch text := source(is, s); {
		case len(old) > 0 && (source(was, old[0]) == text || widens(was, is, old[0], s)):
			if added && text == "exit" { // it would pass on the status of what was added
				return false
			}
			old, added = old[1:], false
		case isPlain(s, assigned) && onlyBlocks(s):
			added = true
		default:
			return false
		}
		switch c := s.Cmd.(type) {
		case *syntax.FuncDecl:
			if c.Name == nil || ascii.Listed("echo printf grep exit test [", c.Name.Value) {
				return false
			}
		case *syntax.CallExpr:
			if len(c.Args) == 0 && !s.Background {
				assigned = append(assigned, c.Assigns[0].Name.Value)
			}
		}
	}
	// The last statement gives the script its status.
	return edited != nil && len(old) == 0 && !added
}

// statementsOf returns nothing for a script that does not parse, or that has a here-document, whose body lies
// outside its statement.
func statementsOf(script string) []*syntax.Stmt {
	file, err := syntax.NewParser().Parse(shell.ShallowReader(script), "")
	if err != nil || strings.Contains(strings.ReplaceAll(script, "<<<", ""), "<<") {
		return nil
	}
	return file.Stmts
}

// isShellScript goes by a script's first line, or else by the command that runs it.
func isShellScript(script, command string) bool {
	return slices.ContainsFunc(wordsOf(cmp.Or(shebang(script), command)), func(word string) bool { return word == "sh" || word == "bash" })
}

func shebang(script string) string {
	first, _, _ := strings.Cut(script, "\n")
	return choose(strings.HasPrefix(first, "#!"), first, "")
}

func source(script string, n syntax.Node) string { return script[n.Pos().Offset():n.End().Offset()] }

// isPlain reports whether a statement can neither change nor fail on anything through its words and redirections.
// Under `set -u`, a variable that was not assigned ends the script, with a status that blocks nothing.
func isPlain(s *syntax.Stmt, assigned []string) bool {
	plain := true
	syntax.Walk(s, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Stmt:
			plain = plain && !n.Background
		case *syntax.ParamExp:
			plain = plain && n.Param != nil && slices.Contains(assigned, n.Param.Value) && int(n.End().Offset()-n.Pos().Offset()) <= len("${}"+n.Param.Value)
		case *syntax.Redirect:
			plain = plain && n.N == nil && (n.Op == syntax.WordHdoc || n.Op == syntax.DplOut && n.Word.Lit() == "2")
		case *syntax.BinaryTest:
			// Numbers are compared by arithmetic, which can assign.
			plain = plain && !strings.HasPrefix(n.Op.String(), "-")
		case *syntax.Assign, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp, *syntax.ExtGlob:
			plain = false
		}
		return plain
	})
	return plain
}

// onlyBlocks reports whether a statement exits with 2 or else does nothing.
func onlyBlocks(s *syntax.Stmt) bool {
	if c, isCase := s.Cmd.(*syntax.CaseClause); isCase {
		return !slices.ContainsFunc(c.Items, func(item *syntax.CaseItem) bool { return !refuses(item.Stmts) })
	}
	return onlyTests(conditionOf(s), false)
}

// conditionOf returns the condition of `if … then exit 2` or `… && exit 2`, and nil for any other statement.
func conditionOf(s *syntax.Stmt) *syntax.Stmt {
	switch c := s.Cmd.(type) {
	case *syntax.IfClause:
		if c.Else == nil && len(c.Cond) == 1 && refuses(c.Then) {
			return c.Cond[0]
		}
	case *syntax.BinaryCmd:
		if c.Op == syntax.AndStmt && refuses([]*syntax.Stmt{c.Y}) {
			return c.X
		}
	}
	return nil
}

// refuses reports whether some statements exit with 2, and before that only print.
func refuses(body []*syntax.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	last := body[len(body)-1]
	if block, isBlock := last.Cmd.(*syntax.Block); isBlock && len(body) == 1 {
		return refuses(block.Stmts)
	}
	return slices.Equal(literals(last), []string{"exit", "2"}) &&
		!slices.ContainsFunc(body[:len(body)-1], func(s *syntax.Stmt) bool { return literals(s)[0] != "echo" })
}

// onlyTests reports whether a condition prints nothing, and leaves the hook's input unread. fed is true behind a pipe.
func onlyTests(s *syntax.Stmt, fed bool) bool {
	if s == nil {
		return false
	}
	switch c := s.Cmd.(type) {
	case *syntax.TestClause:
		return true
	case *syntax.BinaryCmd:
		if c.Op == syntax.Pipe {
			return ascii.Listed("echo printf", literals(c.X)[0]) && onlyTests(c.Y, true)
		}
		return onlyTests(c.X, false) && onlyTests(c.Y, false)
	}
	fed = fed || slices.ContainsFunc(s.Redirs, func(r *syntax.Redirect) bool { return r.Op == syntax.WordHdoc })
	return ascii.Listed("[ test", literals(s)[0]) || fed && strings.Contains(grepOptions(s), "q")
}

// grepOptions returns the options of a grep that has one pattern, and succeeds if that matches. Otherwise it is empty.
func grepOptions(s *syntax.Stmt) string {
	words := literals(s)
	if len(words) != 3 || words[0] != "grep" || strings.Trim(words[1], "qiEFw") != "-" {
		return ""
	}
	return words[1]
}

// literals returns the words of a simple command, with "" for one that is quoted or expands. There is at least one.
func literals(s *syntax.Stmt) (words []string) {
	c, isCall := s.Cmd.(*syntax.CallExpr)
	if !isCall || len(c.Args) == 0 {
		return []string{""}
	}
	for _, word := range c.Args {
		words = append(words, word.Lit())
	}
	return words
}

// widens reports whether two statements differ only by plain alternatives at the end of the pattern that makes them block.
func widens(was, is string, old, edited *syntax.Stmt) bool {
	pattern := blockedPattern(old)
	if pattern == nil {
		return false
	}
	quote := pattern.End().Offset() - 1
	rest, sameStart := strings.CutPrefix(source(is, edited), was[old.Pos().Offset():quote]+"|")
	more, sameEnd := strings.CutSuffix(rest, was[quote:old.End().Offset()])
	// A pattern that does not compile matches nothing.
	more = strings.NewReplacer(`\s`, "", `\b`, "", `\.`, "").Replace(more)
	return sameStart && sameEnd && ascii.Listed(`' "`, was[quote:quote+1]) && was[quote-1] != '\\' && !strings.ContainsAny(more, "\\()[]{}'\"`$\n")
}

// blockedPattern returns the pattern of a statement such as `… | grep -qE PATTERN && exit 2`, or nil.
func blockedPattern(s *syntax.Stmt) *syntax.Word {
	if c, isList := s.Cmd.(*syntax.BinaryCmd); isList && c.Op == syntax.OrStmt {
		s = c.X
	}
	if s = conditionOf(s); s == nil || s.Negated {
		return nil
	}
	if c, isList := s.Cmd.(*syntax.BinaryCmd); isList && c.Op == syntax.Pipe {
		s = c.Y
	}
	if c, isCall := s.Cmd.(*syntax.CallExpr); isCall && strings.Contains(grepOptions(s), "E") {
		return c.Args[2]
	}
	return nil
}
