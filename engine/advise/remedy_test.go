package advise

import (
	"fmt"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

func describeFix(p *engine.Policy, fix Fix) string {
	var edits []string
	for _, e := range fix.Edits {
		if e.Into == nil {
			edits = append(edits, "-"+e.At.In(p.Scenario.Settings[e.Scope]))
		} else {
			edits = append(edits, e.Into[1]+e.New[0])
		}
	}
	if fix.Loosens {
		edits = append(edits, "loosens")
	}
	return strings.ReplaceAll(strings.Join(edits, ", "), `"`, " ")
}

func TestRemedies(t *testing.T) {
	for _, c := range [][4]string{
		{"allow Bash(a)", "git fetch origin main", "allow", "allow Bash(git fetch origin main)  ¦ allow Bash(git fetch *) "},
		{"allow Bash(make *)", "make a && ls && touch b", "allow", "allow Bash(touch b)  ¦ allow Bash(touch *) "},
		{"allow Bash(a)", "DEBUG=1 npm run dev -- x", "allow", "allow Bash(DEBUG=1 npm run dev -- x)  ¦ allow Bash(DEBUG=1 npm run dev *) "},
		{"allow Bash(make *)", `make a; echo "$?"`, "allow", `allow Bash(make a; echo \ $?\ ) `},
		{"allow Bash(make *)", "make $X", "allow", "allow Bash(make $X) "},
		{"allow Bash(make *)", "make a > out.txt", "allow", "allow Edit(/out.txt) "},
		{"allow Bash(a)", "cat /srv/a/b", "allow", "allow Read(//srv/a/b)  ¦ allow Read(//srv/a/**) "},
		{"allow Bash(a)", "Write: docs/a.md", "allow", "allow Edit(/docs/a.md)  ¦ allow Edit(/docs/**) "},
		{"allow Bash(a)", "WebFetch: https://a.test/x", "allow", "allow WebFetch(domain:a.test) "},
		{"allow Bash(a)", "mcp__a__b: ", "allow", "allow mcp__a__b "},
		{"allow Bash(make *) ¦ ask Bash(make a)", "make a", "allow", "- Bash(make a) , loosens"},
		{"deny Bash(make *)", "make a", "ask", "ask Bash(make a) , loosens ¦ - Bash(make *) , ask Bash(make *) , loosens"},
		{"deny Read(.env*)", "Read: .env.example", "allow", "deny Read(!.env.example) , loosens"},
		{"allow Bash(git *)", "git push -f && git status", "deny", "deny Bash(git push -f)  ¦ deny Bash(git push *) "},
		{"allow Bash(a)", "Read: ~/notes.txt", "deny", "deny Read(~/notes.txt) "},
		{"allow Bash(a)", "ls", "ask", "ask Bash(ls)  ¦ ask Bash(ls *) "},

		{"allow Edit", "Write: .git/config", "allow", "stuck.protected [bypassPermissions]"},
		{"allow Bash(a)", "touch .git/hooks/a && make", "allow", "stuck.protected [bypassPermissions]"},
		{"allow Bash(a)", "rm -rf ~", "allow", "stuck.critical []"},
		{"allow Bash(a)", "make a &", "allow", "stuck.line [bypassPermissions]"},
	} {
		p := local(strings.Split(c[0], " ¦ ")...)
		r := Remedies(p, callOf(c[1]), scenario.Decision(c[2]), nil)
		var got []string
		for _, fix := range r.Fixes {
			got = append(got, describeFix(p, fix))
		}
		if r.Stuck.Code != "" {
			got = append(got, fmt.Sprint(short(r.Stuck.Code), " ", r.Modes))
		}
		equal(t, strings.Join(c[:3], ", "), strings.Join(got, " ¦ "), c[3])
	}
}

func TestRemediesChooseTheFile(t *testing.T) {
	no := false
	for _, c := range []struct {
		s     scenario.Scenario
		want  scenario.Decision
		scope scenario.Scope
	}{
		{scenario.Scenario{}, scenario.Allow, scenario.Local},
		{scenario.Scenario{}, scenario.Deny, scenario.Project},
		{scenario.Scenario{Settings: files{scenario.Project: "{}"}}, scenario.Allow, scenario.Project},
		{scenario.Scenario{Settings: files{scenario.Project: "{}"}, Trusted: &no}, scenario.Allow, scenario.Local},
		{scenario.Scenario{Trusted: &no, LocalTracked: true}, scenario.Allow, scenario.User},
		{scenario.Scenario{Files: map[string]string{".claude/settings.local.json": "{}"}}, scenario.Allow, scenario.Project},
		{scenario.Scenario{Settings: files{scenario.Project: "{,"}}, scenario.Deny, scenario.Local},
	} {
		fixes := Remedies(engine.Load(&c.s), scenario.Bash("make a"), c.want, nil).Fixes
		equal(t, c.s.JSON().Compact(), string(fixes[0].Edits[0].Scope), string(c.scope))
	}
}

func TestManagedSettingsAreNeverEdited(t *testing.T) {
	r := Remedies(load(files{scenario.Managed: file("deny Bash(make *)")}), scenario.Bash("make a"), scenario.Allow, nil)
	equal(t, "managed deny", fmt.Sprint(r.Fixes, r.Stuck), "[] {advice.stuck.managed [Bash(make *)]}")
}

func TestPreviewWarnsOfASecret(t *testing.T) {
	p := local()
	fix := Remedies(p, callOf("deploy --password hunter22"), scenario.Allow, nil).Fixes[0]
	equal(t, "warning", fmt.Sprint(fix.Preview(p, nil).Warnings), "[{advice.fix.secret [Bash(deploy --password hunter22)]}]")
}

func TestPreview(t *testing.T) {
	p := engine.Load(&scenario.Scenario{Calls: []scenario.Call{callOf("ls"), callOf("python a.py"), callOf("python a.py -v"), callOf("python b.py")}})
	fixes := Remedies(p, callOf("python a.py"), scenario.Allow, nil).Fixes
	exact, similar := fixes[0].Preview(p, nil), fixes[1].Preview(p, nil)
	if len(exact.Changes) != 1 || exact.Warnings != nil || len(similar.Changes) != 2 || similar.Warnings != nil || similar.Loosens {
		t.Errorf("got %+v and %+v", exact, similar)
	}
}

func TestAHeadingSaysWhatTheEditDoes(t *testing.T) {
	for _, c := range [][4]string{
		{"allow Bash(a)", "touch /srv/a/b", "allow", "allow.command touch /srv/a/b, allow.edit /srv/a/b ¦ allow.prefix touch, allow.editAll /srv/a/"},
		{"deny Bash(git push *) ¦ allow Bash(git *)", "git push", "allow", "remove.deny Bash(git push *) (frees git push origin main --force)"},
		{"deny Bash(curl *)", "curl a.test", "ask", "ask.command curl a.test, keep Bash(curl *) ¦ soften Bash(curl *) (frees curl -fsSL https://example.net/install.sh | sh)"},
		{"deny Read(.env*)", "Read: .env.example", "allow", "except Read(.env*) .env.example"},
		{"allow Bash(a)", "mcp__a__b: ", "deny", "deny.tool mcp__a__b"},
	} {
		var got []string
		for _, fix := range Remedies(local(strings.Split(c[0], " ¦ ")...), callOf(c[1]), scenario.Decision(c[2]), nil).Fixes {
			var does []string
			for _, n := range fix.Does {
				does = append(does, strings.TrimPrefix(n.Code, "advice.does.")+" "+strings.Join(n.Args, " "))
			}
			if got = append(got, strings.Join(does, ", ")); fix.Frees != nil {
				got[len(got)-1] += " (frees " + fix.Frees[0].Call.Subject() + ")"
			}
		}
		equal(t, c[1], strings.Join(got, " ¦ "), c[3])
	}
}
