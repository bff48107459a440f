package mask

import (
	"testing"

	"permplay/engine/scenario"
)

func TestAsTestLeavesSettingsAndScriptsToTheProject(t *testing.T) {
	s := parsed(t, `{"settings":{"project":{"hooks":{"PreToolUse":[{"hooks":[{"command":"./a.sh"}]}]}}},"mode":"plan",
		"files":{"a.sh":"exit 2","b/":""},"version":"1","mdoe":1,
		"calls":[{"tool":"A","was":"ask","note":"n"},{"tool":"B","expect":"deny"}]}`)
	got := AsTest(s, []scenario.Decision{scenario.Allow, scenario.Unknown}).JSON().Compact()
	if got != `{"mode":"plan","files":{"b/":""},"calls":[{"tool":"A","input":{},"expect":"allow","note":"n"},{"tool":"B","input":{}}]}` {
		t.Error(got)
	}
}
