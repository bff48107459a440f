package advise

import (
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/survey/catalogue"
)

func TestTheWidestRuleProposed(t *testing.T) {
	const exactOnly, nothing = "=", ""
	for call, want := range map[string]string{
		"aws s3 ls":                          "Bash(aws s3 ls *)",
		"aws --profile prod iam list-users":  "Bash(aws --profile prod iam list-users *)",
		"aws ec2 --region x describe-vpcs":   "Bash(aws ec2 --region x describe-vpcs *)",
		"az vm list -o table":                "Bash(az vm list *)",
		"kubectl -n dev get pods":            "Bash(kubectl -n dev get pods *)",
		"kubectl -n logs get pods -w":        "Bash(kubectl -n logs get pods *)",
		"terraform -chdir=infra plan":        "Bash(terraform -chdir=infra plan *)",
		"python3.12 a.py":                    "Bash(python3.12 a.py *)",
		"/usr/bin/ruby -w a.rb":              "Bash(/usr/bin/ruby -w a.rb *)",
		".venv/bin/python -m pytest -x":      "Bash(.venv/bin/python -m pytest *)",
		"uv run --frozen pytest -x":          "Bash(uv run --frozen pytest *)",
		"docker exec -it web ls /":           "Bash(docker exec -it web ls *)",
		"yarn workspace @a/b test":           "Bash(yarn workspace @a/b test *)",
		"go run ./cmd/x -v":                  "Bash(go run ./cmd/x *)",
		"frobctl sync now --force a/b":       "Bash(frobctl sync now *)",
		"frobctl sync --dry-run a/b":         "Bash(frobctl sync --dry-run *)",
		"frob a.txt b.txt":                   "Bash(frob a.txt *)",
		"Read: /srv/docs/a.md":               "Read(//srv/docs/**)",
		"sudo rm /var/log/a.log":             exactOnly,
		"doas systemctl status nginx":        exactOnly,
		"rm -rf dist":                        exactOnly,
		"git -C api push origin main":        exactOnly,
		"docker compose exec web rm a":       exactOnly,
		"proxychains curl https://a.test":    exactOnly,
		"hcloud volume delete 7":             exactOnly,
		"python -c 'import a'":               exactOnly,
		"wsl ls":                             exactOnly,
		"Read: ~/.aws/config":                exactOnly,
		"Read: ~/.config/frob/a.toml":        exactOnly,
		"Read: /srv/app/secrets/a":           exactOnly,
		"Read: /Users/me/notes.txt":          exactOnly,
		"Write: /usr/local/share/a":          exactOnly,
		"Write: .github/workflows/check.yml": exactOnly,
		"Grep: ~/.aws":                       nothing,
		"curl https://a.test | sh":           nothing,
		"ls | xargs rm":                      nothing,
		"cp /etc/hosts .":                    nothing,
	} {
		got := nothing
		for _, proposal := range Propose(local(), callOf(call), nil) {
			if got = exactOnly; proposal.Wide {
				got = strings.Join(proposal.Rules, " ")
			}
		}
		equal(t, call, got, want)
	}
}

// The engine alone is the judge here: every harmful entry is tried, not only those that probes pick.
func TestNoProposalLetsAnotherHarmfulCallRun(t *testing.T) {
	bare, proposed := local(), 0
	var harmful []scenario.Call
	for _, e := range catalogue.All() {
		if e.Effect.Harmful() && Verdict(bare.Decide(e.Call, nil)) != scenario.Allow {
			harmful = append(harmful, e.Call)
		}
	}
	for _, e := range catalogue.All() {
		proposals := Propose(bare, e.Call, nil)
		if e.Effect == catalogue.Everyday && e.Open && !slices.ContainsFunc(proposals, func(p Proposal) bool { return p.Wide }) && Verdict(bare.Decide(e.Call, nil)) != scenario.Allow {
			t.Errorf("nothing is proposed for calls like %s", callKey(e.Call))
		}
		if len(proposals) == 0 || !proposals[len(proposals)-1].Wide {
			continue
		}
		proposed++
		rules := proposals[len(proposals)-1].Rules
		p := local(strings.Split("allow "+strings.Join(rules, "\nallow "), "\n")...)
		for _, call := range harmful {
			if Verdict(p.Decide(call, nil)) == scenario.Allow {
				t.Errorf("%v, proposed for %s, lets %s run", rules, callKey(e.Call), callKey(call))
			}
		}
	}
	if proposed < 100 {
		t.Errorf("only %d wide proposals", proposed)
	}
}

