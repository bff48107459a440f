// Package shell takes a Bash command line apart the way Claude Code does: into simple commands, the
// wrappers around them, the files they touch, and the constructs that stop the analysis.
package shell

import (
	"slices"

	"permplay/engine/span"
)

// Level says how far an obstacle stops the analysis.
type Level uint8

// The levels. With any but the first, no prefix or wildcard rule approves the line.
const (
	// Clear lines have no obstacle.
	Clear Level = iota
	// Doubtful lines are fully understood, but hold something that rules could misread.
	Doubtful
	// Unsafe lines run a program whose effect its arguments do not show, such as eval.
	Unsafe
	// Grouped lines have subshells. Their commands are known, but only deny rules reach their paths.
	Grouped
	// Opaque lines have syntax whose value is unknown until it runs. Their paths are not checked.
	Opaque
)

// Obstacle is a construct that keeps rules from approving a line.
type Obstacle struct {
	Level Level
	// Code is a reason code, and Name the program, option or variable that it speaks of.
	Code, Name string
	Span       span.Span
}

// Expansion is the kind of run-time value that a word starts with.
type Expansion uint8

// The expansions.
const (
	NoExpansion Expansion = iota
	Variable
	Substitution
)

// Word is one argument.
type Word struct {
	// Value is the word without its quotes. An expansion of unknown value stays as typed.
	Value string
	Span  span.Span
	// Glob is true when an unquoted *, ? or [ stands in the word.
	Glob bool
	// Dynamic is true when part of the value is unknown until the command runs.
	Dynamic bool
	// droppable is true for a bare variable, and for a word with an unquoted substitution. Deny rules also read past it.
	droppable bool
	// Lead is the unknown expansion that Value starts with, if any, and LeadEnd where it ends.
	Lead    Expansion
	LeadEnd int
}

// Redirect is a redirection to or from a file.
type Redirect struct {
	Target Word
	Writes bool
}

// Command is one simple command.
type Command struct {
	// Span covers the assignments and words, without the redirections after them.
	Span            span.Span
	Assigns         []Word
	Words           []Word
	Redirects       []Redirect
	HasHereDocument bool
	// Operator joins the command to the one before it: "&&", "||", "|", ";" or "".
	Operator string
	// Nested is true inside a substitution.
	Nested bool
	// InFunction is true in the body of a function.
	InFunction bool
	// Unseen is true where Claude Code's parser does not take this for a command, so that no rule meets it.
	Unseen bool
	// bare is true when the first word is known to be no wrapper, which spares many looks.
	bare   bool
	source string
}

// Line is an analysed command line. Nothing changes it after Parse.
type Line struct {
	Text string
	// Home is the value that $HOME was given.
	Home     string
	Commands []Command
	// Obstacles stand in the order in which they were met; Level is the highest among them.
	Obstacles []Obstacle
	Level     Level
	// Background marks the first lone `&`.
	Background span.Span
	// Garbled is true when the line could not be parsed far enough to rule out a removal.
	Garbled bool
	// Risky is true when the line has an Unsafe obstacle, even if one of a higher level hides it.
	Risky bool
	// Pipes marks the pipe operators. Compound is true if the line has more than lists and pipes.
	Pipes    []span.Span
	Compound bool
	// HasSubshell is true for one outside any substitution, even if an obstacle of a higher level hides it.
	HasSubshell bool
	// Blocks marks the outermost loops, branches and groups.
	Blocks []span.Span
	// Assigned marks the first variable that the line sets for later commands, and SetsUnsafe says
	// whether any of them is off the safe list. On an Opaque line, a plain assignment does not count.
	Assigned   span.Span
	SetsUnsafe bool
	// HereCat marks a `cat` that only passes a here-document on as an argument, and is no command here.
	HereCat span.Span
	// notPlain marks the first keyword or assignment, which the plain grammar lacks.
	notPlain span.Span
	loan     *loan
}

func (l *Line) block(level Level, code string, at span.Span, name string) {
	l.Risky = l.Risky || level == Unsafe
	if level < l.Level || level == l.Level && len(l.Obstacles) >= maxObstacles {
		return
	}
	if level > l.Level {
		l.Obstacles = l.Obstacles[:0]
	}
	l.Obstacles, l.Level = append(l.Obstacles, Obstacle{level, code, name, at}), level
}

// maxObstacles keeps an explanation short.
const maxObstacles = 3

// Typed returns a word as it was typed.
func (c *Command) Typed(w Word) string { return w.Span.In(c.source) }

// HasDynamicWord reports whether some word is not wholly known until the command runs.
func (c *Command) HasDynamicWord() bool {
	return slices.ContainsFunc(c.Words, func(w Word) bool { return w.Dynamic })
}

// Values returns the words without their quotes.
func Values(words []Word) []string {
	values := make([]string, len(words))
	for i := range words {
		values[i] = words[i].Value
	}
	return values
}
