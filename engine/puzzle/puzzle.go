// Package puzzle holds what turns a scenario into a puzzle. It is small enough for the WebAssembly.
package puzzle

import (
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Kind says what the reader does.
type Kind string

// The kinds.
const (
	// Predict asks for each call's verdict. While it is played, a call's Expect is the reader's guess.
	Predict Kind = "predict"
	// Edit asks for files under which each call gets its Expect.
	Edit Kind = "edit"
)

// key is the scenario's key for a puzzle.
const key = "puzzle"

// Puzzle is the value of a scenario's "puzzle" key.
type Puzzle struct {
	Kind Kind
	// Locked lists the scopes and the absolute paths of the files that the reader cannot edit.
	Locked []string
	// MaxRules limits the rules of the unlocked settings files together. Zero means no limit.
	MaxRules int
	Hints    []string
}

// Of returns the scenario's puzzle, or nil if it is none.
func Of(s *scenario.Scenario) *Puzzle {
	v := s.Get(key)
	kind := Kind(v.Get("kind").Str())
	if kind != Predict && kind != Edit {
		return nil
	}
	return &Puzzle{
		Kind:     kind,
		Locked:   v.Get("locked").Strings(),
		MaxRules: v.Get("maxRules").Int(),
		Hints:    v.Get("hints").Strings(),
	}
}

// SetOn makes the scenario this puzzle.
func (p *Puzzle) SetOn(s *scenario.Scenario) {
	v := jsontree.NewObject().SetString("kind", string(p.Kind))
	if len(p.Locked) > 0 {
		v.Set("locked", jsontree.NewStrings(p.Locked))
	}
	if p.MaxRules > 0 {
		v.Set("maxRules", jsontree.NewInt(p.MaxRules))
	}
	if len(p.Hints) > 0 {
		v.Set("hints", jsontree.NewStrings(p.Hints))
	}
	s.Set(key, v)
}