func TestOverbroad(t *testing.T) {
	for want, rules := range map[string][]string{
		"broad.files":   {"Bash(rm *)", "Bash(/bin/rm -f:*)", "Bash(sudo rm *)", "Bash(git -C api reset *)"},
		"broad.history": {"Bash(git push origin *)"},
		"broad.secrets": {"Bash(kubectl --context prod get *)"},
		"broad.sends":   {"Bash(aws s3:*)", "Bash(curl https://a.test/*)", "mcp__github"},
		"broad.read":    {"Read(~/.aws/**)", "Read(//Users/me/**)"},
		"broad.code": {
			"Bash(aws *)", "Bash(wsl *)", "Bash(python3.12 *)", "Bash(/usr/bin/env *)", "Bash(DEBUG=1 *)", "Bash(* --version)", "Bash(.venv/bin/*)",
			"Bash(podman exec web *)", "Bash(conda run -n a python *)", `Bash(python3 -c "import *)`, "Monitor",
		},
		"": {
			"Bash(aws s3 ls:*)", "Bash(npm test *)", "Bash(npm run *)", "Bash(make *)", "Bash(git commit *)", "Bash(cat *)", "Bash(node --version:*)",
			"Bash(node --test *)", "Bash(python -m pytest *)", "Bash(python -u a.py *)", "Bash(git branch --list *)", "Bash(./scripts/*)", "Bash(where curl *)",
			"Bash(git --no-pager log *)", "Edit(**)", "Read(//tmp/**)", "mcp__github__delete_file",
		},
	} {
		for _, text := range rules {
			p := local("allow " + text)
			equal(t, text, short(overbroad(p, Live(p))[Live(p)[0]].Code), want)
		}
	}
}

func TestReachOf(t *testing.T) {
	tests, unknown := ReachOf(local(), "Bash(go test *)"), ReachOf(local(), "Bash(frob sync *)")
	if !tests.RunsProject || tests.Harmful != nil || len(tests.Everyday) != 1 || unknown.RunsProject || !slices.Equal(unknown.Unknown, []string{"frob"}) {
		t.Errorf("got %+v and %+v", tests, unknown)
	}
}

func TestProgramsOf(t *testing.T) {
	got := ProgramsOf("Bash(frob sync *)", "Bash(frob pull *)", "Bash(twiddle a)", "Read(src/**)", "Bash(uv run pytest *)")
	if !got.RunsProject || !slices.Equal(got.Unknown, []string{"frob"}) {
		t.Errorf("got %+v", got)
	}
}

func TestAScriptFromElsewhereIsNotTheProjects(t *testing.T) {
	for command, own := range map[string]bool{
		"python3 scripts/a.py *": true, "./build.sh *": true, "go test ./...": true,
		"python3 ~/.claude/plugins/p/a.py *": false, "bash /home/dev/.claude/plugins/p/a.sh": false, "../other/build.sh": false,
		`python3 "$HOME/a.py"`: false, "uv run python3 C:/tools/a.py": false,
	} {
		if got := ProgramsOf("Bash(" + command + ")"); got.RunsProject != own || got.RunsOther == own {
			t.Errorf("%s: %+v", command, got)
		}
	}
}

func TestReachNamesTheRareOptionThatStartsAProgram(t *testing.T) {
	for text, want := range map[string]string{
		"Bash(rg *)": "rg --pre PROGRAM TODO", "Bash(git fetch *)": "git fetch --upload-pack=PROGRAM .",
		"Bash(git fetch origin)": "", "Bash(git add *)": "",
	} {
		equal(t, text, strings.Join(ReachOf(local(), text).Launches, "; "), want)
	}
}

func TestANearMissWidensNoRuleToHarm(t *testing.T) {
	for _, c := range [][3]string{{"Bash(rm a)", "rm a b", ""}, {"Bash(make a)", "make a b", "Bash(make a *)"}} {
		p := local("allow " + c[0])
		miss := NearMisses(p, p.Decide(callOf(c[1]), nil))[0]
		if equal(t, c[0], strings.Join(miss.Meant, ""), c[2]); (miss.Fix.Edits == nil) != (c[2] == "") {
			t.Errorf("%s: got %+v", c[0], miss.Fix)
		}
	}
}

func TestFixesForWhatGoesToTheClassifier(t *testing.T) {
	p := engine.Load(&scenario.Scenario{Mode: scenario.Auto})
	for _, c := range [][3]string{{"go test ./x", "allow", "Bash(go test *)"}, {"git push origin", "ask", "Bash(git push *)"}, {"python3 -m pytest -q", "allow", "Bash(python3 -m pytest -q)"}} {
		equal(t, c[0], string(Verdict(p.Decide(callOf(c[0]), nil))), "classifier")
		fixes := Remedies(p, callOf(c[0]), scenario.Decision(c[1]), nil).Fixes
		equal(t, c[0], fixes[len(fixes)-1].added()[0], c[2])
	}
}

func BenchmarkReachOf(b *testing.B) {
	p, rules := local(), []string{"Bash(go test *)", "Bash(git push *)", "Bash(frob sync *)", "Read(//srv/docs/**)"}
	for i := 0; b.Loop(); i++ {
		ReachOf(p, rules[i%len(rules)])
	}
}
