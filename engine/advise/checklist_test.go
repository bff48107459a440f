package advise

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

var allWell = Answers{Listed: true, Tracked: false, Linked: false, Trusted: true, Current: true}

// runChecklist names the checks that did not pass. A question mark follows an unchecked one.
func runChecklist(s *scenario.Scenario, scope scenario.Scope, call string, answers Answers) (string, scenario.Decision) {
	for q, yes := range answers {
		q.Answer(s, yes)
	}
	p := engine.Load(s)
	result := p.Decide(callOf(call), nil)
	var names []string
	for _, c := range Checklist(p, p.Sources.In(scope), result, answers) {
		if c.Mark != Passed {
			names = append(names, c.Name+map[Mark]string{Unchecked: "?"}[c.Mark])
		}
	}
	return strings.Join(names, " "), result.Decision()
}

func TestChecklistFindsTheOneFault(t *testing.T) {
	for _, c := range [][3]string{
		{"allow Bash(make *)", "make a", ""},
		{"allow Bash(make)", "make a", "wildcard"},
		{"allow Bash(touch:* d)", "touch d", "wildcard"},
		{"allow Bash(make *)", "DEBUG=1 make a", "wildcard"},
		{"allow Read(/srv/**)", "Read: /srv/a", "wildcard"},
		{"allow Bash(git *)", "git status", "read-only"},
		{"allow Bash(make *)", "npm ci && make a", "other-part"},
		{"allow Bash(make *)", "make a > log", "other-part"},
		{"allow Bash(make *)", "make $(pwd)/a $(rm b)", "wildcard? other-part"},
		{"allow Bash(make *) ¦ ask Bash(make a)", "make a", "deny-or-ask"},
		{"allow Bash(make *) ¦ deny Bash(make *)", "make a", "deny-or-ask"},
		{"allow Bash(touch *)", "touch .git/config", "deny-or-ask"},
		{"allow Bash(npm run test:*)", "npm ci && npm run test:unit", "wildcard other-part"},
		{"allow Bash(npm run test:*) ¦ allow Bash(npm ci)", "npm ci && npm run test:unit", "wildcard"},
		{"allow Bash(npm run build) ¦ allow Bash(npm ci)", "npm ci && npm run lint", "other-part"},
		{"allow Bash(make *)", "cd /Users/me/shop && make a", "other-part?"},
		{"allow Bash(make *)", "cd ~/code/shop && make a", "other-part?"},
		{"allow Bash(make *)", "cd /srv/shop && make a && npm ci", "other-part"},
		{"allow Bash(make)", "cd /Users/me/shop && make a", "wildcard other-part?"},
		{"allow Bash(make *)", "cd /etc && make a", "other-part"},
		{"allow Edit(src/**)", "Edit: /workspace/shop/src/a.ts", "wildcard?"},
		{"allow Read(~/notes/**)", "Read: /Users/me/notes/a.md", "wildcard?"},
		{"allow Edit(src/*)", "Edit: lib/a.ts", "wildcard"},
		{"allow WebFetch(domain:a.test)", "WebFetch: https://www.a.test", "wildcard"},
		{"deny Bash(rm *)", "make a", "valid wildcard? other-part?"},
	} {
		got, _ := runChecklist(&scenario.Scenario{Settings: files{scenario.Local: file(strings.Split(c[0], " ¦ ")...)}}, scenario.Local, c[1], allWell)
		equal(t, c[0]+" and "+c[1], got, c[2])
	}
}

func TestChecklistWaitsForWhatABrowserCannotKnow(t *testing.T) {
	known := func(more Answers) Answers {
		answers := Answers{Listed: true, Current: true}
		maps.Copy(answers, more)
		return answers
	}
	for _, c := range []struct {
		scope   scenario.Scope
		answers Answers
		want    string
	}{
		{scenario.Local, nil, "loaded? tracked? restart?"},
		{scenario.User, nil, "loaded? restart?"},
		{scenario.User, Answers{Listed: false, Current: false}, "loaded valid restart"},
		{scenario.Local, known(Answers{Trusted: true}), ""},
		{scenario.Local, known(Answers{Tracked: false}), "tracked?"},
		{scenario.Local, known(Answers{Tracked: false, Linked: false}), ""},
		{scenario.Local, known(Answers{Tracked: true}), "tracked?"},
		{scenario.Local, known(Answers{Tracked: true, Trusted: false}), "tracked"},
		{scenario.Local, known(Answers{Linked: true, Trusted: false}), "tracked"},
		{scenario.Project, known(nil), "tracked?"},
		{scenario.Project, known(Answers{Trusted: false}), "tracked"},
	} {
		if got, _ := runChecklist(&scenario.Scenario{Settings: files{c.scope: file("allow Bash(make *)")}}, c.scope, "make a", c.answers); got != c.want {
			t.Errorf("%s with %v: got %q, want %q", c.scope, c.answers, got, c.want)
		}
	}
}

