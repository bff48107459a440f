package reference

import (
	"fmt"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/scenario"
)

func TestTheEngineAgreesWithEveryRecording(t *testing.T) {
	families, err := Families()
	if err != nil {
		t.Fatal(err)
	}
	var hooks hookrun.Host
	defer hooks.Close()
	for _, family := range families {
		t.Run(family.Name, func(t *testing.T) {
			for _, s := range family.Scenarios {
				misses := disagreements(&hooks, s)
				if family.Name != KnownDifferences {
					for _, miss := range misses {
						t.Errorf("%s: %s", ID(s), miss)
					}
				} else if len(misses) == 0 || s.Get("note").Str() == "" {
					t.Errorf("%s must differ and have a note; once it agrees, move it to another family", ID(s))
				}
			}
		})
	}
}

func disagreements(hooks *hookrun.Host, s *scenario.Scenario) (misses []string) {
	policy := engine.Load(s)
	if want := s.Get("observed").Get("mode").Str(); want != "" && string(policy.Mode) != want {
		misses = append(misses, fmt.Sprintf("starts in %s, recorded %s", policy.Mode, want))
	}
	for _, call := range s.Calls {
		if result := hooks.Decide(policy, call); result.Decision() != call.Expect || !SameCause(call, result) {
			misses = append(misses, fmt.Sprintf("%s %q: %s by %s, recorded %s %s", call.Tool, call.Subject(),
				result.Decision(), result.Steps[result.Deciding].Reason, call.Expect, call.Get("observed").Compact()))
		}
	}
	return misses
}

func TestRecordingsAreOfOneReleaseAndHoldNoneOfItsProse(t *testing.T) {
	families, err := Families()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		for _, s := range family.Scenarios {
			if version := s.Get("observed").Get("version").Str(); version != engine.Version || !strings.HasPrefix(ID(s), family.Name+"/") {
				t.Errorf("%s in %s: recorded from %q", ID(s), family.Name, version)
			}
			for _, call := range s.Calls {
				if call.Get("observed").Get("said") != nil || s.Get("observed").Get("warnings") != nil {
					t.Fatalf("%s holds Claude Code's own text", ID(s))
				}
			}
		}
	}
}

func TestTheLastDrawIsLargeEnoughToPublish(t *testing.T) {
	if draw, err := LastDraw(); err != nil || draw.Calls < 10_000 || draw.Agreed+draw.Unknown+draw.FalseComfort > draw.Calls {
		t.Errorf("got %+v, %v", draw, err)
	}
}
