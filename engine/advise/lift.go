package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// lifting is the edits that take the stricter rules out of a call's way, and its result after them.
type lifting struct {
	edits  []Edit
	does   []Note
	frees  []Sample
	result *engine.Result
}

// lift takes away the rules that are stricter than the wanted verdict. One may hide another.
func (m remedy) lift() lifting {
	l := lifting{result: m.decide(nil)}
	for range maxRounds {
		before := len(l.edits)
		for _, step := range l.result.Steps {
			if m.blocks(step) && m.stillMatches(step.Rule, l.edits) {
				m.takeBack(&l, step)
			}
		}
		if len(l.edits) == before {
			break
		}
		l.result = m.decide(l.edits)
	}
	return l
}

func (m remedy) blocks(step engine.Step) bool {
	return step.Rule != nil && Strictness(step.Rule.List) > Strictness(m.want) && editable(m.Policy, step.Rule.File.Scope)
}

func (m remedy) stillMatches(r *settings.Rule, edits []Edit) bool {
	return slices.ContainsFunc(m.decide(edits).Steps, func(s engine.Step) bool { return sameRule(s.Rule, r) })
}

func sameRule(a, b *settings.Rule) bool {
	return a != nil && a.Text == b.Text && a.List == b.List && a.File.Scope == b.File.Scope
}

// takeBack carves one path out of a rule if it can, and else removes the rule, or turns it into an ask rule.
func (m remedy) takeBack(l *lifting, step engine.Step) {
	r, scope := step.Rule, step.Rule.File.Scope
	if isPathRule(r) && len(step.Args) > 0 {
		if name, inside := strings.CutPrefix(step.Args[0], m.Disk.Cwd+"/"); inside && !strings.HasSuffix(r.Content, name) {
			edits := append(slices.Clone(l.edits), adding(scope, r.List, rule.Format(r.Tool, "!"+escapePath(name))))
			if !m.stillMatches(r, edits) {
				l.edits, l.does = edits, append(l.does, note("does.except", r.Text, name))
				return
			}
		}
	}
	for _, other := range m.Sources.In(scope).Rules {
		if sameRule(other, r) {
			l.edits = append(l.edits, replacing(other))
		}
	}
	does := note("does.remove."+string(r.List), r.Text)
	if m.want == scenario.Ask {
		l.edits, does = append(l.edits, adding(scope, scenario.Ask, r.Text)), note("does.soften", r.Text)
	}
	l.does = append(l.does, does)
	alone := m.Only(r)
	for _, s := range probesFor([]*rule.Rule{&r.Rule}) {
		if len(l.frees) < maxSamples && callKey(s.Call) != callKey(m.call) && !s.among(l.frees) && matched(alone.Decide(s.Call, nil), r) {
			l.frees = append(l.frees, s)
		}
	}
}

// exactAsk returns the fix, if there is one, that has one command prompt and leaves its deny rule in
// force for all others: an ask rule that spells a command out comes before a deny rule's wildcard.
func (m remedy) exactAsk() []Fix {
	scopes, text := m.scopes(), exactRule(tool.Bash, strings.TrimSpace(m.call.Subject()))
	if m.want != scenario.Ask || len(scopes) == 0 || !takesCommands(m.call.Tool) {
		return nil
	}
	edits := []Edit{adding(scopes[0], scenario.Ask, text)}
	result := m.decide(edits)
	denies := outranked(result)
	if Verdict(result) != scenario.Ask || denies == nil || slices.ContainsFunc(denies, func(r *settings.Rule) bool { return !editable(m.Policy, r.File.Scope) }) {
		return nil
	}
	asks := addition(scenario.Ask, text)
	return []Fix{{Note: asks, Edits: edits, Loosens: true, Does: []Note{asks, note("does.keep", denies[0].Text)}}}
}

func callKey(call scenario.Call) string { return call.Tool + " " + call.Subject() }
