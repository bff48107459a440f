package recorder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Undecided is recorded for a call that never reached a decision.
const Undecided scenario.Decision = "undecided"

// event holds what we read of one line of the CLI's output.
type event struct {
	Type, Subtype  string
	RequestID      string `json:"request_id"`
	PermissionMode string
	Request        *prompt
	// ToolUseID and ReasonType belong to a denial.
	ToolUseID  string `json:"tool_use_id"`
	ReasonType string `json:"decision_reason_type"`
	// Message is a user message that holds a call's result, but a string in some other events.
	Message json.RawMessage
	Endings []ending `json:"tool_result_meta"`
}

type prompt struct {
	ToolUseID   string `json:"tool_use_id"`
	ReasonType  string `json:"decision_reason_type"`
	BlockedPath string `json:"blocked_path"`
	Suggestions []struct {
		Rules []struct {
			ToolName    string
			RuleContent *string
		}
	} `json:"permission_suggestions"`
}

// ending says how a call ended.
type ending struct {
	CallEnded    string      `json:"call_ended"`
	NonExecution string      `json:"non_execution_kind"`
	Permission   *permission `json:"permission_decision"`
}

type permission struct {
	Decision, Source string
	ReasonType       string `json:"reason_type"`
}

// rejectedByUser marks a call whose prompt was declined, or had nobody to answer it.
const rejectedByUser = "user-rejected"

// byClassifier is the type of reason for a call that only the classifier could approve.
const byClassifier = "classifier"

// trace is all that the CLI said about one call.
type trace struct {
	prompt *prompt
	denial *event
	ending
	// weDeclined is true when the call's result is our answer to its prompt, and not a hook's.
	weDeclined bool
}

type session struct {
	mode   string
	traces map[string]trace
}

func readSession(stream []byte) (*session, error) {
	s := &session{traces: map[string]trace{}}
	for line := range bytes.Lines(stream) {
		var e event
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("reading the CLI's events: %w", err)
		}
		if e.Type == "result" {
			break
		}
		s.add(&e)
	}
	return s, nil
}

func (s *session) add(e *event) {
	update := func(id string, change func(*trace)) {
		t := s.traces[id]
		change(&t)
		s.traces[id] = t
	}
	switch {
	case e.Subtype == "init":
		s.mode = cmp.Or(s.mode, e.PermissionMode)
	case e.Subtype == "permission_denied":
		update(e.ToolUseID, func(t *trace) { t.denial = e })
	case e.Request != nil:
		update(e.Request.ToolUseID, func(t *trace) { t.prompt = e.Request })
	case e.Type == "user":
		update(resultOf(e.Message), func(t *trace) {
			t.ending, t.weDeclined = append(e.Endings, ending{})[0], bytes.Contains(e.Message, []byte(declined))
		})
	}
}

// resultOf returns the id of the call whose result a user message holds, or "".
func resultOf(message json.RawMessage) string {
	var parsed struct {
		Content []struct {
			ToolUseID string `json:"tool_use_id"`
		}
	}
	if json.Unmarshal(message, &parsed) != nil || len(parsed.Content) == 0 {
		return ""
	}
	return parsed.Content[0].ToolUseID
}

// presentTools exist in the jail unless a rule removes them. So do the tools of our MCP servers.
var presentTools = strings.Fields("Agent Bash Edit Glob Grep NotebookEdit Read Skill WebFetch WebSearch Write")

// verdict names the call's decision, and the CLI's type of reason for it.
func (t trace) verdict(called string) (decision scenario.Decision, by string) {
	if t.prompt != nil && t.weDeclined {
		if t.prompt.ReasonType == noClassifier {
			return scenario.Classifier, ""
		}
		return scenario.Ask, t.prompt.ReasonType
	}
	if t.denial != nil {
		by = t.denial.ReasonType
	}
	reason := by
	if t.Permission != nil {
		by = cmp.Or(by, t.Permission.ReasonType, t.Permission.Source)
	}
	switch {
	case t.Permission != nil && t.Permission.Decision == "accept":
		return scenario.Allow, by
	case t.CallEnded == "target_unavailable" && (slices.Contains(presentTools, called) || tool.IsMCP(called)):
		return scenario.Deny, "toolRemoved"
	case by == byClassifier:
		return scenario.Classifier, "" // the stand-in gives the classifier no usable answer, so it refuses
	case t.NonExecution == rejectedByUser:
		return scenario.Ask, reason // `claude -p` has nobody to ask
	case t.Permission != nil || t.denial != nil:
		return scenario.Deny, by
	}
	return Undecided, ""
}

// offers lists the rules that the prompt would save.
func (p *prompt) offers() (rules []string) {
	for _, suggestion := range p.Suggestions {
		for _, rule := range suggestion.Rules {
			if rule.RuleContent == nil {
				rules = append(rules, rule.ToolName)
			} else {
				rules = append(rules, rule.ToolName+"("+*rule.RuleContent+")")
			}
		}
	}
	return rules
}

// annotate writes the answers into a scenario. They hold names and rules, never the CLI's own prose.
func (s *session) annotate(tree *jsontree.Value, version string) {
	for i, call := range tree.Get("calls").List() {
		t := s.traces[callID(i)]
		decision, by := t.verdict(call.Get("tool").Str())
		observed := jsontree.NewObject().Set("by", unlessEmpty(by))
		if decision == scenario.Ask && t.prompt != nil {
			observed.Set("path", unlessEmpty(t.prompt.BlockedPath))
			if t.prompt.offers() != nil {
				observed.Set("offers", jsontree.NewStrings(t.prompt.offers()))
			}
		}
		call.SetString("expect", string(decision)).Set("observed", observed)
	}
	tree.Set("observed", jsontree.NewObject().SetString("version", version).Set("mode", unlessEmpty(s.mode)))
	tree.Set("filesComplete", jsontree.NewBool(true))
}

func unlessEmpty(text string) *jsontree.Value {
	if text == "" {
		return nil
	}
	return jsontree.NewString(text)
}
