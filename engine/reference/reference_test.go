package reference

import (
	"fmt"
	"strings"
	"testing"

	"permplay/content"
	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/scenario"
)

func TestTheEngineAgreesWithEveryRecording(t *testing.T) {
	families, err := Families()
	if err != nil {
		t.Fatal(err)
	}
	messages, err := content.Messages(content.FS, content.English)
	if err != nil {
		t.Fatal(err)
	}
	var hooks hookrun.Host
	defer hooks.Close()
	for _, family := range families {
		t.Run(family.Name, func(t *testing.T) {
			for _, s := range family.Scenarios {
				misses := underEachClient(&hooks, s)
				if family.Name != KnownDifferences {
					for _, miss := range misses {
						t.Errorf("%s: %s", ID(s), miss)
					}
				} else if len(misses) == 0 || messages[NoteKey(s)] == "" {
					t.Errorf("%s must differ and have the message %s; once it agrees, move it to another family", ID(s), NoteKey(s))
				}
			}
		})
	}
}

func underEachClient(hooks *hookrun.Host, s *scenario.Scenario) (misses []string) {
	for _, recorded := range ByClient(s) {
		for _, miss := range disagreements(hooks, recorded) {
			misses = append(misses, string(recorded.StartedBy())+": "+miss)
		}
	}
	return misses
}

func disagreements(hooks *hookrun.Host, s *scenario.Scenario) (misses []string) {
	policy := engine.Load(s)
	if want := s.Get("observed").Get("mode").Str(); want != "" && string(policy.Mode) != want {
		misses = append(misses, fmt.Sprintf("starts in %s, recorded %s", policy.Mode, want))
	}
	for i, result := range hooks.DecideAll(policy, s.Calls) {
		if call := s.Calls[i]; result.Decision() != call.Expect || !SameCause(call, result) {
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

func TestTheLastDrawsAreLargeEnoughToPublish(t *testing.T) {
	draws, err := LastDraws()
	if err != nil || len(draws) == 0 {
		t.Fatalf("got %+v, %v", draws, err)
	}
	for _, draw := range draws {
		if draw.Calls < 2000 || draw.Calls < 3000 && !draw.PowerShell || draw.Agreed+draw.Unknown+draw.FalseComfort > draw.Calls {
			t.Errorf("got %+v", draw)
		}
	}
}

func TestACaseHoldsOtherClientsAnswers(t *testing.T) {
	s, err := scenario.Parse(`{"client":"sdk","observed":{"mode":"default","clients":{"terminal":{"mode":"auto"}}},"calls":[
		{"tool":"Bash","input":{"command":"a"},"expect":"ask","observed":{"by":"other","clients":{"terminal":{"expect":"deny","by":"rule"}}}},
		{"tool":"Bash","input":{"command":"b"},"expect":"allow"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, recorded := range ByClient(s) {
		got = append(got, fmt.Sprintf("%s %s: %s by %s, %s", recorded.Client, recorded.Get("observed").Get("mode").Str(),
			recorded.Calls[0].Expect, recorded.Calls[0].Get("observed").Get("by").Str(), recorded.Calls[1].Expect))
	}
	if strings.Join(got, "; ") != "sdk default: ask by other, allow; terminal auto: deny by rule, allow" {
		t.Errorf("got %q", got)
	}
}
