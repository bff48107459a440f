package hook

import (
	"math"
	"reflect"
	"testing"

	"permplay/engine/jsontree"
)

func overTheWire(t *testing.T, v *jsontree.Value) *jsontree.Value {
	t.Helper()
	parsed, err := jsontree.Parse(v.Compact())
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestRunSurvivesTheWire(t *testing.T) {
	for _, timeout := range []float64{0, 0.5, 600, math.Inf(1)} {
		run := Run{"k", nil, "a \"b\"\n", true, []string{"", "x"}, "{}\n", "/p", []string{"A=b=c"}, timeout}
		if got := ReadRun(overTheWire(t, run.JSON())); !reflect.DeepEqual(got, run) {
			t.Errorf("got %+v, want %+v", got, run)
		}
	}
}

func TestOutcomesSurviveTheWire(t *testing.T) {
	full := Outcome{2, "out", "err", true, Remark{GapMissingScript, "/a"}, []Remark{{"code", "subject"}}}
	sent := jsontree.NewObject().Set("full", full.JSON()).Set("bare", jsontree.NewObject())
	if got := ReadOutcomes(overTheWire(t, sent)); !reflect.DeepEqual(got, Outcomes{"full": full, "bare": {}}) {
		t.Errorf("got %+v", got)
	}
}
