package wire

import (
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/site/view"
)

// Scenario is a scenario as editors hold it.
func Scenario(p **scenario.Scenario) Form {
	return Custom(p, "Scenario", jsontree.Missing, scenario.FromJSON, func(s *scenario.Scenario) *jsontree.Value {
		if s == nil {
			return nil
		}
		return view.Editable(s)
	})
}

// Outcomes is what hook runs came to, by their keys.
func Outcomes(p *hook.Outcomes) Form {
	return Custom(p, "Record<string, HookOutcome>", jsontree.Object,
		func(v *jsontree.Value) (hook.Outcomes, error) { return hook.ReadOutcomes(v), nil }, nil)
}
