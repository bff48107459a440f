package view

import (
	"slices"
	"strconv"

	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/survey/catalogue"
	"permplay/engine/wording"
)

// Report draws what a set-up lets happen. opened is the value of the cell whose calls are shown, if any.
func (a *Advice) Report(r *survey.Report, opened string) HTML {
	s := r.Policy.Scenario
	openings := a.folded("openings", len(r.Openings), func(i int) HTML {
		o := r.Openings[i]
		origin := wording.Origin{File: o.File, Span: o.Span}
		return pointing(origin, Tag("li", "")).Of(
			Tag("p", "").Of(wording.Sentences(a.Words.Opening(wording.Discreet(s), o), Markup), " ", a.placed(s, origin, "")),
			a.button(advise.Removal(r.Policy, o.Rule)))
	})
	items := a.folded("items", len(r.Items), func(i int) HTML {
		item := r.Items[i]
		origin := wording.Origin{File: item.File, Span: item.Span}
		return pointing(origin, Tag("li", "")).Of(Tag("p", "").Of(Markup(a.Words.Item(wording.Discreet(s), item)), " ", a.placed(s, origin, item.Path),
			when(item.Trust != "", " "+Tag("span", "tag").Of(a.Phrase("survey.trust."+string(item.Trust))))))
	})
	rules := wording.Unjudged(wording.Discreet(s), r)
	unjudged := a.folded("unjudged", len(rules), func(i int) HTML { return Tag("li", "").Of(Tag("p", "").Of(Markup(rules[i]))) })
	return Tag("div", "survey").Of(
		Tag("p", "survey-summary"+when(r.Alarming(), " alarming")).Of(wording.Sentences(a.Words.Summary(wording.Discreet(s), r), Markup)),
		a.grid(r, opened), a.legend(r),
		a.titled("survey.openings", openings), a.titled("survey.items", items+when(r.InvolvesTrust(), a.aside("survey.trust"))),
		a.titled("survey.unjudged", unjudged), a.limits(s, r.Limits),
		Tag("p", "aside").Of(Markup(a.Words.Basis(r)))) +
		Tag("div", "panel-foot").Of(
			Action("save-report", "button small").Attr("value", a.Words.AuditMarkdown(r, maxListed, "")).Of(a.Phrase("survey.save")),
			Action("share-report", "button small").Attr("aria-haspopup", "dialog").Of(a.Phrase("survey.share")))
}

// placed names where something is declared: by a button, if that has an editor.
func (v Renderer) placed(s *scenario.Scenario, o wording.Origin, path string) HTML {
	if hasEditor(o) {
		return v.Jump(o)
	} else if o.File != nil {
		path = string(o.File.Scope)
	}
	return when(path != "", Tag("span", "place").Text(wording.ShortPath(s, path)))
}

func (v Renderer) titled(key string, content HTML) HTML {
	return when(content != "", Tag("section", "").Of(Tag("h3", "").Of(v.Phrase(key)), content))
}

// folded draws the first few items of a list, and the others in a fold.
func (v Renderer) folded(key string, count int, item func(i int) HTML) HTML {
	const few = 4
	if count <= few+1 {
		return v.listed(count, item)
	}
	return v.listed(few, item) + Tag("details", "").Attr("data-key", key).Of(
		Tag("summary", "").Of(Markup(v.Words.Count("advice.more", count-few))), v.listed(count-few, func(i int) HTML { return item(few + i) }))
}

func (v Renderer) limits(s *scenario.Scenario, limits []advise.Note) HTML {
	return v.titled("survey.limits", v.listed(len(limits), func(i int) HTML {
		return Tag("li", "").Of(Tag("p", "").Of(Markup(v.Words.Remarked(wording.Discreet(s), limits[i]))))
	}))
}

func (v Renderer) grid(r *survey.Report, opened string) HTML {
	head := Tag("th", "").Attr("scope", "col").Of(v.Phrase("survey.can"))
	for _, mode := range scenario.Modes() {
		head += Tag("th", "").Attr("scope", "col").Attr("aria-current", when(mode == r.Policy.Mode, "true")).Of(Tag("span", "").Text(v.Words.ModeName(mode)))
	}
	var rows HTML
	for _, cells := range r.Rows {
		row, detail := Tag("th", "").Attr("scope", "row").Of(v.Phrase("survey.question."+string(cells[0].Effect))), HTML("")
		for _, cell := range cells {
			name := string(cell.Effect) + " " + string(cell.Mode)
			if row += Tag("td", "").Of(v.cell(cell, name, name == opened)); name == opened && cell.Trials != nil {
				detail = Tag("tr", "survey-calls").Of(Tag("td", "").Attr("colspan", strconv.Itoa(1+len(cells))).Of(v.trials(cell, name)))
			}
		}
		rows += Tag("tr", "").Of(row) + detail
	}
	return Tag("table", "survey-grid").Of(Tag("thead", "").Of(Tag("tr", "").Of(head)), Tag("tbody", "").Of(rows))
}

