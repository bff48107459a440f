package advise

import (
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// Fix is a change to settings files. Its Note names it.
type Fix struct {
	Note
	Edits []Edit
	// Loosens is true when the fix takes back a deny or ask rule, wholly or in part.
	Loosens bool
	// Does says what the edits do, a sentence for each rule, if the fix is for one call.
	Does []Note
	// Frees holds other calls that a rule stopped which the fix takes back.
	Frees []Sample
	// Rewrite, if set, is what runs with the edits, in place of the call. It may need none.
	Rewrite *Rewrite
	// wide is true if the rules are for calls like the one in question too.
	wide bool
}

// added returns the rules that the fix puts at the end of a list.
func (f Fix) added() (rules []string) {
	for _, e := range f.Edits {
		if e.Into != nil {
			text, _ := jsontree.Parse(e.New[0])
			rules = append(rules, text.Str())
		}
	}
	return rules
}

// Edit is one change to one file.
type Edit struct {
	Scope scenario.Scope
	// At marks the text that New replaces. With nothing in New it marks a rule, which is removed.
	At span.Span
	// Into, if set, is the path of keys to an array at whose end New goes. What is missing is made.
	Into []string
	// New holds JSON texts.
	New []string
}

// replacing puts other rules, or none, in a rule's place.
func replacing(r *settings.Rule, texts ...string) Edit {
	e := Edit{Scope: r.File.Scope, At: r.Span}
	for _, text := range texts {
		e.New = append(e.New, jsontree.Quote(text))
	}
	return e
}

// repairing returns the fix that writes what a rule was meant to say.
func repairing(r *settings.Rule, texts ...string) Fix {
	return Fix{Note: note("fix.repair"), Edits: []Edit{replacing(r, texts...)}}
}

// adding puts a rule at the end of a list.
func adding(scope scenario.Scope, list scenario.Decision, text string) Edit {
	return Edit{Scope: scope, Into: []string{"permissions", string(list)}, New: []string{jsontree.Quote(text)}}
}

// Apply returns the scenario with the fix made. Every byte that the fix is not about stays.
func (f Fix) Apply(s *scenario.Scenario) *scenario.Scenario {
	after := s.Clone()
	for _, scope := range scenario.Scopes() {
		var inPlace []*Edit
		for _, e := range f.Edits {
			if e.Scope == scope && e.Into == nil {
				inPlace = append(inPlace, &e)
			}
		}
		if inPlace != nil {
			after.Settings[scope] = splice(s.Settings[scope], inPlace)
		}
	}
	for _, e := range f.Edits {
		if e.Into != nil {
			after.Settings[e.Scope] = appendTo(after.Settings[e.Scope], e.Into, e.New)
		}
	}
	return after
}
