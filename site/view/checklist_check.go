package view

import (
	"cmp"
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/wording"
)

// maxEvidence bounds the engine's findings under one check.
const maxEvidence = 4

// questionCommands gives what the reader runs to answer each question.
var questionCommands = map[advise.Question]string{
	advise.Listed:  "/status",
	advise.Tracked: "git ls-files .claude/settings.local.json",
	advise.Linked:  "ls -ld .claude",
	advise.Trusted: `jq --arg d "$(git rev-parse --show-toplevel || pwd)" '.projects[$d].hasTrustDialogAccepted' ~/.claude.json`,
	advise.Current: "/permissions",
}

func markTone(mark advise.Mark) string {
	return tone(cmp.Or(when(mark == advise.Passed, scenario.Allow), when(mark == advise.Failed, scenario.Deny), scenario.Unknown))
}

func (w *Workbench) drawFinding(check advise.Check, file *settings.Source) HTML {
	return Markup(w.Words.Note(check.Note).With(map[string]string{"file": w.Words.FileName(file.Scope), "other": w.Words.FileName(check.Other)}))
}

func (w *Workbench) evidence(check advise.Check) (all []HTML) {
	for _, miss := range check.Misses {
		all = append(all, wording.Sentences(w.Words.NearMiss(miss), Markup))
	}
	for _, step := range check.Steps[:min(len(check.Steps), maxEvidence)] {
		all = append(all, Markup(w.Words.Step(check.Result, step))+" "+w.Jump(wording.OriginOf(step)))
	}
	return all
}

func (w *Workbench) drawCheck(check advise.Check, file *settings.Source, answers advise.Answers) HTML {
	body := Tag("p", "").Of(w.drawFinding(check, file))
	for _, evidence := range w.evidence(check) {
		body += Tag("p", "evidence").Of(evidence)
	}
	for _, q := range check.Questions {
		body += w.drawQuestion(q, w.Words.Say("checklist.ask."+string(q)), answers, func(yes bool) *jsontree.Value {
			var s scenario.Scenario
			key := q.Answer(&s, yes)
			return jsontree.NewObject().Set(key, when(key != "", cmp.Or(s.JSON().Get(key), jsontree.NewString(""))))
		})
	}
	if guess := check.Guess; guess != (advise.Folders{}) {
		question := w.Words.Say("checklist.ask."+cmp.Or(when(guess.Cwd != "", "cwd"), "home"), cmp.Or(guess.Cwd, guess.Home))
		body += w.drawQuestion(guess.Question(), question, answers, func(yes bool) *jsontree.Value {
			return jsontree.NewObject().SetString("cwd", cmp.Or(w.Scenario.Cwd, when(yes, guess.Cwd))).SetString("home", cmp.Or(w.Scenario.Home, when(yes, guess.Home)))
		})
	}
	return Tag("li", "check "+markTone(check.Mark)).Attr("data-check", check.Name).Attr("data-mark", string(check.Mark)).Of(
		Tag("span", "verdict").Of(w.Phrase("checklist."+string(check.Mark))),
		Tag("div", "").Of(Tag("a", "").Attr("href", "#"+check.Name).Of(w.Phrase("checklist."+check.Name)), body),
	)
}

// drawQuestion gives each button the change that its answer makes to the scenario. An empty string removes a key.
func (w *Workbench) drawQuestion(q advise.Question, question wording.Message, answers advise.Answers, change func(yes bool) *jsontree.Value) HTML {
	given, answered := answers[q]
	var buttons HTML
	for _, yes := range []bool{true, false} {
		buttons += Action("answer", "button small").Attr("value", strconv.FormatBool(yes)).Attr("aria-pressed", strconv.FormatBool(answered && given == yes)).
			Attr("data-change", change(yes).Compact()).Of(w.Phrase("checklist." + cmp.Or(when(yes, "yes"), "no")))
	}
	return Tag("div", "question").Attr("data-key", string(q)).Of(
		Tag("p", "").Of(Tag("kbd", "").Around(Escape(questionCommands[q])), Markup(question)),
		Tag("div", "").Attr("role", "group").Attr("aria-label", question.Text()).Of(buttons),
	)
}

func (w *Workbench) drawConclusion(checks []advise.Check, file *settings.Source) HTML {
	marked := func(mark advise.Mark) int {
		return len(slices.DeleteFunc(slices.Clone(checks), func(c advise.Check) bool { return c.Mark != mark }))
	}
	failed, open := marked(advise.Failed), marked(advise.Unchecked)
	switch {
	case failed > 0:
		return Tag("div", "standing failed").Of(Tag("p", "").Of(Markup(w.Words.Count("checklist.failures", failed, w.Words.Text("checklist."+advise.Cause(checks).Name)))))
	case file.Text == sampleSettings && len(w.Policy.Sources) > 1:
		return Tag("div", "standing").Of(Tag("p", "").Of(w.Phrase("checklist.sample")))
	case open > 0:
		return Tag("div", "standing").Of(Tag("p", "").Of(Markup(w.Words.Count("checklist.someOpen", open))))
	}
	return Tag("div", "standing solved").Of(
		Tag("p", "").Of(w.Phrase("checklist.allPassed", engine.Version)),
		Action("report", "button small primary").Of(w.Phrase("checklist.report")),
	)
}
