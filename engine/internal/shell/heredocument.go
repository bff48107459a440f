package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/span"
)

func (w *walker) hereDocument(r *syntax.Redirect, at span.Span) {
	restOfLine, _, _ := strings.Cut(w.Text[at.End:], "\n")
	if rest := strings.TrimSpace(restOfLine); rest != "" {
		code := "shell.afterHereDocument"
		if rest[0] == ';' {
			w.overlook(span.Span{Start: at.End, End: at.End + len(restOfLine)})
		}
		if rest[0] == '|' {
			code = "shell.pipedHereDocument"
		}
		w.block(Opaque, code, span.Span{Start: at.Start, End: at.End + len(restOfLine)}, "")
	}
	w.checkMarkerLines(r)
	if w.substitutions > 0 && !quotedMarker(r) {
		w.block(Opaque, "shell.hereArgument", at, "")
	}
	if len(r.Word.Parts) > 1 {
		w.block(Opaque, "shell.syntaxError", at, "")
	}
	if !quotedMarker(r) {
		w.block(Opaque, "shell.hereDocument", at, "")
		if r.Hdoc != nil {
			w.blockExpansions(r.Hdoc)
			w.search(r.Hdoc)
			w.overlookBackticks(r.Hdoc)
		}
	}
}

func (w *walker) blockExpansions(document *syntax.Word) {
	for _, part := range document.Parts {
		if _, isText := part.(*syntax.Lit); !isText && w.span(part).In(w.Text) != "$HOME" {
			w.block(Opaque, unknownCode(part), w.span(part), "")
			return
		}
	}
}

func quotedMarker(r *syntax.Redirect) bool {
	marker := r.Word.Lit()
	return marker == "" || strings.HasPrefix(marker, `\`)
}

// checkMarkerLines looks for a line at which bash could end the document, were it inside a substitution.
func (w *walker) checkMarkerLines(r *syntax.Redirect) {
	if r.Hdoc == nil {
		return
	}
	marker := strings.Trim(w.span(r.Word).In(w.Text), `'"\`)
	for line := range strings.Lines(r.Hdoc.Lit()) {
		if strings.HasPrefix(line, marker) && strings.ContainsAny(line, ")}`") {
			w.block(Opaque, "shell.hereText", w.between(r.Pos(), r.Word.End()), strings.TrimSpace(line))
		}
	}
}

// checkLateHereDocument judges a command that does not start its statement. At the top of a line, Claude
// Code's parser loses such a command's here-document if another redirection stands before it.
func (w *walker) checkLateHereDocument(s *syntax.Stmt) {
	isHere := func(r *syntax.Redirect) bool {
		return r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc
	}
	if i := slices.IndexFunc(s.Redirs, isHere); i > 0 && w.compounds+w.substitutions == 0 {
		w.block(Opaque, "shell.lateHereDocument", w.between(s.Redirs[0].Pos(), s.Redirs[i].Word.End()), "")
	}
}

// checkLateHereString judges a statement of a list. Outside a block, a here-string is lost there in the same way.
func (w *walker) checkLateHereString(s *syntax.Stmt) {
	i := slices.IndexFunc(s.Redirs, func(r *syntax.Redirect) bool { return r.Op == syntax.WordHdoc })
	if i > 0 && w.compounds == 0 && s.Redirs[0].Pos().After(s.Pos()) {
		w.block(Opaque, "shell.lateHereString", w.between(s.Redirs[0].Pos(), s.Redirs[i].Word.End()), "")
	}
}
