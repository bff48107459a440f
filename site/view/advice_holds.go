package view

import (
	"slices"

	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/wording"
)

// Holds draws, for each deny rule, the spellings that get past it, and what else was tried. calls are
// those already in the list.
func (a *Advice) Holds(holds []advise.Hold, calls []scenario.Call) HTML {
	if len(holds) == 0 {
		return a.aside("advice.holds.none")
	}
	var sections, propped, held, unvaried, dead HTML
	untried := 0
	for _, hold := range holds {
		switch {
		case hold.Untried:
			untried++
		case hold.Dead:
			dead += ruleList(hold.Rule)
		case hold.Gaps != nil:
			sections += a.gaps(hold, calls)
		case hold.Stopped == nil:
			unvaried += ruleList(hold.Rule)
		case hold.Propped():
			propped += a.stopped(hold, ruleList(hold.Rule)+" ", "advice.holds.tried")
		default:
			held += a.stopped(hold, ruleList(hold.Rule)+" ", "advice.holds.tried")
		}
	}
	group := func(name string, rules HTML) HTML {
		return when(rules != "", Tag("div", "hold").Attr("data-holds", name).Of(Tag("p", "").Of(a.Phrase("advice.holds."+name)), Tag("div", "").Of(rules)))
	}
	return when(untried > 0, Tag("p", "notice").Of(Markup(a.Words.Count("advice.holds.untried", untried)))) +
		when(sections != "", a.aside("advice.holds.about")) + sections +
		group("dead", dead) + group("propped", propped) + group("unvaried", unvaried) + group("held", held)
}

func (a *Advice) gaps(hold advise.Hold, calls []scenario.Call) HTML {
	origin := wording.Origin{File: hold.Rule.File, Span: hold.Rule.Span}
	return Tag("div", "hold").Of(
		pointing(origin, Tag("h3", "")).Of(code(hold.Rule.Text), " ", a.Jump(origin)),
		a.listed(len(hold.Gaps), func(i int) HTML { return a.gap(hold.Gaps[i], calls) }),
		when(hold.Stopped != nil, a.stopped(hold, "", "advice.holds.alsoTried")),
		when(hold.Alike != nil, Tag("p", "aside").Of(a.Phrase("advice.holds.alike"), ruleList(hold.Alike...))),
		when(hold.Limit.Code != "", Tag("p", "aside").Of(Markup(a.Words.Note(hold.Limit)))),
		Tag("p", "offers").Around(a.button(hold.Tighter), a.button(hold.Hook)))
}

// stopped folds away the spellings that do not run, each with what stops it.
func (a *Advice) stopped(hold advise.Hold, lead HTML, summary string) HTML {
	var lines HTML
	for _, gap := range hold.Stopped {
		stopper, name := gap.Stopper(), ""
		if stopper == advise.ByHook {
			name = hook.Label(gap.Result.Steps[gap.Result.Cause].Hook.Handler)
		}
		lines += Tag("p", "").Of(a.outcome(gap.Result), code(wording.CallLine(gap.Call)),
			Tag("span", "aside").Of(a.Phrase("advice.holds.by."+string(stopper), name)))
	}
	return Tag("details", "tried").Attr("data-key", string(hold.Rule.File.Scope)+hold.Rule.Text).Of(
		Tag("summary", "").Of(lead, Tag("span", "aside").Of(Markup(a.Words.Count(summary, len(hold.Stopped))))), lines)
}

func ruleList(rules ...*settings.Rule) HTML {
	var list HTML
	for _, r := range rules {
		list += " " + pointing(wording.Origin{File: r.File, Span: r.Span}, Tag("code", "")).Text(wording.Clip(r.Text, wording.QuoteLength))
	}
	return list
}

func (a *Advice) gap(gap advise.Gap, calls []scenario.Call) HTML {
	call := gap.Call
	label := "advice.holds.add"
	if slices.ContainsFunc(calls, func(c scenario.Call) bool { return c.Tool == call.Tool && c.Subject() == call.Subject() }) {
		label = "advice.holds.show"
	}
	return Tag("li", "").Of(a.outcome(gap.Result),
		Tag("p", "").Of(code(wording.CallLine(call)), " ", Tag("span", "aside").Of(Markup(a.Words.Note(gap.Note)))),
		Action("try", "chip").Attr("value", call.JSON().Compact()).Of(a.Phrase(label)))
}
