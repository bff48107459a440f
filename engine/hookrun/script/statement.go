package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/tools"
)

func (sh *shell) statements(list []*syntax.Stmt) {
	for _, statement := range list {
		if !sh.jumping() {
			sh.statement(statement)
		}
	}
}

// succeeds runs a condition, whose failure does not end the script under `set -e`.
func (sh *shell) succeeds(list ...*syntax.Stmt) bool {
	sh.tested++
	sh.statements(list)
	sh.tested--
	return sh.status == 0
}

func (sh *shell) statement(s *syntax.Stmt) {
	defer sh.enter()()
	switch {
	case s.Background:
		foreground, start := *s, sh.Clock.Now
		foreground.Background = false
		sh.subshell(func(sub *shell) {
			sub.streams[0] = &tools.Stream{}
			sub.statement(&foreground)
		})
		sh.status = 0
		if sh.Clock.Now != start {
			unsupported("sleep &") // what happens first would depend on a race
		}
	case s.Negated:
		plain := *s
		plain.Negated = false
		if succeeded := sh.succeeds(&plain); !sh.jumping() {
			sh.status = tools.Status(!succeeded)
		}
	default:
		if sh.redirected(s) && sh.status != 0 && sh.tested == 0 && !sh.jumping() {
			sh.runTrap("ERR")
			if sh.options["errexit"] {
				sh.exit(sh.status)
			}
		}
	}
}

// redirected runs a statement with its redirections. It reports whether the status is the
// statement's own, rather than that of a command inside it, which `set -e` has already seen.
func (sh *shell) redirected(s *syntax.Stmt) (own bool) {
	before := maps.Clone(sh.streams)
	sh.substitutionStatus = 0
	simple, _ := s.Cmd.(*syntax.CallExpr)
	var args []string
	if simple != nil && len(simple.Args) > 0 {
		args = sh.fields(simple.Args...)
	}
	changed, opened := sh.redirect(s.Redirs)
	if !slices.Equal(args, []string{"exec"}) {
		defer sh.restore(before, changed)
	}
	switch {
	case !opened:
		sh.status = sh.bashOrDash(1, 2)
	case simple != nil:
		sh.status = sh.simple(simple.Assigns, args, before)
	case s.Cmd == nil:
		sh.status = 0
	case isPipe(s.Cmd):
		sh.pipeline(s)
		return true
	case sh.compound(s.Cmd):
		return false
	default:
		sh.status = sh.single(s.Cmd)
	}
	sh.pipeStatus = []int{sh.status}
	return true
}

// simple runs a command whose redirections are in place. Bash expands its assignments with the streams from before them.
func (sh *shell) simple(assignments []*syntax.Assign, args []string, before tools.Streams) (status int) {
	if len(assignments) == 0 {
		return sh.dispatch(args)
	}
	redirected := sh.streams
	if sh.bash {
		sh.streams = maps.Clone(before)
	}
	if len(args) == 0 {
		sh.interpret(&syntax.CallExpr{Assigns: assignments})
		sh.streams = redirected
		return sh.substitutionStatus
	}
	sh.withAssignments(assignments, func() {
		sh.streams = redirected
		status = sh.dispatch(args)
	})
	return status
}

// single runs a command that, like a simple one, has a status of its own.
func (sh *shell) single(command syntax.Command) int {
	switch c := command.(type) {
	case *syntax.Subshell:
		return sh.subshell(func(sub *shell) { sub.statements(c.Stmts) })
	case *syntax.FuncDecl:
		sh.functions[c.Name.Value] = c.Body
	case *syntax.DeclClause:
		sh.declare(c)
	case *syntax.TestClause:
		if isWords(c.X) && sh.lacks("[[") {
			return sh.complain(statusNotFound, "[[: not found")
		}
		sh.needBash("[[")
		return tools.Status(sh.test(c.X))
	case *syntax.ArithmCmd:
		sh.needBash("((")
		return tools.Status(sh.arithmetic(c.X) != 0)
	case *syntax.LetClause:
		sh.needBash("let")
		if _, isText := c.Exprs[0].(*syntax.Word); isText || len(c.Exprs) > 1 {
			unsupported("let")
		}
		return tools.Status(sh.arithmetic(c.Exprs[0]) != 0)
	default:
		nodeType := strings.TrimPrefix(fmt.Sprintf("%T", c), "*syntax.")
		unsupported(strings.ToLower(strings.TrimSuffix(nodeType, "Clause"))) // TimeClause is time
	}
	return 0
}

