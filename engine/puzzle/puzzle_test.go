package puzzle

import (
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

const posed = `{
	"mode": "default",
	"settings": {"project": {"permissions": {"deny": ["Bash(rm *)"]}}, "local": {}},
	"files": {"hook.sh": "exit 0", "fixed.sh": "exit 0"},
	"calls": [
		{"tool": "Bash", "input": {"command": "make a"}, "expect": "allow"},
		{"tool": "Bash", "input": {"command": "make deploy"}, "expect": "ask"}
	],
	"puzzle": {"kind": "edit", "locked": ["project", "fixed.sh"], "maxRules": 2}
}`

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func check(start, attempt *scenario.Scenario) Standing {
	var verdicts []scenario.Decision
	for _, call := range attempt.Calls {
		verdicts = append(verdicts, engine.Load(attempt).Decide(call, nil).Decision())
	}
	return Of(start).Check(start, attempt, verdicts)
}

func TestAnyRightAnswerPasses(t *testing.T) {
	start := parse(t, posed)
	for lists, want := range map[string]Standing{
		``:                          {Met: 1},
		`"allow": ["Bash(make a)"]`: {Met: 2, Rules: 1},
		`"allow": ["Bash(make *)"], "ask": ["Bash(make d*)"]`: {Met: 2, Rules: 2},
		`"allow": ["Bash(make *)"]`:                           {Met: 1, Rules: 1},
		`"allow": ["Bash(make a)", "Bash(b)", "Bash(c)"]`:     {Met: 2, Rules: 3, TooManyRules: true},
		`"allow": ["Bash(make a)",]`:                          {Met: 1},
		`"defaultMode": "bypassPermissions"`:                  {Met: 1},
	} {
		attempt := start.Clone()
		attempt.Settings[scenario.Local], attempt.Files["hook.sh"] = `{"permissions": {`+lists+`}}`, "exit 2"
		want.Calls = 2
		if got := check(start, attempt); got != want || got.Solved() != (want.Met == 2 && !want.TooManyRules) {
			t.Errorf("%s: got %+v, want %+v", lists, got, want)
		}
	}
}

func TestOnlyUnlockedFilesMayChange(t *testing.T) {
	start := parse(t, posed)
	for name, tamper := range map[string]func(*scenario.Scenario){
		"locked settings": func(s *scenario.Scenario) { s.Settings[scenario.Project] = "{}" },
		"locked file":     func(s *scenario.Scenario) { s.Files["fixed.sh"] = "exit 2" },
		"new settings":    func(s *scenario.Scenario) { s.Settings[scenario.User] = "{}" },
		"new file":        func(s *scenario.Scenario) { s.Files["new.sh"] = "exit 2" },
		"mode":            func(s *scenario.Scenario) { s.Mode = scenario.AcceptEdits },
		"flag":            func(s *scenario.Scenario) { s.AllowedTools = []string{"WebSearch"} },
		"trust":           func(s *scenario.Scenario) { s.Trusted = new(false) },
		"stated outcome":  func(s *scenario.Scenario) { s.HookOutcomes = []scenario.HookOutcome{{Hook: "x"}} },
		"call":            func(s *scenario.Scenario) { s.Calls = s.Calls[:1] },
	} {
		attempt := start.Clone()
		attempt.Settings[scenario.Local] = `{"permissions": {"allow": ["Bash(make a)"]}}`
		tamper(attempt)
		if got := check(start, attempt); !got.Tampered || got.Met != got.Calls || got.Solved() {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAVerdictThatIsNotKnownYetMeetsNoGoal(t *testing.T) {
	s := parse(t, `{"calls": [{"tool": "Bash", "input": {"command": "ls"}}], "puzzle": {"kind": "predict"}}`)
	if Of(s).Check(s, s, []scenario.Decision{""}).Solved() {
		t.Error("solved")
	}
}

func TestPoseKeepsNothingThatGivesTheAnswerAway(t *testing.T) {
	s := parse(t, `{"title": "T", "baseline": {"settings": {"local": "secret"}}, "version": "secret", "tour": {},
		"calls": [{"tool": "Bash", "input": {"command": "ls"}, "expect": "deny", "was": "deny", "note": "N"}]}`)
	for kind, expect := range map[Kind]scenario.Decision{Predict: "", Edit: scenario.Allow} {
		got := (&Puzzle{Kind: kind}).Pose(s, []scenario.Decision{scenario.Allow})
		text := got.JSON().Compact()
		if strings.Contains(text, "secret") || strings.Contains(text, "deny") || got.Get("tour") != nil || got.Calls[0].Expect != expect {
			t.Errorf("%s keeps too much: %s", kind, text)
		}
		if Of(got).Kind != kind || got.Get("title").Str() != "T" || got.Calls[0].Get("note").Str() != "N" {
			t.Errorf("%s loses something: %s", kind, text)
		}
	}
}
