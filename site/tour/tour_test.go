package tour

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"permplay/engine/jsontree"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

func TestPlan(t *testing.T) {
	// A star marks a call that is kept for the quiz.
	for _, c := range []struct {
		verdicts string
		stops    []int
		quiz     string
	}{
		{"allow ask* deny allow*", []int{0, 2}, "1 3"},
		{"allow allow allow allow allow allow ask deny", []int{0, 1, 2, 3, 4, 5, 6, 7}, "0 1 2 6 7"},
		{"unknown deny", []int{0, 1}, "1"},
		{"unknown", []int{0}, ""},
		{"ask*", nil, "0"},
	} {
		s := &scenario.Scenario{}
		var verdicts []scenario.Decision
		for i, word := range strings.Fields(c.verdicts) {
			verdict, kept := strings.CutSuffix(word, "*")
			verdicts = append(verdicts, scenario.Decision(verdict))
			s.Calls = append(s.Calls, scenario.Bash(strconv.Itoa(i)).With("quiz", jsontree.NewBool(kept)))
		}
		stops, quiz := Plan(s, verdicts)
		var asked []string
		if quiz != nil && puzzle.Of(quiz).Kind == puzzle.Predict {
			for _, call := range quiz.Calls {
				asked = append(asked, call.Subject())
			}
		}
		if !slices.Equal(stops, c.stops) || strings.Join(asked, " ") != c.quiz {
			t.Errorf("%s: stops %v, quiz %v", c.verdicts, stops, asked)
		}
	}
}
