package view

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
	"permplay/engine/tool"
	"permplay/engine/wording"
)

// Workbench is a decided scenario, ready to be drawn: settings, calls and one explanation.
//
// HTML draws all of it. Whatever in there depends on the engine sits in a named slot, so that the
// browser can follow an edit by replacing the slots that changed.
type Workbench struct {
	Renderer
	Scenario *scenario.Scenario
	Options  Options
	Policy   *engine.Policy
	// Results holds each call's result.
	Results []*engine.Result
	// ByMode holds, for each call that ComparesModes, its results in the order of scenario.Modes.
	ByMode map[int][]*engine.Result
	// InManual is what Manual mode makes of the selected call, if Options.ComparesManual.
	InManual *engine.Result
	// Was holds the verdicts that a link recorded under WasVersion, for the calls where they differ.
	Was        map[int]scenario.Decision
	WasVersion string
	// OverFiles, UnderFiles and Foot are the page's own markup, for those places. Slots ignores them.
	OverFiles, UnderFiles, Foot HTML

	rows []drawnRow
}

// NewWorkbench decides a scenario for drawing. The caller's decide runs any hooks that a call needs.
func NewWorkbench(v Renderer, s *scenario.Scenario, o Options, decide func(*engine.Policy, scenario.Call) *engine.Result) *Workbench {
	w := &Workbench{Renderer: v, Scenario: s, Options: o, Policy: engine.Load(s), ByMode: map[int][]*engine.Result{}}
	policy := w.Policy
	for i, call := range s.Calls {
		result := decide(policy, call)
		for _, mode := range when(w.ComparesModes(i), scenario.Modes()) {
			w.ByMode[i] = append(w.ByMode[i], decide(policy.InMode(mode), call))
		}
		if o.ComparesManual(i, result) {
			w.InManual = decide(policy.InMode(scenario.Default), call)
		}
		w.Results, policy = append(w.Results, result), policy.After(result)
	}
	return w
}

// Slots maps the name in a data-slot attribute to that element's content.
type Slots map[string]HTML

func (s Slots) draw(tag, class, name string) HTML {
	return Tag(tag, class).Attr("data-slot", name).Of(s[name])
}

// Slots draws everything that depends on the engine.
func (w *Workbench) Slots() Slots {
	slots := make(Slots, len(w.Results)+20)
	slots["mode"], slots["notices"], slots["facts"], slots["why"] = w.drawMode(), w.drawNotices(), w.drawFacts(), w.drawWhy()
	for _, scope := range scenario.Scopes() {
		if source := w.Policy.Sources.In(scope); source != nil {
			slots["path."+string(scope)] = w.drawPath(source.Path)
			if len(w.Options.Hidden) == 0 || puzzle.Of(w.Scenario) == nil { // what counts in a file can give an answer away
				slots["status."+string(scope)] = w.drawStatus(source)
				slots["problems."+string(scope)] = w.drawProblems(source, !w.Options.locks(string(scope)))
			}
		}
	}
	slots["list"] = w.drawList()
	w.addRows(slots)
	w.addPuzzle(slots)
	w.addChecklist(slots)
	return slots
}

// Selected returns the result that is explained, or nil.
func (w *Workbench) Selected() *engine.Result {
	if i := w.Options.Selected; i >= 0 && i < len(w.Results) && w.Options.Shows(i) {
		return w.Results[i]
	}
	return nil
}

func (w *Workbench) drawWhy() HTML {
	switch r := w.Selected(); {
	case r == nil || isBlank(r.Call):
		return when(w.Options.Full, Tag("p", "invitation").Of(w.Phrase("why.empty")))
	case len(r.Needs) > 0:
		return Tag("p", "invitation").Of(w.Phrase("why.waiting"))
	default:
		v := w.Renderer
		v.posed = !w.Options.Full && puzzle.Of(w.Scenario) != nil
		return v.Explain(r, !w.Options.Full, w.drawCaveats(r))
	}
}

// isBlank reports whether a call is a new row in which nothing is typed yet.
func isBlank(call scenario.Call) bool {
	return wording.Subject(call) == "" && len(call.Input.Members()) <= 1 && tool.Named(call.Tool).Class != tool.Searches
}

func (w *Workbench) drawVerdict(i int) HTML {
	r := w.Results[i]
	switch {
	case !w.Options.Shows(i):
		return Tag("span", "verdict").Of(w.Phrase("verdict.hidden"))
	case len(r.Needs) > 0:
		return w.pending()
	}
	d := r.Decision()
	if isBlank(r.Call) {
		return Tag("span", "verdict").Attr("data-decision", string(d)).Of(w.Phrase("verdict.blank"))
	}
	sign, word := w.face(r)
	return sign.Attr("data-decision", string(d)).Text(word)
}

const maxFlagName = 24

// rowRoom is about how many characters of a call and its tag fit side by side. Past it, the tag goes beneath.
const rowRoom = 46