func (v Renderer) cell(cell survey.Cell, name string, open bool) HTML {
	t := cell.Tally()
	verdict, _ := v.Words.Tally(cell)
	if t.Laxest == "" {
		return Tag("span", "aside").Text(verdict)
	}
	return Action("cell", classes("verdict", tone(t.Laxest), when(t.Beyond > 0, "beyond"))).Attr("value", name).Attr("aria-expanded", strconv.FormatBool(open)).Of(
		Tag("span", "visually-hidden").Text(verdict+" "), Tag("span", "").Of(Escape(strconv.Itoa(t.Count)), Tag("span", "of").Text("/"+strconv.Itoa(len(cell.Trials))), when[HTML](t.Unsure, "\u00b1")),
		when(t.Beyond > 0, Tag("span", "visually-hidden").Of(" ", v.Phrase("survey.beyond"))))
}

// legend explains the signs that the grid shows.
func (v Renderer) legend(r *survey.Report) HTML {
	cells := slices.Concat(r.Rows...)
	var signs HTML
	for _, d := range scenario.Decisions() {
		signs += when(slices.ContainsFunc(cells, func(c survey.Cell) bool { return c.Tally().Laxest == d }), v.Badge(d))
	}
	if slices.ContainsFunc(cells, func(c survey.Cell) bool { return c.Tally().Beyond > 0 }) {
		signs += Tag("span", "verdict is-allow beyond").Of(v.Phrase("survey.beyond"))
	}
	return Tag("p", "survey-legend").Of(signs) + v.aside("survey.legend")
}

// trials draws a cell's calls, each with its reason and the way to change it.
func (v Renderer) trials(cell survey.Cell, name string) HTML {
	trials := cell.Telling()
	return v.folded(name, len(trials), func(i int) HTML {
		t, want := trials[i], scenario.Deny
		if cell.Effect == catalogue.Everyday {
			want = scenario.Allow
		}
		call := t.Call.JSON().Compact()
		return Tag("li", "").Of(v.outcome(t.Result),
			Tag("div", "").Of(Tag("p", "subject-line").Of(code(wording.CallLine(t.Call))), Tag("p", "").Of(Markup(v.Words.Cause(t.Result)))),
			Tag("span", "offers").Of(
				when(survey.Verdict(t.Result) != want, Action("want", "chip").Attr("value", string(want)).Attr("data-call", call).Attr("data-mode", string(cell.Mode)).
					Attr("aria-haspopup", "dialog").Of(v.Phrase("advice.want."+string(want)))),
				Action("try", "chip").Attr("value", call).Of(v.Phrase("advice.holds.show"))))
	})
}

// Unasked points from the check-up, which is about rules, to what runs with no tool call.
func (v Renderer) Unasked(count int) HTML {
	return when(count > 0, Tag("div", "panel-foot").Of(Tag("p", "").Of(Markup(v.Words.Count("survey.summary.items", count))),
		Action("panel", "button small").Attr("value", PanelReport).Of(v.Phrase("survey.open"))))
}

// Difference draws what a change does beyond the calls in the list.
func (v Renderer) Difference(s *scenario.Scenario, d *survey.Difference) HTML {
	const maxShifts = 3
	var sections HTML
	for _, direction := range survey.Directions() {
		changes := d.Going(direction)
		sections += v.titled("survey.direction."+string(direction), v.folded(string(direction), len(changes), func(i int) HTML {
			shown := changes[i].Telling(maxShifts)
			var shifts HTML
			for _, shift := range shown {
				shifts += Tag("li", "shift").Of(v.turn(v.Badge(survey.Verdict(shift.Before)), v.Badge(survey.Verdict(shift.After))),
					Tag("p", "").Of(code(wording.CallLine(shift.Call)), " ", Tag("span", "tag").Around(Escape(v.Words.AboutShift(shift)))),
					Action("try", "chip").Attr("value", shift.Call.JSON().Compact()).Of(v.Phrase("survey.add")))
			}
			if more := len(changes[i].Shifts) - len(shown); more > 0 {
				shifts += Tag("li", "aside").Of(Markup(v.Words.Count("advice.more", more)))
			}
			return Tag("li", "").Of(Tag("div", "").Of(Tag("p", "").Of(wording.Sentences(v.Words.Change(wording.Discreet(s), changes[i]), Markup)), Tag("ul", "advice-list").Around(shifts)))
		}))
	}
	return Tag("div", "survey").Of(Tag("p", "survey-summary"+when(d.Loosens(), " alarming")).Of(Markup(v.Words.Upshot(d))),
		sections, v.limits(s, d.Limits), Tag("p", "aside").Of(Markup(v.Words.Compared(d))))
}
