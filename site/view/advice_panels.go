package view

import (
	"maps"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/wording"
)

// Underline draws what an editor shows when a finding is pointed at.
func (a *Advice) Underline(f *advise.Finding) HTML {
	return wording.Sentences(a.Words.Finding(*f), Markup) + " " + a.button(f.Fix)
}

// CheckUp draws the findings, with repeats folded into one line each.
func (a *Advice) CheckUp(groups []advise.Group, tidy advise.Fix) HTML {
	if len(groups) == 0 {
		return a.aside("advice.checkUp.clean")
	}
	var items HTML
	for _, g := range groups {
		first := g[0]
		mark := Tag("span", "severity "+first.Severity.String()).Of(a.Phrase("advice.severity." + first.Severity.String()))
		if len(g) == 1 {
			items += a.findingItem(first, mark)
			continue
		}
		heading := first.Code + ".group"
		if !a.Words.Has(heading) {
			heading = "advice.problem.group"
		}
		all := g.Fix()
		items += Tag("li", "").Of(mark,
			Tag("details", "").Attr("data-key", string(first.Source.Scope)+first.Code+first.Severity.String()).Of(
				Tag("summary", "").Of(Markup(a.Words.Count(heading, len(g))), " ", Tag("span", "place").Text(a.Words.FileName(first.Source.Scope))),
				a.listed(len(g), func(i int) HTML { return a.findingItem(g[i], "") })),
			a.offer(all, "button small", a.Words.Count(all.Code+".all", len(all.Edits))))
	}
	return Tag("ul", "advice-list findings").Of(items) + when(tidy.Edits != nil, Tag("div", "panel-foot").Of(
		Tag("p", "aside").Of(Markup(a.Words.Count("advice.checkUp.tidy", len(tidy.Edits)))), a.offer(tidy, "button small primary", a.Words.Note(tidy.Note))))
}

func (a *Advice) findingItem(f *advise.Finding, mark HTML) HTML {
	origin := wording.Origin{File: f.Source.File, Span: f.Span}
	var subject HTML
	if f.Rule != nil {
		subject = code(f.Rule.Text) + " "
	}
	return pointing(origin, Tag("li", "")).Of(mark,
		Tag("div", "").Of(Tag("p", "subject-line").Of(subject, a.Jump(origin)), Tag("p", "").Of(wording.Sentences(a.Words.Finding(*f), Markup))),
		a.button(f.Fix))
}

// outcome draws a result's verdict, with the provisional one where a hook is not known.
func (v Renderer) outcome(r *engine.Result) HTML {
	if r.Provisional == "" {
		return v.Badge(r.Decision())
	}
	return badge(scenario.Unknown).Of(v.Phrase("advice.unlessHook", v.Words.Verdict(r.Provisional)))
}

// Unpinned draws the invitation to pin the settings.
func (v Renderer) Unpinned() HTML {
	return Tag("div", "panel-foot").Of(v.aside("advice.compare.about"), Action("pin", "button small primary").Of(v.Phrase("advice.compare.pin")))
}

// Comparison draws what has changed since the settings were pinned: in the list, and in what a survey found, which may be nil.
func (v Renderer) Comparison(before, after *scenario.Scenario, changes []advise.Change, found *survey.Difference) HTML {
	diffs, summary := v.Diffs(before, after), "advice.compare.same"
	files := maps.Clone(after.Files)
	if files == nil {
		files = map[string]string{}
	}
	maps.Copy(files, before.Files)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		was, existed := before.Files[path]
		if is, exists := after.Files[path]; was != is || existed != exists {
			diffs += v.diff(wording.ShortPath(after, path), was, is, existed)
		}
	}
	var shared []string
	for _, drift := range advise.Drifts(after) {
		if drift.Shared {
			shared = append(shared, drift.Key)
		} else {
			diffs += v.diff(drift.Key, drift.Was, drift.Is, true)
		}
	}
	var caveat HTML
	if shared != nil {
		caveat = Tag("p", "notice").Of(Tag("span", "").Of(v.Phrase("advice.compare.shared", wording.Clip(strings.Join(shared, ", "), wording.QuoteLength))))
	} else if !advise.PinsFiles(after) && len(after.Files)+len(after.HookOutcomes) > 0 {
		caveat = Tag("p", "notice").Of(v.Phrase("advice.compare.withoutFiles"))
	}
	var beyond HTML
	if diffs != "" {
		if summary = "advice.compare.none"; found != nil {
			beyond = v.Difference(after, found)
		}
	}
	return caveat + when(len(changes) == 0 && (diffs != "" || caveat == ""), v.aside(summary)) + v.changes(changes, after.Calls, true) + beyond +
		when(diffs != "", Tag("details", "").Attr("data-key", "edits").Of(Tag("summary", "").Of(v.Phrase("advice.compare.edits")), diffs)) +
		Tag("div", "panel-foot").Of(v.aside("advice.compare.link"), Tag("span", "offers").Of(
			Action("pin", "button small").Of(v.Phrase("advice.compare.repin")), Action("unpin", "button small").Of(v.Phrase("advice.compare.unpin"))))
}

// changes lists calls with their two verdicts. With reachable, each has a button that selects it.
func (v Renderer) changes(changes []advise.Change, calls []scenario.Call, reachable bool) HTML {
	return v.listed(len(changes), func(i int) HTML {
		c := changes[i]
		return Tag("li", "change").Of(
			v.turn(v.outcome(c.Before), v.outcome(c.After)),
			Tag("p", "").Of(code(wording.CallLine(calls[c.Call])), " ", when(c.Loosened(), Tag("span", "tag unmet").Of(v.Phrase("advice.loosened")))),
			when(reachable, Action("try", "chip").Attr("value", calls[c.Call].JSON().Compact()).Of(v.Phrase("advice.holds.show"))))
	})
}

func (v Renderer) turn(before, after HTML) HTML {
	return Tag("span", "turn").Of(before, Tag("span", "").Attr("role", "img").Attr("aria-label", v.Words.Text("advice.becomes")).Text("\u2192"), after)
}
