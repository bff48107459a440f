package wording

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// Verdict returns the word for a decision, such as "Runs".
func (c Catalogue) Verdict(d scenario.Decision) string { return c.Text("verdict." + string(d)) }

// Step words one finding.
func (c Catalogue) Step(r *engine.Result, step engine.Step) Message {
	return c.stepMessage(string(step.Reason), r, step)
}

// Cause is the sentence that says why: REASON.LIST.cause, REASON.cause or else the step's own. Where
// the mode then makes something else of it, a second sentence says so.
func (c Catalogue) Cause(r *engine.Result) Message {
	step := r.Steps[r.Cause]
	key := string(step.Reason)
	if listed := key + "." + string(step.Effect) + ".cause"; c.Has(listed) {
		key = listed
	} else if c.Has(key + ".cause") {
		key += ".cause"
	}
	cause := c.stepMessage(key, r, step)
	if r.Ending() != r.Cause && r.Decision() != scenario.Unknown {
		cause.next = new(c.Step(r, r.Steps[r.Deciding]))
	}
	return cause
}

func (c Catalogue) stepMessage(key string, r *engine.Result, step engine.Step) Message {
	if step.Reason == engine.HookSilent && step.Hook != nil && step.Hook.Meaning.Code == "hook.failed" {
		key = "why.hookFailed"
	}
	named := map[string]string{"part": Clip(partText(r, step), QuoteLength), "tool": r.Call.Tool, "mode": c.ModeName(r.Mode)}
	if step.Rule != nil {
		named["rule"], named["file"] = Clip(step.Rule.Text, 2*QuoteLength), c.FileName(step.Rule.File.Scope)
	}
	args := make([]string, len(step.Args))
	for i, arg := range step.Args {
		args[i] = Clip(arg, 3*QuoteLength)
	}
	return c.Say(key, args...).With(named)
}

// partText returns the text that a step is about: its span, or else its part, or else the call.
func partText(r *engine.Result, step engine.Step) string {
	if at := StepSpan(r, step); !at.Empty() {
		return at.In(r.Call.Subject())
	}
	return Subject(r.Call)
}

// StepSpan marks the text that a step is about: its own span, or else its part.
func StepSpan(r *engine.Result, step engine.Step) span.Span {
	if step.Span.Empty() && step.Part >= 0 && step.Part < len(r.Parts) {
		return r.Parts[step.Part].Span
	}
	return step.Span
}

// Subject returns what stands for a call in a list: its main input, or else its tool.
func Subject(call scenario.Call) string {
	if tool.Named(call.Tool).Subject == "" {
		return call.Tool
	}
	return call.Subject()
}

// Outcome words the verdict as a sentence. For an unknown one, it says what happens otherwise.
func (c Catalogue) Outcome(r *engine.Result) Message {
	if r.Refused() {
		return c.Say("outcome.refused")
	}
	if r.Provisional == "" {
		return c.Say("outcome." + string(r.Decision()))
	}
	hooks := r.Steps[r.Deciding].Args
	return c.Say("outcome.unlessHook"+when(len(hooks) > 1, "s")+"."+string(r.Provisional), strings.Join(hooks, ", "))
}

// maxSteps bounds the list of steps. The deciding and the causing step are always in it.
const maxSteps = 60

// ShownSteps indexes the steps that an explanation lists.
func ShownSteps(r *engine.Result) []int {
	var shown []int
	for i := range r.Steps {
		if i < maxSteps || i == r.Deciding || i == r.Cause {
			shown = append(shown, i)
		}
	}
	return shown
}

// StepTag returns the key of the word for a step's role, if it has one.
func StepTag(r *engine.Result, i int) string {
	step := r.Steps[i]
	switch {
	case i == r.Ending():
		return "why.decides"
	case step.Assumed:
		return "why.assumed"
	case Overruled(r, step):
		return "why.overruled"
	}
	return ""
}

// Overruled reports whether a finding argued for another decision about the same text, and lost.
func Overruled(r *engine.Result, step engine.Step) bool {
	cause := r.Steps[r.Cause]
	sameText := step.Part == cause.Part || step.Part == engine.WholeCall || cause.Part == engine.WholeCall
	lost := step.Effect != "" && step.Effect != r.Decision() && step.Effect != cause.Effect && r.Decision() != scenario.Unknown
	// A prompt that gives way to a stronger objection has not been proved wrong.
	return sameText && lost && (OriginOf(step).File != nil || step.Effect == scenario.Allow || r.Decision() == scenario.Allow)
}

// StageName returns the word for a stage, such as "Deny".
func (c Catalogue) StageName(stage engine.Stage) string { return c.Text("stage." + string(stage)) }

// Remark words a hook's meaning, gap or mistake.
func (c Catalogue) Remark(remark hook.Remark) Message {
	return c.Say(remark.Code, Clip(remark.Subject, 3*QuoteLength))
}

// Mistakes returns the slips that the engine and the runner saw in one hook.
func Mistakes(report *hook.Report) []hook.Remark {
	mistakes := slices.Clone(report.Mistakes)
	if report.Outcome != nil {
		for _, remark := range report.Outcome.Remarks {
			if !slices.Contains(mistakes, remark) {
				mistakes = append(mistakes, remark)
			}
		}
	}
	return mistakes
}
