// Package settings reads settings files as Claude Code does, and merges them.
package settings

import (
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// Version is the Claude Code release that these tables were recorded from.
const Version = "2.1.358"

// File is one settings file, read. It depends on its scope and text alone, and never changes.
type File struct {
	// Scope tells the file from the scenario's others. For a further settings file that lies among
	// the scenario's files, it is that file's path.
	Scope scenario.Scope
	// Level is the scope that Claude Code reads the file as.
	Level scenario.Scope
	Text  string
	// Root is the parsed JSON, or nil if the text is not JSON.
	Root *jsontree.Value
	// Loaded is false when Claude Code skips the whole file.
	Loaded bool
	// Rules holds every rule entry in file order, skipped ones included. It is empty unless Loaded.
	Rules    []*Rule
	Handlers []*Handler
	Problems []Problem
	// Lost counts, by list, the rules that a file which did not load would have had.
	Lost map[scenario.Decision]int
	// Origin is nil for a settings file, and else says what Text was derived from.
	Origin *Origin
	// kept is Root without the values that Claude Code rejects.
	kept *jsontree.Value
}

// Rule is one entry of a permissions list.
type Rule struct {
	rule.Rule
	// List is Allow, Ask or Deny.
	List scenario.Decision
	File *File
	// Span covers the JSON string, quotes included.
	Span span.Span
	// Skipped is true for an entry that Claude Code drops as malformed; a Problem says why.
	Skipped bool
	// Repeats is true if the same text stands earlier in the same list, with no exception between, so that it adds nothing.
	Repeats bool
}

// Handler is one PreToolUse or PermissionRequest hook.
type Handler struct {
	Event   string
	Matcher string
	// Type is "command", "http", "prompt", "agent" or "mcp_tool".
	Type string
	// Name is the handler's command, URL or prompt.
	Name string
	// JSON is the handler's object, with its span in File.
	JSON        *jsontree.Value
	MatcherSpan span.Span
	File        *File
}

// Cost is what a problem makes Claude Code leave out.
type Cost string

// The costs.
const (
	CostNothing Cost = "nothing"
	CostEntry   Cost = "entry"
	CostFile    Cost = "file"
	// CostStart means that Claude Code refuses to start.
	CostStart Cost = "start"
	// CostUnknown means that the file is one that this program cannot read, so every verdict is unknown.
	CostUnknown Cost = "unknown"
)

// Problem is something wrong in a file. Its wording is the catalogue entry named by Code, in
// which {0}, {1}… stand for Args.
type Problem struct {
	Code string
	Args []string
	Span span.Span
	Cost Cost
}
