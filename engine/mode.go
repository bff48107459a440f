package engine

import (
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// applyMode turns a prompt into what the mode makes of it.
func (t *trial) applyMode() {
	f, mode := t.strongest, t.Policy.Mode
	cause := t.Steps[t.Deciding].Reason
	atWorstPrompts := f == unmodelled && (cause == NotModelled || cause == SkillUnseen)
	switch {
	case t.bypasses() && (f == unapproved || f == planning || f == protected || atWorstPrompts):
		t.overrule(scenario.Allow, BypassAllows)
		t.Cause = t.Deciding
	case t.bypasses() && (f == approved || f == approvedWhole):
		t.overrule(scenario.Allow, BypassAllows)
	case f.effect() != scenario.Ask || f == hookAsked:
	case mode == scenario.DontAsk:
		t.overrule(scenario.Deny, DontAskDenies)
	case !t.classifies():
	case f == critical && !t.found(ruleAsked) && t.Client == scenario.Terminal:
		t.overrule(scenario.Ask, PromptCountsDown, string(mode))
	case f == critical && !t.found(ruleAsked), cause == NotPlain:
		t.overrule(scenario.Deny, ClassifierSkipped, string(mode))
	case f == unapproved || f == protected:
		t.overrule(scenario.Classifier, ClassifierDecides, string(mode))
	}
}

// ignoresBroad reports whether the mode ignores an allow rule that matched, and notes it if so.
func (t *trial) ignoresBroad(r *settings.Rule, at span.Span) bool {
	reason := BroadRuleIgnored
	switch {
	case !t.classifies():
		return false
	case r.File.Origin != nil && r.File.Level != scenario.Managed && r.Tool == tool.Bash:
		reason = SkillRuleIgnored
	case t.switches.classifiesShell && (r.Tool == tool.Bash || r.Tool == tool.PowerShell):
		reason = ShellRuleIgnored
	case !r.ApprovesAnyCode():
		return false
	}
	t.add(noted, StageAllow, reason, at, string(t.Policy.Mode)).Rule = r
	return true
}
