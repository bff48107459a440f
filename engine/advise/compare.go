package advise

import (
	"slices"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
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
		return strictness(r.Decision())
	case scenario.Allow:
		return 1
	default:
		return strictness(r.Provisional) - 1
	}
}

// Compare lists the calls whose verdict changes, the loosened ones first. It also returns the hook
// runs that outcomes lacks; until they are done, the calls that wait for them are compared without hooks.
func Compare(before, after *engine.Policy, calls []scenario.Call, outcomes hook.Outcomes) (changes []Change, needs []hook.Run) {
	var tightened []Change
	for i, call := range calls {
		c := Change{i, before.Decide(call, outcomes), after.Decide(call, outcomes)}
		needs = append(append(needs, c.Before.Needs...), c.After.Needs...)
		switch {
		case c.Loosened():
			changes = append(changes, c)
		case firmness(c.Before) != firmness(c.After):
			tightened = append(tightened, c)
		}
	}
	return append(changes, tightened...), needs
}

// pinnedKeys are the keys of a scenario that a baseline holds.
const pinnedKeys = "settings allowedTools disallowedTools addDirs"

// Pin returns the value of the scenario key "baseline" that keeps the present settings.
func Pin(s *scenario.Scenario) *jsontree.Value {
	return jsontree.NewObject(slices.DeleteFunc(s.JSON().Members(), func(m jsontree.Member) bool { return !among(pinnedKeys, m.Key) })...)
}

// Baseline returns the scenario as it is with its pinned settings, or nil if it has none.
func Baseline(s *scenario.Scenario) (*scenario.Scenario, error) {
	pinned := s.Get("baseline")
	if pinned == nil {
		return nil, nil
	}
	if pinned.Kind() != jsontree.Object {
		return nil, &scenario.Error{Key: "baseline", Want: "a JSON object"}
	}
	was, err := scenario.FromJSON(jsontree.NewObject(slices.Clone(pinned.Members())...).Set("calls", jsontree.NewArray()))
	if err != nil {
		return nil, err
	}
	before := s.Clone()
	before.Settings = was.Settings
	before.AllowedTools, before.DisallowedTools, before.AddDirs = was.AllowedTools, was.DisallowedTools, was.AddDirs
	return before, nil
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
	for r := range overbroad(p, live(p)) {
		wasBroad[r.Text] = true
	}
	for _, r := range live(p) {
		existed[r.Text] = true
	}
	rules := live(v.After)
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
