// Package tool says what each of Claude Code's tools is. A new tool is one row of the table and, if no
// class fits it, one judge in package engine.
package tool

import "strings"

// The names that code needs to speak of.
const (
	Bash       = "Bash"
	PowerShell = "PowerShell"
	Monitor    = "Monitor"
	Read       = "Read"
	Edit       = "Edit"
	Write      = "Write"
	Grep       = "Grep"
	Glob       = "Glob"
	Notebook   = "NotebookEdit"
	WebFetch   = "WebFetch"
	WebSearch  = "WebSearch"
	Agent      = "Agent"
	Skill      = "Skill"
)

// Class picks the judge of a tool's calls. Deny and ask rules for the whole tool apply to every class.
type Class uint8

// The classes.
const (
	// Unmodelled tools have checks of their own, which have not been recorded.
	Unmodelled Class = iota
	// Command tools run a Bash line, and Cmdlets tools a PowerShell line.
	Command
	Cmdlets
	// Reads tools read one file, and Searches tools a folder: the working folder if they name none.
	Reads
	Searches
	Edits
	Fetches
	Skills
	// Free tools need no approval.
	Free
	// Reviewed tools never prompt, but go to the classifier where there is one.
	Reviewed
	// Prompts tools need a rule for the whole tool.
	Prompts
	// Interactive tools always put a question to the user.
	Interactive
	// Unblockable tools run whatever the rules and hooks say.
	Unblockable
	// MCP tools come from a server, and need a rule for the tool or the server.
	MCP
)

// Tool is one row of the table. Lists of words are separated by spaces.
type Tool struct {
	Name  string
	Class Class
	// Subject is the key of the main input: the command, path, URL or name. It is empty if there is none.
	Subject string
	// Family is the tool whose rules with content judge the subject, as Edit's do for Write.
	// It is empty if no rule can match the subject.
	Family string
	// Inputs lists the strings without which a call is not valid.
	Inputs string
	// Aliases lists former names, which rules, hooks and calls may still use.
	Aliases string
	// Harmless is true if plan mode takes every call for one that changes nothing.
	Harmless bool
	// MainOnly is true for a tool that no subagent has.
	MainOnly bool
	// Documented is true where the class follows the documentation, and was not recorded.
	Documented bool
	// Retired is true for a tool that only earlier releases have. Their transcripts still hold its calls.
	Retired bool
}

// MCPPrefix starts the name of every MCP tool.
const MCPPrefix = "mcp__"

var byName = func() map[string]*Tool {
	index := make(map[string]*Tool, 2*len(table))
	for i := range table {
		for name := range strings.FieldsSeq(table[i].Name + " " + table[i].Aliases) {
			index[name] = &table[i]
		}
	}
	return index
}()

// Named returns the tool with a name or an alias. Any other name is an MCP tool's, or is Unmodelled.
func Named(name string) Tool {
	if known := byName[name]; known != nil {
		return *known
	}
	if Server(name) != "" {
		return Tool{Name: name, Class: MCP}
	}
	return Tool{Name: name}
}

// IsBuiltIn reports whether the table has a tool with the name or alias.
func IsBuiltIn(name string) bool { return byName[name] != nil }

// All lists the built-in tools, the commonest first.
func All() []Tool { return append([]Tool(nil), table...) }

// Current lists the names of the built-in tools that are not retired, the commonest first.
func Current() (names []string) {
	for _, t := range table {
		if !t.Retired {
			names = append(names, t.Name)
		}
	}
	return names
}

// Names returns the tool's name, and then its aliases.
func (t Tool) Names() []string { return append([]string{t.Name}, strings.Fields(t.Aliases)...) }

// RunsLine reports whether the tool's subject is a line for one of the shells.
func (t Tool) RunsLine() bool { return t.Class == Command || t.Class == Cmdlets }

// TakesPath reports whether the tool's subject is a file or a folder.
func (t Tool) TakesPath() bool { return t.Class == Reads || t.Class == Searches || t.Class == Edits }

// IsMCP reports whether a name, or a pattern of names, is that of MCP tools.
func IsMCP(name string) bool { return strings.HasPrefix(name, MCPPrefix) }

// Server returns the server in an MCP tool's name, or "" for other tools.
func Server(name string) string {
	rest, isMCP := strings.CutPrefix(name, MCPPrefix)
	if !isMCP {
		return ""
	}
	server, _, _ := strings.Cut(rest, "__")
	return server
}
