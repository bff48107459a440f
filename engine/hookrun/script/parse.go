package script

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/gap"
	commandline "permplay/engine/internal/shell"
)

// certainErrors are parts of the parser's messages about mistakes that every real shell rejects too.
var certainErrors = []string{
	"must be followed by a statement", "must be followed by `then`", "must be followed by `do`", "statement must end with",
	"without closing quote", "can only be used", "can only immediately follow a statement", "without matching `{`",
	"a command can only contain words and redirects",
}

// runSource runs a script. As in a real shell, the lines before a syntax error still run; then it returns false.
func (sh *shell) runSource(source string) bool {
	statements, err := parse(source, syntax.LangBash)
	var posixErr error
	if !sh.bash {
		var portable []*syntax.Stmt
		portable, posixErr = parse(source, syntax.LangPOSIX)
		statements = statements[:min(len(statements), len(portable))]
	}
	if err != nil || posixErr != nil {
		statements = wholeLines(source, statements)
	}
	for _, statement := range statements {
		sh.prepare(statement)
	}
	if len(statements) == 0 {
		sh.status = 0
	}
	sh.statements(statements)
	if sh.jumping() {
		return true
	}
	if posixErr != nil && (err == nil || errorOffset(posixErr) < errorOffset(err)) {
		gap.Raise(gap.BashSyntax, lineAt(source, errorOffset(posixErr)))
	}
	if err == nil {
		return true
	}
	line := lineAt(source, errorOffset(err))
	if !slices.ContainsFunc(certainErrors, func(part string) bool { return strings.Contains(err.Error(), part) }) {
		unsupported(line)
	}
	sh.remark(remarkSyntax, line)
	sh.status = sh.complain(2, "syntax error: "+err.Error())
	return false
}

func parse(source string, language syntax.LangVariant) (statements []*syntax.Stmt, err error) {
	parser := syntax.NewParser(syntax.Variant(language))
	for statement, failure := range parser.StmtsSeq(commandline.ShallowReader(source)) {
		if err = cmp.Or(err, failure); err == nil { // leaving the loop early can make the parser panic
			statements = append(statements, statement)
		}
	}
	return statements, err
}

// wholeLines drops the statements that share a line with what follows them.
func wholeLines(source string, statements []*syntax.Stmt) []*syntax.Stmt {
	for len(statements) > 0 {
		end := min(int(statements[len(statements)-1].End().Offset()), len(source))
		if rest := strings.TrimLeft(source[end:], " \t;"); strings.IndexAny(rest, "#\n") == 0 {
			break
		}
		statements = statements[:len(statements)-1]
	}
	return statements
}

func errorOffset(err error) int {
	if language, ok := errors.AsType[syntax.LangError](err); ok {
		return int(language.Pos.Offset())
	}
	parsing, ok := errors.AsType[syntax.ParseError](err)
	if !ok {
		gap.Raise(gap.Recursion, "") // the reader's one error
	}
	return int(parsing.Pos.Offset())
}

// lineAt returns the text around an offset, within its line.
func lineAt(source string, offset int) string {
	const reach = 40
	offset = min(offset, len(source))
	before := source[max(0, offset-reach):offset]
	after, _, _ := strings.Cut(source[offset:min(len(source), offset+reach)], "\n")
	return strings.ToValidUTF8(strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]+after), "")
}
