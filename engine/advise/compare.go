package advise

import (
	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
)

// Change is a call whose verdict differs between two policies.
type Change struct {
	// Call indexes the calls that were compared.
	Call          int
	Before, After *engine.Result
}

// Loosened reports whether the call gets through more easily than before.
func (c Change) Loosened() bool { return firmness(c.After) < firmness(c.Before) }

// firmness is the strictness of a result. A hook that is not known draws it towards the middle.
func firmness(r *engine.Result) int {
	switch r.Provisional {
	case "":
		return Strictness(r.Decision())
	case scenario.Allow:
		return 1
	default:
		return Strictness(r.Provisional) - 1
	}
}

// Compare lists the calls whose verdict changes, the loosened ones first. It also returns the hook
// runs that outcomes lacks; until they are done, the calls that wait for them are compared without hooks.
func Compare(before, after *engine.Policy, calls []scenario.Call, outcomes hook.Outcomes) (changes []Change, needs []hook.Run) {
	var tightened []Change
	mark, earlier := pinnedOutcomes(before.Scenario, after.Scenario, outcomes)
	for i, call := range calls {
		c := Change{i, before.Decide(call, earlier), after.Decide(call, outcomes)}
		for _, run := range c.Before.Needs {
			run.Key = mark + run.Key
			needs = append(needs, run)
		}
		needs, before, after = append(needs, c.After.Needs...), before.After(c.Before), after.After(c.After)
		switch {
		case c.Loosened():
			changes = append(changes, c)
		case firmness(c.Before) != firmness(c.After):
			tightened = append(tightened, c)
		}
	}
	return append(changes, tightened...), needs
}

// Preview is what a fix would do.
type Preview struct {
	After *engine.Policy
	// Changes lists the scenario's calls that get another verdict.
	Changes []Change
	// Needs lists the hook runs that Changes still waits for.
	Needs []hook.Run
	// Loosens is true when the fix takes back a deny or ask rule. Someone should confirm that.
	Loosens bool
	// Warnings name the rules that the fix brings to life and that approve too much, or hold a secret.
	// The first argument of each is the rule.
	Warnings []Note
}

// Preview tries the fix on the policy's scenario.
func (f Fix) Preview(p *engine.Policy, outcomes hook.Outcomes) Preview {
	v := Preview{After: p.With(f.Apply(p.Scenario)), Loosens: f.Loosens}
	v.Changes, v.Needs = Compare(p, v.After, p.Scenario.Calls, outcomes)
	for _, c := range v.Changes {
		v.Loosens = v.Loosens || c.Loosened() && c.Before.Steps[c.Before.Cause].Rule != nil
	}
	wasBroad, existed := map[string]bool{}, map[string]bool{}
	for r := range overbroad(p, Live(p)) {
		wasBroad[r.Text] = true
	}
	for _, r := range Live(p) {
		existed[r.Text] = true
	}
	rules := Live(v.After)
	broad := overbroad(v.After, rules)
	for _, r := range rules {
		if n, isBroad := broad[r]; isBroad && !wasBroad[r.Text] {
			v.Warnings = append(v.Warnings, n)
		} else if !existed[r.Text] && holdsSecret(r) {
			v.Warnings = append(v.Warnings, note("fix.secret", r.Text))
		}
	}
	return v
}
