package engine

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// consult chooses an event's handlers for the call, and reads the outcomes that are at hand.
func (t *trial) consult(event hook.Event, handlers []*settings.Handler, call scenario.Call) []*hook.Report {
	if len(handlers) == 0 {
		return nil
	}
	session := hook.Session{
		Disk: t.atStart(), Mode: t.Policy.Mode, Client: t.Client, Env: t.Sources.Env(), SwitchedOff: t.switchedOff,
		Agent: t.agentName(), InSubagent: t.Scenario.Subagent != "",
		Stated: t.Scenario.HookOutcomes, Outcomes: t.outcomes,
		Condition: func(text string) bool { return t.meetsCondition(tool.Named(call.Tool).Name, text) },
	}
	reports, needs := session.Consult(handlers, event, call)
	t.Hooks, t.Needs = append(t.Hooks, reports...), append(t.Needs, needs...)
	return slices.DeleteFunc(reports, func(r *hook.Report) bool { return !r.Chosen })
}

// runHooks lets the PreToolUse hooks block, approve or rewrite the call.
func (t *trial) runHooks() {
	var rewrite, asker *hook.Report
	for _, report := range t.consult(hook.PreToolUse, t.runFamilyHooks(), t.Call) {
		if report.Effect == scenario.Unknown {
			continue
		}
		f, reason := hookFinding(report.Effect)
		if f == hookAllowed && t.Policy.Mode == scenario.Plan && !t.tool.Harmless {
			t.heldAllows = append(t.heldAllows, report)
		} else {
			t.addHookFinding(f, reason, report)
		}
		if f == hookAsked {
			asker = report
		}
		if report.UpdatedInput == nil || f == hookDenied {
			continue
		}
		if rewrite != nil && rewrite.UpdatedInput.Compact() != report.UpdatedInput.Compact() {
			rewrite.Races(report)
		}
		rewrite = report
	}
	if rewrite == nil {
		return
	}
	if asker != nil && rewrite.Effect == scenario.Allow {
		rewrite.Races(asker) // an allow that comes after an ask is dropped, with its input
	}
	t.rewrite(rewrite)
}

// runFamilyHooks shows a Monitor's command, as a Bash call, to the hooks that match only Bash. They can
// block it or ask, and no more. It returns the other handlers.
func (t *trial) runFamilyHooks() (others []*settings.Handler) {
	if t.class() != tool.Command || t.tool.Family == t.tool.Name {
		return t.handlers
	}
	var borrowed []*settings.Handler
	for _, h := range t.handlers {
		own, _ := hook.Matches(h.Matcher, t.tool.Name)
		if family, _ := hook.Matches(h.Matcher, t.tool.Family); family && !own {
			borrowed = append(borrowed, h)
		} else {
			others = append(others, h)
		}
	}
	for _, report := range t.consult(hook.PreToolUse, borrowed, scenario.NewCall(t.tool.Family, t.Call.Subject())) {
		switch f, reason := hookFinding(report.Effect); {
		case f == hookAllowed:
			t.addHookFinding(noted, HookOnlyRestricts, report)
		case report.Effect != scenario.Unknown:
			t.addHookFinding(f, reason, report)
		}
	}
	return others
}

func hookFinding(effect scenario.Decision) (force, Reason) {
	switch effect {
	case scenario.Deny:
		return hookDenied, HookDenies
	case scenario.Ask:
		return hookAsked, HookAsks
	case scenario.Allow:
		return hookAllowed, HookAllows
	}
	return noted, HookSilent
}

func (t *trial) addHookFinding(f force, reason Reason, report *hook.Report) {
	t.add(f, StageHooks, reason, span.Span{}, hook.Label(report.Handler)).Hook = report
}

// weighHeldAllows lets a hook's allow count in plan mode, if the call is a line that only reads.
func (t *trial) weighHeldAllows() {
	if len(t.heldAllows) == 0 {
		return
	}
	f, reason := noted, HookAllowsInPlan
	if t.tool.RunsLine() && !slices.ContainsFunc(t.Steps, t.mayChange) {
		f, reason = hookAllowed, HookAllows
	}
	for _, report := range t.heldAllows {
		t.addHookFinding(f, reason, report)
	}
}

