package engine

import (
	"slices"

	"permplay/engine/hook"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// Decide judges one call. outcomes, which may be nil, holds the hook runs that the host has done.
func (p *Policy) Decide(call scenario.Call, outcomes hook.Outcomes) *Result {
	return new(Decider).Decide(p, call, outcomes)
}

// Decider judges one call after another in the same memory, which a long batch would otherwise spend
// much of its time collecting. The zero value is ready to use.
type Decider struct{ trial trial }

// Decide is the policy's Decide, but the result is good only until the next one.
func (d *Decider) Decide(p *Policy, call scenario.Call, outcomes hook.Outcomes) *Result {
	t := &d.trial
	*t = trial{
		Policy: p, outcomes: outcomes, tool: tool.Named(call.Tool), part: WholeCall,
		Result: Result{Call: call, Mode: p.Mode, Client: p.Scenario.StartedBy(), Parts: t.Parts[:0], Steps: slices.Grow(t.Steps[:0], 3)},
	}
	if !t.starts() || !t.consultHelper() || t.checkUnblockable() || t.checkRemoved() {
		t.weigh()
		return &t.Result
	}
	if !t.deniesBeforeHooks() {
		t.runHooks()
	}
	t.check()
	t.weighHeldAllows()
	t.noteAssumptions()
	t.noteDoubts()
	t.weigh()
	t.applyMode()
	t.answerPrompt()
	t.refusePrompt()
	t.letToolRefuse()
	t.admitUnknownHooks()
	return &t.Result
}

// starts reports whether there is a session to judge, and says why if there is not.
func (t *trial) starts() bool {
	for _, source := range t.Sources {
		for _, problem := range source.Problems {
			if reason, stops := stoppingCosts[problem.Cost]; stops {
				t.add(unmodelled, StageSetup, reason, span.Span{}, source.Path)
				return false
			}
		}
	}
	return true
}

var stoppingCosts = map[settings.Cost]Reason{settings.CostStart: WillNotStart, settings.CostUnknown: PastLimits}

// checkUnblockable approves the one tool that neither rules nor hooks reach.
func (t *trial) checkUnblockable() bool {
	if t.tool.Class != tool.Unblockable {
		return false
	}
	t.assume(OnlyDocumented)
	t.add(approved, StageAllow, Unblockable, span.Span{}, t.tool.Name)
	return true
}

// checkToolRules applies the rules that work alike for every tool: bare names, and parameters.
func (t *trial) checkToolRules() {
	for _, rules := range [...][]*settings.Rule{t.deny.forTool(t.tool.Name), t.deny.parameters, t.ask.forTool(t.tool.Name), t.ask.parameters} {
		for _, r := range rules {
			switch {
			case !t.restricts(r):
			case r.Form == rule.WholeTool:
				t.matched(r, ToolAsks, span.Span{}, t.Call.Tool)
			case r.MatchesParameter(t.Call):
				t.matched(r, ParameterMatches, span.Span{})
			}
		}
	}
	for _, r := range t.allow.forTool(t.tool.Name) {
		if r.Form == rule.WholeTool && r.NamesTool(t.tool.Name) && !t.ignoresBroad(r, span.Span{}) && t.reaches(r) {
			t.add(approvedWhole, StageAllow, ToolAllowed, span.Span{}, t.Call.Tool).Rule = r
		}
	}
}

// noteAssumptions points out what the findings took for granted.
func (t *trial) noteAssumptions() {
	if t.tool.Documented || t.Scenario.Subagent != "" || t.Policy.Mode == scenario.Plan && t.bypasses() || t.Sources.In(settings.WindowsPolicy) != nil {
		t.assume(OnlyDocumented)
	}
	if t.Scenario.Trusted == nil && t.strongest <= approvedWhole && t.strongest != unapproved {
		needsTrust := func(s Step) bool {
			return s.Rule != nil && s.Rule.File.Origin == nil && s.Rule.List == scenario.Allow && s.Effect == scenario.Allow &&
				settings.NeedsTrust(t.Scenario, t.Disk, s.Rule.File.Scope)
		}
		if slices.ContainsFunc(t.Steps, needsTrust) {
			t.assume(AssumesTrust)
		}
	}
}
