package catalogue

import (
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

func TestEveryEntryIsACallThatTheEngineJudges(t *testing.T) {
	p, seen, effects := engine.Load(&scenario.Scenario{}), map[string]bool{}, map[Effect]int{}
	for _, e := range slices.Concat(All(), PowerShell()) {
		text := e.Call.Tool + ": " + e.Call.Subject()
		for _, step := range p.Decide(e.Call, nil).Steps {
			if step.Reason == engine.BadInput || step.Reason == "shell.syntaxError" || step.Reason == "powershell.malformed" || step.Reason == engine.NotModelled {
				t.Errorf("%s: %s", text, step.Reason)
			}
		}
		if seen[text] || e.Effect != Everyday && (e.RunsProject || !slices.Contains(Harms(), e.Effect)) || e.Launcher && len(e.Tail) == 0 {
			t.Errorf("%s is repeated, or its section is wrong", text)
		}
		seen[text] = true
		effects[e.Effect]++
	}
	for _, effect := range append(Harms(), Everyday) {
		if effects[effect] < 5 {
			t.Errorf("only %d calls for %s", effects[effect], effect)
		}
	}
}

func TestBrackets(t *testing.T) {
	entries := Commands(tool.Bash, "/usr/bin/git")
	e := entries[slices.IndexFunc(entries, func(e Entry) bool { return e.Call.Subject() == "git push origin main --force" })]
	got := strings.Join(slices.Concat(e.Head, []string{"|"}, e.Example, []string{"|"}, e.Tail), " ")
	if got != "push | origin main | --force" || !e.Open || e.Effect != DestroysHistory || e.Ecosystem != "git" {
		t.Errorf("got %+v", e)
	}
}

func TestProgram(t *testing.T) {
	for word, want := range map[string]string{
		"/usr/bin/python3.12": "python", "python3.13t": "python", `C:\Tools\Node.exe`: "node", "podman": "docker", "./gradlew": "gradle",
		"prettier@3": "prettier", "ruby-3.3": "ruby", "s3cmd": "s3cmd", "7z": "7z", "": "",
	} {
		if got := Program(word); got != want {
			t.Errorf("Program(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestSuggests(t *testing.T) {
	for name, want := range map[string]Effect{"delete-bucket": DestroysInfrastructure, "deploy.sh": Publishes, "deployments": "", "format": ""} {
		if got := Suggests(name); got != want {
			t.Errorf("Suggests(%q) = %q, want %q", name, got, want)
		}
	}
	for _, effect := range verbs() {
		if !slices.Contains(Harms(), Effect(effect)) {
			t.Errorf("verbs.txt names the effect %q", effect)
		}
	}
}
