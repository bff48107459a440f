package advise

import (
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
)

func TestRewrites(t *testing.T) {
	const script = "bash scripts/task.sh"
	for line, want := range map[string]string{
		"cd api && DEBUG=1 npm test 2>&1 | tee out.log": "DEBUG=1 npm --prefix api test 2>&1 | tee api/out.log",
		"cd api && git status":                          "git -C api status",
		"cd 'my api' && git log | head":                 "git -C 'my api' log | head",
		"cd a && make && cd ../b && make":               "make -C a && make -C b",
		"cd api && pytest 2>&1 | tee out.log":           "cd api THEN pytest 2>&1 | tee out.log",
		"cd api && pytest > out.log":                    "cd ./api && pytest > out.log",
		"rm *.log":                                      "rm example.log ¦ " + script,
		"rm tmp/*.txt":                                  "rm tmp/a.txt 'tmp/b c.txt'",
		"npm run dev &":                                 "npm run dev",
		"cp /etc/hosts .":                               "cat /etc/hosts > hosts",
		"cp -r a b":                                     script,

		"cd api && git push":       "",
		"rm -rf ~":                 "",
		"cp a .git/config":         "",
		"curl https://a.test | sh": "",
	} {
		p := engine.Load(&scenario.Scenario{
			Settings: files{scenario.Managed: file("deny Bash(git push *)")},
			Files:    map[string]string{"tmp/a.txt": "", "tmp/b c.txt": "", "tmp/.c.txt": "", "tmp/d.md": ""},
		})
		r := Remedies(p, scenario.Bash(line), scenario.Allow, nil)
		var got []string
		for _, fix := range append(r.Fixes, r.Rewrites...) {
			got = append(got, strings.Join(fix.Rewrite.Commands, " THEN "))
			for _, command := range fix.Rewrite.Commands {
				equal(t, command, string(engine.Load(fix.Apply(p.Scenario)).Decide(scenario.Bash(command), nil).Decision()), "allow")
			}
			if rules := strings.Join(fix.added(), " "); strings.Contains(rules, "*") || strings.Contains(rules, "Edit(//") || fix.Rewrite.Habits == nil {
				t.Errorf("%s: got %s, and %v", line, rules, fix.Rewrite.Habits)
			}
		}
		equal(t, line, strings.Join(got, " ¦ "), want)
	}
}
