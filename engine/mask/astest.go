package mask

import (
	"maps"

	"permplay/engine/scenario"
)

// AsTest returns the scenario as a file for `permplay test`, with each verdict as an expectation.
// It holds no settings and no hook scripts, so that only the project's real ones can make it pass.
// An unknown verdict would fail that test, so its call expects nothing.
func AsTest(s *scenario.Scenario, verdicts []scenario.Decision) *scenario.Scenario {
	test, hookFiles := s.Clone(), HookFiles(s)
	maps.DeleteFunc(test.Files, func(name, _ string) bool { return hookFiles[name] })
	test.Settings, test.Extra, test.Absent = nil, nil, nil
	test.Set("title", s.Get("title"))
	for i := range test.HookOutcomes {
		test.HookOutcomes[i].Extra = nil
	}
	for i, call := range s.Calls {
		test.Calls[i] = scenario.Call{Tool: call.Tool, Input: call.Input}.With("note", call.Get("note"))
		if i < len(verdicts) && verdicts[i] != scenario.Unknown {
			test.Calls[i].Expect = verdicts[i]
		}
	}
	return test
}

// HookFiles returns the names of the scenario's files that its hooks run or read.
func HookFiles(s *scenario.Scenario) map[string]bool { return findNeeds(s).files }
