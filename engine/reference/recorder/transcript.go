package recorder

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"permplay/engine/scenario"
)

// row holds what we read of one line of a session's transcript.
type row struct {
	Type, PermissionMode          string
	Message                       json.RawMessage
	ToolDenialKind, ToolCallEnded string
	PermissionDecision            *struct{ Decision, Source, ReasonType string }
}

// printTranscript prints a terminal session as the events of a headless one, once it holds that many calls.
func printTranscript(output io.Writer, prompts map[string]string, calls int) error {
	var rows []row
	isLast := func(r row) bool { return resultOf(r.Message) == callID(calls-1) }
	for began := time.Now(); time.Since(began) < stall; time.Sleep(100 * time.Millisecond) { // it is written a moment late
		if rows = userRows(); calls == 0 || slices.ContainsFunc(rows, isLast) {
			break
		}
	}
	events := json.NewEncoder(output)
	for _, r := range rows {
		for _, e := range r.events(prompts) {
			if err := events.Encode(e); err != nil {
				return err
			}
		}
	}
	return nil
}

func userRows() (rows []row) {
	files, _ := filepath.Glob(scenario.DefaultHome + "/.claude/projects/*/*.jsonl")
	for _, file := range files {
		text, _ := os.ReadFile(file) // a file that cannot be read leaves its calls undecided
		for line := range bytes.Lines(text) {
			var r row
			if json.Unmarshal(line, &r) == nil && r.Type == "user" {
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func (r row) events(prompts map[string]string) []event {
	id := resultOf(r.Message)
	if id == "" {
		return []event{{Subtype: "init", PermissionMode: r.PermissionMode}}
	}
	end, isOurs := ending{CallEnded: r.ToolCallEnded}, r.ToolDenialKind == rejectedByUser
	if d := r.PermissionDecision; d != nil {
		end.Permission = (*permission)(d)
		isOurs = isOurs || strings.HasPrefix(d.Source, "user_") && d.ReasonType != "rule"
	}
	result := func(text string) json.RawMessage {
		return json.RawMessage(encode(object{"content": []object{{"tool_use_id": id, "content": text}}}))
	}
	reason, prompted := prompts[id]
	switch {
	case !isOurs:
		return []event{{Type: "user", Message: result(""), Endings: []ending{end}}}
	case prompted:
		return []event{{Request: &prompt{ToolUseID: id, ReasonType: reason}}, {Type: "user", Message: result(declined)}}
	}
	return nil // a key met this call that was meant for another, so it is undecided
}
