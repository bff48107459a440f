package mask

import (
	"path"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/yaml"
	"permplay/engine/span"
)

// decidingFields are the keys in the front matter of a skill, a command or an agent that verdicts depend on.
const decidingFields = "allowed-tools context disable-model-invocation disallowed-tools disallowedTools hooks memory model name permissionMode tools"

// isDefinition reports whether a file is a skill, a command or an agent.
func isDefinition(name string) bool {
	name = "/" + strings.ReplaceAll(name, `\`, "/")
	return path.Ext(name) == ".md" && (baseName(name) == "SKILL.md" || strings.Contains(name, "/commands/") || strings.Contains(name, "/agents/"))
}

// fields calls visit with each key of a file's front matter and its value, and returns where the body starts.
func fields(text string, visit func(key string, value span.Span)) (body int) {
	if !strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), "---") || !strings.Contains(text, "\n---") {
		return 0
	}
	key, start := "", until(text, 0, "\n")
	for at := start + 1; ; at = until(text, at, "\n") + 1 {
		line := text[at:until(text, at, "\n")]
		name, _, isField := strings.Cut(line, ":")
		isField = isField && name != "" && all(name, isName)
		if strings.HasPrefix(line, "---") {
			visit(key, span.Span{Start: start, End: at})
			return at + len("---")
		} else if isField {
			visit(key, span.Span{Start: start, End: at})
			key, start = name, at+len(name)+len(":")
		}
	}
}

// definitionHits reads the deciding fields as it reads rules and commands, and masks the other values and the body whole.
func (m *masker) definitionHits(text string) (hits []hit) {
	if yaml.FrontMatter(strings.ReplaceAll(text, "\t", "  ")) == nil {
		// Masking value by value could mend front matter that Claude Code cannot read.
		return m.contentHits(text, trimmed(text, span.Span{End: len(text)}))
	}
	body := fields(text, func(key string, value span.Span) {
		if !ascii.Listed(decidingFields, key) {
			hits = append(hits, m.contentHits(text, trimmed(text, value))...)
			return
		}
		for _, h := range m.textHits(value.In(text), shell, 0) {
			h.Span = span.Span{Start: value.Start + h.Span.Start, End: value.Start + h.Span.End}
			hits = append(hits, h)
		}
	})
	return append(hits, m.contentHits(text, trimmed(text, span.Span{Start: body, End: len(text)}))...)
}

func trimmed(text string, at span.Span) span.Span {
	start := min(skip(text, at.Start, isSpace), at.End)
	return span.Span{Start: start, End: start + len(strings.TrimRight(text[start:at.End], " \t\r\n"))}
}

// contentHits masks a stretch of a file whole.
func (m *masker) contentHits(text string, at span.Span) []hit {
	content := at.In(text)
	if content == "" || isPlaceholder(content) {
		return nil
	}
	h := m.wholeHit(FileContent, "", content)
	h.Span = at
	return []hit{h}
}
