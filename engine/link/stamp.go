package link

import (
	"slices"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Stamp returns a copy that records the Claude Code version and each call's verdict, in call order.
// A call whose verdict is empty or missing, as while a hook still runs, records none.
func Stamp(s *scenario.Scenario, version string, verdicts []scenario.Decision) *scenario.Scenario {
	stamped := Unstamp(s)
	stamped.Set("version", jsontree.NewString(version))
	for i, verdict := range verdicts[:min(len(verdicts), len(s.Calls))] {
		if verdict != "" {
			stamped.Calls[i] = stamped.Calls[i].With("was", jsontree.NewString(string(verdict)))
		}
	}
	return stamped
}

// Unstamp returns a copy without the record, which no longer holds once the scenario is edited.
func Unstamp(s *scenario.Scenario) *scenario.Scenario {
	plain := s.Clone()
	plain.Set("version", nil)
	for i, call := range plain.Calls {
		plain.Calls[i] = call.With("was", nil)
	}
	return plain
}

// StampedVersion returns the Claude Code version that the scenario was shared under, or "".
func StampedVersion(s *scenario.Scenario) string { return s.Get("version").Str() }

// Change is a call whose verdict is not the recorded one.
type Change struct {
	Call     int
	Was, Now scenario.Decision
}

// Changes compares today's verdicts, in call order, with the recorded ones. Empty verdicts are skipped.
func Changes(s *scenario.Scenario, verdicts []scenario.Decision) []Change {
	var changes []Change
	for i, now := range verdicts[:min(len(verdicts), len(s.Calls))] {
		was := scenario.Decision(s.Calls[i].Get("was").Str())
		if now != "" && now != was && slices.Contains(scenario.Decisions(), was) {
			changes = append(changes, Change{i, was, now})
		}
	}
	return changes
}
