package main

import (
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/reference/generate"
)

func TestEvalKeepsTheOrderOfScenariosAndOfCalls(t *testing.T) {
	var in, want, got strings.Builder
	g := generate.New(18)
	for _, calls := range []int{3 * manyCalls, 68, 1, manyCalls + 1, 68} {
		s, results := g.Typical(100, calls), jsontree.NewArray()
		policy := engine.Load(s)
		for _, call := range s.Calls {
			results.Add(policy.Decide(call, nil).JSON(true))
		}
		in.WriteString(s.JSON().Compact() + "\n")
		want.WriteString(jsontree.NewObject().Set("calls", results).Compact() + "\n")
	}
	if err := eval(strings.NewReader(in.String()), &got, true); err != nil || got.String() != want.String() {
		t.Errorf("the batch differs from its calls decided one by one: %v", err)
	}
}