// drawFlags draws the short remarks that stand in a call's row.
func (w *Workbench) drawFlags(i int) HTML {
	r, goal := w.Results[i], w.Scenario.Calls[i].Expect
	if !w.Options.Shows(i) || len(r.Needs) > 0 {
		return ""
	}
	var flags HTML
	if met := goal == r.Decision(); goal != "" && w.Options.Goals {
		flags += Tag("span", classes("tag", when(met, "met"), when(!met, "unmet"))).
			Of(w.Phrase("row.goal"+when(met, "Met"), w.Words.Verdict(goal)))
	} else if goal != "" && !met && w.Options.Full {
		flags += Tag("span", "tag unmet").Of(w.Phrase("row.expected", w.Words.Verdict(goal)))
	}
	assumptions := r.Caveats()
	if at := slices.IndexFunc(r.Steps, func(s engine.Step) bool { return s.Assumed }); at >= 0 && assumptions == nil {
		assumptions = r.Steps[at:]
	}
	for _, step := range assumptions[:min(len(assumptions), 1)] {
		name := wording.Clip(strings.Join(step.Args, ""), maxFlagName)
		remark := w.Words.Say("row."+string(step.Reason), name)
		crowded := len(wording.Subject(w.Scenario.Calls[i]))+min(len(remark.Text()), maxFlagName) > rowRoom
		flags += Tag("span", classes("tag assumed", when(crowded, "beneath"))).Attr("title", w.Words.Step(r, step).Text()).Of(Markup(remark))
	}
	return flags
}

// drawNote draws what stands under a call.
func (w *Workbench) drawNote(i int) HTML {
	r := w.Results[i]
	var note HTML
	if others := otherInputs(w.Scenario.Calls[i]); others != "" {
		note += Tag("p", "").Of(Tag("code", "").Text(wording.Clip(others, 2*wording.QuoteLength)))
	}
	if !w.Options.Shows(i) || isBlank(r.Call) {
		return note
	}
	switch {
	case w.ByMode[i] != nil && w.isLong():
		note += w.drawModeCells(w.ByMode[i])
	case w.ByMode[i] != nil:
		note += w.Modes(scenario.Modes(), w.ByMode[i], w.Policy.Mode)
	case len(r.Needs) > 0:
	case r.Decision() == scenario.Unknown && !w.Options.Full:
		note += Tag("p", "").Of(w.Headline(r))
	case !w.Options.Full, r.Decision() == scenario.Unknown && r.Provisional == "":
		note += Tag("p", "").Of(Markup(w.Words.Cause(r)))
	case r.Decision() == scenario.Unknown:
		note += Tag("p", "").Of(Markup(w.Words.Outcome(r)))
	case !w.isLong():
		note += Tag("p", "row-cause").Of(Markup(w.Words.Cause(r)))
	}
	if was := w.Was[i]; was != "" {
		note += Tag("p", "differs").Of(w.Phrase("row.was", w.Words.Verdict(was), wording.Clip(w.WasVersion, wording.QuoteLength)))
	}
	return note
}

// otherInputs returns a call's input without its main one, as JSON, or "" if there is no more.
func otherInputs(call scenario.Call) string {
	key, members := tool.Named(call.Tool).Subject, call.Input.Members()
	if len(members) == 0 || len(members) == 1 && members[0].Key == key {
		return ""
	}
	others := slices.DeleteFunc(slices.Clone(members), func(m jsontree.Member) bool { return m.Key == key })
	return jsontree.NewObject(others...).Compact()
}

func (w *Workbench) drawPath(path string) HTML {
	short := wording.ShortPath(w.Scenario, path)
	if !w.Options.Full {
		return Tag("span", "").Attr("title", path).Text(short)
	}
	short = strings.TrimPrefix(strings.TrimPrefix(short, "~/"), `~\`)
	folder := Tag("bdi", "").Attr("dir", "ltr").Text(strings.TrimSuffix(path, short))
	return Tag("span", "folder").Attr("title", path).Of(folder) + Tag("span", "").Text(short)
}

// drawNotices draws what the reader should know beside the verdicts.
func (w *Workbench) drawNotices() HTML {
	var notices HTML
	add := func(content ...HTML) { notices += Tag("p", "notice").Of(content...) }
	if len(w.Was) > 0 {
		add(Markup(w.Words.Count("notice.changed", len(w.Was), wording.Clip(w.WasVersion, wording.QuoteLength), engine.Version)))
	}
	notices += w.drawModeNotice()
	if keys := w.Scenario.UnknownKeys(); len(keys) > 0 {
		add(w.Phrase("notice.unknownKeys", wording.Clip(strings.Join(keys, ", "), 2*wording.QuoteLength)))
	}
	if !w.Options.Full {
		return notices
	}
	if other := advise.SuggestFolders(w.Scenario); other != (advise.Folders{}) {
		home, cwd := other.Home, other.Cwd
		key := "notice.other" + when(home != "", "Home") + when(cwd != "", "Project")
		nowHome, nowCwd, _ := w.Scenario.Folders()
		add(Tag("span", "").Of(Markup(w.Words.Say(key).With(map[string]string{"home": home, "project": cwd, "nowHome": nowHome, "nowProject": nowCwd}))),
			Action("adopt", "button small").Attr("data-home", home).Attr("data-cwd", cwd).Of(w.Phrase("notice.adopt")))
	}
	return notices
}

const maxFacts = 12

// drawFacts lists where the environment differs from the default.
func (w *Workbench) drawFacts() HTML {
	var facts []HTML
	for _, fact := range w.Words.Facts(w.Scenario) {
		facts = append(facts, Tag("span", "fact").Of(Markup(fact)))
	}
	return Join(facts[:min(len(facts), maxFacts)]...)
}
