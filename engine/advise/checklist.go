package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Question is something about the reader's machine that no browser can see.
type Question string

// The questions.
const (
	// Listed: /status lists the file.
	Listed Question = "listed"
	// Tracked: git tracks the local file.
	Tracked Question = "tracked"
	// Linked: .claude is a symlink.
	Linked Question = "linked"
	// Trusted: the folder's trust dialog was accepted.
	Trusted Question = "trusted"
	// Current: /permissions shows the rule.
	Current Question = "current"
)

// Answers holds a yes or a no for each question that the reader has answered.
type Answers map[Question]bool

// Answer puts into the scenario what an answer says about the environment, and returns the key that
// it has set, or "".
func (q Question) Answer(s *scenario.Scenario, yes bool) string {
	switch q {
	case Tracked:
		s.LocalTracked = yes
		return "localTracked"
	case Trusted:
		s.Trusted = &yes
		return "trusted"
	case Linked:
		if s.Symlinks = nil; yes {
			s.Symlinks = map[string]string{".claude": "/srv/elsewhere"}
		}
		return "symlinks"
	default:
		return ""
	}
}

// Mark is the outcome of one check.
type Mark string

// The marks.
const (
	Unchecked Mark = "unchecked"
	Passed    Mark = "passed"
	Failed    Mark = "failed"
)

// Check is one step of the checklist "My allow rule doesn't work".
type Check struct {
	// Name is the anchor of the step's section in that explainer.
	Name string
	Mark Mark
	// Note says why, in the catalogue entry checklist.NAME.….
	Note
	Questions []Question
	// Steps, which belong to Result, and Misses are the evidence.
	Result *engine.Result
	Steps  []engine.Step
	Misses []NearMiss
}

func (c Check) with(mark Mark, code string, args ...string) Check {
	c.Mark, c.Note = mark, Note{"checklist." + c.Name + "." + code, args}
	return c
}

// byAnswer passes on a yes, and fails on a no.
func (c Check) byAnswer(q Question, answers Answers, args ...string) Check {
	c.Questions = []Question{q}
	switch yes, answered := answers[q]; {
	case !answered:
		return c.with(Unchecked, "open", args...)
	case yes:
		return c.with(Passed, "yes", args...)
	}
	return c.with(Failed, "no", args...)
}

// Checklist finds why an allow rule in a file, which must be one of the policy's, does not approve a
// call. The policy's scenario must hold the answers: see Question.Answer. Every check passes only if the call runs.
func Checklist(p *engine.Policy, file *settings.Source, result *engine.Result, answers Answers) []Check {
	valid := checkValid(file, answers)
	// The rule's text is judged apart from trust, so that one fault does not fail two checks.
	trusting := p.Scenario.Clone()
	trusting.Trusted = nil
	trusted := p.With(trusting)
	wildcard, otherPart := checkLine(trusted, trusted.Decide(result.Call, nil))
	if !file.Loaded || !slices.ContainsFunc(live(trusted), allows) {
		wildcard, otherPart = Check{Name: wildcard.Name}.with(Unchecked, "waits"), Check{Name: otherPart.Name}.with(Unchecked, "waits")
	}
	checks := []Check{
		Check{Name: "loaded"}.byAnswer(Listed, answers),
		valid,
		checkTrust(p, file.Scope, answers),
		checkReadOnly(p, result.Call),
		wildcard,
		otherPart,
	}
	explained := slices.ContainsFunc(checks, func(c Check) bool { return c.Mark != Passed && c.Name != "loaded" })
	return append(checks, checkOverruled(result, explained), Check{Name: "restart"}.byAnswer(Current, answers))
}

func allows(r *settings.Rule) bool { return r.List == scenario.Allow && !r.Skipped }

func checkValid(file *settings.Source, answers Answers) Check {
	c := Check{Name: "valid"}
	listed, answered := answers[Listed]
	switch {
	case !file.Loaded:
		return c.with(Failed, "broken")
	case !slices.ContainsFunc(file.Rules, allows):
		return c.with(Failed, "noRule")
	case file.Overruled:
		return c.with(Failed, "overruled")
	case answered && !listed:
		return c.with(Failed, "misplaced")
	}
	return c.with(Passed, "sound")
}

