package view

import (
	"slices"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// The parts that Options.Locked can name, beside scopes and the paths of files.
const (
	LockCalls = "calls"
	LockMode  = "mode"
)

// Options says how a workbench shows its scenario. The zero value is a compact, editable example.
type Options struct {
	// Full is the playground's form, in which files and tools can be added and the environment changed.
	Full bool
	// Locked names what the reader cannot change: scopes, paths of files, LockCalls and LockMode.
	Locked []string
	// Hidden indexes the calls whose verdict and explanation are kept from the reader.
	Hidden []int
	// Goals shows each call's expected verdict as a goal, met or not.
	Goals bool
	// Modes shows calls under all six modes: every call in the compact form or a long list, and else the selected one.
	Modes bool
	// Selected indexes the call that is explained. With -1, none is.
	Selected int
	// Listing narrows a long list. Only a page gives it.
	Listing Listing
	// Start is an edit puzzle as it was set, once the reader has changed it. Only a page gives it.
	Start *scenario.Scenario
}

// JSON returns the form in which options come with a page. wasm/service reads them back.
func (o Options) JSON() *jsontree.Value {
	hidden := jsontree.NewArray()
	for _, i := range o.Hidden {
		hidden.Add(jsontree.NewInt(i))
	}
	return jsontree.NewObject().
		Set("full", jsontree.NewBool(o.Full)).
		Set("locked", jsontree.NewStrings(o.Locked)).
		Set("hidden", hidden).
		Set("goals", jsontree.NewBool(o.Goals)).
		Set("modes", jsontree.NewBool(o.Modes)).
		Set("selected", jsontree.NewInt(o.Selected))
}

// Shows reports whether the reader may see a call's verdict.
func (o Options) Shows(call int) bool { return !slices.Contains(o.Hidden, call) }

// ComparesManual reports whether a call's explanation says what Manual mode would do with it.
func (o Options) ComparesManual(call int, result *engine.Result) bool {
	return call == o.Selected && result.Decision() == scenario.Classifier
}

func (o Options) locks(part string) bool { return slices.Contains(o.Locked, part) }
