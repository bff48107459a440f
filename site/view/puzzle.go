package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// Standing checks the workbench's scenario as an attempt at its puzzle.
func (w *Workbench) Standing(p *puzzle.Puzzle) puzzle.Standing {
	return p.Check(cmp.Or(w.Options.Start, w.Scenario), w.Scenario, w.Verdicts())
}

// addPuzzle says how the reader is doing, above the calls. The playground plays no puzzles.
func (w *Workbench) addPuzzle(slots Slots) {
	p := puzzle.Of(w.Scenario)
	if p == nil || w.Options.Full {
		return
	}
	standing := w.Standing(p)
	draw := w.editStanding
	if p.Kind == puzzle.Predict {
		draw = w.predictStanding
	}
	state, words := draw(slots, p, standing)
	slots["notices"] += Tag("div", classes("standing", state)).Of(
		Tag("p", "").Of(words),
		when(state == "solved", Action("next", "button small primary").Of(w.Phrase("puzzle.next"))),
		when(state == "failed", Action("reset", "button small").Of(w.Phrase("puzzle.retry"))),
	)
}

func (w *Workbench) editStanding(slots Slots, p *puzzle.Puzzle, s puzzle.Standing) (state string, words HTML) {
	for i, verdict := range w.Verdicts() {
		if w.Options.Start == nil && verdict != "" {
			slots["verdict."+strconv.Itoa(i)] = w.Badge(verdict) // not an answer yet
		}
	}
	limit := when(p.MaxRules > 0, " "+Tag("span", classes("tag", when(s.TooManyRules, "unmet"))).
		Of(w.Phrase("puzzle.rules", strconv.Itoa(s.Rules), strconv.Itoa(p.MaxRules))))
	switch {
	case s.Solved():
		return "solved", w.Phrase("puzzle.solved") + limit
	case s.Tampered:
		return "failed", w.Phrase("puzzle.tampered")
	case s.Met == s.Calls && s.TooManyRules:
		return "", w.Phrase("puzzle.tooManyRules") + limit
	}
	return "", w.Phrase("puzzle.goals", strconv.Itoa(s.Met), strconv.Itoa(s.Calls)) + limit
}

func (w *Workbench) predictStanding(slots Slots, _ *puzzle.Puzzle, s puzzle.Standing) (state string, words HTML) {
	verdicts, open := w.Verdicts(), 0
	choices := w.choices(verdicts)
	for i, call := range w.Scenario.Calls {
		n := strconv.Itoa(i)
		switch {
		case !w.Options.Shows(i) || verdicts[i] == "":
			open++
			slots["note."+n] += Tag("div", "guesses").Attr("role", "group").Attr("aria-label", w.Words.Text("puzzle.guess", strconv.Itoa(i+1))).Of(choices)
			continue
		case call.Expect == verdicts[i]:
			slots["flags."+n] = Tag("span", "tag met").Of(w.Phrase("puzzle.right"))
		default:
			slots["flags."+n] = Tag("span", "tag unmet").Of(w.Phrase("puzzle.wrong", w.Words.Verdict(call.Expect)))
		}
		slots["note."+n] += Tag("p", "author-note").Around(Escape(call.Get("note").Str()))
	}
	switch {
	case open > 0:
		return "", w.Phrase("puzzle.answered", strconv.Itoa(s.Calls-open), strconv.Itoa(s.Calls))
	case s.Solved():
		return "solved", w.Phrase("puzzle.allRight")
	}
	return "failed", w.Phrase("puzzle.score", strconv.Itoa(s.Met), strconv.Itoa(s.Calls))
}

// choices offers the two rarer verdicts only where they can be the answer, and then for every call.
func (w *Workbench) choices(verdicts []scenario.Decision) HTML {
	var buttons HTML
	for _, d := range scenario.Decisions() {
		rare := d == scenario.Unknown || d == scenario.Classifier && w.Policy.Mode != scenario.Auto
		if !rare || slices.Contains(verdicts, d) {
			buttons += Action("guess", "verdict "+tone(d)).Attr("value", string(d)).Text(w.Words.Verdict(d))
		}
	}
	return buttons
}

// drawHints needs no script. The stylesheet shows each fold once the one before it is open.
func (v Renderer) drawHints(p *puzzle.Puzzle) HTML {
	if p == nil {
		return ""
	}
	folds := make([]HTML, len(p.Hints))
	for i, hint := range p.Hints {
		title := v.Phrase("puzzle.hint", strconv.Itoa(i+1), strconv.Itoa(len(p.Hints)))
		folds[i] = Tag("details", "").Of(Tag("summary", "").Of(title), Tag("p", "").Of(Markup(wording.Marked(hint))))
	}
	return Tag("div", "hints").Around(folds...)
}

// QuizResult words an answered predict puzzle as Markdown, for the reader to pass on.
func (w *Workbench) QuizResult(p *puzzle.Puzzle) string {
	s := w.Standing(p)
	title := cmp.Or(w.Scenario.Get("title").Str(), w.Words.Text("tour.untitled"))
	lines := []string{w.Words.Say("tour.result.score", title, strconv.Itoa(s.Met), strconv.Itoa(s.Calls), engine.Version).Markdown()}
	for i, verdict := range w.Verdicts() {
		if call := w.Scenario.Calls[i]; call.Expect != verdict {
			missed := w.Words.Say("tour.result.missed", wording.Clip(wording.CallLine(call), wording.QuoteLength), w.Words.Verdict(verdict), w.Words.Verdict(call.Expect))
			lines = append(lines, "- "+missed.Markdown())
		}
	}
	return strings.Join(lines, "\n")
}