// checkTrust tries every way of answering the open questions, and marks only what holds for all.
func checkTrust(p *engine.Policy, scope scenario.Scope, answers Answers) Check {
	c := Check{Name: "tracked"}
	switch scope {
	case scenario.Local:
		c.Questions = []Question{Tracked, Linked, Trusted}
	case scenario.Project:
		c.Questions = []Question{Trusted}
	default:
		return c.with(Passed, "exempt")
	}
	ignored, ways := 0, 1<<len(c.Questions)
	for way := range ways {
		s := p.Scenario.Clone()
		for i, q := range c.Questions {
			if _, answered := answers[q]; !answered {
				q.Answer(s, way>>i&1 == 1)
			}
		}
		if p.With(s).Sources.In(scope).Untrusted {
			ignored++
		}
	}
	switch ignored {
	case 0:
		return c.with(Passed, "counts")
	case ways:
		return c.with(Failed, "ignored")
	}
	return c.with(Unchecked, "open")
}

func checkReadOnly(p *engine.Policy, call scenario.Call) Check {
	c := Check{Name: "read-only"}
	if p.Only().Decide(call, nil).Decision() == scenario.Allow {
		return c.with(Failed, "free")
	}
	return c.with(Passed, "needsRule")
}

// overrules reports whether a step beats an allow rule that matches, however the call is spelt.
func overrules(step engine.Step) bool {
	if step.Reason == engine.BroadRuleIgnored || step.Reason == engine.ScriptRuleIgnored {
		return true
	}
	stands := step.Rule != nil || step.Hook != nil || step.Reason == engine.ProtectedPath || step.Reason == engine.PlanHolds ||
		strings.HasPrefix(string(step.Reason), "guard.critical")
	return stands && (step.Effect == scenario.Ask || step.Effect == scenario.Deny)
}

// checkLine divides what no allow rule approves between the rule's own pattern and the rest of the call.
func checkLine(p *engine.Policy, result *engine.Result) (wildcard, otherPart Check) {
	wildcard, otherPart = Check{Name: "wildcard"}, Check{Name: "other-part", Result: result}
	alone := p.Only(slices.DeleteFunc(live(p), func(r *settings.Rule) bool { return !allows(r) })...).Decide(result.Call, nil)
	matching := slices.IndexFunc(alone.Steps, func(step engine.Step) bool { return step.Rule != nil })
	for _, step := range result.Steps {
		ownFault := matching < 0 && (step.Stage == engine.StageAllow || result.Call.Tool != tool.Bash && lacksRule(step))
		if step.Effect == scenario.Ask && !overrules(step) && !ownFault && step.Stage != engine.StageMode {
			otherPart.Steps = append(otherPart.Steps, step)
		}
	}
	if otherPart = otherPart.with(Passed, "clear"); otherPart.Steps != nil && Verdict(result) != scenario.Allow && alone.Decision() != scenario.Allow {
		otherPart = otherPart.with(Failed, "asks")
	} else {
		otherPart.Steps = nil
	}
	misses := slices.DeleteFunc(NearMisses(p, alone), func(miss NearMiss) bool { return miss.Rule.List != scenario.Allow })
	switch {
	case matching >= 0:
		if otherPart.Mark == Failed {
			otherPart.Misses = misses
		}
		return wildcard.with(Passed, "matches", alone.Steps[matching].Rule.Text), otherPart
	case !slices.ContainsFunc(alone.Steps, lacksRule):
		return wildcard.with(Unchecked, "notCompared"), otherPart
	}
	wildcard.Misses = misses
	return wildcard.with(Failed, "misses"), otherPart
}

// checkOverruled also takes the blame for a call that does not run when no earlier check has explained it.
func checkOverruled(result *engine.Result, explained bool) Check {
	c := Check{Name: "deny-or-ask", Result: result}
	c.Steps = slices.DeleteFunc(slices.Clone(result.Steps), func(step engine.Step) bool { return !overrules(step) })
	switch verdict := result.Decision(); {
	case verdict == scenario.Allow:
		c.Steps = nil
	case len(c.Steps) > 0:
		return c.with(Failed, "overruled")
	case verdict == scenario.Unknown:
		c.Steps = []engine.Step{result.Steps[result.Deciding]}
		return c.with(Unchecked, "unknown")
	case !explained:
		c.Steps = []engine.Step{result.Steps[result.Cause]}
		return c.with(Failed, "overruled")
	}
	return c.with(Passed, "clear")
}
