package hookrun

import (
	"slices"
	"testing"

	"permplay/engine"
	"permplay/engine/reference"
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
