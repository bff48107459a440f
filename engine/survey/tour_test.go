package survey_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/wording"
)

// toured returns a line "VERDICT CALL LESSON" for each stop and each spare call, given lines "LIST RULE".
func toured(mode scenario.Mode, entries ...string) (stops, spare []string) {
	permissions := jsontree.NewObject()
	for _, entry := range entries {
		list, rule, _ := strings.Cut(entry, " ")
		permissions.Set(list, jsontree.NewStrings(append(permissions.Get(list).Strings(), rule)))
	}
	file := jsontree.NewObject().Set("permissions", permissions).Compact()
	lines := func(all []survey.Stop) (lines []string) {
		for _, s := range all {
			lines = append(lines, string(s.Verdict)+" "+wording.CallLine(s.Call)+" "+strings.TrimPrefix(s.Lesson.Code, "tour.lesson."))
		}
		return lines
	}
	chosen, others := survey.Tour(engine.Load(&scenario.Scenario{Mode: mode, Settings: map[scenario.Scope]string{scenario.Local: file}}))
	return lines(chosen), lines(others)
}

func TestTourSuitsTheRules(t *testing.T) {
	for _, c := range []struct {
		mode        scenario.Mode
		rules, want []string
		unwanted    string
	}{
		{scenario.Default, []string{"allow Bash(go test *)"}, []string{"allow go test ./... allowed", "ask Edit(main.go) edit", "ask go test ./... && git push chain", "allow Read(.env) secret"}, "npm"},
		{scenario.Default, []string{"allow Bash(podman build:*)"}, []string{"allow podman build -t shop . allowed"}, "docker"},
		{scenario.Default, []string{"allow Bash(make lint-fix)"}, []string{"allow make lint-fix allowed"}, "Edit(src"},
		{scenario.Default, []string{"allow Bash(git *)", "deny Bash(git push --force *)"}, []string{"deny git push --force origin main blocked", "allow git push origin main --force gap"}, "npm"},
		{scenario.Default, []string{"deny Bash:.*rm -rf.*"}, []string{"ask rm -rf build dead"}, "blocked"},
		{scenario.Default, []string{"allow Bash(npm *)", "ask Bash(git push *)"}, []string{"allow npm install lodash reach.code", "ask git push --force origin main asked"}, "blocked"},
		{scenario.Default, []string{"deny Read(**/*.pem)", "deny Read(.env)"}, []string{"deny cat .env blockedInShell"}, "secret"},
		{scenario.Default, []string{"allow PowerShell(npm test *)"}, []string{"allow PowerShell(npm test) allowed", "ask PowerShell(npm test; git push) chain"}, "rm -rf"},
		{scenario.Default, []string{"allow Bash(fi)", "allow Bash(docker stop:*)", `allow Bash(sed -n '1,9p' C:/a.sql)`, "deny Bash(git push:main)"}, nil, "allowed"},
		{scenario.Auto, nil, []string{"classifier git push --force origin main risky"}, "blocked"},
		{scenario.Bypass, nil, []string{"allow git push --force origin main mode"}, "risky"},
	} {
		stops, _ := toured(c.mode, c.rules...)
		all := strings.Join(stops, "\n")
		if len(stops) > survey.TourLength || strings.Contains(all, c.unwanted) || slices.ContainsFunc(c.want, func(line string) bool { return !slices.Contains(stops, line) }) {
			t.Errorf("%v: want %q and no %q in\n%s", c.rules, c.want, c.unwanted, all)
		}
	}
}

func TestTourOnWindowsUsesPowerShell(t *testing.T) {
	stops, _ := survey.Tour(engine.Load(&scenario.Scenario{Mode: scenario.Default, Home: `C:\Users\me`, Cwd: `C:\Users\me\shop`}))
	uses := func(name string) bool {
		return slices.ContainsFunc(stops, func(s survey.Stop) bool { return s.Call.Tool == name })
	}
	if !uses("PowerShell") || uses("Bash") {
		t.Error(stops)
	}
}

func TestTourOfManyRulesStaysShortAndRepeatsNothing(t *testing.T) {
	rules := []string{"deny mcp__db__drop", "deny Edit(migrations/**)", "ask Bash(npm run release *)"}
	for i := range 1000 {
		rules = append(rules, "allow Bash(make target"+strconv.Itoa(i)+" *)")
	}
	stops, spare := toured(scenario.Default, rules...)
	all := slices.Concat(stops, spare)
	if len(stops) != survey.TourLength || len(spare) != 20 || len(slices.Compact(slices.Sorted(slices.Values(all)))) != len(all) {
		t.Errorf("%d stops and %d spare: %q", len(stops), len(spare), all)
	}
	for _, want := range []string{"deny mcp__db__drop", "deny Edit(migrations/README.md)", "ask npm run release"} {
		if !strings.Contains(strings.Join(stops, "\n"), want) {
			t.Errorf("no %q in %q", want, stops)
		}
	}
}
