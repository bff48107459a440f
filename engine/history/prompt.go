package history

import (
	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// prompt is a call that asks. It keeps only a little of its result, since there may be very many.
type prompt struct {
	*Call
	ground advise.Ground
	// wants holds each thing in the call that lacks a rule. It is nil if something else objects too.
	wants []want
	// needs holds, for each of those, the proposed rules of which any one covers it. It is nil if they
	// do not let the call run.
	needs [][]int
	// matching holds the drafted rules that match any of it.
	matching []string
	// inManual is true if the call was made in Manual mode, and accepted if acceptEdits would then let it run.
	inManual, accepted bool
	// saved is true if the choice that was taken would, and barred if its rules would also let a refused call run.
	saved, barred bool
	// ran is whether it ran when it was last tried with a choice.
	ran   bool
	tried trial
	// habits holds the lines for CLAUDE.md that would avoid it, once they have been looked for.
	habits *[]advise.Note
}

// want is a command, path, host or tool that lacks a rule.
type want struct {
	at span.Span
	// Ground is what it has in common with those that one rule might cover too.
	advise.Ground
}

func newPrompt(call *Call, result *engine.Result) *prompt {
	p := &prompt{Call: call, ground: advise.GroundOf(result, result.Steps[result.Cause]), inManual: result.Mode == scenario.Default}
	for _, step := range result.Steps {
		if !objects(step) {
			continue
		}
		if !lacksGrant(step) || result.Rewritten {
			p.wants = nil
			break
		}
		p.wants = append(p.wants, want{step.Span, advise.GroundOf(result, step)})
	}
	return p
}

// try decides the call under other settings, leaving hooks aside.
func (p *prompt) try(policy *engine.Policy) (result *engine.Result, runs bool) {
	result = policy.Decide(p.Made(), nil)
	return result, advise.Verdict(result) == scenario.Allow
}
