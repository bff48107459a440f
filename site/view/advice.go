package view

import (
	"strconv"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// Advice draws the playground's advice, and keeps the fixes that its buttons stand for.
type Advice struct {
	Renderer
	// Offers holds the fixes on offer. The value of a "fix" button indexes it.
	Offers []advise.Fix
}

// offer draws the button that shows a fix, if there is one.
func (a *Advice) offer(fix advise.Fix, class string, label wording.Message) HTML {
	if fix.Edits == nil {
		return ""
	}
	a.Offers = append(a.Offers, fix)
	return Action("fix", class).Attr("value", strconv.Itoa(len(a.Offers)-1)).Attr("aria-haspopup", "dialog").Of(Markup(label))
}

func (a *Advice) button(fix advise.Fix) HTML {
	return a.offer(fix, "button small", a.Words.Note(fix.Note))
}

// Call draws what goes under a call's explanation: its near misses, and the ways to change its verdict.
func (a *Advice) Call(r *engine.Result, misses []advise.NearMiss) HTML {
	if isBlank(r.Call) {
		return ""
	}
	var items, wants HTML
	for _, miss := range misses {
		origin := wording.Origin{File: miss.Rule.File, Span: miss.Rule.Span}
		items += pointing(origin, Tag("li", "")).Of(
			Tag("p", "").Of(wording.Sentences(a.Words.NearMiss(miss), Markup), " ", a.Jump(origin)), a.button(miss.Fix))
	}
	for _, want := range [...]scenario.Decision{scenario.Allow, scenario.Ask, scenario.Deny} {
		if want != advise.Verdict(r) && !r.Refused() {
			wants += Action("want", "button small "+tone(want)).Attr("value", string(want)).Attr("aria-haspopup", "dialog").
				Of(a.Phrase("advice.want." + string(want)))
		}
	}
	return when(items != "", Tag("h2", "").Of(Markup(a.Words.Count("advice.misses", len(misses))))+Tag("ul", "advice-list").Of(items)) +
		Tag("p", "wants").Of(wants)
}

// The panels that AdviceBar opens.
const (
	PanelCheckUp = "checkUp"
	PanelReport  = "report"
	PanelHolds   = "holds"
	PanelCompare = "compare"
)

// AdviceBar draws the buttons that open the panels. The page's script fills in their counts.
func (v Renderer) AdviceBar() HTML {
	var buttons HTML
	for _, panel := range [...]string{PanelCheckUp, PanelReport, PanelHolds, PanelCompare} {
		buttons += Action("panel", "chip").Attr("value", panel).Attr("aria-expanded", "false").
			Of(v.Phrase("advice.panel."+panel), Tag("span", "").Attr("data-advice", "count."+panel).Of())
	}
	return Tag("div", "advice-bar").Of(buttons)
}

// Count draws a number for a button of the bar, and says in words what it counts.
func (v Renderer) Count(key string, n int, severity advise.Severity) HTML {
	return when(n > 0, Tag("span", "count "+severity.String()).Attr("aria-hidden", "true").Text(strconv.Itoa(n))+
		Tag("span", "visually-hidden").Of(" ", Markup(v.Words.Count(key, n))))
}

// maxListed bounds the items of one list of advice.
const maxListed = 40

// listed draws the first items of a list, and says how many more there are.
func (v Renderer) listed(count int, item func(i int) HTML) HTML {
	var items []HTML
	for i := range min(count, maxListed) {
		items = append(items, item(i))
	}
	if count > maxListed {
		items = append(items, Tag("li", "aside").Of(Markup(v.Words.Count("advice.more", count-maxListed))))
	}
	return Tag("ul", "advice-list").Around(items...)
}

func code(text string) HTML { return Tag("code", "").Text(wording.Clip(text, 2*wording.QuoteLength)) }

func (v Renderer) aside(key string) HTML { return Tag("p", "aside").Of(v.Phrase(key)) }
