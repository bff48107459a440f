package view

import (
	"strconv"

	"permplay/engine"
	"permplay/engine/track"
	"permplay/engine/wording"
)

// drawTrack draws each lane as a line through the stations. The list of steps says the same in words.
func (v Renderer) drawTrack(r *engine.Result, lanes []track.Lane) HTML {
	heads := []HTML{Tag("span", "lane-name").Of()}
	for at, stage := range track.Stations() {
		heads = append(heads, Tag("span", "").Attr("data-station", strconv.Itoa(at)).Text(v.Words.StageName(stage)))
	}
	rows := []HTML{Tag("div", "lane heads").Of(heads...)}
	for _, l := range lanes {
		name := Tag("code", "").Text(wording.OneLine(wording.Clip(l.Span.In(r.Call.Subject()), wording.QuoteLength)))
		if l.Span.Empty() {
			name = when(len(lanes) > 1, v.Phrase("why.wholeLine")) + when(len(lanes) == 1, Tag("code", "").Text(wording.Clip(r.Call.Tool, wording.QuoteLength)))
		}
		cells := []HTML{Tag("span", "lane-name").Attr("data-number", l.Number).Attr("data-range", spanAttr(l.Span)).Of(name)}
		for at := range track.Stations() {
			cells = append(cells, drawStation(r, l, at))
		}
		rows = append(rows, Tag("div", classes("lane", tone(l.Effect))).Of(cells...))
	}
	return Tag("div", "track").Attr("role", "img").Attr("aria-label", v.Words.Text("why.track")).Of(rows...)
}

func drawStation(r *engine.Result, l track.Lane, at int) HTML {
	shown, effect := l.At(r, at)
	way := "passed"
	if at == l.End {
		way = "end"
	} else if at > l.End {
		way = "beyond"
	}
	cell := Tag("span", "station "+way).Attr("data-station", strconv.Itoa(at))
	if shown >= 0 {
		cell = cell.Attr("data-step", strconv.Itoa(shown))
	}
	return cell.Of(Tag("i", classes(when(effect != "", "sign"), tone(effect))).Of())
}
