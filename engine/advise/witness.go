package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Witnesses makes up calls from all over what a rule matches, the plainest first. If the rule gives way to
// a narrower one, some of them show it. There are none for a rule that matches nothing.
func Witnesses(p *engine.Policy, r *settings.Rule) (calls []scenario.Call) {
	if isException(r) {
		r = respelled(r, rule.Format(r.Tool, r.Content[1:]))
	}
	first := example(p, r)
	calls = []scenario.Call{first}
	switch pattern, wildcard := stem(r); {
	case r.Form == rule.WholeTool:
		calls = append(calls, scenario.NewCall(first.Tool, "other"), scenario.NewCall(first.Tool+"_other", ""))
	case takesCommands(r.Tool):
		for _, word := range [...]string{"", "other --flag x"} {
			filled := strings.ReplaceAll(pattern, "*", word)
			calls = append(calls, scenario.NewCall(r.Tool, strings.TrimSpace(filled+strings.NewReplacer(":", " ", "*", word).Replace(wildcard))))
		}
	case isPathRule(r):
		for _, deep := range [...]string{"other", "other/deep/file"} {
			file := strings.NewReplacer("**", deep, "*", "other").Replace(firstOfRanges(pathOf(p, r)))
			calls = append(calls, scenario.NewCall(r.Tool, file), scenario.NewCall(r.Tool, file+"/inner"), scenario.NewCall(r.Tool, "nested/"+file))
		}
	case r.Tool == tool.WebFetch:
		calls = append(calls, scenario.NewCall(r.Tool, "https://"+strings.ReplaceAll(strings.TrimPrefix(r.Content, "domain:"), "*", "other")))
	default:
		calls = append(calls, scenario.NewCall(r.Tool, pattern+"-other"))
	}
	if name, value, isParameter := strings.Cut(r.Content, ":"); isParameter && isName(name) && r.Form != rule.Prefix {
		call := scenario.NewCall(r.Tool, filler)
		call.Input.Set(name, jsontree.NewString(fill(strings.TrimSpace(value))))
		calls = append(calls, call)
	}
	return slices.DeleteFunc(calls, func(call scenario.Call) bool { return !matches(p, r, call) })
}

// firstOfRanges puts a letter in the place of each [abc] of a pattern.
func firstOfRanges(pattern string) string {
	before, rest, _ := strings.Cut(pattern, "[")
	if letters, after, closed := strings.Cut(rest, "]"); closed && letters != "" {
		return before + letters[:1] + firstOfRanges(after)
	}
	return pattern
}
