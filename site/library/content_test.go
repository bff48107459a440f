package library

import (
	"maps"
	"path"
	"slices"
	"testing"

	"permplay/content"
	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/puzzle"
	"permplay/engine/reference"
	"permplay/engine/scenario"
)

func published(t *testing.T) *Library {
	t.Helper()
	l, err := Load(content.FS)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// An example may show more calls than the scenario that it is named after, and have another client. Nothing else differs.
func TestEveryArticleScenarioIsANamedExample(t *testing.T) {
	families, err := reference.Families()
	if err != nil {
		t.Fatal(err)
	}
	articles := slices.IndexFunc(families, func(f reference.Family) bool { return f.Name == "articles" })
	if articles < 0 {
		t.Fatal("no family is called articles")
	}
	examples := published(t).Examples
	for _, article := range families[articles].Scenarios {
		name := path.Base(reference.ID(article))
		example := examples[name]
		if example == nil {
			t.Errorf("no page has an example called %s", name)
			continue
		}
		if got, want := setting(example.Scenario), setting(article); got != want {
			t.Errorf("%s is set in\n%s\nwant\n%s", name, got, want)
		}
		for _, call := range article.Calls {
			if !slices.ContainsFunc(example.Scenario.Calls, func(shown scenario.Call) bool {
				return shown.Tool == call.Tool && shown.Expect == call.Expect &&
					target(example.Scenario, shown) == target(article, call)
			}) {
				t.Errorf("%s does not show %s for %s", name, call.Expect, call.Subject())
			}
		}
	}
}

// setting prints a scenario without its calls, and with the defaults spelt out.
func setting(s *scenario.Scenario) string {
	bare := s.Clone()
	bare.Calls, bare.Extra, bare.FilesComplete, bare.Trusted = nil, nil, false, new(s.IsTrusted())
	for scope, text := range bare.Settings {
		if root, err := jsontree.Parse(text); err == nil {
			bare.Settings[scope] = root.Compact()
		}
	}
	bare.Client, bare.Mode = "", engine.Load(s).Mode
	return bare.JSON().Compact()
}

// target is a call's command, or its absolute path.
func target(s *scenario.Scenario, call scenario.Call) string {
	if call.Tool == "Bash" || path.IsAbs(call.Subject()) {
		return call.Subject()
	}
	_, cwd, _ := s.Folders()
	return path.Join(cwd, call.Subject())
}

func TestNoEditPuzzleFallsToALazyAnswer(t *testing.T) {
	for name, example := range published(t).Examples {
		if example.Solution == nil {
			continue
		}
		rules := puzzle.Of(example.Scenario)
		for scope := range example.Scenario.Settings {
			if slices.Contains(rules.Locked, string(scope)) {
				continue
			}
			for _, answer := range lazyAnswers(example.Scenario) {
				s := example.Scenario.Clone()
				s.Settings[scope] = answer
				if (rules.MaxRules == 0 || rules.CountRules(s) <= rules.MaxRules) && len(unmet(s)) == 0 {
					t.Errorf("%s is solved by %s", name, answer)
				}
			}
		}
	}
}

// lazyAnswers starts from no rules or from allowing everything, and then spells out each call that
// still has the wrong verdict.
func lazyAnswers(start *scenario.Scenario) []string {
	var answers []string
	for _, blanket := range [][]string{nil, {"Bash"}, {"Edit(**)"}} {
		lists := map[scenario.Decision][]string{scenario.Allow: blanket}
		s := start.Clone()
		s.Settings = map[scenario.Scope]string{scenario.Local: settingsWith(lists)}
		for _, call := range unmet(s) {
			lists[call.Expect] = append(lists[call.Expect], exactRule(s, call))
		}
		answers = append(answers, settingsWith(lists))
	}
	return answers
}

func exactRule(s *scenario.Scenario, call scenario.Call) string {
	switch call.Tool {
	case "Bash":
		return "Bash(" + call.Subject() + ")"
	case "Read":
		return "Read(/" + target(s, call) + ")"
	case "Edit", "Write":
		return "Edit(/" + target(s, call) + ")"
	}
	return call.Tool
}

func settingsWith(lists map[scenario.Decision][]string) string {
	permissions := jsontree.NewObject()
	for _, list := range slices.Sorted(maps.Keys(lists)) {
		permissions.Set(string(list), jsontree.NewStrings(lists[list]))
	}
	return jsontree.NewObject().Set("permissions", permissions).Compact()
}

// unmet returns the calls that do not get the verdict that they expect.
func unmet(s *scenario.Scenario) []scenario.Call {
	policy := engine.Load(s)
	return slices.DeleteFunc(slices.Clone(s.Calls), func(call scenario.Call) bool {
		return policy.Decide(call, nil).Decision() == call.Expect
	})
}
