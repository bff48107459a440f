package historyview

import (
	"strconv"

	"permplay/engine/history"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/site/view"
)

// How many causes and calls show at first, and how many more at each press.
const (
	firstCauses, moreCauses = 10, 20
	firstCalls, moreCalls   = 5, 50
)

// chart draws a bar for each cause, which opens into its calls.
func (p *Page) chart(s State) view.HTML {
	const key = "causes"
	causes := p.report.Causes
	if causes == nil {
		return ""
	}
	listed := min(len(causes), firstCauses+moreCauses*s.Unfolded[key])
	bars := []view.HTML{view.Tag("p", "history-legend").Attr("aria-hidden", "true").Of(
		view.Tag("i", "left").Of(), p.Phrase("history.legend.left"), view.Tag("i", "saved").Of(), p.Phrase("history.legend.saved"))}
	for i, cause := range causes[:listed] {
		bars = append(bars, p.cause(strconv.Itoa(i), cause, s))
	}
	return view.Join(bars...) + p.more(key, "history.moreCauses", len(causes)-listed)
}

func (p *Page) cause(key string, cause *history.Cause, s State) view.HTML {
	stretch := func(class string, prompts int) view.HTML {
		percent := 100 * float64(prompts) / float64(p.report.Causes[0].Count)
		return view.Tag("i", class).Attr("style", "width:"+strconv.FormatFloat(percent, 'f', 1, 64)+"%").Of()
	}
	listed := min(len(cause.Calls), firstCalls+moreCalls*s.Unfolded[key])
	var calls []view.HTML
	for _, call := range cause.Calls[:listed] {
		calls = append(calls, p.call(call))
	}
	return view.Tag("details", "history-cause").Attr("data-key", key).Of(
		view.Tag("summary", "").Of(
			view.Tag("span", "").Of(view.Markup(p.words.Cause(cause))), view.Tag("b", "").Text(strconv.Itoa(cause.Count)),
			view.Tag("span", "history-bar").Of(stretch("left", cause.Left), stretch("saved", cause.Count-cause.Left)),
			view.Tag("small", "").Around(sentences(p.words.Left(cause)))),
		view.Tag("ul", "").Of(calls...), p.more(key, "history.moreCalls", len(cause.Calls)-listed))
}

func (p *Page) call(call *history.Call) view.HTML {
	var refused view.HTML
	if call.Refused {
		refused = " " + view.Tag("span", "tag unmet").Of(p.Phrase("history.refused"))
	}
	asJSON := (&scenario.Scenario{Calls: []scenario.Call{call.Made()}}).JSON().Get("calls").List()[0].Compact()
	return view.Tag("li", "").Of(
		view.Tag("span", "").Of(code(wording.Clip(wording.CallLine(call.Made()), 3*wording.QuoteLength)), refused),
		view.Tag("small", "").Of(p.Phrase("history.times", strconv.Itoa(call.Count))),
		view.Action("add", "chip").Attr("value", asJSON).Of(p.Phrase("history.add")))
}

func (p *Page) more(key, label string, hidden int) view.HTML {
	if hidden == 0 {
		return ""
	}
	return view.Action("more", "chip").Attr("value", key).Of(view.Markup(p.Words.Count(label, hidden)))
}
