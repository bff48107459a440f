package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Remedy is the answer to "make this call run", "ask" or "be blocked".
type Remedy struct {
	// Fixes each give the call the wanted verdict. The narrowest comes first.
	Fixes []Fix
	// Stuck, when there are no fixes, says why no rule can help, and Attempt is the nearest that rules get.
	Stuck   Note
	Attempt *engine.Result
	// Modes lists, when there are no fixes, the modes in which the call has the wanted verdict as it is.
	Modes []scenario.Mode
}

type remedy struct {
	*engine.Policy
	call     scenario.Call
	want     scenario.Decision
	outcomes hook.Outcomes
}

// Remedies finds the edits that give a call the wanted verdict: Allow, Ask or Deny. Where a hook's
// outcome is not known, they give it the provisional one. It finds nothing if the call has that verdict.
func Remedies(p *engine.Policy, call scenario.Call, want scenario.Decision, outcomes hook.Outcomes) Remedy {
	m := remedy{p, call, want, outcomes}
	if m.works(nil) {
		return Remedy{}
	}
	lifting, result := m.lift()
	answer := Remedy{Attempt: result}
	if Verdict(result) == want {
		return Remedy{Fixes: []Fix{{Note: note("fix.lift"), Edits: lifting, Loosens: true}}}
	}
	for _, scope := range m.scopes() {
		for _, draft := range m.drafts(result, scope) {
			edits := slices.Clone(lifting)
			for _, text := range draft.rules {
				edits = append(edits, adding(scope, want, text))
			}
			attempt := m.decide(edits)
			if Verdict(result) == scenario.Deny && outranked(attempt) != nil {
				continue // a deny rule that cannot be edited is not ours to get around
			}
			if Verdict(attempt) != want {
				answer.Attempt = attempt
			} else if edits = m.leanest(edits, len(lifting)); !answer.has(edits, draft.code) {
				answer.Fixes = append(answer.Fixes, Fix{Note: note(draft.code), Edits: edits, Loosens: lifting != nil})
			}
		}
		if answer.Fixes != nil {
			return Remedy{Fixes: answer.Fixes}
		}
	}
	answer.Stuck = m.stuck(answer.Attempt)
	for _, mode := range scenario.Modes() {
		if Verdict(p.InMode(mode).Decide(call, outcomes)) == want {
			answer.Modes = append(answer.Modes, mode)
		}
	}
	return answer
}

func (r Remedy) has(edits []Edit, code string) bool {
	return slices.ContainsFunc(r.Fixes, func(f Fix) bool {
		return f.Code == note(code).Code || slices.EqualFunc(f.Edits, edits, func(a, b Edit) bool { return slices.Equal(a.New, b.New) })
	})
}

func (m remedy) decide(edits []Edit) *engine.Result {
	return m.Policy.With(Fix{Edits: edits}.Apply(m.Scenario)).Decide(m.call, m.outcomes)
}

func (m remedy) works(edits []Edit) bool { return Verdict(m.decide(edits)) == m.want }

// leanest drops, from the end, the added rules that the verdict does not need.
func (m remedy) leanest(edits []Edit, keep int) []Edit {
	for i := len(edits) - 1; i >= keep && len(edits) > keep+1; i-- {
		if fewer := slices.Delete(slices.Clone(edits), i, i+1); m.works(fewer) {
			edits = fewer
		}
	}
	return edits
}

// lift takes away the rules that are stricter than the wanted verdict. One may hide another.
func (m remedy) lift() (edits []Edit, result *engine.Result) {
	result = m.decide(nil)
	for range maxRounds {
		before := len(edits)
		for _, step := range result.Steps {
			if m.blocks(step) && slices.ContainsFunc(m.decide(edits).Steps, func(s engine.Step) bool { return sameRule(s.Rule, step.Rule) }) {
				edits = append(edits, m.takeBack(step, edits)...)
			}
		}
		if len(edits) == before {
			break
		}
		result = m.decide(edits)
	}
	return edits, result
}

func (m remedy) blocks(step engine.Step) bool {
	return step.Rule != nil && strictness(step.Rule.List) > strictness(m.want) && editable(step.Rule.File.Scope)
}

func sameRule(a, b *settings.Rule) bool {
	return a != nil && a.Text == b.Text && a.List == b.List && a.File.Scope == b.File.Scope
}

// takeBack carves one path out of a rule if it can, and else removes the rule, or turns it into an ask rule.
func (m remedy) takeBack(step engine.Step, earlier []Edit) []Edit {
	r, scope := step.Rule, step.Rule.File.Scope
	if isPathRule(r) && len(step.Args) > 0 {
		if name, inside := strings.CutPrefix(step.Args[0], m.Disk.Cwd+"/"); inside && !strings.HasSuffix(r.Content, name) {
			exception := []Edit{adding(scope, r.List, rule.Format(r.Tool, "!"+escapePath(name)))}
			if !slices.ContainsFunc(m.decide(slices.Concat(earlier, exception)).Steps, func(s engine.Step) bool { return sameRule(s.Rule, r) }) {
				return exception
			}
		}
	}
	var edits []Edit
	for _, other := range m.Sources.In(scope).Rules {
		if sameRule(other, r) {
			edits = append(edits, replacing(other))
		}
	}
	if m.want == scenario.Ask {
		edits = append(edits, adding(scope, scenario.Ask, r.Text))
	}
	return edits
}

// scopes lists the files to try: an allow rule is personal and a restriction is for the team, but a
// file that is there beats a new one.
func (m remedy) scopes() []scenario.Scope {
	first, second := scenario.Project, scenario.Local
	if m.want == scenario.Allow {
		first, second = second, first
	}
	if m.Sources.In(first) == nil && m.Sources.In(second) != nil {
		first, second = second, first
	}
	return slices.DeleteFunc([]scenario.Scope{first, second, scenario.User}, func(scope scenario.Scope) bool { return !takesEdits(m.Policy, scope) })
}

func (m remedy) stuck(attempt *engine.Result) Note {
	switch step := attempt.Steps[attempt.Cause]; {
	case step.Rule != nil && !editable(step.Rule.File.Scope) && strictness(step.Rule.List) > strictness(m.want):
		if level := string(step.Rule.File.Level); among("managed cli", level) {
			return note("stuck."+level, step.Rule.Text)
		}
		return note("stuck.otherFile", step.Rule.Text, string(step.Rule.File.Scope))
	case step.Hook != nil:
		return note("stuck.hook")
	case step.Reason == engine.ProtectedPath:
		return note("stuck.protected")
	case strings.HasPrefix(string(step.Reason), "guard.critical"):
		return note("stuck.critical")
	case step.Effect == scenario.Unknown:
		return note("stuck.unknown")
	case managedOnly(m.Policy):
		return note("stuck.overruled")
	case m.want == scenario.Allow && step.Stage == engine.StageGuards && m.call.Tool == tool.Bash:
		return note("stuck.line")
	}
	return note("stuck.mode", string(m.Mode))
}
