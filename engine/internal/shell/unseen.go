package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// overlook notes a stretch of the line in which Claude Code's parser finds no command, although the shell does.
func (w *walker) overlook(at span.Span) { w.overlooked = append(w.overlooked, at) }

func (w *walker) markUnseen() {
	for i := 0; w.Level >= Grouped && i < len(w.Commands); i++ {
		c := &w.Commands[i]
		inBlock := func(block span.Span) bool { return block.Start <= c.Span.Start && c.Span.End <= block.End }
		if len(c.Words) > 0 && ascii.Listed("[ [[", c.Words[0].Value) && slices.ContainsFunc(w.Blocks, inBlock) {
			w.overlook(c.Words[0].Span)
		}
	}
	for _, at := range w.overlooked {
		for i := range w.Commands {
			c := &w.Commands[i]
			c.Unseen = c.Unseen || at.Start <= c.Span.Start && c.Span.Start < at.End
		}
	}
}

// overlookBackticks covers the backticks in a program's name or in a here-document.
func (w *walker) overlookBackticks(word *syntax.Word) {
	for _, part := range word.Parts {
		if substitution, is := part.(*syntax.CmdSubst); is && substitution.Backquotes {
			at := w.span(substitution)
			w.overlook(span.Span{Start: at.Start + 1, End: at.End})
		}
	}
}

// overlookInProgram covers what hides in a command's first word, which a line continuation cuts in two.
func (w *walker) overlookInProgram(program *syntax.Word) {
	w.overlookBackticks(program)
	if at := w.span(program); strings.Contains(strings.TrimSuffix(at.In(w.Text), "\\\n"), "\\\n") && program.Lit() != "" {
		w.overlook(at)
	}
}
