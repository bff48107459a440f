package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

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
	// Other is the file that the Note is about, if that is not the one with the rule.
	Other scenario.Scope
	// Guess, if set, holds the folders that the reader is asked to confirm.
	Guess Folders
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
	checks := runChecks(p, file, result, answers)
	guess, there := guessFolders(p, result.Call)
	if there == nil {
		return checks
	}
	// What fails only in the assumed folders is no fault until the reader says that the guess is wrong.
	yes, answered := answers[guess.Question()]
	guessed := runChecks(there, there.Sources.In(file.Scope), there.Decide(result.Call, nil), answers)
	for i, c := range checks {
		if c.Mark != Failed || guessed[i].Mark == Failed && len(guessed[i].Steps) >= len(c.Steps) {
			continue
		}
		if (yes || !answered) && guessed[i].Mark == Failed {
			checks[i] = guessed[i]
		} else if yes || !answered {
			checks[i] = Check{Name: c.Name, Mark: Unchecked, Note: Note{Code: "checklist.needsFolder"}}
		}
		checks[i].Guess, guess = guess, Folders{}
	}
	return checks
}

func runChecks(p *engine.Policy, file *settings.Source, result *engine.Result, answers Answers) []Check {
	// The rule's text is judged apart from trust, so that one fault does not fail two checks.
	trusting := p.Scenario.Clone()
	trusting.Trusted = nil
	trusted := p.With(trusting)
	ifTrusted := trusted.Decide(result.Call, nil)
	wildcard, otherPart := checkLine(trusted, file, ifTrusted)
	valid := checkValid(file, answers)
	if !file.Loaded || file.Overruled || !slices.ContainsFunc(file.Rules, allows) {
		valid.Misses = wildcard.Misses
		wildcard, otherPart = Check{Name: wildcard.Name}.with(Unchecked, "waits"), Check{Name: otherPart.Name}.with(Unchecked, "waits")
	} else if at := slices.IndexFunc(p.Sources, func(s *settings.Source) bool { return !s.Loaded }); at >= 0 && valid.Mark == Passed {
		valid = valid.with(Failed, "otherBroken")
		valid.Other = p.Sources[at].Scope
	}
	checks := []Check{
		Check{Name: "loaded"}.byAnswer(Listed, answers),
		valid,
		checkTrust(p, file.Scope, ifTrusted, answers),
		checkReadOnly(p, result.Call),
		wildcard,
		otherPart,
	}
	explained := slices.ContainsFunc(checks, func(c Check) bool { return c.Mark != Passed && c.Name != "loaded" })
	return append(checks, checkOverruled(result, explained), Check{Name: "restart"}.byAnswer(Current, answers))
}

// causes orders the checks' failures by how surely each is what makes Claude Code ask.
var causes = [...]string{"valid", "loaded", "tracked", "deny-or-ask", "wildcard", "other-part", "valid.otherBroken", "read-only", "restart"}

// Cause returns the failed check to start with, or nil.
func Cause(checks []Check) (first *Check) {
	rank := func(c *Check) int {
		return max(slices.Index(causes[:], c.Name), slices.Index(causes[:], strings.TrimPrefix(c.Code, "checklist.")))
	}
	for i := range checks {
		if c := &checks[i]; c.Mark == Failed && (first == nil || rank(c) < rank(first)) {
			first = c
		}
	}
	return first
}

func allows(r *settings.Rule) bool { return r.List == scenario.Allow && !r.Skipped }

func checkReadOnly(p *engine.Policy, call scenario.Call) Check {
	c := Check{Name: "read-only"}
	if p.Only().Decide(call, nil).Decision() == scenario.Allow {
		return c.with(Failed, "free")
	}
	return c.with(Passed, "needsRule")
}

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

// checkTrust looks at the file with the rule, and at any other whose allow rules the call relies on. It tries
// every way of answering the open questions, and marks only what holds for all.
func checkTrust(p *engine.Policy, scope scenario.Scope, ifTrusted *engine.Result, answers Answers) Check {
	c, scopes := Check{Name: "tracked"}, []scenario.Scope{scope}
	for _, step := range ifTrusted.Steps {
		if step.Rule != nil && step.Effect == scenario.Allow {
			scopes = append(scopes, step.Rule.File.Scope)
		}
	}
	switch {
	case slices.Contains(scopes, scenario.Local):
		c.Questions = []Question{Tracked, Linked, Trusted}
	case slices.Contains(scopes, scenario.Project):
		c.Questions = []Question{Trusted}
	default:
		return c.with(Passed, "exempt")
	}
	ignored, ways := 0, 1<<len(c.Questions)
	var distrusted scenario.Scope
	for way := range ways {
		s := p.Scenario.Clone()
		for i, q := range c.Questions {
			if _, answered := answers[q]; !answered {
				q.Answer(s, way>>i&1 == 1)
			}
		}
		sources := p.With(s).Sources
		if at := slices.IndexFunc(scopes, func(scope scenario.Scope) bool { return sources.In(scope).Untrusted }); at >= 0 {
			if ignored++; way == 0 || scopes[at] != scope {
				distrusted = scopes[at]
			}
		}
	}
	switch {
	case ignored == 0:
		return c.with(Passed, "counts")
	case ignored < ways:
		return c.with(Unchecked, "open")
	case distrusted != scope:
		c.Other = distrusted
		return c.with(Failed, "otherIgnored")
	}
	return c.with(Failed, "ignored")
}

// setAside reports whether a step says that the mode passes over an allow rule that matches.
func setAside(step engine.Step) bool {
	return step.Reason == engine.BroadRuleIgnored || step.Reason == engine.ShellRuleIgnored || step.Reason == engine.PlanHolds
}

func isCriticalRemoval(step engine.Step) bool {
	return strings.HasPrefix(string(step.Reason), "guard.critical")
}

// overrules reports whether a step beats an allow rule that matches, however the call is spelt.
func overrules(step engine.Step) bool {
	stands := step.Rule != nil || step.Hook != nil || step.Reason == engine.ProtectedPath || isCriticalRemoval(step)
	return setAside(step) || step.Reason == engine.ScriptRuleIgnored || stands && (step.Effect == scenario.Ask || step.Effect == scenario.Deny)
}

// checkOverruled also takes the blame for a call that does not run when no earlier check has explained it.
func checkOverruled(result *engine.Result, explained bool) Check {
	c := Check{Name: "deny-or-ask", Result: result}
	c.Steps = slices.DeleteFunc(slices.Clone(result.Steps), func(step engine.Step) bool { return !overrules(step) })
	switch verdict := result.Decision(); {
	case verdict == scenario.Allow:
		c.Steps = nil
	case slices.ContainsFunc(c.Steps, func(step engine.Step) bool { return !setAside(step) }):
		return c.with(Failed, "overruled")
	case len(c.Steps) > 0:
		return c.with(Failed, "mode", string(result.Mode))
	case verdict == scenario.Unknown:
		c.Steps = []engine.Step{result.Steps[result.Deciding]}
		return c.with(Unchecked, "unknown")
	case !explained:
		c.Steps = []engine.Step{result.Steps[result.Cause]}
		return c.with(Failed, "overruled")
	}
	return c.with(Passed, "clear")
}
