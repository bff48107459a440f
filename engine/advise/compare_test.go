package advise

import (
	"fmt"
	"testing"

	"permplay/engine"
	"permplay/engine/link"
	"permplay/engine/scenario"
)

func TestABaselineTravelsInALink(t *testing.T) {
	s := &scenario.Scenario{
		Settings: files{scenario.Project: file("allow Bash(make *)", "deny Bash(curl *)")},
		Calls:    []scenario.Call{callOf("make a"), callOf("ls"), callOf("curl a.test")},
	}
	s.Set("baseline", Pin(s))
	s.Settings = files{scenario.Local: file("ask Bash(make *)")}
	packed, _ := link.Encode(s)
	opened, err := link.Decode(packed)
	if err != nil {
		t.Fatal(err)
	}
	before, err := Baseline(opened)
	if err != nil {
		t.Fatal(err)
	}
	var got string
	changes, _ := Compare(engine.Load(before), engine.Load(opened), opened.Calls, nil)
	for _, c := range changes {
		got += fmt.Sprintln(c.Call, c.Before.Decision(), c.After.Decision(), c.Loosened())
	}
	equal(t, "loosened first", got, "2 deny ask true\n0 allow ask false\n")
}

func TestBaselineAsStored(t *testing.T) {
	for baseline, want := range map[string]string{
		`{"settings": {"user": {"permissions": {"deny": ["Bash(ls)"]}}}}`: "deny",
		`{"disallowedTools": ["Bash(ls)"]}`:                               "deny",
		`{}`:                                                              "allow",
		`[]`:                                                              "baseline must be a JSON object",
	} {
		s, _ := scenario.Parse(`{"calls": [], "baseline": ` + baseline + `}`)
		if before, err := Baseline(s); err != nil {
			equal(t, baseline, err.Error(), want)
		} else {
			equal(t, baseline, string(engine.Load(before).Decide(callOf("ls"), nil).Decision()), want)
		}
	}
}
