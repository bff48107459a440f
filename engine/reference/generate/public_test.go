package generate

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"permplay/engine/scenario"
)

func TestPublicCommandsAreMovedHomeAndDrawnOnce(t *testing.T) {
	var transcript strings.Builder
	for i := range 400 {
		fmt.Fprintf(&transcript, `{"type":"assistant","cwd":"/Users/a/app","message":{"content":[{"type":"tool_use","id":"t%d","name":"Bash",`+
			`"input":{"command":"cp /Users/a/app/%d /Users/a/b"}}]}}`+"\nnot JSON\n", i, i%200)
	}
	folder := fstest.MapFS{"a/b.jsonl": {Data: []byte(transcript.String())}}
	if _, err := ReadPublic(folder); err == nil {
		t.Error("a folder without settings was accepted")
	}
	folder["c.json"] = &fstest.MapFile{Data: []byte(`{"permissions":{"deny":["Bash(theirs)"]},"hooks":{}}`)}
	public, err := ReadPublic(folder)
	if err != nil {
		t.Fatal(err)
	}
	g, seen := New(1), map[string]bool{}
	for s := g.PublicScenario(public); s != nil; s = g.PublicScenario(public) {
		if file := s.Settings[scenario.Local] + s.Settings[scenario.Project]; !strings.Contains(file, "theirs") || strings.Contains(file, "hooks") {
			t.Errorf("the settings are %s", file)
		}
		for _, call := range s.Calls[1:] {
			command := call.Subject()
			if seen[command] || !strings.HasPrefix(command, "cp /home/dev/project/") || !strings.HasSuffix(command, " /home/dev/b") {
				t.Errorf("drew %s", command)
			}
			seen[command] = true
		}
	}
	if len(seen) < 200-usualCalls {
		t.Errorf("drew only %d commands", len(seen))
	}
}
