package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/span"
)

// maxDepth bounds the walk, as maxFrames bounds the parser.
const maxDepth = 60

// walker gathers a Line from a syntax tree.
type walker struct {
	*Line
	parser *syntax.Parser
	reader shallowReader
	// room is memory for words, which may be used up.
	room []Word
	// source is Text, and the closer that a tolerant parse added.
	source    string
	variables map[string]variable
	// introduced lists the variables in the order in which they were first set.
	introduced []string
	// setsUnplainly is true once a variable off the safe list is set other than by a plain assignment.
	setsUnplainly bool
	// operator stands before the next command, and prefix holds the `time` words that start it.
	operator string
	prefix   []Word
	depth    int
	tooDeep  bool
	// overlooked marks where commands are Unseen.
	overlooked []span.Span
	// unfinished is true when the line ends inside an if, for or while.
	unfinished bool
	// These count the enclosing substitutions and compound commands.
	substitutions, compounds int
}

func (w *walker) span(node syntax.Node) span.Span { return w.between(node.Pos(), node.End()) }

// between marks the text between two positions. One that the parser made up stands for the line's end.
func (w *walker) between(start, end syntax.Pos) span.Span {
	at := span.Span{Start: len(w.Text), End: len(w.Text)}
	if start.IsValid() {
		at.Start = min(int(start.Offset()), at.Start)
	}
	if end.IsValid() {
		at.End = max(at.Start, min(int(end.Offset()), at.End))
	}
	return at
}

// token marks a keyword or an operator.
func (w *walker) token(at syntax.Pos, length int) span.Span {
	start := min(int(at.Offset()), len(w.Text))
	return span.Span{Start: start, End: min(start+length, len(w.Text))}
}

func (w *walker) markFancy(at span.Span) {
	if w.notPlain.Empty() {
		w.notPlain = at
	}
}

func (w *walker) list(statements []*syntax.Stmt) {
	for i, statement := range statements {
		if i > 0 {
			w.operator = ";"
		}
		w.checkLateHereString(statement)
		w.statement(statement)
	}
}

// givesUp reports whether the walk has ever reached maxDepth.
func (w *walker) givesUp() bool {
	w.tooDeep = w.tooDeep || w.depth >= maxDepth
	return w.tooDeep
}

func (w *walker) statement(s *syntax.Stmt) {
	if w.givesUp() {
		return
	}
	w.depth++
	if s.Background && w.Background.Empty() {
		w.Background = w.token(s.Semicolon, 1)
	}
	if s.Negated {
		w.markFancy(w.token(s.Pos(), 1))
		w.checkLateHereDocument(s)
	}
	switch command := s.Cmd.(type) {
	case nil:
		if len(s.Redirs) > 0 {
			w.add(s, Command{Span: w.token(s.Pos(), 0)})
		}
	case *syntax.CallExpr:
		w.call(s, command)
	case *syntax.DeclClause:
		w.declaration(s, command)
	case *syntax.TestClause:
		w.test(s, command)
	case *syntax.BinaryCmd:
		w.chain(command)
	case *syntax.TimeClause:
		w.timed(s, command)
	default:
		w.compound(s)
	}
	w.depth--
}

// chain walks `a && b || c | d` from the left without recursing, since such a tree can be very deep.
func (w *walker) chain(last *syntax.BinaryCmd) {
	links := append(make([]*syntax.BinaryCmd, 0, 8), last)
	for {
		earlier, chained := links[len(links)-1].X.Cmd.(*syntax.BinaryCmd)
		if !chained || links[len(links)-1].X.Negated {
			break
		}
		links = append(links, earlier)
	}
	commands := len(w.Commands)
	w.Commands = slices.Grow(w.Commands, len(links)+1)
	w.statement(links[len(links)-1].X)
	for _, link := range slices.Backward(links) {
		w.operator = link.Op.String()
		if link.Op == syntax.Pipe || link.Op == syntax.PipeAll {
			w.pipe(link, len(w.Commands) == commands)
		}
		w.checkLateHereDocument(link.Y)
		earlier := len(w.introduced)
		w.statement(link.Y)
		if link.Op != syntax.AndStmt {
			w.forget(earlier)
		}
	}
}

// pipe notes a pipe. Claude Code cuts the text at each one and reads the pieces on their own, which
// fails where a piece is not a whole command.
func (w *walker) pipe(link *syntax.BinaryCmd, afterNothing bool) {
	at := w.token(link.OpPos, len(link.Op.String()))
	w.operator, w.Pipes = "|", append(w.Pipes, at)
	if w.compounds > 0 && !w.unfinished || w.substitutions > 0 || afterNothing {
		w.block(Doubtful, "shell.innerPipe", at, "")
	}
	if w.substitutions > 0 && !afterNothing {
		w.overlookBeforePipe(&w.Commands[len(w.Commands)-1])
	}
	if w.followsContinuation(at) || strings.HasPrefix(strings.TrimLeft(w.Text[at.End:], " \t"), "\\\n") {
		w.block(Doubtful, "shell.brokenPipe", at, "")
	}
}

// checkPieceEnd looks at a redirection to a file. One that ends a piece is cut off, which can leave a continuation last.
func (w *walker) checkPieceEnd(redirection span.Span) {
	rest := strings.TrimLeft(w.Text[redirection.End:], " \t")
	endsPiece := strings.HasPrefix(rest, "|") && !strings.HasPrefix(rest, "||") || strings.TrimSpace(rest) == "" && len(w.Pipes) > 0
	if endsPiece && w.followsContinuation(redirection) {
		w.block(Doubtful, "shell.brokenPipe", redirection, "")
	}
}

func (w *walker) followsContinuation(at span.Span) bool {
	return strings.HasSuffix(strings.TrimRight(w.Text[:at.Start], " \t"), "\\\n")
}

func (w *walker) timed(s *syntax.Stmt, clause *syntax.TimeClause) {
	at := w.token(clause.Time, len("time"))
	w.markFancy(at)
	w.prefix = append(w.prefix, Word{Value: "time", Span: at})
	if clause.PosixFormat {
		start := at.End + strings.Index(w.Text[at.End:], "-p")
		w.prefix = append(w.prefix, Word{Value: "-p", Span: span.Span{Start: start, End: start + len("-p")}})
	}
	if clause.Stmt == nil {
		w.add(s, Command{Span: at})
		return
	}
	if _, is := clause.Stmt.Cmd.(*syntax.Subshell); is {
		w.block(Opaque, "shell.construct", at, "time")
	}
	if block, is := clause.Stmt.Cmd.(*syntax.Block); is && len(block.Stmts) > 0 {
		w.overlook(w.token(block.Stmts[0].Pos(), 1)) // read as the arguments of a program named `{`
	}
	w.statement(clause.Stmt)
}
