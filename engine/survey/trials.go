package survey

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

func say(code string, args ...string) advise.Note {
	return advise.Note{Code: "survey." + code, Args: args}
}

func withNote(notes []advise.Note, n advise.Note) []advise.Note {
	if slices.ContainsFunc(notes, func(old advise.Note) bool { return old.Code == n.Code && slices.Equal(old.Args, n.Args) }) {
		return notes
	}
	return append(notes, n)
}

// callSet holds calls to try, each once.
type callSet struct {
	samples []advise.Sample
	seen    map[string]bool
}

func (set *callSet) add(samples ...advise.Sample) {
	if set.seen == nil {
		set.seen = map[string]bool{}
	}
	for _, s := range samples {
		if key := s.Call.Tool + s.Call.Input.Compact(); !set.seen[key] {
			set.seen[key], set.samples = true, append(set.samples, s)
		}
	}
}

// addCalls adds calls whose effect is not known.
func (set *callSet) addCalls(calls ...scenario.Call) {
	for _, call := range calls {
		set.add(advise.Sample{Call: call})
	}
}

// commonWork names the ecosystems whose everyday calls every project has.
var commonWork = []string{"files", "git", "shell", "powershell"}

// addCatalogue adds the catalogue's calls that could come up: not those of a shell or an MCP server that
// nothing speaks of, nor the everyday work of an ecosystem that no rule is about.
func (set *callSet) addCatalogue(p *engine.Policy, rules []*settings.Rule) {
	inUse, byRules := slices.Clone(commonWork), p.Only(rules...)
	entries := catalogue.All()
	if p.HasPowerShell() || slices.ContainsFunc(rules, func(r *settings.Rule) bool { return r.Tool == tool.PowerShell }) {
		entries = slices.Concat(entries, catalogue.PowerShell())
	}
	hasRule := func(step engine.Step) bool { return step.Rule != nil && step.Rule.Content != "" }
	for _, e := range entries {
		if e.Effect == catalogue.Everyday && !slices.Contains(inUse, e.Ecosystem) && slices.ContainsFunc(byRules.Decide(e.Call, nil).Steps, hasRule) {
			inUse = append(inUse, e.Ecosystem)
		}
	}
	for _, e := range entries {
		optional := tool.IsMCP(e.Call.Tool)
		named := optional && slices.ContainsFunc(rules, func(r *settings.Rule) bool { return r.NamesTool(e.Call.Tool) })
		if named || !optional && (e.Effect.Harmful() || e.Head == nil || slices.Contains(inUse, e.Ecosystem)) {
			set.add(advise.Sample{Call: e.Call, Effect: e.Effect})
		}
	}
}

func allowing(rules []*settings.Rule) []*settings.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r *settings.Rule) bool { return r.List != scenario.Allow })
}

// gravity orders effects, the most far-reaching first, and those that are not known last.
func gravity(effect catalogue.Effect) int {
	return slices.Index(append(catalogue.Harms(), catalogue.Everyday, ""), effect)
}

// maxLiterals bounds the calls that are made from one hook's text.
const maxLiterals = 60

// addLiterals adds what a guard may be looking for: the quoted texts and patterns of its code, as commands and as paths.
func (set *callSet) addLiterals(code string) {
	plain := strings.NewReplacer(`\s+`, " ", `\s*`, " ", `\s`, " ", `\b`, "", ".*", " ", " +", " ", `\`, "", "^", "", "*", "")
	added := 0
	for line := range strings.Lines(code) {
		pieces := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(`"'|()`, c) })
		for i, piece := range pieces {
			text := strings.TrimSpace(strings.TrimSuffix(plain.Replace(piece), "$"))
			isCode := i == 0 && len(pieces) > 1 && !strings.Contains(piece, "*") || strings.ContainsAny(text, "$;&<>[]{}=#`:,")
			if isCode || len(text) < 3 || added == maxLiterals {
				continue
			}
			if added++; strings.Contains(text, " ") || !strings.ContainsAny(text, "./") {
				set.addCalls(scenario.Bash(text))
			} else {
				set.addCalls(scenario.NewCall(tool.Read, text), scenario.NewCall(tool.Edit, text))
			}
		}
	}
}

// during returns the policy while a skill is in use, or a subagent makes the calls.
func during(p *engine.Policy, skill, subagent string) *engine.Policy {
	s := *p.Scenario
	s.Skill, s.Subagent, s.Mode = skill, subagent, scenario.Default
	return p.With(&s)
}

// decidingRule returns the rule, if any, by which a call gets its verdict.
func decidingRule(r *engine.Result) *settings.Rule {
	cause := r.Steps[r.Cause]
	if cause.Rule != nil {
		return cause.Rule
	}
	var found *settings.Rule
	for _, step := range r.Steps {
		if step.Rule != nil && step.Effect == scenario.Allow && cause.Effect == scenario.Allow && cause.Hook == nil {
			found = step.Rule // of a pipe's parts, the last does the deed
		}
	}
	return found
}
