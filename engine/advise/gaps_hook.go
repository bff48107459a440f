package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/tool"
)

// offerHook writes a hook for a rule with options. No list of rules has them in every order; a hook
// can look for each one by itself.
func (h *Hold) offerHook(p *engine.Policy) {
	text, _ := stem(h.Rule)
	script := blockingScript(text)
	helps := slices.ContainsFunc(h.Gaps, func(g Gap) bool { return ascii.Listed("advice.gap.order advice.gap.moved", g.Code) })
	off := p.Sources.Setting("disableAllHooks").True() || p.Sources.Setting("allowManagedHooksOnly").True()
	if !helps || h.Rule.Tool != tool.Bash || off || !takesEdits(p, companionScope(p, h.Rule)) || script == "" {
		return
	}
	handler := jsontree.NewObject().SetString("type", "command").SetString("command", script)
	group := jsontree.NewObject().SetString("matcher", tool.Bash).Set("hooks", jsontree.NewArray(handler))
	h.Hook = Fix{Note: note("fix.hook"), Edits: []Edit{{Scope: companionScope(p, h.Rule), Into: []string{"hooks", "PreToolUse"}, New: []string{group.Indented()}}}}
}

// blockingScript returns a shell line that exits with 2 when one command has all the words of text,
// in any order. It returns "" unless they are plain words and options.
func blockingScript(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789 -") != "" {
		return ""
	}
	pipeline := []string{"jq -r .tool_input.command", `tr ';&|' '\n\n\n'`}
	for _, word := range options(strings.Fields(text)) {
		pattern := `\b` + word + `( |$)`
		if word[0] == '-' {
			pattern = " " + word + `\b`
		}
		if isCluster(word) {
			pattern = " -[a-zA-Z]*" + strings.Replace(word[1:], "r", "[rR]", 1)
		}
		for _, pair := range synonyms {
			if word == pair[0] {
				pattern += "| " + pair[1]
			}
		}
		pipeline = append(pipeline, "grep -E '"+pattern+"'")
	}
	return strings.Join(pipeline, " | ") + " >&2 && exit 2; exit 0"
}
