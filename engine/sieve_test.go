package engine_test

import (
	"fmt"
	"testing"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/reference/generate"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// behindIdleRules puts the rules in one list, after some of each kind that match nothing.
func behindIdleRules(rules []*settings.Rule, list string, idle int) *engine.Policy {
	starts := map[string]bool{"WebFetch(domain:": true}
	starts["Bash(* "] = true
	for _, r := range rules {
		if word, fixed := r.FirstWord(); r.Tool == "Bash" && fixed {
			starts["Bash("+word+" "] = true
		}
	}
	for _, anchor := range []string{"", "~/", "//"} {
		starts["Read("+anchor], starts["Edit("+anchor] = true, true
	}
	var texts []string
	for start := range starts {
		for i := range idle {
			texts = append(texts, fmt.Sprint(start, "idle", i, ")"))
		}
	}
	for i := range idle {
		texts = append(texts, fmt.Sprint("mcp__idle", i))
	}
	for _, r := range rules {
		texts = append(texts, r.Text)
	}
	file := jsontree.NewObject().Set("permissions", jsontree.NewObject().Set(list, jsontree.NewStrings(texts)))
	return engine.Load(&scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Local: file.Compact()}})
}

func TestALongListFindsTheSameRulesAsAShortOne(t *testing.T) {
	matched := func(r *engine.Result) (texts []string) {
		for _, step := range r.Steps {
			if step.Rule != nil {
				texts = append(texts, step.Rule.Text)
			}
		}
		return texts
	}
	g, total := generate.New(12), 0
	for i := range 60 {
		s, list := g.Typical(40, 68), []string{"allow", "ask", "deny"}[i%3]
		rules := engine.Load(s).Sources[0].Rules
		short, long := behindIdleRules(rules, list, 1), behindIdleRules(rules, list, 40)
		for _, call := range s.Calls {
			want, got := matched(short.Decide(call, nil)), matched(long.Decide(call, nil))
			if total += len(want); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s rules for %q: got %q, want %q", list, call.Subject(), got, want)
			}
		}
	}
	if total < 1000 {
		t.Errorf("only %d matches, too few to show anything", total)
	}
}

func TestALongListFindsHostsAndMCPTools(t *testing.T) {
	for text, call := range map[string]scenario.Call{
		"WebFetch(domain:*)":             scenario.NewCall("WebFetch", "https://example.com/"),
		"WebFetch(domain:Example.COM.)":  scenario.NewCall("WebFetch", "https://example.com/"),
		"WebFetch(domain:*.example.com)": scenario.NewCall("WebFetch", "https://a.b.EXAMPLE.com./"),
		"WebFetch(domain:api-*.example)": scenario.NewCall("WebFetch", "https://api-v2.example/"),
		"WebFetch(domain:bücher.test)":   scenario.NewCall("WebFetch", "https://xn--bcher-kva.test/"),
		"mcp__github":                    scenario.NewCall("mcp__github__create_issue", ""),
		"mcp__github__create_issue":      scenario.NewCall("mcp__github__create_issue", ""),
		"mcp__*__create_*":               scenario.NewCall("mcp__github__create_issue", ""),
		"*":                              scenario.NewCall("mcp__github__create_issue", ""),
	} {
		policy := behindIdleRules([]*settings.Rule{{Rule: rule.Rule{Text: text}}}, "deny", 40)
		if got := policy.Decide(call, nil).Decision(); got != scenario.Deny {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
