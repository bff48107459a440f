package engine

import (
	"testing"

	"permplay/engine/scenario"
)

func TestWhatCannotBeSeenIsUnknownUnlessARuleOrTheModeSettlesIt(t *testing.T) {
	for _, call := range []scenario.Call{scenario.NewCall("Artifact", ""), scenario.NewCall("Skill", "unseen")} {
		whole := `"` + call.Tool + `"`
		for want, policy := range map[scenario.Decision]*Policy{
			scenario.Unknown: Load(withRules("allow", "")),
			scenario.Allow:   Load(withRules("allow", whole)),
			scenario.Ask:     Load(withRules("ask", whole)),
			scenario.Deny:    Load(withRules("deny", whole)),
		} {
			if got := policy.Decide(call, nil).Decision(); got != want {
				t.Errorf("%s: got %s, want %s", call.Tool, got, want)
			}
		}
		if got := Load(&scenario.Scenario{Mode: scenario.Bypass}).Decide(call, nil).Decision(); got != scenario.Allow {
			t.Errorf("%s in bypassPermissions: got %s", call.Tool, got)
		}
	}
}

func TestADeniedSubagentIsTheCauseThoughTheCallPasses(t *testing.T) {
	for _, mode := range []scenario.Mode{scenario.Default, scenario.Bypass} {
		result := Load(withRules("deny", `"Agent(Explore)"`)).InMode(mode).Decide(scenario.NewCall("Agent", "Explore"), nil)
		if cause := result.Steps[result.Cause]; result.Decision() != scenario.Allow || cause.Reason != AgentRefused || cause.Rule == nil {
			t.Errorf("%s: got %+v", mode, result.Steps)
		}
	}
}

func TestHooksThatRaceMakeTheVerdictUnknown(t *testing.T) {
	for event, replies := range map[string][2]string{
		"PreToolUse":        {`"updatedInput": {"command": "ls"}`, `"updatedInput": {"command": "make"}`},
		"PermissionRequest": {`"decision": {"behavior": "allow"}`, `"decision": {"behavior": "deny"}`},
	} {
		s := &scenario.Scenario{Settings: map[scenario.Scope]string{
			scenario.User: `{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "a"}, {"type": "command", "command": "b"}]}]}}`,
		}}
		for i, name := range []string{"a", "b"} {
			stdout := `{"hookSpecificOutput": {"hookEventName": "` + event + `", ` + replies[i] + `}}`
			s.HookOutcomes = append(s.HookOutcomes, scenario.HookOutcome{Hook: name, Stdout: stdout})
		}
		result := Load(s).Decide(scenario.Bash("make"), nil)
		if deciding := result.Steps[result.Deciding]; deciding.Effect != scenario.Unknown || deciding.Hook.Meaning.Code != "hook.races" {
			t.Errorf("%s: got %+v", event, result.Steps)
		}
	}
}

func TestADeniedSubagentAssumesNoTrust(t *testing.T) {
	s := &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Project: `{"permissions": {"deny": ["Agent(Explore)"]}}`}}
	for _, step := range Load(s).Decide(scenario.NewCall("Agent", "Explore"), nil).Steps {
		if step.Reason == AssumesTrust {
			t.Error("a deny rule counts in an untrusted folder too")
		}
	}
}

func TestAVerdictNamesEveryHookThatCouldChangeIt(t *testing.T) {
	s := &scenario.Scenario{Settings: map[scenario.Scope]string{
		scenario.User: `{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "https://a.example"}, {"type": "http", "url": "https://b.example"}]}]}}`,
	}}
	answer := Load(s).Decide(scenario.Bash("ls"), nil).JSON(false)
	if got := answer.Get("dependsOn").Strings(); len(got) != 2 || answer.Get("provisional").Str() != "allow" {
		t.Errorf("got %s", answer.Compact())
	}
}

func withRules(list, rules string) *scenario.Scenario {
	return &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Local: `{"permissions": {"` + list + `": [` + rules + `]}}`}}
}

func TestWindowsPathsFollowTheDocumentationAndSaySo(t *testing.T) {
	for _, c := range []struct {
		list, rule, path string
		want             scenario.Decision
	}{
		{"deny", `"Read(//c/**/.env)"`, `C:\Users\al\shop\.env`, scenario.Deny},
		{"deny", `"Read(//c/**/.env)"`, `D:\.env`, scenario.Ask},
		{"deny", `"Read(//**/.env)"`, `D:\a\.env`, scenario.Deny},
		{"deny", `"Read(secrets/**)"`, `lib\secrets\a`, scenario.Deny},
		{"allow", `"Read(~/notes/**)"`, `C:\Users\al\notes\a`, scenario.Allow},
		{"allow", "", `c:/users/al/shop/a`, scenario.Allow},
		{"allow", "", `C:\Users\al\shop2\a`, scenario.Ask},
	} {
		s := withRules(c.list, c.rule)
		s.Home, s.Cwd = `C:\Users\al`, `C:\Users\al\shop`
		result := Load(s).Decide(scenario.NewCall("Read", c.path), nil)
		if result.Decision() != c.want || result.Steps[0].Reason != WindowsDocumented {
			t.Errorf("%+v: got %+v", c, result.Steps)
		}
	}
}

func TestARepeatedRuleIsOneStepUnlessAnExceptionStandsBetween(t *testing.T) {
	read := scenario.NewCall("Read", "a.env")
	for rules, c := range map[string]struct {
		call scenario.Call
		want int
	}{
		`"Bash(rm *)", "Bash(ls)", "Bash(rm *)"`:        {scenario.Bash("rm a"), 1},
		`"Bash(rm *)", "Bash(rm:*)"`:                    {scenario.Bash("rm a"), 2},
		`"Read(*.env)", "Read(*.env)"`:                  {read, 1},
		`"Read(*.env)", "Read(!a.env)", "Read(*.env)"`:  {read, 1},
		`"Read(!a.env)", "Read(*.env)", "Read(!a.env)"`: {read, 0},
	} {
		denials := 0
		for _, step := range Load(withRules("deny", rules)).Decide(c.call, nil).Steps {
			if step.Effect == scenario.Deny {
				denials++
			}
		}
		if denials != c.want {
			t.Errorf("%s: %d steps deny, want %d", rules, denials, c.want)
		}
	}
}
