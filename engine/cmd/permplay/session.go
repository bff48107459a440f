package main

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/setup"
	"permplay/engine/wording"
)

// session is a discovered scenario with its calls decided.
type session struct {
	wording.Catalogue
	found   *setup.Found
	policy  *engine.Policy
	results []*engine.Result
	// really is set under --run-hooks.
	really *hookrun.Project
}

func newSession(found *setup.Found, runHooks bool) (*session, error) {
	words, err := loadWords()
	if err != nil {
		return nil, err
	}
	found.LookAround()
	found.AddImports()
	s := &session{Catalogue: words, found: found}
	if runHooks {
		s.really = ownProject(found)
	}
	s.policy, s.results = judge(found.Scenario, found.Scenario.Calls, s.really, found.Fill)
	for _, source := range s.policy.Sources {
		s.Catalogue["scope."+string(source.Scope)+".file"] = s.pathOf(source)
	}
	return s, nil
}

func decisions(results []*engine.Result) []scenario.Decision {
	all := make([]scenario.Decision, len(results))
	for i, result := range results {
		all[i] = result.Decision()
	}
	return all
}

// whyUnknown words what keeps a result from being known. For a hook that is not the result's cause,
// which says what happens otherwise.
func (s *session) whyUnknown(result *engine.Result) string {
	step := result.Steps[result.Deciding]
	if step.Reason != engine.HookUnknown {
		return s.Cause(result).Terminal()
	}
	why := wording.Sentences([]wording.Message{s.Step(result, step), s.Remark(step.Hook.WhyUnknown())}, wording.Message.Terminal)
	return strings.Join(append([]string{why}, s.runHooksHint(result)...), " ")
}

// pathOf returns where a source really came from.
func (s *session) pathOf(source *settings.Source) string {
	if name, read := s.found.Paths[source.Scope]; read {
		return relativeTo(s.found.System.Cwd, name)
	}
	if source.Scope == scenario.CommandLine {
		return source.Path
	}
	return "settings." + string(source.Scope)
}

// remarks returns what is wrong with a source, and what the scenario takes away from it.
func (s *session) remarks(source *settings.Source) []string {
	var remarks []string
	for _, problem := range source.Problems[:min(len(source.Problems), wording.MaxProblems)] {
		place := s.Place(wording.Origin{File: source.File, Span: problem.Span})
		remarks = append(remarks, wording.OneLine(place)+": "+wording.Sentences(s.Problem(source.File, problem), wording.Message.Terminal))
	}
	if more := len(source.Problems) - wording.MaxProblems; more > 0 {
		remarks = append(remarks, s.Count("cli.moreProblems", more).Terminal())
	}
	for _, note := range source.Notes {
		remarks = append(remarks, s.Say(note).Terminal())
	}
	return remarks
}

// sourceLines lists the settings, like Claude Code's "Setting sources".
func (s *session) sourceLines() []string {
	var lines []string
	for _, source := range s.policy.Sources {
		lines = append(lines, string(source.Level)+": "+wording.OneLine(s.pathOf(source))+" ("+s.Status(source).Terminal()+")")
		for _, remark := range s.remarks(source) {
			lines = append(lines, "  "+remark)
		}
	}
	if lines == nil {
		return []string{s.Text("cli.noSettings")}
	}
	return lines
}

func (s *session) sourcesJSON() *jsontree.Value {
	sources := jsontree.NewArray()
	for _, source := range s.policy.Sources {
		sources.Add(jsontree.NewObject().SetString("scope", string(source.Scope)).SetString("path", s.pathOf(source)).
			Set("loaded", jsontree.NewBool(source.Loaded)).Set("remarks", jsontree.NewStrings(s.remarks(source))))
	}
	return sources
}

// assumptions words what discovery could not know, or left out.
func (s *session) assumptions() []string {
	var lines []string
	for _, note := range s.found.Notes {
		lines = append(lines, s.Say(note.Code, relativeTo(s.found.System.Cwd, note.Subject)).Terminal())
	}
	return append(lines, s.Say("cli.unseen").Terminal())
}

// context returns the lines that say what the verdicts rest on.
func (s *session) context() []string {
	return slices.Concat(
		section(s.Text("cli.sources", engine.Version, s.ModeName(s.policy.Mode)), s.sourceLines()),
		section(s.Text("cli.assumed"), s.assumptions()))
}

// withContext is context for JSON.
func (s *session) withContext(answer *jsontree.Value) *jsontree.Value {
	return answer.SetString("version", engine.Version).Set("sources", s.sourcesJSON()).Set("assumed", jsontree.NewStrings(s.assumptions()))
}
