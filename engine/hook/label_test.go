package hook

import (
	"slices"
	"testing"

	"permplay/engine/settings"
)

func TestLabelsTellHandlersApart(t *testing.T) {
	const read = "jq -r '.tool_input.command // empty' | grep -qE "
	for _, c := range []struct{ commands, want []string }{
		{[]string{`uv run --script "$CLAUDE_PROJECT_DIR"/a/guard.py`, "exit 2"}, []string{"guard.py", "exit 2"}},
		{[]string{read + "shred && exit 2", read + "mkfs && exit 2"}, []string{"jq … shred && exit 2", "jq … mkfs && exit 2"}},
		{[]string{"node guard.js", "node guard.js --files"}, []string{"guard.js", "guard.js … --files"}},
		{[]string{"node a/index.js", "node b/index.js"}, []string{"…a/index.js", "…b/index.js"}},
	} {
		file := &settings.File{}
		for _, command := range c.commands {
			file.Handlers = append(file.Handlers, &settings.Handler{Type: "command", Name: command, File: file})
		}
		if got := []string{Label(file.Handlers[0]), Label(file.Handlers[1])}; !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
