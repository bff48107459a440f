package hookrun

import (
	"slices"
	"testing"

	"permplay/engine"
	"permplay/engine/reference"
	"permplay/engine/scenario"
)

func TestRecordedHooksAgree(t *testing.T) {
	families, err := reference.Families()
	if err != nil {
		t.Fatal(err)
	}
	var h Host
	defer h.Close()
	checked := 0
	for _, family := range families {
		if !slices.Contains([]string{"articles", "hooks", "hook-scripts"}, family.Name) {
			continue
		}
		checked++
		for _, s := range family.Scenarios {
			policy := engine.Load(s)
			for _, call := range s.Calls {
				if result := h.Decide(policy, call); result.Decision() != call.Expect {
					t.Errorf("%s: %s: got %s, want %s", reference.ID(s), call.Subject(), result.Decision(), call.Expect)
					for _, report := range result.Hooks {
						t.Logf("%+v", report.Outcome)
					}
				}
			}
		}
	}
	if checked != 3 {
		t.Errorf("found %d of the three families", checked)
	}
}

func TestEachYieldsWhatDecideAllReturns(t *testing.T) {
	families, err := reference.Families()
	if err != nil {
		t.Fatal(err)
	}
	var h Host
	defer h.Close()
	compared := 0
	for _, family := range families {
		for _, s := range family.Scenarios {
			if family.Name != "articles" && !slices.ContainsFunc(s.Calls, func(c scenario.Call) bool { return c.Tool == "Skill" }) {
				continue
			}
			var got, want []string
			for _, result := range h.DecideAll(engine.Load(s), s.Calls) {
				want = append(want, result.JSON(true).Compact())
			}
			for result := range h.Each(engine.Load(s), s.Calls) {
				got = append(got, result.JSON(true).Compact())
			}
			if compared++; !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %v", reference.ID(s), got, want)
			}
		}
	}
	if compared == 0 {
		t.Error("no scenario was compared")
	}
}
