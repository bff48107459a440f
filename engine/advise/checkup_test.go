package advise

import (
	"fmt"
	"strings"
	"testing"

	"permplay/engine/scenario"
)

func describe(findings []Finding) string {
	var all []string
	for _, f := range findings {
		text := f.Severity.String() + " " + short(f.Code)
		if f.Meant != nil {
			text += " => " + strings.Join(f.Meant, " + ")
		}
		if f.Tidy {
			text += ", tidy"
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func TestCheckUpFinds(t *testing.T) {
	for rules, want := range map[string]string{
		"deny  Bash(rm *)":                    "error slip.spaces => Bash(rm *)",
		"deny Bash (rm *)":                    "error slip.spaces => Bash(rm *)",
		"allow Bash(npm :*)":                  "warning slip.spaces => Bash(npm:*)",
		"deny bash(rm *)":                     "error problem.ruleLowerCase => Bash(rm *)",
		"deny Bahs(rm *)":                     "error slip.toolName => Bash(rm *)",
		"deny Webfetch":                       "error slip.toolName => WebFetch",
		"deny git push *":                     "error problem.ruleLowerCase => Bash(git push *)",
		"deny Bash(rm *":                      "error problem.ruleParentheses => Bash(rm *)",
		"allow Bash(make):*":                  "warning problem.ruleParentheses => Bash(make:*)",
		"deny Frobnicate":                     "warning slip.unknownTool",
		"allow LS":                            "hint slip.unknownTool",
		"deny Write(.env)":                    "error slip.notConsulted => Edit(.env)",
		"deny Write(/etc/**)":                 "error slip.notConsulted => Edit(//etc/**)",
		"deny Write(.env) ¦ deny Edit(.env)":  "hint needless",
		"allow Write(a/*) ¦ allow Edit(a/*)":  "hint needless, tidy",
		"deny Bash(command:rm *)":             "error slip.mainInput => Bash(command:rm *) + Bash(rm *)",
		"deny Bash:.*sudo.*":                  "error slip.colonForm => Bash(*sudo*)",
		"deny Bash(git push.*)":               "error slip.regex => Bash(git push*)",
		"allow Bash(npm (test|ci))":           "warning slip.regex => Bash(npm test) + Bash(npm ci)",
		`deny Read(.*\.pem$)`:                 `error slip.regex => Read(.*\.pem$) + Read(//**/*.pem)`,
		"deny Read(*.{pem,key})":              "error slip.braces => Read(*.{pem,key}) + Read(*.pem) + Read(*.key)",
		"deny Read($HOME/.ssh/**)":            "error slip.variable => Read($HOME/.ssh/**) + Read(~/.ssh/**)",
		"deny Read(../other/**)":              "error slip.parentUnknown",
		"deny Read(/etc/passwd)":              "error slip.singleSlash => Read(/etc/passwd) + Read(//etc/passwd)",
		"deny Read(.env:*)":                   "error problem.rulePathPrefix => Read(.env*)",
		"deny Bash(git:* push)":               "error slip.colonInMiddle => Bash(git:* push) + Bash(git * push)",
		"deny Bash(git * main:*)":             "error slip.literalStar => Bash(git * main:*) + Bash(git * main) + Bash(git * main *)",
		"deny Bash(rm -rf:/*)":                "error slip.colon => Bash(rm -rf:/*) + Bash(rm -rf /*)",
		"deny Bash(git push --force:main)":    "error slip.colon => Bash(git push --force:main) + Bash(git push --force main)",
		"deny Bash(git push:main)":            "error slip.colon => Bash(git push:main) + Bash(git push main) + Bash(git push * main)",
		"deny Bash(rm:-rf *)":                 "error slip.colon => Bash(rm:-rf *) + Bash(rm -rf *)",
		"allow Bash(cd * && rm *)":            "warning slip.compound",
		"deny Bash(echo * > *)":               "error slip.compound",
		"deny WebFetch(https://a.test/x)":     "error problem.ruleDomain => WebFetch(domain:a.test)",
		"deny WebFetch(domain:a.test/x)":      "error slip.domain => WebFetch(domain:a.test)",
		"allow *":                             "warning problem.ruleAllowGlob, tidy",
		"allow Bash(done)":                    "hint fragment",
		"allow Bash(for f in a b)":            "hint fragment",
		"allow Bash(PGPASSWORD=hunter22 x:*)": "warning secret",
		"deny bash(x --password hunter22)":    "error problem.ruleLowerCase; warning secret",
		"allow Bash(python *)":                "warning broad.code",
		"allow Bash(node -e ':*)":             "warning broad.code",
		"allow Edit(//**)":                    "warning broad.write",

		"allow Bash(make a) ¦ allow Bash(make a)":                     "hint duplicate, tidy",
		"allow Bash(make a) ¦ allow Bash(make *)":                     "hint covered, tidy",
		"allow Bash(make:*) ¦ allow Bash(make *)":                     "hint covered, tidy",
		"allow mcp__a__b ¦ allow mcp__a":                              "hint covered, tidy",
		"deny Bash(rm -r *) ¦ deny Bash(rm *)":                        "hint covered",
		"deny Read(.env.local) ¦ deny Read(.env*)":                    "hint covered",
		"allow Bash(npm run test *) ¦ allow Bash(npm run *)":          "hint covered.outsideAuto",
		"allow Bash(git push origin *) ¦ deny Bash(git push *)":       "warning shadowed.deny",
		"ask Bash(aws s3 ls) ¦ deny Bash(aws *)":                      "warning outranks",
		"ask Bash(aws s3:*) ¦ deny Bash(aws *)":                       "warning outranks",
		"ask Bash(aws s3 *) ¦ deny Bash(aws *)":                       "warning shadowed.deny",
		"allow WebFetch(domain:a.test) ¦ ask WebFetch":                "warning shadowed.ask",
		"allow Read(secrets/public.txt) ¦ deny Read(secrets/**)":      "warning shadowed.deny",
		"allow Bash(cp a) ¦ allow Bash(cp *) ¦ ask Bash(cp a*)":       "warning shadowed.ask",
		"allow Read(//srv/a/b/**) ¦ allow Read(//srv/a/**)":           "hint covered, tidy",
		"allow Bash(make a*) ¦ allow Bash(make a *)":                  "hint covered, tidy",
		"allow Bash(make a && make b) ¦ allow Bash(make a && make b)": "hint duplicate, tidy",
	} {
		equal(t, rules, describe(CheckUp(local(strings.Split(rules, " ¦ ")...))), want)
	}
}

func TestCheckUpRaisesNoFalseAlarm(t *testing.T) {
	for _, rules := range []string{
		"allow Bash( make *)", "allow Bash(npm run test:unit)", "allow Bash(npm run test:* --watch)", "allow Bash(yarn build:*)",
		"allow Bash(ls .*)", "allow Bash(cat a.*)", `allow Bash(grep -E "^(a|b).*$")`, "allow Bash(C:/tools/x.exe:*)",
		"allow Bash(curl http://localhost:*/x)", "allow Bash(for f in a b; do make a; done)", "allow Bash(ls *.js:*)",
		"deny Bash(run_in_background:true)", "deny Bash(timeout:*)", "deny Bash(curl * | sh)", "deny Read(.env.*)", "deny Edit(/src/**)",
		"deny Agent(model:opus)", "deny Write(content:KEY*)", "deny mcp__*", "deny Web*", "allow Task", "deny App_tool",
		"allow Bash(perl *) ¦ deny Bash(perl -e *)",
		"allow Bash(make *) ¦ allow Bash(make $X)",
		"allow Bash(make *) ¦ allow Bash(make a && rm b)",
		"allow Bash(make *) ¦ allow Bash(makedepend)",
		"allow Bash(git commit *) ¦ deny Bash(git commit --amend *)",
		"deny Read(src/*.js) ¦ deny Read(src/a/*.js)",
		"deny Read(.env*) ¦ deny Read(!.env.example) ¦ deny Read(.env*)",
		"deny Edit ¦ deny Edit(.env)",
	} {
		equal(t, rules, describe(CheckUp(local(strings.Split(rules, " ¦ ")...))), "")
	}
}

func TestCheckUpAcrossFiles(t *testing.T) {
	narrow, broad := file("allow Bash(make a)"), file("allow Bash(make *)")
	equal(t, "a personal file makes no shared rule needless", describe(CheckUp(load(files{scenario.Project: narrow, scenario.User: broad}))), "")
	equal(t, "and Tidy stays within one file", describe(CheckUp(load(files{scenario.Local: narrow, scenario.Project: broad}))), "hint covered.elsewhere")
	for _, f := range CheckUp(load(files{scenario.Managed: file("deny Write(a)", "allow Bash(a)", "allow Bash(a)")})) {
		if f.Tidy || f.Fix.Edits != nil {
			t.Errorf("%s would edit managed settings", f.Code)
		}
	}
}

func TestCheckUpRepairsAFile(t *testing.T) {
	p := load(files{scenario.Local: `{"permissions": {"deny": ["Bash(rm *)",]}}`})
	findings := CheckUp(p)
	equal(t, "finding", describe(findings), "error problem.trailingComma")
	equal(t, "repair", findings[0].Fix.Apply(p.Scenario).Settings[scenario.Local], `{"permissions": {"deny": ["Bash(rm *)"]}}`)
}

func TestCheckUpKeys(t *testing.T) {
	for text, want := range map[string]string{
		`{"permissions": {"deny": ["Bash(rm *)"], "deny": []}}`: "error key.repeated",
		`{"permssions": {}}`: "error key.misspelt",
		`{"permissions": {"Deny": [], "allowedTools": []}}`:                 "error key.misspelt; error key.misspelt",
		`{"hooks": {"preToolUse": []}}`:                                     "error key.misspelt",
		`{"defaultMode": "plan"}`:                                           "error key.outside",
		`{"permissions": {"hooks": {}}}`:                                    "error key.inside",
		`{"aKeyOfNextYear": 1, "_hooks": {}, "$schema": "x", "model": "a"}`: "",
	} {
		equal(t, text, describe(CheckUp(load(files{scenario.Local: text}))), want)
	}
}

func TestGroups(t *testing.T) {
	p := local("allow Bash(done)", "allow Bash(make *)", "allow Bash(fi)", "deny Write(a)", "deny Write(b)")
	groups := Groups(CheckUp(p))
	if len(groups) != 2 || len(groups[0]) != 2 || groups[0][0].Severity != Error {
		t.Fatalf("got %v", groups)
	}
	equal(t, "the group's fix", groups[0].Fix().Apply(p.Scenario).Settings[scenario.Local],
		file("allow Bash(done)", "allow Bash(make *)", "allow Bash(fi)", "deny Edit(a)", "deny Edit(b)"))
}

// pile returns rules as they gather in a real file: many under few programs, a third of them covered.
func pile(n int) []string {
	rules := make([]string, n)
	for i := range rules {
		rules[i] = fmt.Sprintf([]string{
			"allow Bash(git task%d *)", "allow Bash(git task%d --all)", `allow Bash(curl -s "http://localhost:3000/api/items/%d")`,
			"allow Bash(tool%d:*)", "deny Read(secrets%d/**)", "ask Bash(* --force%d *)",
		}[i%6], i/6)
	}
	return rules
}

func BenchmarkCheckUp(b *testing.B) {
	for _, n := range []int{250, 2500, 25000} {
		p := local(pile(n)...)
		b.Run(fmt.Sprint("first/", n), func(b *testing.B) {
			for b.Loop() {
				CheckUp(p)
			}
		})
		b.Run(fmt.Sprint("again/", n), func(b *testing.B) {
			var memo Memo
			memo.CheckUp(p)
			for b.Loop() {
				memo.CheckUp(p)
			}
		})
	}
}