// compound runs a command made of others, and returns false for any other kind.
func (sh *shell) compound(command syntax.Command) bool {
	switch c := command.(type) {
	case *syntax.Block:
		sh.statements(c.Stmts)
	case *syntax.BinaryCmd:
		if sh.succeeds(c.X) == (c.Op == syntax.AndStmt) {
			sh.statements([]*syntax.Stmt{c.Y})
		}
	case *syntax.IfClause:
		for c != nil && len(c.Cond) > 0 && !sh.succeeds(c.Cond...) && !sh.jumping() {
			c = c.Else
		}
		if c == nil {
			sh.status = 0
		} else {
			sh.statements(c.Then)
		}
	case *syntax.CaseClause:
		sh.choose(c)
	case *syntax.WhileClause:
		sh.loop(c.Do, func() bool { return sh.succeeds(c.Cond...) != c.Until })
	case *syntax.ForClause:
		sh.loop(c.Do, sh.iteration(c))
	default:
		return false
	}
	return true
}

func (sh *shell) choose(c *syntax.CaseClause) {
	subject, fallen, status := sh.literal(c.Word), false, 0
	for _, item := range c.Items {
		if !fallen && !slices.ContainsFunc(item.Patterns, func(w *syntax.Word) bool { return sh.matches(subject, w) }) {
			continue
		}
		sh.statements(item.Stmts)
		if len(item.Stmts) > 0 {
			status = sh.status
		}
		fallen = item.Op == syntax.Fallthrough
		if item.Op == syntax.Break {
			break
		}
	}
	sh.status = status
}

// iteration returns the function that starts each round of a for loop, or reports that none is left.
func (sh *shell) iteration(c *syntax.ForClause) func() bool {
	if counted, ok := c.Loop.(*syntax.CStyleLoop); ok {
		advance := counted.Init
		return func() bool {
			sh.arithmetic(advance)
			advance = counted.Post
			return counted.Cond == nil || sh.arithmetic(counted.Cond) != 0
		}
	}
	if c.Select {
		unsupported("select")
	}
	over, items := c.Loop.(*syntax.WordIter), sh.runner.Params
	if over.InPos.IsValid() {
		items = sh.fields(over.Items...)
	}
	return func() bool {
		if len(items) == 0 {
			return false
		}
		sh.set(over.Name.Value, items[0])
		items = items[1:]
		return true
	}
}

func (sh *shell) loop(body []*syntax.Stmt, next func() bool) {
	status := 0
	sh.loops++
	// The condition may jump too. That round goes on, so that a continue there is cleared below.
	for !sh.jumping() && (next() || sh.jumping()) {
		sh.statements(body)
		status = sh.status
		if sh.jump == (jump{"continue", 1}) {
			sh.jump = jump{}
		}
	}
	sh.loops--
	sh.status = status
	if sh.jump.kind != "return" {
		sh.jump.levels--
		if sh.jump.levels <= 0 {
			sh.jump = jump{}
		}
	}
}

func isPipe(command syntax.Command) bool {
	binary, _ := command.(*syntax.BinaryCmd)
	return binary != nil && (binary.Op == syntax.Pipe || binary.Op == syntax.PipeAll)
}

// pipeCapacity is how much a program can write to a pipe that nobody reads.
const pipeCapacity = 64 << 10

// pipeline runs the commands one after another, each from the same moment on the virtual clock.
func (sh *shell) pipeline(s *syntax.Stmt) {
	stages, withErrors := stagesOf(s)
	input, start, end := sh.streams[0], sh.Clock.Now, sh.Clock.Now
	var statuses []int
	for i, stage := range stages {
		var text strings.Builder
		sh.Clock.Now = start
		statuses = append(statuses, sh.subshell(func(sub *shell) {
			sub.streams[0] = input
			if i < len(stages)-1 {
				sub.streams[1] = &tools.Stream{Sink: &text}
			}
			if withErrors[stage] {
				sub.streams[2] = sub.streams[1]
			}
			sub.statement(stage)
		}))
		if sh.options["pipefail"] && text.Len() > pipeCapacity {
			unsupported("set -o pipefail") // the writer fails if the reader stops early, which is a race
		}
		input, end = &tools.Stream{Unread: text.String()}, max(end, sh.Clock.Now)
	}
	sh.Clock.Now, sh.pipeStatus = end, statuses
	for _, status := range slices.Backward(statuses) {
		sh.status = status
		if status != 0 || !sh.options["pipefail"] {
			break
		}
	}
}

// stagesOf flattens a pipeline, and tells which stages are followed by |&.
func stagesOf(s *syntax.Stmt) (stages []*syntax.Stmt, withErrors map[*syntax.Stmt]bool) {
	if !isPipe(s.Cmd) {
		return []*syntax.Stmt{s}, map[*syntax.Stmt]bool{}
	}
	pipe := s.Cmd.(*syntax.BinaryCmd)
	stages, withErrors = stagesOf(pipe.X)
	withErrors[stages[len(stages)-1]] = pipe.Op == syntax.PipeAll
	return append(stages, pipe.Y), withErrors
}
