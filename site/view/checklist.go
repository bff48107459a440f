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

// checklistKey is the scenario's key for the checklist: {"file": SCOPE, QUESTION: true or false, …}.
const checklistKey = "checklist"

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

// NewChecklist is NewExhibit for the guided checklist, about a rule in the local file.
func NewChecklist(v Renderer, s *scenario.Scenario, decide func(*engine.Policy, scenario.Call) *engine.Result) *Workbench {
	s.Set(checklistKey, jsontree.NewObject().SetString("file", string(scenario.Local)))
	w := NewExhibit(v, s, Options{Selected: -1}, decide)
	slots := w.Slots()
	w.UnderFiles = slots.draw("div", "checklist-files", "checklist.files")
	w.Foot = slots.draw("div", "checklist", "checklist") + w.Foot
	return w
}

// addChecklist draws the slots of the checklist, if the scenario has one.
func (w *Workbench) addChecklist(slots Slots) {
	state := w.Scenario.Get(checklistKey)
	if state == nil || w.Options.Full {
		return
	}
	scope := scenario.Scope(state.Get("file").Str())
	slots["checklist.files"] = w.drawFileChoice(scope)
	file, r := w.Policy.Sources.In(scope), w.Selected()
	if r == nil && len(w.Results) > 0 {
		r = w.Results[0]
	}
	if file == nil || r == nil || isBlank(r.Call) {
		slots["checklist"] = Tag("p", "standing").Of(w.Phrase("checklist.empty"))
		return
	}
	answers := advise.Answers{}
	for _, member := range state.Members() {
		answers[advise.Question(member.Key)] = member.Value.True()
	}
	checks := advise.Checklist(w.Policy, file, r, answers)
	items := make([]HTML, len(checks))
	for i, check := range checks {
		items[i] = w.drawCheck(check, file, answers)
	}
	slots["checklist"] = Join(Tag("ol", "checks").Of(items...), w.drawConclusion(checks))
}

// drawFileChoice lets the reader say which file has the rule, and add their other files.
func (w *Workbench) drawFileChoice(chosen scenario.Scope) HTML {
	var options, adders []HTML
	for _, scope := range scenario.Scopes() {
		options = append(options, Tag("option", "").Attr("value", string(scope)).Flag("selected", scope == chosen).Text(w.Words.FileName(scope)))
		if w.Policy.Sources.In(scope) == nil {
			adders = append(adders, Action("add-file", "chip").Attr("value", string(scope)).
				Of(Tag("i", "icon icon-add").Of(), w.Phrase("scope."+string(scope))))
		}
	}
	return Join(
		Tag("label", "").Of(w.Phrase("checklist.file"), " ", Tag("select", "field").Attr("name", "file").Of(options...)),
		Tag("div", "").Attr("role", "group").Attr("aria-label", w.Words.Text("file.add")).Around(adders...),
	)
}

func (w *Workbench) drawCheck(check advise.Check, file *settings.Source, answers advise.Answers) HTML {
	why := w.Words.Note(check.Note).With(map[string]string{"file": w.Words.FileName(file.Scope)})
	body := Tag("p", "").Of(Markup(why))
	for _, miss := range check.Misses {
		body += Tag("p", "evidence").Of(wording.Sentences(w.Words.NearMiss(miss), Markup))
	}
	for _, step := range check.Steps[:min(len(check.Steps), maxEvidence)] {
		body += Tag("p", "evidence").Of(Markup(w.Words.Step(check.Result, step)), " ", w.Jump(wording.OriginOf(step)))
	}
	for _, q := range check.Questions {
		body += w.drawQuestion(q, answers)
	}
	return Tag("li", "check "+markTone(check.Mark)).Attr("data-check", check.Name).Attr("data-mark", string(check.Mark)).Of(
		Tag("span", "verdict").Of(w.Phrase("checklist."+string(check.Mark))),
		Tag("div", "").Of(Tag("a", "").Attr("href", "#"+check.Name).Of(w.Phrase("checklist."+check.Name)), body),
	)
}

func markTone(mark advise.Mark) string {
	return tone(cmp.Or(when(mark == advise.Passed, scenario.Allow), when(mark == advise.Failed, scenario.Deny), scenario.Unknown))
}

// drawQuestion gives each button the change that its answer makes to the scenario.
func (w *Workbench) drawQuestion(q advise.Question, answers advise.Answers) HTML {
	given, answered := answers[q]
	question := w.Words.Say("checklist.ask." + string(q))
	var buttons HTML
	for _, yes := range []bool{true, false} {
		var s scenario.Scenario
		key := q.Answer(&s, yes)
		button := Action("answer", "button small").Attr("value", strconv.FormatBool(yes)).Attr("aria-pressed", strconv.FormatBool(answered && given == yes))
		if value := s.JSON().Get(key); value != nil {
			button = button.Attr("data-to", value.Compact())
		}
		buttons += button.Attr("data-sets", key).Of(w.Phrase("checklist." + cmp.Or(when(yes, "yes"), "no")))
	}
	return Tag("div", "question").Attr("data-key", string(q)).Of(
		Tag("p", "").Of(Tag("kbd", "").Text(questionCommands[q]), Markup(question)),
		Tag("div", "").Attr("role", "group").Attr("aria-label", question.Text()).Of(buttons),
	)
}

func (w *Workbench) drawConclusion(checks []advise.Check) HTML {
	marked := func(mark advise.Mark) int {
		return len(slices.DeleteFunc(slices.Clone(checks), func(c advise.Check) bool { return c.Mark != mark }))
	}
	if failed := marked(advise.Failed); failed > 0 {
		return Tag("div", "standing failed").Of(Tag("p", "").Of(Markup(w.Words.Count("checklist.someFailed", failed))))
	}
	if open := marked(advise.Unchecked); open > 0 {
		return Tag("div", "standing").Of(Tag("p", "").Of(Markup(w.Words.Count("checklist.someOpen", open))))
	}
	return Tag("div", "standing solved").Of(
		Tag("p", "").Of(w.Phrase("checklist.allPassed", engine.Version)),
		Action("report", "button small primary").Of(w.Phrase("checklist.report")),
	)
}
