// Package tour plans a team tour: a scenario with the key "tour", whose calls are shown one by one,
// each with its "note", and which ends in a quiz. It is small enough for the WebAssembly.
package tour

import (
	"slices"

	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

// drawnQuestions is the length of a quiz whose calls the author did not choose.
const drawnQuestions = 5

// Plan divides a tour, given its verdicts. Stops indexes the calls to show, in order. The calls marked
// "quiz" are kept for the quiz, and if there are none, it asks about some of the stops. Quiz is a
// predict puzzle, or nil if there is nothing to ask.
func Plan(s *scenario.Scenario, verdicts []scenario.Decision) (stops []int, quiz *scenario.Scenario) {
	var questions []int
	for i, call := range s.Calls {
		if call.Get("quiz").True() {
			questions = append(questions, i)
		} else {
			stops = append(stops, i)
		}
	}
	if questions == nil {
		questions = draw(verdicts)
	}
	if questions == nil {
		return stops, nil
	}
	quiz = s.Clone()
	quiz.Calls = nil
	for _, i := range questions {
		quiz.Calls = append(quiz.Calls, s.Calls[i])
	}
	return stops, (&puzzle.Puzzle{Kind: puzzle.Predict}).Pose(quiz, nil)
}

// draw takes a call of each known verdict in turn, so that no one answer is right throughout.
func draw(verdicts []scenario.Decision) []int {
	var drawn []int
	left := slices.Clone(verdicts)
	for range drawnQuestions {
		for _, verdict := range scenario.Decisions() {
			if i := slices.Index(left, verdict); i >= 0 && verdict != scenario.Unknown && len(drawn) < drawnQuestions {
				drawn, left[i] = append(drawn, i), ""
			}
		}
	}
	slices.Sort(drawn) // the order of drawing would give the answers away
	return drawn
}
