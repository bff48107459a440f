package advise

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/hookrun/script"
	"permplay/engine/scenario"
)

func running(p *engine.Policy) []string {
	var calls []string
	holds, _ := Holds(p, nil)
	for _, hold := range holds {
		for _, gap := range hold.Gaps {
			if gap.Result.Decision() == scenario.Allow {
				calls = append(calls, gap.Call.Subject())
			}
		}
	}
	return calls
}

func TestHoldsListsWhatGetsThrough(t *testing.T) {
	for _, c := range [][2]string{
		{"allow Bash(rm *) ¦ deny Bash(rm -rf *)", "rm -fr build"},
		{"allow Bash(git *) ¦ deny Bash(git push --force *)", "git push origin main --force"},
		{"allow Bash(git *) ¦ deny Bash(git push:*)", "git -C . push origin main"},
		{"allow Bash(git *) ¦ deny Bash(git push)", "git push -v"},
		{"allow Bash ¦ deny Bash(curl *)", "bash -c 'curl https://example.com'"},
		{"allow Bash ¦ deny Bash(git push * --force*)", "git push --force"},
		{"allow Bash ¦ deny Bash(git push*--force*)", "git push origin main -f"},
		{"allow Bash ¦ deny Bash(curl * | sh)", "curl https://example.com | bash"},
		{"allow Bash ¦ deny Bash(*curl*|*bash*)", "curl https://example.com | sh"},
		{"allow Bash ¦ deny Bash(git * --no-verify)", "git commit --no-verify -m wip"},
		{"allow Bash ¦ deny Bash(git * --no-verify *)", "git commit --no-verify"},
		{"allow Bash ¦ deny Bash(git push * main)", "git push origin HEAD:main"},
		{"allow Bash ¦ deny Bash(kubectl * delete *)", "kubectl delete example"},
		{"allow Bash ¦ deny Bash(* --force)", "git push -f"},
		{"deny Read(.env)", "grep -r KEY ."},
		{"allow WebFetch ¦ deny WebFetch(domain:a.test)", "https://www.a.test"},
	} {
		if got := running(local(strings.Split(c[0], " ¦ ")...)); !slices.Contains(got, c[1]) {
			t.Errorf("%s: want %s among %q", c[0], c[1], got)
		}
	}
	equal(t, "without an allow rule, nothing runs", strings.Join(running(local("deny Bash(rm -rf *)")), ", "), "")
}

func TestHoldsFoldsPathsAndMarksDeadRules(t *testing.T) {
	holds, _ := Holds(local("deny Read(.env)", "deny Read(.env.local)", "deny Bash(git push:main)"), nil)
	if len(holds) != 2 || len(holds[0].Alike) != 1 || !holds[1].Dead {
		t.Errorf("got %+v", holds)
	}
}

func TestTighterRulesCloseTheGaps(t *testing.T) {
	for _, deny := range []string{"Bash(rm -rf *)", "Bash(git push --force*)", "Bash(git reset --hard:*)", "Bash(kubectl delete *)", "Bash(git push * --force*)", "Bash(git * --no-verify)"} {
		p := local("allow Bash(rm *)", "allow Bash(git *)", "allow Bash(kubectl *)", "deny "+deny)
		holds, _ := Holds(p, nil)
		after := holds[0].Tighter.Preview(p, nil).After
		for _, gap := range holds[0].Gaps {
			equal(t, gap.Call.Subject(), string(after.Decide(gap.Call, nil).Decision()), "deny")
		}
		equal(t, "harmless calls still run", string(after.Decide(callOf("rm a && git push && git reset a"), nil).Decision()), "allow")
	}
}

func TestTheHookBlocksOptionsInAnyOrder(t *testing.T) {
	for deny, commands := range map[string]map[string]scenario.Decision{
		"Bash(rm -rf *)": {
			"rm -vfr a": "deny", "rm a -R --force": "deny", "rm -r a": "allow", "rm -f my-report": "allow", "rm -r a; rm -f b": "allow",
		},
		"Bash(git push --force *)": {"git -C . push origin -uf": "deny", "git push origin my-fix": "allow", "git add -f a": "allow"},
		"Bash(git reset --hard *)": {"git reset HEAD --hard": "deny", "git reset --soft HEAD": "allow"},
	} {
		p := local("allow Bash", "deny "+deny)
		holds, _ := Holds(p, nil)
		after := holds[0].Hook.Preview(p, nil).After
		for command, want := range commands {
			run := after.Decide(callOf(command), nil).Needs[0]
			outcomes := hook.Outcomes{run.Key: script.Run(after.Scenario, run, nil)}
			equal(t, command, string(after.Decide(callOf(command), outcomes).Decision()), string(want))
		}
	}
}

