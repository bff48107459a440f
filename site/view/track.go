package view

import (
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/span"
	"permplay/engine/wording"
)

// stations are the stages that the track shows. Setup comes before the first.
var stations = engine.Stages()[1:]

// station returns a stage's place on the track, and -1 for setup.
func station(stage engine.Stage) int { return stage.Order() - 1 }

// maxLanes bounds the parts that are drawn. The part that causes the verdict is always among them.
const maxLanes = 12

// lane is the way of one part, or of the whole call, through the stages.
type lane struct {
	engine.Part
	// number labels a part of a command that has several.
	number string
	// steps indexes the lane's findings.
	steps []int
	// end is the station at which the lane stops, and effect what it has come to there.
	end    int
	effect scenario.Decision
}

// settledBy reports whether a step is what the lane comes to, where it stops.
func (l lane) settledBy(r *engine.Result, step int) bool {
	return station(r.Steps[step].Stage) == l.end && r.Steps[step].Effect == l.effect && slices.Contains(l.steps, step)
}

// lanesOf sorts the steps by part. A command of several parts gets one more lane, for the whole line.
func lanesOf(r *engine.Result) []lane {
	whole := lane{end: station(r.Steps[r.Ending()].Stage), effect: r.Steps[r.Ending()].Effect}
	if len(r.Parts) <= 1 {
		if whole.Span = (span.Span{End: len(r.Call.Subject())}); len(r.Parts) == 1 {
			whole.Part = r.Parts[0]
		}
		for i := range r.Steps {
			whole.steps = append(whole.steps, i)
		}
		return []lane{whole}
	}
	byPart := map[int][]int{}
	for i, step := range r.Steps {
		byPart[step.Part] = append(byPart[step.Part], i)
	}
	inText := make([]int, len(r.Parts))
	for i := range inText {
		inText[i] = i
	}
	slices.SortStableFunc(inText, func(a, b int) int { return r.Parts[a].Span.Start - r.Parts[b].Span.Start })
	var lanes []lane
	for place, i := range inText {
		if cause := r.Steps[r.Cause]; place < maxLanes || i == cause.Part {
			// A part about which nothing is found goes as far as the line does.
			l := lane{Part: r.Parts[i], number: strconv.Itoa(place + 1), steps: byPart[i], end: station(cause.Stage)}
			if stop := stoppingStep(r, l.steps); stop != nil {
				l.end, l.effect = station(stop.Stage), stop.Effect
			}
			lanes = append(lanes, l)
		}
	}
	whole.steps = byPart[engine.WholeCall]
	if slices.ContainsFunc(whole.steps, func(i int) bool { return r.Steps[i].Effect != "" }) {
		lanes = append(lanes, whole)
	}
	return lanes
}

// stoppingStep returns the finding that settles a part: the deciding one, or else the first that
// objects, or else the first that approves.
func stoppingStep(r *engine.Result, steps []int) *engine.Step {
	if slices.Contains(steps, r.Deciding) {
		return &r.Steps[r.Deciding]
	}
	var approval *engine.Step
	for _, i := range steps {
		switch step := &r.Steps[i]; {
		case step.Effect == "":
		case step.Effect != scenario.Allow:
			return step
		case approval == nil:
			approval = step
		}
	}
	return approval
}

// drawTrack draws each lane as a line through the stations. The list of steps says the same in words.
func (v Renderer) drawTrack(r *engine.Result, lanes []lane) HTML {
	heads := []HTML{Tag("span", "lane-name").Of()}
	for at, stage := range stations {
		heads = append(heads, Tag("span", "").Attr("data-station", strconv.Itoa(at)).Text(v.Words.StageName(stage)))
	}
	rows := []HTML{Tag("div", "lane heads").Of(heads...)}
	for _, l := range lanes {
		name := Tag("code", "").Text(wording.OneLine(wording.Clip(l.Span.In(r.Call.Subject()), wording.QuoteLength)))
		if l.Span.Empty() {
			name = when(len(lanes) > 1, v.Phrase("why.wholeLine")) + when(len(lanes) == 1, Tag("code", "").Text(wording.Clip(r.Call.Tool, wording.QuoteLength)))
		}
		cells := []HTML{Tag("span", "lane-name").Attr("data-number", l.number).Attr("data-range", spanAttr(l.Span)).Of(name)}
		for at := range stations {
			cells = append(cells, drawStation(r, l, at))
		}
		rows = append(rows, Tag("div", classes("lane", tone(l.effect))).Of(cells...))
	}
	return Tag("div", "track").Attr("role", "img").Attr("aria-label", v.Words.Text("why.track")).Of(rows...)
}

func drawStation(r *engine.Result, l lane, at int) HTML {
	// A station shows one finding: what settles the lane, before any other with an effect, before a note.
	shown, best := -1, 0
	for _, i := range l.steps {
		if station(r.Steps[i].Stage) != at {
			continue
		}
		if rank := 1 + when(r.Steps[i].Effect != "", 1) + when(l.settledBy(r, i), 2); rank > best {
			shown, best = i, rank
		}
	}
	way := "passed"
	if at == l.end {
		way = "end"
	} else if at > l.end {
		way = "beyond"
	}
	cell := Tag("span", "station "+way).Attr("data-station", strconv.Itoa(at))
	var effect scenario.Decision
	if shown >= 0 {
		cell, effect = cell.Attr("data-step", strconv.Itoa(shown)), r.Steps[shown].Effect
	}
	if at == l.end {
		effect = l.effect
	}
	return cell.Of(Tag("i", classes(when(effect != "", "sign"), tone(effect))).Of())
}
