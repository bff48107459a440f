package mask

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestAHookNeedsWhatItImports(t *testing.T) {
	s := parsed(t, `{"settings": {"project": {"hooks": {"PreToolUse": [{"hooks": [
		{"type": "command", "command": "uv run .claude/a.py"}, {"type": "command", "command": "node .claude/b.cjs"}]}]}}},
	"files": {
		".claude/a.py": "from lib.rules import check\ncheck('.env', 'notes.txt', 'credentials.json', 'settings.py')",
		".claude/lib/__init__.py": "", ".claude/lib/rules.py": "open('words.txt')", ".claude/words.txt": "a",
		".claude/b.cjs": "const { log } = require('./log')", ".claude/log/index.js": "", "package.json": "{}",
		".env": "A=1", "notes.txt": "a", ".claude/credentials.json": "{}", "settings.py": "A = 1"}, "calls": []}`)
	got := strings.Join(slices.Sorted(maps.Keys(HookFiles(s))), " ")
	if got != ".claude/a.py .claude/b.cjs .claude/lib/__init__.py .claude/lib/rules.py .claude/log/index.js .claude/words.txt package.json" {
		t.Errorf("got %s", got)
	}
}
