package engine

import (
	"slices"

	"permplay/engine/hook"
	"permplay/engine/internal/guard"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// force ranks findings. The strongest decides, and the mode then has its say.
type force uint8

const (
	// noted findings argue for nothing.
	noted force = iota
	// approved covers one part, or a call with nothing against it.
	approved
	// unapproved is the ordinary prompt: nothing allows the call.
	unapproved
	// approvedWhole approval overrides ordinary prompts: a whole-tool rule, an exact line, the sandbox.
	approvedWhole
	// unmodelled means that the engine cannot judge the call.
	unmodelled
	// hookAllowed answers ordinary prompts, and yields to all that follows.
	hookAllowed
	// planning holds back changes in plan mode.
	planning
	hookAsked
	// protected is a safety check: only bypassPermissions or the classifier passes it.
	protected
	ruleAsked
	// critical is a removal that prompts even under bypassPermissions.
	critical
	ruleDenied
	hookDenied
	// settled is the end: the tool is gone, or no session starts.
	settled
)

func (f force) effect() scenario.Decision {
	switch f {
	case noted:
		return ""
	case approved, approvedWhole, hookAllowed:
		return scenario.Allow
	case unmodelled:
		return scenario.Unknown
	case ruleDenied, hookDenied, settled:
		return scenario.Deny
	default:
		return scenario.Ask
	}
}

// trial gathers the findings about one call.
type trial struct {
	*Policy
	Result
	outcomes hook.Outcomes
	tool     tool.Tool
	// part is the part that findings are about at the moment, and strongest the highest force so far.
	part      int
	strongest force
	// sandboxAnswers is true for a command that the sandbox approves. It stands in for two stronger
	// findings as well: a safety check, and an ask rule for the whole tool.
	sandboxAnswers bool
	// heldAllows are the hooks whose allow counts only if the call turns out to change nothing.
	heldAllows []*hook.Report
	bash       bashTrial
}

// add adds a finding about the current part, and returns it for further details.
func (t *trial) add(f force, stage Stage, reason Reason, at span.Span, args ...string) *Step {
	if t.sandboxAnswers && (f == protected || reason == ToolAsks) {
		f = unapproved
	}
	t.strongest = max(t.strongest, f)
	t.Steps = append(t.Steps, Step{Stage: stage, Reason: reason, Effect: f.effect(), Part: t.part, Span: at, Args: args, force: f})
	return &t.Steps[len(t.Steps)-1]
}

// matched adds the finding that a rule matched, with the force and stage of its list.
func (t *trial) matched(r *settings.Rule, reason Reason, at span.Span, args ...string) {
	switch r.List {
	case scenario.Deny:
		t.add(ruleDenied, StageDeny, reason, at, args...).Rule = r
	case scenario.Ask:
		t.add(ruleAsked, StageAsk, reason, at, args...).Rule = r
	default:
		t.add(approved, StageAllow, reason, at, args...).Rule = r
	}
}

// assume notes something that the verdict rests on and the scenario does not state.
func (t *trial) assume(reason Reason, args ...string) {
	if !t.hasStep(reason) {
		step := t.add(noted, StageSetup, reason, span.Span{}, args...)
		step.Assumed, step.Part = true, WholeCall
	}
}

// first returns the index of the first step that passes a test, or -1. Steps are too large to copy for that.
func (t *trial) first(test func(*Step) bool) int {
	for i := range t.Steps {
		if test(&t.Steps[i]) {
			return i
		}
	}
	return -1
}

func (t *trial) hasStep(reason Reason) bool {
	return t.first(func(s *Step) bool { return s.Reason == reason }) >= 0
}

func (t *trial) found(f force) bool {
	return t.first(func(s *Step) bool { return s.force == f }) >= 0
}

// subject marks the whole of the call's command, path or URL.
func (t *trial) subject() span.Span { return span.Span{End: len(t.subjectText())} }

// subjectText is the call's Subject, without looking its tool up again.
func (t *trial) subjectText() string { return t.Call.Input.Get(t.tool.Subject).Str() }

// weigh puts the steps in stage order, and lets the first of the strongest decide.
func (t *trial) weigh() {
	slices.SortStableFunc(t.Steps, func(a, b Step) int { return a.Stage.Order() - b.Stage.Order() })
	t.Deciding = t.first(func(s *Step) bool { return s.force == t.strongest })
	if t.strongest == approved {
		if edit := t.autoAcceptedEdit(); edit >= 0 && t.Call.Tool == tool.Bash {
			t.Deciding = edit
		} else if every := t.first(func(s *Step) bool { return s.Reason == EveryPartApproved }); every >= 0 {
			t.Deciding = every
		}
	}
	t.Cause, t.part = t.Deciding, WholeCall
}

// autoAcceptedEdit returns the step at which auto mode accepted an edit, or -1. Auto mode does that
// only after the rules have failed to, so such a line passes by the mode's doing.
func (t *trial) autoAcceptedEdit() int {
	return t.first(func(s *Step) bool { return t.Policy.Mode == scenario.Auto && s.Reason == EditAccepted })
}

// overrule adds a last step that decides instead of the one before.
func (t *trial) overrule(effect scenario.Decision, reason Reason, args ...string) *Step {
	return t.overruleAt(StageMode, effect, reason, args...)
}

// overruleAt is overrule for a step at the end of any stage.
func (t *trial) overruleAt(stage Stage, effect scenario.Decision, reason Reason, args ...string) *Step {
	at := len(t.Steps)
	for at > 0 && t.Steps[at-1].Stage.Order() > stage.Order() {
		at--
	}
	t.Steps = slices.Insert(t.Steps, at, Step{Stage: stage, Reason: reason, Effect: effect, Part: WholeCall, Args: args})
	if t.Deciding = at; t.Cause >= at {
		t.Cause++
	}
	return &t.Steps[at]
}

// IsSafetyCheck reports whether the step is one of the guards that no allow rule overrides.
func (s *Step) IsSafetyCheck() bool {
	return s.force == protected || s.force == critical || s.Reason == FencedCommand || s.Reason == Sealed ||
		s.Reason == Reason(guard.SystemPath) || s.Reason == Reason(guard.AllInside)
}