// mayChange reports whether a finding leaves open that a line changes something.
func (t *trial) mayChange(s Step) bool {
	switch {
	case s.force == noted, s.Reason == ReadOnly, s.Reason == EveryPartApproved, s.Reason == StaysInFolder:
		return false
	case s.Reason == OutsideFolders, s.Reason == PathMatches && s.force == approved:
		return strings.Contains(t.Call.Subject(), ">") // without a redirection, the path is only read
	}
	return true
}

// rewrite puts a hook's input in place of the call's. It replaces the whole, so it must be complete.
func (t *trial) rewrite(report *hook.Report) {
	label := hook.Label(report.Handler)
	for key := range strings.FieldsSeq(t.tool.Inputs) {
		if report.UpdatedInput.Get(key).Kind() != jsontree.String {
			t.add(hookDenied, StageHooks, HookBreaksInput, span.Span{}, label, key).Hook = report
			return
		}
	}
	t.Call.Input, t.Rewritten = report.UpdatedInput, true
	t.add(noted, StageHooks, HookRewrites, span.Span{}, label, t.Call.Subject()).Hook = report
}

// answerPrompt lets the PermissionRequest hooks answer in the user's place. The first to finish wins.
func (t *trial) answerPrompt() {
	if t.Decision() != scenario.Ask || len(t.Needs) > 0 {
		return
	}
	var answer *hook.Report
	for _, report := range t.consult(hook.PermissionRequest, t.handlers, t.Call) {
		switch {
		case report.Effect != scenario.Allow && report.Effect != scenario.Deny:
		case answer == nil:
			answer = report
		case answer.Effect != report.Effect:
			report.Races(answer)
		}
	}
	if answer == nil || answer.Effect == scenario.Allow && answer.UpdatedInput == nil && t.Steps[t.Cause].Reason == NeedsUser {
		return
	}
	label := hook.Label(answer.Handler)
	if answer.Effect == scenario.Deny {
		t.overrule(scenario.Deny, PromptHookDenies, label).Hook = answer
	} else if objection := t.objectionTo(answer.UpdatedInput); objection != nil {
		step := t.overrule(scenario.Deny, PromptHookOverruled, label)
		step.Hook, step.Rule, step.force = answer, objection.Rule, objection.force
	} else {
		t.overrule(scenario.Allow, PromptHookAllows, label).Hook = answer
	}
	t.Cause = t.Deciding
}

// objectionTo returns the finding, if any, of a rule or a guard against the input that a
// PermissionRequest hook gave. There is no second prompt, so an ask rule denies too.
func (t *trial) objectionTo(input *jsontree.Value) *Step {
	if len(input.Members()) == 0 || t.Steps[t.Cause].Reason == NeedsUser {
		return nil
	}
	again := &trial{Policy: t.Policy, tool: t.tool, part: WholeCall}
	again.Client, again.Call = t.Client, scenario.Call{Tool: t.Call.Tool, Input: input}
	again.check()
	if again.strongest < protected {
		return nil
	}
	again.weigh()
	return &again.Steps[again.Deciding]
}

// admitUnknownHooks makes the decision unknown where a hook that was not simulated could change it.
// No hook can make a call run, as written, against a deny rule or another hook's block.
func (t *trial) admitUnknownHooks() {
	var first *hook.Report
	var labels []string
	for _, report := range t.Hooks {
		if report.Effect != scenario.Unknown {
			continue
		}
		if label := hook.Label(report.Handler); !slices.Contains(labels, label) {
			first, labels = cmp.Or(first, report), append(labels, label)
		}
	}
	beyondHooks := t.strongest == hookDenied || t.strongest == ruleDenied && !t.Rewritten
	if first == nil || t.Decision() == scenario.Unknown || beyondHooks && len(t.Needs) == 0 {
		return
	}
	t.Provisional = t.Decision()
	stage := StageMode
	if first.Handler.Event == string(hook.PreToolUse) {
		stage = StageHooks
	}
	t.overruleAt(stage, scenario.Unknown, HookUnknown, labels...).Hook = first
}
