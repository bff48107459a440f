package service

import (
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/span"
	"permplay/site/view"
	"permplay/wasm/wire"
)

// The forms that several operations share.

// nothing is the answer of an operation that has none.
type nothing struct{}

func nothingForm(p *nothing) wire.Form {
	return wire.Custom(p, "undefined", jsontree.Missing, nil, func(nothing) *jsontree.Value { return nil })
}

func callsForm(p *[]scenario.Call) wire.Form {
	return wire.Custom(p, `Scenario["calls"]`, jsontree.Array, func(v *jsontree.Value) ([]scenario.Call, error) {
		read, err := scenario.FromJSON(jsontree.NewObject().Set("calls", v))
		if err != nil {
			return nil, err
		}
		return read.Calls, nil
	}, func(calls []scenario.Call) *jsontree.Value {
		return (&scenario.Scenario{Calls: calls}).JSON().Get("calls")
	})
}

// treeForm is an object that passes as it is.
func treeForm(p **jsontree.Value) wire.Form {
	return wire.Custom(p, "object", jsontree.Object,
		func(v *jsontree.Value) (*jsontree.Value, error) { return v, nil }, func(v *jsontree.Value) *jsontree.Value { return v })
}

func decisionForm(p *scenario.Decision) wire.Form { return wire.OneOf(p, scenario.Decisions()...) }

// needsForm lists each hook run once.
func needsForm(p *[]hook.Run) wire.Form {
	return wire.Custom(p, "HookRun[]", jsontree.Array, nil, func(runs []hook.Run) *jsontree.Value {
		needs, listed := jsontree.NewArray(), map[string]bool{}
		for _, run := range runs {
			if !listed[run.Key] {
				listed[run.Key] = true
				needs.Add(run.JSON())
			}
		}
		return needs
	})
}

type options struct {
	view.Options
	// shared is the stamped scenario of an opened link that is not yet edited.
	shared *scenario.Scenario
}

func (o *options) form() wire.Form {
	return wire.Named("ViewOptions", wire.Object{
		"full?": wire.Bool(&o.Full), "locked?": wire.List(&o.Locked, wire.String), "hidden?": wire.List(&o.Hidden, wire.Int),
		"goals?": wire.Bool(&o.Goals), "modes?": wire.Bool(&o.Modes), "selected?": wire.Int(&o.Selected),
		"start?": wire.Scenario(&o.Start), "shared?": wire.Scenario(&o.shared),
		"listing?": wire.Object{
			"text?": wire.String(&o.Listing.Text), "verdict?": wire.String(&o.Listing.Verdict),
			"grouped?": wire.Bool(&o.Listing.Grouped), "cause?": wire.String(&o.Listing.Cause),
		},
	})
}

// maxMarks bounds the underlines in one editor.
const maxMarks = 200

// mark is an underline. Its html is shown when it is pointed at.
type mark struct {
	at       span.Span
	severity string
	html     view.HTML
}

func (m *mark) form() wire.Form {
	return wire.Named("Mark", wire.Object{
		"start": wire.Int(&m.at.Start), "end": wire.Int(&m.at.End),
		"severity": wire.OneOf(&m.severity, "error", "warning", "hint"), "html": wire.String(&m.html),
	})
}

type marks map[scenario.Scope][]mark

func (m *marks) form() wire.Form {
	inFile := func(p *[]mark) wire.Form { return wire.List(p, (*mark).form) }
	return wire.Named("Marks", wire.Map(m, inFile, scenario.Scopes()...))
}
