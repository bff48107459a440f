// Package rule parses one permission rule and matches it: against a tool's name, a command, a path,
// a domain or an input parameter.
package rule

import (
	"strings"

	"permplay/engine/internal/powershell"
	"permplay/engine/tool"
)

// Form is the shape of a rule's content.
type Form uint8

// The forms. Only commands tell the last three apart.
const (
	// WholeTool is `Tool` or `Tool(*)`.
	WholeTool Form = iota
	// Exact content has no wildcard.
	Exact
	// Prefix content ends in `:*`.
	Prefix
	// Wildcard content holds a `*` anywhere else.
	Wildcard
)

// Rule is a parsed `Tool` or `Tool(content)`.
type Rule struct {
	// Text is the rule as written.
	Text string
	// Tool is the tool's current name, or a glob over names.
	Tool string
	// Content is the text in parentheses, with `\(`, `\)` and `\\` unescaped.
	Content string
	Form    Form
	// Malformed is true when the parentheses do not enclose the end of the rule.
	Malformed bool
	// pattern is what a command is compared with: the content, less any `:*`, with blanks squeezed.
	// For PowerShell it is in lower case, and starts with a canonical name.
	pattern string
	// head is how many of its bytes a command must start with, which tells most wildcards apart at a glance.
	head int
}

var unescaper = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`)

// Parse reads a rule. It never fails: Defect tells whether Claude Code would skip the result.
func Parse(text string) Rule {
	open := indexUnescaped(text, '(')
	if open < 0 {
		return Rule{Text: text, Tool: tool.Named(text).Name, Malformed: indexUnescaped(text, ')') >= 0}
	}
	last := len(text) - 1
	if open == 0 || text[last] != ')' || escaped(text, last) {
		return Rule{Text: text, Tool: text, Malformed: true}
	}
	r := Rule{Text: text, Tool: tool.Named(text[:open]).Name, Content: text[open+1 : last]}
	if strings.IndexByte(r.Content, '\\') >= 0 {
		r.Content = unescaper.Replace(r.Content)
	}
	prefix, hasPrefixMark := strings.CutSuffix(r.Content, ":*")
	switch {
	case r.Content == "" || r.Content == "*":
		r.Form = WholeTool
	case hasPrefixMark && !strings.Contains(prefix, "\n"):
		r.Form, r.pattern = Prefix, Squeeze(prefix)
	case !hasPrefixMark && indexUnescaped(r.Content, '*') >= 0:
		r.Form, r.pattern = Wildcard, Squeeze(strings.TrimSpace(r.Content))
	default:
		r.Form, r.pattern = Exact, r.Content
	}
	if r.Tool == tool.PowerShell {
		r.pattern = powershell.CanonicalText(r.pattern)
	}
	if r.Form == Wildcard {
		r.head = max(0, strings.IndexAny(r.pattern, `*\`)-len(" "))
	}
	return r
}

var escaper = strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`)

// Format writes the rule for a tool and its content, escaping what Parse unescapes.
func Format(tool, content string) string {
	if content == "" {
		return tool
	}
	return tool + "(" + escaper.Replace(content) + ")"
}

func indexUnescaped(text string, c byte) int {
	for from := 0; ; {
		i := strings.IndexByte(text[from:], c)
		if i < 0 {
			return -1
		}
		if !escaped(text, from+i) {
			return from + i
		}
		from += i + 1
	}
}

func escaped(text string, at int) bool {
	return (at-len(strings.TrimRight(text[:at], `\`)))%2 == 1
}
