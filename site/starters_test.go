package main

import (
	"slices"
	"testing"

	"permplay/content"
	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/site/library"
	"permplay/site/starter"
)

// eachCombination visits every answer to the chooser's questions. Each starter by itself is one of them.
func eachCombination(t *testing.T, visit func(names []string, powerShell bool, c *starter.Combination, starters map[string]*scenario.Scenario)) {
	t.Helper()
	l, err := library.Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	starters, stacks := startersIn(l), []string{"node", "python", "go", "rust", "infrastructure"}
	if len(starters) != 2*(len(stacks)+2) {
		t.Fatalf("there are %d starters", len(starters))
	}
	for picked := range 1 << len(stacks) {
		for _, place := range [][]string{nil, {"ci"}, {"managed"}} {
			var names []string
			for i, name := range stacks {
				if picked>>i&1 == 1 {
					names = append(names, name)
				}
			}
			for _, powerShell := range []bool{false, true} {
				if all := slices.Concat(names, place); all != nil {
					visit(all, powerShell, starter.Combine(starters, all, powerShell), starters)
				}
			}
		}
	}
}

func TestStartersAreCleanUnderLint(t *testing.T) {
	eachCombination(t, func(names []string, _ bool, c *starter.Combination, _ map[string]*scenario.Scenario) {
		for _, f := range advise.CheckUp(engine.Load(c.Scenario)) {
			t.Fatalf("%v: %s %v at %s", names, f.Code, f.Args, f.Span.In(c.Text()))
		}
	})
}

func TestNoStarterAlarmsTheReport(t *testing.T) {
	eachCombination(t, func(names []string, _ bool, c *starter.Combination, _ map[string]*scenario.Scenario) {
		// Each by itself, and all together.
		if len(names) > 1 && len(names) < 6 {
			return
		}
		if report := survey.Audit(engine.Load(c.Scenario), nil); report.Alarming() || report.Limits != nil || report.Unjudged != nil {
			t.Errorf("%v: %d openings, %d items, limits %v, unjudged %v", names, len(report.Openings), len(report.Items), report.Limits, report.Unjudged)
			for _, o := range report.Openings {
				t.Log(o.Args, o.Trials[0].Call.Subject())
			}
		}
	})
}

func TestCombiningKeepsWhatEachStarterStops(t *testing.T) {
	eachCombination(t, func(names []string, powerShell bool, c *starter.Combination, starters map[string]*scenario.Scenario) {
		policy := engine.Load(c.Scenario)
		for _, name := range names {
			calls := starters[name].Calls
			if powerShell {
				calls = slices.Concat(calls, starters[name+starter.PowerShell].Calls)
			}
			for _, call := range calls {
				got := policy.Decide(call, nil).Decision()
				// The managed baseline's calls run by a developer's own rule, which is no part of the file.
				if (call.Expect == scenario.Deny && got != scenario.Deny) || (call.Expect == scenario.Ask && got == scenario.Allow) ||
					(call.Expect == scenario.Allow && got != scenario.Allow && name != "managed") {
					t.Fatalf("%v: %s is %s, but %s in %s", names, call.Subject(), got, call.Expect, name)
				}
			}
		}
	})
}
