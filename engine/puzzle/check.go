package puzzle

import (
	"slices"

	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Standing is how far an attempt at a puzzle has come.
type Standing struct {
	// Met counts the calls whose verdict is their Expect, of Calls in all.
	Met, Calls int
	// Rules is the number that MaxRules limits.
	Rules        int
	TooManyRules bool
	// Tampered is true if anything but the unlocked files differs from the start.
	Tampered bool
}

// Solved reports whether the attempt is a right answer.
func (s Standing) Solved() bool {
	return s.Calls > 0 && s.Met == s.Calls && !s.TooManyRules && !s.Tampered
}

// Check judges an attempt by its verdicts, of which an empty one is not known yet. It has no model
// answer, so whatever meets the goals within the limits passes.
func (p *Puzzle) Check(start, attempt *scenario.Scenario, verdicts []scenario.Decision) Standing {
	standing := Standing{Calls: len(attempt.Calls), Rules: p.CountRules(attempt)}
	standing.TooManyRules = p.MaxRules > 0 && standing.Rules > p.MaxRules
	standing.Tampered = start != attempt && p.fixedPart(start) != p.fixedPart(attempt)
	for i, verdict := range verdicts {
		if verdict != "" && verdict == attempt.Calls[i].Expect {
			standing.Met++
		}
	}
	return standing
}

// fixedPart prints what the reader may not change: the calls, the mode, the environment, which files
// exist, and the text of the locked ones.
func (p *Puzzle) fixedPart(s *scenario.Scenario) string {
	fixed := s.Clone()
	fixed.Extra = nil
	blankUnlocked(fixed.Settings, p.Locked)
	blankUnlocked(fixed.Files, p.Locked)
	return fixed.JSON().Compact()
}

func blankUnlocked[Name ~string](files map[Name]string, locked []string) {
	for name := range files {
		if !slices.Contains(locked, string(name)) {
			files[name] = ""
		}
	}
}

// CountRules returns the number that MaxRules limits. A file that does not load has no rules.
func (p *Puzzle) CountRules(s *scenario.Scenario) int {
	count := 0
	for scope, text := range s.Settings {
		if !slices.Contains(p.Locked, string(scope)) {
			count += len(settings.Read(scope, text).Rules)
		}
	}
	return count
}

// Pose returns the scenario as this puzzle. An edit puzzle takes the goals, in call order. Nothing that
// could give the answer away is kept: no recorded verdict, and no key such as pinned settings.
func (p *Puzzle) Pose(s *scenario.Scenario, goals []scenario.Decision) *scenario.Scenario {
	posed := s.Clone()
	posed.Extra = nil
	posed.Set("title", s.Get("title"))
	posed.Set("note", s.Get("note"))
	p.SetOn(posed)
	for i, call := range s.Calls {
		posed.Calls[i] = scenario.Call{Tool: call.Tool, Input: call.Input}.With("note", call.Get("note"))
		if p.Kind == Edit {
			posed.Calls[i].Expect = goals[i]
		}
	}
	return posed
}
