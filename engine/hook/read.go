package hook

import (
	"strconv"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// blockingExit is the one exit code that blocks a call.
const blockingExit = 2

// read works out what Claude Code makes of the report's outcome.
func (r *Report) read() {
	o := r.Outcome
	if o.Gap.Code != "" {
		r.Effect, r.Meaning = scenario.Unknown, o.Gap
		return
	}
	r.Mistakes = append(r.Mistakes, o.Remarks...)
	stdout := strings.TrimSpace(o.Stdout)
	reply, _ := jsontree.Parse(stdout)
	failed := o.Exit != 0 && o.Exit != blockingExit
	switch {
	case reply.Get("async").True():
		r.Meaning, failed = Remark{Code: "hook.async"}, false
	case o.TimedOut:
		r.Meaning, failed = Remark{Code: "hook.timedOut"}, true
	case o.Exit == blockingExit && r.Handler.Event == string(PreToolUse):
		r.Effect, r.Meaning = scenario.Deny, Remark{Code: "hook.exit2"}
	case reply.Kind() == jsontree.Object:
		failed = !r.readReply(reply) || failed
	case o.Exit != 0:
		r.Meaning = Remark{"hook.failed", strconv.Itoa(o.Exit)}
		if o.Exit == 1 && len(r.Mistakes) == 0 && !r.failsClosed() {
			r.mistake("mistake.exit1", "")
		}
	default:
		r.Meaning = Remark{Code: "hook.silent"}
		failed = strings.HasPrefix(stdout, "{") && strings.HasSuffix(stdout, "}") // meant as JSON, and broken
	}
	if r.Effect == "" && reply == nil {
		r.noteLostDecision(stdout)
	}
	if failed && r.failsClosed() && r.Effect != scenario.Deny {
		r.Effect, r.Meaning = scenario.Deny, Remark{Code: "hook.failsClosed"}
	}
}

func (r *Report) failsClosed() bool { return r.Handler.JSON.Get("onFailure").Str() == "block" }

func (r *Report) mistake(code, subject string) {
	r.Mistakes = append(r.Mistakes, Remark{code, subject})
}

// noteLostDecision names the slip when a hook printed a decision that Claude Code never read.
func (r *Report) noteLostDecision(stdout string) {
	decides := func(text string) bool { return strings.Contains(text, `ecision"`) } // decision, permissionDecision
	switch {
	case decides(stdout) && !strings.HasPrefix(stdout, "{"):
		r.mistake("mistake.textBeforeJSON", "")
	case decides(stdout):
		r.mistake("mistake.invalidJSON", "")
	case decides(r.Outcome.Stderr):
		r.mistake("mistake.jsonOnStderr", "")
	}
}

var legacyDecisions = map[string]scenario.Decision{"approve": scenario.Allow, "block": scenario.Deny}

// fieldKinds gives the type of each field of a reply, at whichever level it belongs.
var fieldKinds = [...]map[string]jsontree.Kind{
	{
		"continue": jsontree.Boolean, "suppressOutput": jsontree.Boolean, "hookSpecificOutput": jsontree.Object,
		"stopReason": jsontree.String, "systemMessage": jsontree.String, "reason": jsontree.String, "terminalSequence": jsontree.String,
	},
	{"permissionDecisionReason": jsontree.String, "additionalContext": jsontree.String, "updatedInput": jsontree.Object},
	{"message": jsontree.String, "interrupt": jsontree.Boolean, "updatedInput": jsontree.Object, "updatedPermissions": jsontree.Array},
}

// mistyped returns the first field of a reply that has the wrong type, or "".
func mistyped(reply *jsontree.Value) string {
	specific := reply.Get("hookSpecificOutput")
	for level, object := range [...]*jsontree.Value{reply, specific, specific.Get("decision")} {
		for _, member := range object.Members() {
			if kind, known := fieldKinds[level][member.Key]; known && member.Value.Kind() != kind {
				return member.Key
			}
		}
	}
	return ""
}

// readReply takes the decision from a JSON reply, and reports whether the reply is valid.
func (r *Report) readReply(reply *jsontree.Value) bool {
	specific, legacy := reply.Get("hookSpecificOutput"), reply.Get("decision")
	event, prompting := specific.Get("hookEventName").Str(), r.Handler.Event == string(PermissionRequest)
	answer, decision := specific, specific.Get("permissionDecision")
	if prompting {
		answer, decision = specific.Get("decision"), specific.Get("decision").Get("behavior")
	}
	blocks := legacy.Str() == "block" && !prompting
	r.Meaning = Remark{Code: "hook.invalid"}
	switch field := mistyped(reply); {
	case field != "":
		r.mistake("mistake.fieldType", field)
	case legacy != nil && legacyDecisions[legacy.Str()] == "":
		r.mistake("mistake.decisionValue", legacy.Compact())
	case specific != nil && event != r.Handler.Event && (!blocks || event == ""):
		r.mistake("mistake.eventName", r.Handler.Event)
	case decision != nil && !r.takes(decision.Str()):
		r.mistake("mistake.decisionValue", decision.Compact())
	default:
		r.UpdatedInput = answer.Get("updatedInput")
		r.decide(reply, decision.Str(), prompting)
		return true
	}
	return false
}

// takes reports whether the handler's event knows the decision.
func (r *Report) takes(decision string) bool {
	if r.Handler.Event == string(PreToolUse) {
		return ascii.Listed("allow deny ask defer", decision)
	}
	return ascii.Listed("allow deny", decision)
}

// decide reads a valid reply. The older `decision` field counts if it blocks, or stands alone.
func (r *Report) decide(reply *jsontree.Value, decision string, prompting bool) {
	switch legacy := reply.Get("decision").Str(); {
	case prompting && decision != "":
		r.Effect, r.Meaning = scenario.Decision(decision), Remark{"hook.answers", decision}
	case !prompting && (legacy == "block" || legacy != "" && decision == ""):
		r.Effect, r.Meaning = legacyDecisions[legacy], Remark{"hook.legacy", legacy}
	case decision == "defer":
		r.Effect, r.Meaning = scenario.Unknown, Remark{Code: "hook.defers"}
	case decision != "":
		r.Effect, r.Meaning = scenario.Decision(decision), Remark{"hook.decides", decision}
	case reply.Get("continue").False():
		r.Meaning = Remark{Code: "hook.stops"}
	default:
		r.Meaning = Remark{Code: "hook.noDecision"}
		if reply.Get("permissionDecision") != nil {
			r.mistake("mistake.topLevel", "")
		}
	}
}
