package hook

import (
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Report tells what one handler did with one call.
type Report struct {
	Handler *settings.Handler
	// Chosen is false for a handler that does not run for this call; Meaning says why.
	Chosen bool
	// Call is the call as the handler sees it.
	Call  scenario.Call
	Stdin string
	// Outcome is nil while the run is pending, and for a handler that was not chosen.
	Outcome *Outcome
	// Stated is true when the user gave the outcome, which is then at StatedAt among the scenario's.
	Stated   bool
	StatedAt int
	// ForEveryCall is true when that outcome is not limited to this call.
	ForEveryCall bool
	// Meaning is how Claude Code reads the outcome.
	Meaning Remark
	// Effect is what the hook argues for: Allow, Ask, Deny, Unknown, or nothing.
	Effect       scenario.Decision
	UpdatedInput *jsontree.Value
	// Mistakes names the classic slips that were seen.
	Mistakes []Remark
}

// Races marks the report as unknown, because it counts only if it wins a race with another hook.
func (r *Report) Races(other *Report) {
	r.Effect, r.Meaning = scenario.Unknown, Remark{"hook.races", Label(other.Handler)}
}

// WhyUnknown returns what keeps the effect from being known: a gap in the run, or else its meaning.
func (r *Report) WhyUnknown() Remark {
	if r.Outcome != nil && r.Outcome.Gap.Code != "" {
		return r.Outcome.Gap
	}
	return r.Meaning
}