func TestChecklistNeverPassesACallThatDoesNotRun(t *testing.T) {
	rules := []string{"allow Bash", "allow Bash(make *)", "allow Bash(python *)", "allow Bash(rm *)", "allow Edit", "ask Bash(make a)", "deny Read(a)", "deny Bash"}
	calls := []string{"make a", "make a &", "python a", "rm -rf ~", "rm a", "cd /etc && make a", "make a | sh", "Edit: a", "Edit: .git/a", "make $A", "make '"}
	random, passed := rand.New(rand.NewPCG(4, 14)), 0
	for range 2000 {
		text := file(rules[random.IntN(len(rules))], rules[random.IntN(len(rules))])
		s := &scenario.Scenario{Settings: files{scenario.Local: text}, Mode: scenario.Modes()[random.IntN(6)]}
		call := calls[random.IntN(len(calls))]
		if open, verdict := runChecklist(s, scenario.Local, call, allWell); open == "" {
			if passed++; verdict != scenario.Allow {
				t.Fatalf("%s is %s in %s mode, yet every check passes:\n%s", call, verdict, s.Mode, text)
			}
		}
	}
	if passed == 0 {
		t.Error("no draw passed every check")
	}
}

func TestChecklistNamesTheCauseInEveryFileAndMode(t *testing.T) {
	makes, distrusted := file("allow Bash(make *)"), Answers{Listed: true, Tracked: false, Linked: false, Trusted: false, Current: true}
	for _, c := range []struct {
		settings   files
		mode       scenario.Mode
		answers    Answers
		call, want string
	}{
		{files{scenario.Local: makes}, "", allWell, "make a", ""},
		{files{scenario.Local: makes, scenario.User: "{,}"}, "", allWell, "make a", "valid.otherBroken"},
		{files{scenario.Local: makes, scenario.User: "{,}"}, "", allWell, "npm ci", "wildcard.missesInFile"},
		{files{scenario.Local: makes, scenario.User: file("allow Bash(npm ci)")}, "", allWell, "npm ci", "wildcard.elsewhere"},
		{files{scenario.Local: file("allow Bash(a)"), scenario.Project: makes}, "", distrusted, "make a", "tracked.otherIgnored"},
		{files{scenario.Local: file("allow Bash(npm ci)"), scenario.Project: makes}, "", distrusted, "npm ci && make a", "tracked.otherIgnored"},
		{files{scenario.Local: file("allow Bash(make)", "ask Bash(make *)")}, "", allWell, "make a", "deny-or-ask.overruled"},
		{files{scenario.Local: file("allow Bash(python *)")}, "", allWell, "python a.py", "deny-or-ask.mode"},
		{files{scenario.Local: file("allow Bash(python *)")}, scenario.Default, allWell, "python a.py", ""},
		{files{scenario.Local: file("allow Edit(src/**)")}, scenario.Plan, allWell, "Edit: src/a.ts", "deny-or-ask.mode"},
		{files{scenario.Local: makes}, scenario.DontAsk, allWell, "npm ci && make a", "other-part.asks"},
		{files{scenario.Local: makes}, scenario.Default, allWell, "make a > log", "other-part.asks"},
		{files{scenario.Local: makes}, scenario.AcceptEdits, allWell, "make a > log", ""},
		{files{scenario.Local: makes}, "", Answers{"folder:/srv/shop": false}, "cd /srv/shop && make a", "other-part.asks"},
	} {
		s := &scenario.Scenario{Settings: c.settings, Mode: c.mode, Client: scenario.Terminal}
		for q, yes := range c.answers {
			q.Answer(s, yes)
		}
		p, got := engine.Load(s), ""
		checks := Checklist(p, p.Sources.In(scenario.Local), p.Decide(callOf(c.call), nil), c.answers)
		if cause := Cause(checks); cause != nil {
			got = strings.TrimPrefix(cause.Code, "checklist.")
		}
		equal(t, c.call+" in "+string(p.Mode)+" under "+c.settings[scenario.Local], got, c.want)
		if got == "deny-or-ask.mode" && checks[5].Mark != Passed {
			t.Errorf("%s: the mode's doing also fails %+v", c.call, checks[5])
		}
	}
}
