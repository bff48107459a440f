package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/internal/ascii"
)

// hereBody returns the text of `$(cat <<'END' … END)`, the usual way to pass a commit message.
func hereBody(node *syntax.CmdSubst) (string, bool) {
	if len(node.Stmts) != 1 || len(node.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, isCall := node.Stmts[0].Cmd.(*syntax.CallExpr)
	r := node.Stmts[0].Redirs[0]
	if !isCall || len(call.Assigns) > 0 || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || r.Op != syntax.Hdoc || r.Word.Lit() != "" {
		return "", false
	}
	if r.Hdoc == nil {
		return "", true
	}
	body := strings.TrimRight(r.Hdoc.Lit(), "\n")
	return body, !readsEnviron(body)
}

// passHereText adds a here-document's text to the word that holds it. Rules see only a single line.
func (w *walker) passHereText(word *Word, node *syntax.CmdSubst, body string) {
	w.HereCat = w.span(node.Stmts[0].Cmd)
	if piece := awkEscape(body); piece != "" {
		w.block(Opaque, "shell.hereText", w.span(node), piece)
	}
	w.checkMarkerLines(node.Stmts[0].Redirs[0])
	if !strings.Contains(body, "\n") {
		word.Value += body
	}
}

// hereArgument is an argument that holds such a here-document.
type hereArgument struct {
	body string
	// before and after are what is typed around it, without the quotes that it stands in.
	before, after string
	// quotedBefore is true if what stands before it is inside those quotes.
	quotedBefore bool
}

func (w *walker) findHereArgument(word *syntax.Word) (hereArgument, bool) {
	for _, part := range word.Parts {
		quoted, isQuoted := part.(*syntax.DblQuoted)
		for i := 0; isQuoted && i < len(quoted.Parts); i++ {
			substitution, is := quoted.Parts[i].(*syntax.CmdSubst)
			if !is {
				continue
			}
			if body, found := hereBody(substitution); found {
				whole, at, quotes := w.span(word), w.span(substitution), w.span(quoted)
				before := w.Text[whole.Start:quotes.Start] + w.Text[quotes.Start+1:at.Start]
				return hereArgument{body, before, strings.TrimPrefix(w.Text[at.End:whole.End], `"`), i > 0}, true
			}
		}
	}
	return hereArgument{}, false
}

// checkHereArgument looks at the last of the words, if it holds a here-document. Claude Code asks
// what the command would mean if `cat` failed, and whether the text could pass for an option.
func (w *walker) checkHereArgument(arg *syntax.Word, words []Word) {
	here, found := w.findHereArgument(arg)
	if !found {
		return
	}
	at, manyLines := words[len(words)-1].Span, strings.Contains(here.body, "\n")
	switch {
	case manyLines && startsLikeOption(here.body, ""):
		w.block(Opaque, "shell.hereArgument", at, "")
	case manyLines && strings.HasPrefix(here.before, "-"):
		w.block(Opaque, "shell.unknownOption", at, "")
	case manyLines && ascii.Listed("printf awk find", words[0].Value):
		w.block(Unsafe, "shell.riskyArgument", at, words[0].Value)
	case !here.isHarmlessIfEmpty(words[max(0, len(words)-2)].Value):
		w.block(Doubtful, "shell.hereArgument", at, "")
	}
}

// messageOptions are known to take any text as their value.
const messageOptions = "-m -am --message --body --title"

func (h hereArgument) isHarmlessIfEmpty(previous string) bool {
	manyLines := strings.Contains(strings.TrimLeft(h.body, "\n"), "\n")
	isBullet := h.body == "-" || strings.HasPrefix(h.body, "- ")
	switch {
	case h.after != "", !manyLines && strings.HasPrefix(h.body, "-") && !isBullet:
		return false
	case h.before != "":
		return strings.HasSuffix(h.before, "=") && h.before != "=" && (!h.quotedBefore || h.before[0] != '-')
	}
	isOption := strings.HasPrefix(previous, "-") && strings.Trim(previous, "-") != ""
	return manyLines || ascii.Listed(messageOptions, previous) || isOption && len(strings.Fields(h.body)) > 1
}
