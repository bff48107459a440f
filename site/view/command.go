package view

import (
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/span"
	"permplay/engine/track"
	"permplay/engine/wording"
)

// drawnLength bounds the drawing of a command. The editor beside it holds all of it.
const drawnLength = 4000

// drawCommand draws a call's subject, cut wherever a part, a skipped word or a step starts or ends.
// The pieces lie side by side, and each takes the look of the innermost part around it.
func drawCommand(r *engine.Result, lanes []track.Lane, steps []int) HTML {
	text := r.Call.Subject()
	if text == "" {
		return ""
	}
	text = wording.Clip(text, drawnLength)
	cuts := []int{0, len(text)}
	cut := func(s span.Span) {
		if s.End <= min(len(text), drawnLength-3) {
			cuts = append(cuts, s.Start, s.End)
		}
	}
	for _, l := range lanes {
		cut(l.Span)
		for _, skipped := range l.Skipped {
			cut(skipped)
		}
	}
	for _, i := range steps {
		cut(r.Steps[i].Span)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	pieces := make([]HTML, len(cuts)-1)
	for i := range pieces {
		at := span.Span{Start: cuts[i], End: cuts[i+1]}
		pieces[i] = drawPiece(at, at.In(text), innermost(lanes, at.Start))
	}
	return Tag("p", "command").Of(pieces...)
}

func drawPiece(at span.Span, text string, l *track.Lane) HTML {
	start := strconv.Itoa(at.Start)
	if l == nil {
		return Tag("span", "").Attr("data-at", start).Text(text)
	}
	name := "span"
	if slices.ContainsFunc(l.Skipped, func(s span.Span) bool { return holds(s, at.Start) }) {
		name = "s"
	}
	first := at.Start == l.Span.Start
	return Tag(name, classes("part", tone(l.Effect), when(first, "first"), when(at.End == l.Span.End, "last"))).
		Attr("data-at", start).Attr("data-number", when(first, l.Number)).Text(text)
}

func innermost(lanes []track.Lane, offset int) *track.Lane {
	var found *track.Lane
	for i, l := range lanes {
		if holds(l.Span, offset) && (found == nil || l.Span.End-l.Span.Start <= found.Span.End-found.Span.Start) {
			found = &lanes[i]
		}
	}
	return found
}

func holds(s span.Span, offset int) bool { return s.Start <= offset && offset < s.End }
