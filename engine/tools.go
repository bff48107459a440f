package engine

import (
	"cmp"
	"slices"

	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// restricts reports whether a deny or ask rule is about the call's tool. Monitor answers to Bash's too.
func (t *trial) restricts(r *settings.Rule) bool {
	return r.NamesTool(t.tool.Name) || t.tool.Class == tool.Command && r.NamesTool(t.tool.Family)
}

// check applies the rules for whole tools, and then hands the call to the judge of its tool's class.
func (t *trial) check() {
	line := t.readLine()
	t.checkToolRules()
	if t.tool.Retired {
		t.assume(RetiredTool, t.tool.Name)
	}
	switch t.class() {
	case tool.Command:
		if line != nil {
			line.check()
		}
	case tool.Cmdlets:
		t.checkPowerShell()
	case tool.Reads, tool.Searches, tool.Edits:
		t.checkFile()
	case tool.Fetches:
		t.checkFetch()
	case tool.Skills:
		t.checkSkill()
	case tool.MCP:
		if slices.Contains(t.Scenario.AlwaysAsk, t.tool.Name) {
			t.assume(OnlyDocumented)
			t.add(ruleAsked, StageGuards, NeedsUser, span.Span{}, t.tool.Name)
		}
		t.add(unapproved, StageAllow, NoRule, span.Span{})
		t.holdForPlan()
	case tool.Prompts:
		t.add(unapproved, StageAllow, NoRule, t.subject())
	case tool.Free:
		t.add(approved, StageAllow, FreeTool, span.Span{}, t.tool.Name)
	case tool.Reviewed:
		t.checkReviewed()
	case tool.Interactive:
		t.checkInteractive()
	case tool.Unmodelled:
		t.checkUnmodelled()
	}
}

const (
	enterWorktree = "EnterWorktree"
	exitPlanMode  = "ExitPlanMode"
)

// class is the tool's, except where an input makes the call another kind of thing.
func (t *trial) class() tool.Class {
	switch {
	case t.tool.Class == tool.Command && t.Call.Input.Get("ws") != nil:
		return tool.Unmodelled // a Monitor of a WebSocket
	case t.tool.Name == enterWorktree && t.Call.Input.Get("path") == nil:
		return tool.Free
	}
	return t.tool.Class
}

func (t *trial) checkInteractive() {
	if t.tool.Name == exitPlanMode && t.Policy.Mode != scenario.Plan {
		t.add(unmodelled, StageSetup, NotPlanning, span.Span{}, t.tool.Name)
		return
	}
	t.add(ruleAsked, StageGuards, NeedsUser, span.Span{}, t.tool.Name)
}

// checkUnmodelled says so, unless a rule for the whole tool leaves its own checks nothing to decide.
func (t *trial) checkUnmodelled() {
	name := t.tool.Name
	hasContent := func(r *settings.Rule) bool { return r.Tool == name && r.Form != rule.WholeTool }
	mayStop := slices.ContainsFunc(t.deny.forTool(name), hasContent) || slices.ContainsFunc(t.ask.forTool(name), hasContent)
	if t.strongest != approvedWhole || t.Policy.Mode == scenario.Plan || name == enterWorktree || mayStop {
		t.add(unmodelled, StageSetup, NotModelled, span.Span{}, name)
	}
}

// holdForPlan keeps a call that may change something from running while Claude plans.
func (t *trial) holdForPlan() {
	if t.Policy.Mode == scenario.Plan {
		t.add(planning, StageMode, PlanHolds, span.Span{})
	}
}

func (t *trial) checkReviewed() {
	if t.tool.Name == tool.Agent {
		t.noteDeniedAgent()
	}
	if t.classifies() {
		t.add(unapproved, StageAllow, Reviewed, span.Span{}, t.tool.Name)
		return
	}
	t.add(approved, StageAllow, FreeTool, span.Span{}, t.tool.Name)
}

// noteDeniedAgent notes a deny rule for the subagent's type. It has no force in the permission check:
// the Agent tool enforces it afterwards.
func (t *trial) noteDeniedAgent() {
	name := cmp.Or(t.Call.Subject(), "general-purpose")
	if i := slices.IndexFunc(t.deny.others, func(r *settings.Rule) bool { return r.Tool == tool.Agent && r.Content == name }); i >= 0 {
		step := t.add(noted, StageDeny, AgentRefused, t.subject(), name)
		step.Rule, step.Effect = t.deny.others[i], scenario.Deny
	}
}

// letToolRefuse makes such a refusal the cause of a call that would otherwise run.
func (t *trial) letToolRefuse() {
	if d := t.Decision(); t.tool.Name == tool.Agent && (d == scenario.Allow || d == scenario.Classifier) {
		if i := slices.IndexFunc(t.Steps, func(s Step) bool { return s.Reason == AgentRefused }); i >= 0 {
			t.Cause = i
		}
	}
}
