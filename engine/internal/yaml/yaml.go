// Package yaml reads the front matter of a Markdown file as Claude Code does.
//
// The YAML itself is read by a library: Go's natively, and JavaScript's in the browser, where Go's would
// add a tenth to the download.
package yaml

import (
	"strings"

	"permplay/engine/jsontree"
)

// FrontMatter returns the object between a file's two lines of dashes. It is nil if there is none, or
// if Claude Code cannot read it, and so goes on as if there were none.
func FrontMatter(text string) *jsontree.Value {
	opening, rest, _ := strings.Cut(strings.TrimPrefix(text, "\ufeff"), "\n")
	source, _, closed := strings.Cut("\n"+rest, "\n---")
	if strings.TrimSpace(opening) != "---" || !closed {
		return nil
	}
	json, ok := toJSON(source)
	if !ok {
		json, _ = toJSON(quoteValues(source))
	}
	fields, _ := jsontree.Parse(json)
	return fields
}

// quoteValues gives a text its second chance: people write `hint: [a] [b]` and `about: Use when: …`.
func quoteValues(source string) string {
	var out strings.Builder
	for line := range strings.Lines(source) {
		key, value, found := strings.Cut(line, ": ")
		value = strings.TrimSpace(value)
		special := strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value, ": ")
		if found && special && !strings.ContainsAny(key, " \t") && !strings.ContainsAny(value[:1], `"'`) && len(value) > 2 {
			line = key + ": " + jsontree.Quote(value) + "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}
