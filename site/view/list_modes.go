package view

import (
	"strconv"

	"permplay/engine"
	"permplay/engine/scenario"
)

// drawModeColumns heads a long list's six columns, each with its counts. While some call has not been decided
// in every mode, data-unfinished has the page ask again.
func (w *Workbench) drawModeColumns(calls []int) HTML {
	if !w.Options.Modes {
		return ""
	}
	var heads HTML
	for column, mode := range scenario.Modes() {
		counts := map[scenario.Decision]int{}
		for _, i := range calls {
			if results := w.ByMode[i]; results != nil && results[column].Mode == mode {
				counts[settled(results[column])]++
			}
		}
		var badges HTML
		for _, d := range scenario.Decisions() {
			if counts[d] > 0 {
				badges += badge(d).Attr("title", w.Words.Verdict(d)).Of(Tag("span", "visually-hidden").Text(w.Words.Verdict(d)+" "), Escape(strconv.Itoa(counts[d])))
			}
		}
		heads += modeButton(mode, w.Policy.Mode).Attr("title", w.Words.ModeName(mode)).Of(Tag("small", "").Text(w.Words.ModeName(mode)), badges)
	}
	soFar := Tag("p", "aside").Flag("data-unfinished", true).Of(w.Phrase("list.modesSoFar", strconv.Itoa(len(w.ByMode)), strconv.Itoa(len(w.Results))))
	return when(len(w.ByMode) < len(w.Results), soFar) + Tag("div", "mode-columns").Of(heads)
}

// drawModeCells draws one call's verdicts under those columns.
func (w *Workbench) drawModeCells(results []*engine.Result) HTML {
	cells := make([]HTML, len(results))
	for i, mode := range scenario.Modes() {
		sign, word := w.faceIn(mode, results[i])
		cells[i] = sign.Attr("title", w.Words.ModeName(mode)).Text(word)
	}
	return Tag("div", "mode-columns").Of(cells...)
}
