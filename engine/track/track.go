// Package track lays a result out as lanes through stations: the picture that pages draw in HTML, and
// that [SVG] draws for a slide or a README.
package track

import (
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/internal/order"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// Stations are the stages that the track shows. Setup comes before the first.
func Stations() []engine.Stage { return engine.Stages()[1:] }

// Station returns a stage's place on the track, and -1 for setup.
func Station(stage engine.Stage) int { return stage.Order() - 1 }

// maxLanes bounds the parts that are drawn. The part that causes the verdict is always among them.
const maxLanes = 12

// Lane is the way of one part, or of the whole call, through the stages.
type Lane struct {
	engine.Part
	// Number labels a part of a command that has several.
	Number string
	// Steps indexes the lane's findings.
	Steps []int
	// End is the station at which the lane stops, and Effect what it has come to there.
	End    int
	Effect scenario.Decision
}

// SettledBy reports whether a step is what the lane comes to, where it stops.
func (l Lane) SettledBy(r *engine.Result, step int) bool {
	return Station(r.Steps[step].Stage) == l.End && r.Steps[step].Effect == l.Effect && slices.Contains(l.Steps, step)
}

// Lanes sorts the steps by part. A command of several parts gets one more lane, for the whole line.
func Lanes(r *engine.Result) []Lane {
	whole := Lane{End: Station(r.Steps[r.Ending()].Stage), Effect: r.Steps[r.Ending()].Effect}
	if len(r.Parts) <= 1 {
		if whole.Span = (span.Span{End: len(r.Call.Subject())}); len(r.Parts) == 1 {
			whole.Part = r.Parts[0]
		}
		for i := range r.Steps {
			whole.Steps = append(whole.Steps, i)
		}
		return []Lane{whole}
	}
	byPart := map[int][]int{}
	for i, step := range r.Steps {
		byPart[step.Part] = append(byPart[step.Part], i)
	}
	inText := make([]int, len(r.Parts))
	for i := range inText {
		inText[i] = i
	}
	order.Stable(inText, func(a, b int) int { return r.Parts[a].Span.Start - r.Parts[b].Span.Start })
	var lanes []Lane
	for place, i := range inText {
		if cause := r.Steps[r.Cause]; place < maxLanes || i == cause.Part {
			// A part about which nothing is found goes as far as the line does.
			l := Lane{Part: r.Parts[i], Number: strconv.Itoa(place + 1), Steps: byPart[i], End: Station(cause.Stage)}
			if stop := stoppingStep(r, l.Steps); stop != nil {
				l.End, l.Effect = Station(stop.Stage), stop.Effect
			}
			lanes = append(lanes, l)
		}
	}
	whole.Steps = byPart[engine.WholeCall]
	if slices.ContainsFunc(whole.Steps, func(i int) bool { return r.Steps[i].Effect != "" }) {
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

// At returns what a station of the lane shows: the step that settles the lane, before any other with an
// effect, before a note. The step is -1 if there is none.
func (l Lane) At(r *engine.Result, station int) (step int, effect scenario.Decision) {
	step, best := -1, 0
	for _, i := range l.Steps {
		rank := 1
		if l.SettledBy(r, i) {
			rank = 3
		} else if r.Steps[i].Effect != "" {
			rank = 2
		}
		if Station(r.Steps[i].Stage) == station && rank > best {
			step, effect, best = i, r.Steps[i].Effect, rank
		}
	}
	if station == l.End {
		effect = l.Effect
	}
	return step, effect
}
