// Package powershell reads a PowerShell line as far as a permission decision needs: its commands and
// their words, and what keeps Claude Code from approving it. The tables say what is known of each
// cmdlet. Claude Code asks pwsh itself to parse; the tests compare this parser with that one.
package powershell

import (
	"slices"

	"permplay/engine/span"
)

// Script is a parsed line.
type Script struct {
	Text string
	// Commands holds every command at any depth, in the order of their starts.
	Commands []Command
	// Redirects holds the redirections to files, of commands and of expressions.
	Redirects []Redirect
	Obstacles []Obstacle
	// Malformed is true when PowerShell would not parse the line. Commands then holds rough fragments.
	Malformed bool
	// TooDeep is true when the line nests further than this parser follows, and so is not read at all.
	TooDeep bool
	// OnWindows is the caller's to set. There, names such as `ls` are aliases and nothing else.
	OnWindows bool
}

// Command is one call of a cmdlet, function, script or program.
type Command struct {
	// Span runs from any call operator to the last argument or redirection.
	Span span.Span
	Text string
	Name Word
	Args []Word
	// Statement numbers the outermost statement that holds the command.
	Statement int
	// Nested is true for a command within parentheses, a string or a script block.
	Nested bool
	// Upstream is where the element before it in a pipeline starts, or -1.
	Upstream int
	// Source is the expression that starts the command's pipeline, if one does and that is an outermost statement.
	Source *Word
	// rough marks a fragment of a malformed line.
	rough bool
}

// Kind says what sort of thing a word is.
type Kind uint8

// The kinds.
const (
	// Literal is a bare word, a number, or a string with nothing to expand.
	Literal Kind = iota
	// Parameter is `-Name` or `-Name:value`.
	Parameter
	// List is `a,b`.
	List
	// Computed is anything whose value is known only when the line runs.
	Computed
)

// Word is a command's name, or one of its arguments.
type Word struct {
	Span span.Span
	Kind Kind
	// Value is a string without its quotes and escapes, and anything else as written.
	Value  string
	Quoted bool
	// Attached is the value after a parameter's colon.
	Attached *Word
}

// Redirect sends output to a file.
type Redirect struct {
	Target    Word
	Statement int
}

// Obstacle is a piece of a line that no open-ended rule approves.
type Obstacle struct {
	// Code is a reason code, and Name its argument.
	Code string
	Span span.Span
	Name string
	// Mild obstacles give way to a rule that spells out the whole line. Grave ones are safety checks,
	// which hold even against a rule for the whole tool.
	Mild, Grave bool
}

// IsStructure reports whether the obstacle is a chain, a block or an assignment. Claude Code meets those
// only after the paths of the first command in them.
func (o Obstacle) IsStructure() bool {
	return o.Code == chain || o.Code == controlFlow || o.Code == assignment
}

// The codes of the obstacles that the parser finds.
const (
	malformed    = "powershell.malformed"
	parentheses  = "powershell.parentheses"
	scriptBlock  = "powershell.scriptBlock"
	expansion    = "powershell.expansion"
	member       = "powershell.member"
	dotNetType   = "powershell.type"
	splat        = "powershell.splat"
	stopParsing  = "powershell.stopParsing"
	background   = "powershell.background"
	loadsCode    = "powershell.loadsCode"
	setsEnv      = "powershell.setsEnv"
	computedName = "powershell.computedName"
	chain        = "powershell.chain"
	controlFlow  = "powershell.controlFlow"
	assignment   = "powershell.assignment"
	expression   = "powershell.expression"
	pipedValue   = "powershell.pipedValue"
)

// Parse reads a line. It never fails: see Malformed and TooDeep.
func Parse(text string) *Script {
	p := parser{Script: &Script{Text: text}, failedAt: -1}
	p.scriptBody(0)
	switch {
	case p.TooDeep:
		return &Script{Text: text, TooDeep: true}
	case p.failedAt >= 0:
		return roughly(text, p.failedAt)
	}
	return p.Script
}

// Feeder returns the command whose output is piped into c, or nil.
func (s *Script) Feeder(c *Command) *Command {
	i, found := slices.BinarySearchFunc(s.Commands, c.Upstream, func(c Command, start int) int { return c.Span.Start - start })
	if !found {
		return nil
	}
	return &s.Commands[i]
}
