package main

import (
	"errors"
	"maps"
	"slices"

	"permplay/engine"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

// verdicts decides each call of a scenario, running its hooks.
func (s *site) verdicts(of *scenario.Scenario) []scenario.Decision {
	verdicts := make([]scenario.Decision, len(of.Calls))
	for i, result := range s.host.DecideAll(engine.Load(of), of.Calls) {
		verdicts[i] = result.Decision()
	}
	return verdicts
}

// checkExamples holds every example, puzzle and solution to the verdicts that its block gives.
func (s *site) checkExamples() error {
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(s.library.Examples)) {
		example := s.library.Examples[name]
		for _, c := range example.Cases() {
			verdicts := s.verdicts(c.Scenario)
			err := example.Check(c, verdicts, "the engine")
			if err == nil && c.Scenario == example.Solution && !puzzle.Of(c.Scenario).Check(example.Scenario, c.Scenario, verdicts).Solved() {
				err = example.Errorf(0, "%s would not be accepted from a reader", c.ID)
			}
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}
