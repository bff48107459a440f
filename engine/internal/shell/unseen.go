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
	if w.Level >= Grouped {
		w.overlookBuiltins()
	}
	for _, at := range w.overlooked {
		for i := range w.Commands {
			c := &w.Commands[i]
			c.Unseen = c.Unseen || at.Start <= c.Span.Start && c.Span.Start < at.End
		}
	}
}

// overlookBuiltins covers the commands that have a syntax of their own. On a line that is not analysed, they are found
// only at its top level, and a declaration also as the first program of a block.
func (w *walker) overlookBuiltins() {
	opened := -1
	for i := range w.Commands {
		c := &w.Commands[i]
		if len(c.Words) == 0 {
			continue
		}
		block := slices.IndexFunc(w.Blocks, func(block span.Span) bool { return block.Start <= c.Span.Start && c.Span.End <= block.End })
		switch program := c.Words[0]; {
		case ascii.Listed("[ [[", program.Value) && block >= 0,
			program.Value == "unset" && (c.Nested || block >= 0),
			declares(program) && (c.Nested || block >= 0 && block == opened):
			w.overlook(program.Span)
		case !c.Nested:
			opened = block
		}
	}
}

// overlookBeforePipe covers such a command at the start of a pipeline in a substitution, whose piece cannot be analysed.
func (w *walker) overlookBeforePipe(c *Command) {
	if len(c.Words) > 0 && c.Operator != "|" && (c.Words[0].Value == "unset" || declares(c.Words[0])) {
		w.overlook(c.Words[0].Span)
	}
}

func declares(program Word) bool { return declarationOptions[program.Value] != "" }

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
