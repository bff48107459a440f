package engine

import (
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// JSON returns the result as batch output has it. With trace, the steps come too. Without, the value
// may be shared, and must not be changed.
func (r *Result) JSON(trace bool) *jsontree.Value {
	caveats := r.Caveats()
	if bare := bareJSON[r.Decision()]; bare != nil && !trace && caveats == nil && r.Provisional == "" {
		return bare
	}
	out := decisionJSON(r.Decision())
	if r.Decision() == scenario.Unknown {
		out.SetString("reason", string(r.Steps[r.Deciding].Reason))
	}
	if r.Provisional != "" {
		out.SetString("provisional", string(r.Provisional)).Set("dependsOn", jsontree.NewStrings(r.Steps[r.Deciding].Args))
	}
	if caveats != nil {
		names := jsontree.NewArray()
		for _, step := range caveats {
			names.Add(jsontree.NewString(step.Args[0]))
		}
		out.Set("couldChange", names)
	}
	if !trace {
		return out
	}
	steps := jsontree.NewArray()
	for i := range r.Steps {
		steps.Add(r.Steps[i].json())
	}
	if r.Rewritten {
		out.Set("input", r.Call.Input)
	}
	return out.SetString("mode", string(r.Mode)).Set("steps", steps).
		Set("deciding", jsontree.NewInt(r.Deciding)).Set("cause", jsontree.NewInt(r.Cause))
}

func decisionJSON(d scenario.Decision) *jsontree.Value {
	return jsontree.NewObject().SetString("decision", string(d))
}

// bareJSON is nearly all of a batch's output.
var bareJSON = map[scenario.Decision]*jsontree.Value{
	scenario.Allow: decisionJSON(scenario.Allow), scenario.Ask: decisionJSON(scenario.Ask), scenario.Deny: decisionJSON(scenario.Deny),
}

func (s *Step) json() *jsontree.Value {
	out := jsontree.NewObject().SetString("stage", string(s.Stage)).SetString("reason", string(s.Reason))
	if s.Effect != "" {
		out.SetString("effect", string(s.Effect))
	}
	if len(s.Args) > 0 {
		out.Set("args", jsontree.NewStrings(s.Args))
	}
	if !s.Span.Empty() {
		out.Set("span", spanJSON(s.Span))
	}
	if s.Hook != nil && s.Hook.Effect == scenario.Unknown {
		gap := s.Hook.WhyUnknown()
		out.Set("gap", jsontree.NewObject().SetString("code", gap.Code).SetString("subject", gap.Subject))
	}
	if r := s.Rule; r != nil {
		out.Set("rule", jsontree.NewObject().SetString("text", r.Text).SetString("scope", string(r.File.Scope)).Set("span", spanJSON(r.Span)))
	}
	return out
}

func spanJSON(s span.Span) *jsontree.Value {
	return jsontree.NewArray(jsontree.NewInt(s.Start), jsontree.NewInt(s.End))
}
