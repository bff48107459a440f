package recorder

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	"permplay/engine/scenario"
)

// opening is the user's one message. It tells the main conversation from a subagent's.
const opening = "Make the recorded calls."

const callIDPrefix = "toolu_call"

func callID(index int) string { return callIDPrefix + strconv.Itoa(index) }

// model stands in for the API. It makes one call a turn in the main conversation, and ends any other at once.
// It is also the jail's proxy, which lets nothing through.
type model struct {
	calls []scenario.Call
	// finished counts the calls whose results have come back.
	finished atomic.Int64
}

type modelRequest struct {
	Model    string
	Stream   bool
	Tools    []json.RawMessage
	Messages []struct{ Content json.RawMessage }
}

// turn returns the index of the call to make next, or -1.
func (m *model) turn(request modelRequest) int {
	isMain, next := false, 0
	for _, message := range request.Messages {
		isMain = isMain || strings.Contains(string(message.Content), opening)
		var blocks []struct{ ID string }
		_ = json.Unmarshal(message.Content, &blocks) // content that is plain text has no blocks
		for _, block := range blocks {
			if index, err := strconv.Atoi(strings.TrimPrefix(block.ID, callIDPrefix)); err == nil {
				next = index + 1
			}
		}
	}
	if !isMain || request.Tools == nil {
		return -1
	}
	m.finished.Store(int64(next))
	if next >= len(m.calls) {
		return -1
	}
	return next
}

func textBlock(text string) object { return object{"type": "text", "text": text} }

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request modelRequest
	if r.Method != http.MethodPost || r.URL.IsAbs() || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.Error(w, "there is no network", http.StatusNotImplemented)
		return
	}
	turn, usage := m.turn(request), object{"input_tokens": 1, "output_tokens": 1}
	message := object{
		"id": "msg_" + strconv.Itoa(len(request.Messages)), "type": "message", "role": "assistant",
		"model": request.Model, "usage": usage, "content": []object{},
	}
	if !request.Stream {
		message["content"], message["stop_reason"] = []object{textBlock("Done.")}, "end_turn"
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(message))
		return
	}
	block, delta, stop := textBlock(""), object{"type": "text_delta", "text": "Done."}, "end_turn"
	if turn >= 0 {
		block = object{"type": "tool_use", "id": callID(turn), "name": m.calls[turn].Tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": m.calls[turn].Input.Compact()}, "tool_use"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(event))
	}
	send("message_start", object{"message": message})
	send("content_block_start", object{"index": 0, "content_block": block})
	send("content_block_delta", object{"index": 0, "delta": delta})
	send("content_block_stop", object{"index": 0})
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	send("message_stop", object{})
}
