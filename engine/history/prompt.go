package history

import (
	"path"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// prompt is a call that asks. It keeps only a little of its result, since there may be very many.
type prompt struct {
	*Call
	reason engine.Reason
	about  string
	// wants holds each thing in the call that lacks a rule. It is nil if something else objects too.
	wants []want
	// needs holds, for each of those, the proposed rules of which any one covers it. It is nil if they
	// do not let the call run.
	needs [][]int
	// accepted is true if acceptEdits mode would let the call run.
	accepted bool
	// saved is true if the default proposal would, and barred if its rules would also let a refused call run.
	saved, barred bool
}

// want is a command, path, host or tool that lacks a rule.
type want struct {
	at     span.Span
	reason engine.Reason
	// about is what it has in common with those that one rule might cover too.
	about string
}

func newPrompt(call *Call, result *engine.Result) *prompt {
	cause := result.Steps[result.Cause]
	p := &prompt{Call: call, reason: cause.Reason, about: about(result, cause)}
	if p.reason == engine.NotReadOnlyWith {
		p.reason = engine.NoPartRule
	}
	for _, step := range result.Steps {
		if !objects(step) {
			continue
		}
		if !lacksGrant(step) || result.Rewritten {
			p.wants = nil
			break
		}
		p.wants = append(p.wants, want{step.Span, step.Reason, about(result, step)})
	}
	return p
}

// about names what a step objects to, broadly enough that its repeats fall together.
func about(result *engine.Result, step engine.Step) string {
	switch {
	case step.Rule != nil:
		return step.Rule.Text
	case step.Reason == engine.NoPartRule, step.Reason == engine.NotReadOnlyWith:
		return leadingWords(step.Span.In(result.Call.Subject()))
	case step.Reason == engine.OutsideFolders && tool.Named(result.Call.Tool).Class == tool.Searches:
		return step.Args[0]
	case step.Reason == engine.OutsideFolders:
		return path.Dir(step.Args[0])
	case step.Reason == engine.NoDomainRule, step.Reason == engine.SkillGrants, step.Reason == engine.NeedsUser:
		return step.Args[0]
	case step.Reason == engine.ProtectedPath:
		return step.Args[1]
	case step.Reason == engine.NoRule:
		return result.Call.Tool
	}
	return ""
}

// leadingWords returns a command's program, and its next word if that could be a subcommand.
func leadingWords(command string) string {
	var words []string
	for word := range strings.FieldsSeq(command) {
		if len(words) == 1 && (word[0] == '-' || !ascii.ConsistsOf(word, "abcdefghijklmnopqrstuvwxyz-")) || len(words) == 2 {
			break
		}
		if len(words) == 1 || !strings.Contains(word, "=") {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