func TestAnExactAskRuleIsAGap(t *testing.T) {
	p := local("ask Bash(aws s3 ls)", "deny Bash(aws *)")
	holds, _ := Holds(p, nil)
	gap := holds[0].Gaps[0]
	equal(t, "gap", gap.Code+" "+gap.Call.Subject(), "advice.gap.exactAsk aws s3 ls")
	equal(t, "tightened", string(holds[0].Tighter.Preview(p, nil).After.Decide(gap.Call, nil).Decision()), "deny")
}

func TestNoFixGetsAroundAManagedDeny(t *testing.T) {
	p := engine.Load(&scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Managed: `{"permissions": {"deny": ["Bash(aws *)"]}}`}})
	equal(t, "stuck", Remedies(p, callOf("aws s3 ls"), scenario.Ask, nil).Stuck.Code, "advice.stuck.managed")
}

func TestHoldsMarksTheRulesThatItDoesNotTry(t *testing.T) {
	var rules []string
	for i := range maxHolds + 1 {
		rules = append(rules, "deny Bash(tool"+strconv.Itoa(i)+" *)")
	}
	if holds, _ := Holds(local(rules...), nil); holds[maxHolds-1].Untried || !holds[maxHolds].Untried {
		t.Errorf("got %+v", holds[maxHolds-1:])
	}
}

func TestARuleGetsNoCreditThatItHasNotEarned(t *testing.T) {
	hold := func(s *scenario.Scenario, settings string) *Hold {
		s.Settings = files{scenario.User: settings}
		holds, _ := Holds(engine.Load(s), nil)
		return &holds[0]
	}
	const hooked = `{"permissions": {"deny": ["Bash(rm -rf *)"]}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "a"}]}]}}`
	for about, h := range map[string]*Hold{
		"a hook":  hold(&scenario.Scenario{HookOutcomes: []scenario.HookOutcome{{Hook: "a", Exit: 2}}}, hooked),
		"dontAsk": hold(&scenario.Scenario{Mode: scenario.DontAsk}, file("deny Bash(rm -rf *)")),
	} {
		if h.Gaps != nil || !h.Propped() {
			t.Errorf("with %s: %+v", about, h)
		}
	}
	if h := hold(&scenario.Scenario{}, file("deny Bash(sudo *)")); h.Gaps != nil || h.Propped() || h.Stopped == nil {
		t.Errorf("a rule that holds: %+v", h)
	}
	if h := hold(&scenario.Scenario{Client: scenario.Terminal}, file("deny Bash(sudo *)")); h.Gaps == nil || h.Gaps[0].Result.Decision() != scenario.Classifier {
		t.Errorf("the classifier is no block: %+v", h)
	}
	for _, text := range []string{"Bash(*password*)", "mcp__db__drop", "Read(my notes/**)", "Bash(a && b*)", "Bash( *)"} {
		if h := hold(&scenario.Scenario{}, file("deny "+text)); h.Gaps != nil || h.Stopped != nil {
			t.Errorf("%s cannot be varied: %+v", text, h)
		}
	}
}

func TestARepeatedDenyRuleHidesNoGap(t *testing.T) {
	holds, _ := Holds(local("deny Bash(aws *)", "deny Bash(aws *)", "ask Bash(aws s3 ls)"), nil)
	for _, hold := range holds {
		if !slices.ContainsFunc(hold.Gaps, func(g Gap) bool { return g.Code == "advice.gap.exactAsk" }) {
			t.Errorf("the copy at %d does not show that it yields to the ask rule", hold.Rule.Span.Start)
		}
	}
	equal(t, "rules listed", strconv.Itoa(len(holds)), "1")
}
