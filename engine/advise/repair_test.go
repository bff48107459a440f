package advise

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
)

// slippedRule returns a rule with one of the faults that have a repair, or one that only looks so.
func (d dice) slippedRule() string {
	if d.IntN(2) == 0 {
		start := d.pick("", "/", "../", "$HOME/", "$PWD/", "!", " ", "^", "file_path:")
		return rule.Format(d.pick("Read", "Read", "Edit", "Write", "read"), start+d.pick("private/**", "etc/**", "tmp/a", ".env", "{a,b}", "src/*.js", ".env:*"))
	}
	command := d.pick("git push", "make a", "rm", "git:push", "git:* push", "* a", "command:rm", "make\u200b a", "(git|make) a")
	return d.pick("Bash", "Bash", "Bash", "bash", "Bash ") + "(" + command + d.pick("", ":*", " :*", " *", ".*", " ") + ")"
}

// repairs gathers every repair of a rule that the check-up or a near miss offers.
func repairs(p *engine.Policy, calls []scenario.Call) (fixes []Fix) {
	findings := CheckUp(p)
	for _, f := range findings {
		fixes = append(fixes, f.Fix)
	}
	for _, group := range Groups(findings) {
		fixes = append(fixes, group.Fix())
	}
	for _, call := range calls {
		for _, miss := range NearMisses(p, p.Decide(call, nil)) {
			fixes = append(fixes, miss.Fix)
		}
	}
	return slices.DeleteFunc(fixes, func(f Fix) bool { return f.Edits == nil })
}

func TestARepairNeverLoosensOrWritesAnAssumedPath(t *testing.T) {
	d, repaired := dice{rand.New(rand.NewPCG(6, 5))}, 0
	for range 400 {
		entries := []string{"deny " + d.pick("Bash(git *)", "Bash(make *)", "Edit(.env*)", "Read(.env*)"), "ask " + d.pick("Bash(git push)", "Bash(a)")}
		for range 3 {
			entries = append(entries, d.pick("deny ", "deny ", "ask ")+d.slippedRule())
		}
		p := local(entries...).InMode(scenario.Default)
		calls := []scenario.Call{callOf("git push"), callOf("git push -f"), callOf("make a"), callOf("Write: .env"), callOf("Read: .env"), callOf("Read: ../private/a")}
		for _, r := range Live(p) {
			calls = append(calls, example(p, r))
		}
		for _, fix := range repairs(p, calls) {
			repaired++
			after := p.With(fix.Apply(p.Scenario))
			changes, _ := Compare(p, after, calls, nil)
			if len(changes) > 0 && changes[0].Loosened() || strings.Contains(after.Scenario.Settings[scenario.Local], scenario.DefaultHome) {
				t.Fatalf("%q becomes %s", entries, after.Scenario.Settings[scenario.Local])
			}
		}
	}
	if repaired < 400 {
		t.Errorf("only %d repairs were offered", repaired)
	}
}

func TestAProjectsOwnFolderIsNoSlip(t *testing.T) {
	s := &scenario.Scenario{Settings: files{scenario.Project: file("deny Read(/private/**)", "deny Read(/etc/**)", "deny Read(/private/etc/**)")}, Files: map[string]string{"etc/a": ""}}
	equal(t, "findings", describe(CheckUp(engine.Load(s))), "error slip.singleSlash => Read(/private/etc/**) + Read(//private/etc/**)")
}

func TestARealPathIsAskedFor(t *testing.T) {
	s := &scenario.Scenario{Settings: files{scenario.Project: file("deny Read(../secrets/**)")}}
	call := callOf("Read: ../docs/a.md")
	equal(t, "assumed", describe(CheckUp(engine.Load(s))), "error slip.parentUnknown")
	for _, want := range []scenario.Decision{scenario.Allow, scenario.Deny} {
		equal(t, "assumed", short(Remedies(engine.Load(s), call, want, nil).Stuck.Code), "stuck.folders")
	}
	s.Cwd = "/srv/shop"
	equal(t, "given", describe(CheckUp(engine.Load(s))), "error slip.parent => Read(//srv/secrets/**)")
	equal(t, "given", Remedies(engine.Load(s), call, scenario.Allow, nil).Fixes[0].added()[0], "Read(//srv/docs/a.md)")
}
