package engine

import (
	"slices"
	"strings"

	"permplay/engine/extension"
	"permplay/engine/hook"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// Version is the Claude Code release that the engine's answers were recorded from.
const Version = settings.Version

// Stage is one station on a call's way to its decision.
type Stage string

// The stages.
const (
	// StageSetup holds what comes before any rule: removed tools, bad input, assumptions.
	StageSetup  Stage = "setup"
	StageHooks  Stage = "hooks"
	StageDeny   Stage = "deny"
	StageAsk    Stage = "ask"
	StageGuards Stage = "guards"
	StageAllow  Stage = "allow"
	// StageMode turns a prompt into what the mode, or a PermissionRequest hook, makes of it.
	StageMode Stage = "mode"
)

var stages = []Stage{StageSetup, StageHooks, StageDeny, StageAsk, StageGuards, StageAllow, StageMode}

// Stages lists the stages in the order in which a call meets them.
func Stages() []Stage { return slices.Clone(stages) }

// Order is the stage's place in Stages.
func (s Stage) Order() int { return slices.Index(stages, s) }

// WholeCall is the Part of a step that is about no single part of a command.
const WholeCall = -1

// Step is one finding. Its wording is the catalogue entry named by Reason, in which {0}, {1}…
// stand for Args, {rule} and {file} for Rule, and {part} for the text under Span.
type Step struct {
	Stage  Stage
	Reason Reason
	// Effect is the decision that the finding argues for. It is empty for a mere note.
	Effect scenario.Decision
	// Part indexes Result.Parts, or is WholeCall.
	Part int
	// Span marks text in the subject of Result.Call: its command, path or URL.
	Span span.Span
	Args []string
	// Rule is the rule that matched, if one did.
	Rule *settings.Rule
	// Hook is the handler that the step is about, if any.
	Hook *hook.Report
	// Assumed marks a note about something that the verdict rests on and the scenario does not state.
	Assumed bool
	force   force
}

// Part is one simple command of a shell line.
type Part struct {
	Span span.Span
	// Skipped marks the wrappers and assignments that a matching rule looked past.
	Skipped []span.Span
	// Nested is true for a command inside a substitution.
	Nested bool
}

// Result is a decision with every step that led to it.
type Result struct {
	// Call is the call that was judged: the given one, or what a hook rewrote it to.
	Call      scenario.Call
	Rewritten bool
	Mode      scenario.Mode
	Client    scenario.Client
	Parts     []Part
	// Steps holds every finding in stage order, also those that lost.
	Steps []Step
	// Deciding indexes the step whose Effect is the decision.
	Deciding int
	// Cause indexes the step that best says why. It differs from Deciding when a later step only
	// passes it on, as when dontAsk mode denies what would have prompted, or a hook is unknown.
	Cause int
	// Provisional is, for an unknown decision, what happens unless the unknown thing interferes.
	Provisional scenario.Decision
	// Hooks reports on every handler of the two events, matching or not.
	Hooks []*hook.Report
	// Needs lists hook runs that are still missing. The decision is unknown until the host has run
	// them and decided again; that may bring up further runs.
	Needs []hook.Run
	// skill is the skill that the call names, if one is known.
	skill *extension.Skill
}

// Decision is read off the steps, so an explanation cannot disagree with it.
func (r *Result) Decision() scenario.Decision { return r.Steps[r.Deciding].Effect }

// Refused reports whether the call passes the permission check, which is what Decision is about, and the
// tool itself then refuses it. Cause says why.
func (r *Result) Refused() bool {
	return r.Steps[r.Cause].Reason == AgentRefused && r.Decision() != scenario.Unknown
}

// Ending indexes the step at which the call's way ends: the refusal, or else the deciding step.
func (r *Result) Ending() int {
	if r.Refused() {
		return r.Cause
	}
	return r.Deciding
}

// Caveats returns the steps that name a part of the set-up which could change the verdict, and which the
// engine cannot see into.
func (r *Result) Caveats() (steps []Step) {
	for i := range r.Steps {
		if strings.HasPrefix(string(r.Steps[i].Reason), "doubt.") {
			steps = append(steps, r.Steps[i])
		}
	}
	return steps
}
