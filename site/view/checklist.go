package view

import (
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
	"permplay/engine/wording"
)

// checklistKey is the scenario's key for the checklist: {"file": SCOPE, QUESTION: true or false, …}.
const checklistKey = "checklist"

// sampleSettings hold a rule that lacks its wildcard.
const sampleSettings = "{\n  \"permissions\": {\n    \"allow\": [\"Bash(npm test)\"]\n  }\n}\n"

// NewChecklist is NewExhibit for the guided checklist. It starts on a sample in the local file, in a terminal.
func NewChecklist(v Renderer, decide func(*engine.Policy, scenario.Call) *engine.Result) *Workbench {
	s := &scenario.Scenario{
		Settings: map[scenario.Scope]string{scenario.Local: sampleSettings},
		Calls:    []scenario.Call{scenario.Bash("npm test -- --watch")},
		Client:   scenario.Terminal,
	}
	s.Set(checklistKey, jsontree.NewObject().SetString("file", string(scenario.Local)))
	w := NewExhibit(v, s, Options{Selected: -1}, decide)
	slots := w.Slots()
	w.UnderFiles = slots.draw("div", "checklist-files", "checklist.files") +
		Tag("div", "checklist-folders").Of(v.folderField("cwd", "/Users/me/shop"), v.folderField("home", "/Users/me"))
	w.Foot = slots.draw("div", "checklist", "checklist") + w.Foot
	return w
}

func (v Renderer) folderField(key, example string) HTML {
	return Tag("label", "").Of(v.Phrase("checklist."+key), Tag("input", "field").Attr("name", key).Attr("placeholder", v.Words.Text("checklist.suchAs", example)).
		Attr("spellcheck", "false").Attr("autocapitalize", "off").Attr("autocomplete", "off").Void())
}

func (w *Workbench) isChecklist() bool { return w.Scenario.Get(checklistKey) != nil && !w.Options.Full }

// Meant returns the call that a row stands for. The checklist has no menu of tools, so there the line names its tool.
func (w *Workbench) Meant(call scenario.Call) scenario.Call {
	if call.Tool != tool.Bash || !w.isChecklist() {
		return call
	}
	return scenario.ReadCall(call.Subject())
}

// addChecklist draws the slots of the checklist, if the scenario has one.
func (w *Workbench) addChecklist(slots Slots) {
	if !w.isChecklist() {
		return
	}
	state := w.Scenario.Get(checklistKey)
	scope := scenario.Scope(state.Get("file").Str())
	slots["checklist.files"] = w.drawFileChoice(scope)
	file, r := w.Policy.Sources.In(scope), w.Selected()
	if r == nil && len(w.Results) > 0 {
		r = w.Results[0]
	}
	if file == nil || r == nil || isBlank(r.Call) {
		slots["checklist"] = w.drawPremises(nil) + Tag("p", "standing").Of(w.Phrase("checklist.empty"))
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
	slots["checklist"] = Join(w.drawCause(advise.Cause(checks), file), w.drawPremises(r), Tag("ol", "checks").Of(items...), w.drawConclusion(checks, file))
}

// drawCause leads with the failure to start with, and its first evidence.
func (w *Workbench) drawCause(cause *advise.Check, file *settings.Source) HTML {
	if cause == nil {
		return ""
	}
	evidence := w.evidence(*cause)
	return Tag("div", "cause "+markTone(cause.Mark)).Attr("data-cause", cause.Name).Of(
		Tag("p", "").Of(Tag("strong", "").Of(w.Phrase("checklist.cause")), " ", w.drawFinding(*cause, file)), Tag("p", "").Around(evidence[:min(len(evidence), 1)]...))
}

// drawPremises says in which mode, and as which tool, the call was checked. It carries the calls as they were read.
func (w *Workbench) drawPremises(r *engine.Result) HTML {
	calls := jsontree.NewArray()
	for _, call := range w.Scenario.Calls {
		calls.Add(w.Meant(call).JSON())
	}
	mode := w.Policy.Mode
	said := []wording.Message{w.Words.Say("checklist.mode", string(mode))}
	if r != nil && r.Decision() == scenario.Classifier {
		said = append(said, w.Words.Say("checklist.classifier"))
	}
	if r != nil && r.Call.Tool != tool.Bash {
		said = slices.Insert(said, 0, w.Words.Say("checklist.readAs", wording.Clip(r.Call.Tool, wording.QuoteLength)))
	}
	return Tag("p", "premises").Attr("data-calls", calls.Compact()).Of(wording.Sentences(said, Markup))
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
