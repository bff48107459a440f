package view

import (
	"maps"
	"slices"

	"permplay/engine"
	"permplay/engine/link"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

// NewExhibit decides a scenario for showing in a page of text or in a frame: a compact workbench that
// can be reset and taken to the playground. A puzzle brings its own options, and its hints.
func NewExhibit(v Renderer, s *scenario.Scenario, o Options, decide func(*engine.Policy, scenario.Call) *engine.Result) *Workbench {
	p := puzzle.Of(s)
	if s = s.Clone(); p != nil {
		o = puzzleOptions(p, s)
	}
	for i := range when(!o.Goals, s.Calls) {
		s.Calls[i].Expect = ""
	}
	w := NewWorkbench(v, s, o, decide)
	w.Foot = Join(
		v.drawHints(p),
		Action("reset", "chip").Of(v.Phrase("example.reset")),
		when(p != nil, Action("share", "chip").Of(v.Phrase("share.button"))),
		when(p == nil, Tag("span", "aside press-hint").Of(v.Phrase("example.press"))),
		v.playgroundLink(s),
	)
	return w
}

// Frame starts the element that goes around an exhibit.
func (w *Workbench) Frame() Element {
	return Tag("div", classes("example", when(w.Scenario.Get(checklistKey) != nil, "guided")))
}

func puzzleOptions(p *puzzle.Puzzle, s *scenario.Scenario) Options {
	o := Options{Locked: append(p.Locked, LockCalls, LockMode), Goals: p.Kind == puzzle.Edit, Selected: -1}
	if p.Kind == puzzle.Predict {
		for _, scope := range scenario.Scopes() {
			o.Locked = append(o.Locked, string(scope))
		}
		o.Locked = append(o.Locked, slices.Sorted(maps.Keys(s.Files))...)
		for i := range s.Calls {
			o.Hidden = append(o.Hidden, i)
		}
	}
	return o
}

// playgroundLink opens the scenario as it is published. Once it is edited, the page makes a masked link.
func (v Renderer) playgroundLink(s *scenario.Scenario) HTML {
	plain := s.Clone()
	plain.Extra = nil
	fragment, err := link.Encode(plain)
	return when(err == nil, Tag("a", "to-playground").Attr("href", v.Root+"play/#"+fragment).Of(v.Phrase("example.open")))
}

// Verdicts returns each call's verdict, which is empty while it waits for a hook.
func (w *Workbench) Verdicts() []scenario.Decision {
	verdicts := make([]scenario.Decision, len(w.Results))
	for i, r := range w.Results {
		verdicts[i] = settled(r)
	}
	return verdicts
}
