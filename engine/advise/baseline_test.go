package advise

import (
	"testing"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/hookrun/script"
	"permplay/engine/mask"
	"permplay/engine/scenario"
)

func TestEachSideRunsItsOwnScriptAlsoOnceMasked(t *testing.T) {
	s := &scenario.Scenario{
		Settings: files{scenario.Project: `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh"}]}]}}`},
		Files:    map[string]string{"guard.sh": "#!/bin/sh\nexit 2\n", ".env": "swordfish"},
		Calls:    []scenario.Call{callOf("ls")},
	}
	s.Set("baseline", Pin(s))
	if s.Calls = append(s.Calls, callOf("pwd"))[1:]; Drifts(s) != nil {
		t.Errorf("the calls are not pinned: %+v", Drifts(s))
	}
	s.Files = map[string]string{"guard.sh": "#!/bin/sh\nexit 0\n"}
	s, _ = mask.Scenario(s)
	before, err := Baseline(s)
	if err != nil || before.Files[".env"] == "swordfish" {
		t.Fatal(err, s.JSON().Compact())
	}
	_, needs := Compare(engine.Load(before), engine.Load(s), s.Calls, nil)
	outcomes := hook.Outcomes{needs[0].Key: script.Run(before, needs[0], nil), needs[1].Key: script.Run(s, needs[1], nil)}
	changes, _ := Compare(engine.Load(before), engine.Load(s), s.Calls, outcomes)
	if len(changes) != 1 || changes[0].Before.Decision() != scenario.Deny || changes[0].After.Decision() != scenario.Allow {
		t.Errorf("got %+v for %s", changes, s.JSON().Compact())
	}
}
