package block

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"permplay/engine/jsontree"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

const full = `mode: plan
trusted: false
addDirs: ["/srv"]

-- local --
allow Bash(make *)
defaultMode acceptEdits
PreToolUse Bash exit 2

-- user --
{ // broken
-- file .claude/guard.sh --
exit 0

-- file ~/notes/ --
-- symlinks --
a -> ~/b
-- calls --
allow  make "a
     |   b"
deny Read(.env)
ask mcp__db__query()
unknown Bash {"command": "ls", "timeout": 5}
ask CI=1 make
`

const editPuzzle = `kind: edit
locked: ["project", "guard.sh"]
maxRules: 1
-- project --
deny Bash(a)
-- local --
-- file guard.sh --
-- calls --
allow make
-- hints --
One rule.
-- solution local --
allow Bash(make)
`

func mustParse(t *testing.T, text string) *Block {
	t.Helper()
	b, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return b
}

func TestParse(t *testing.T) {
	b := mustParse(t, full)
	local, _ := jsontree.Parse(b.Scenario.Settings[scenario.Local])
	b.Scenario.Settings[scenario.Local] = local.Indented() + "\n"
	want := `{"settings":{"local":{"permissions":{"allow":["Bash(make *)"],"defaultMode":"acceptEdits"},` +
		`"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"exit 2"}]}]}},"user":"{ // broken\n"},` +
		`"mode":"plan","addDirs":["/srv"],"trusted":false,` +
		`"files":{"/home/dev/notes/":"","/home/dev/project/.claude/guard.sh":"exit 0\n"},"symlinks":{"/home/dev/project/a":"/home/dev/b"},` +
		`"calls":[{"tool":"Bash","input":{"command":"make \"a\n  b\""},"expect":"allow"},` +
		`{"tool":"Read","input":{"file_path":".env"},"expect":"deny"},{"tool":"mcp__db__query","input":{},"expect":"ask"},` +
		`{"tool":"Bash","input":{"command":"ls","timeout":5},"expect":"unknown"},{"tool":"Bash","input":{"command":"CI=1 make"},"expect":"ask"}]}`
	if got := b.Scenario.JSON().Compact(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if want := []int{19, 21, 22, 23, 24}; !slices.Equal(b.CallLines, want) {
		t.Errorf("calls on lines %v, want %v", b.CallLines, want)
	}
}

func TestOnlyShortListsStandOnOneLine(t *testing.T) {
	b := mustParse(t, "-- local --\nallow Read\nallow Edit\ndeny Bash(git push --force *)\ndeny Bash(npm publish *)\n"+anyCall)
	want := `{
  "permissions": {
    "allow": ["Read", "Edit"],
    "deny": [
      "Bash(git push --force *)",
      "Bash(npm publish *)"
    ]
  }
}
`
	if got := b.Scenario.Settings[scenario.Local]; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestPuzzle(t *testing.T) {
	b := mustParse(t, editPuzzle)
	want := `{"kind":"edit","locked":["project","/home/dev/project/guard.sh"],"maxRules":1,"hints":["One rule."]}`
	if got := b.Scenario.Get("puzzle").Compact(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	p := puzzle.Of(b.Scenario)
	if start, solved := p.CountRules(b.Scenario), p.CountRules(b.Solution); start != 0 || solved != 1 {
		t.Errorf("counted %d rules at the start and %d in the solution, want 0 and 1", start, solved)
	}
}

func TestModes(t *testing.T) {
	b := mustParse(t, "view: modes\n-- calls --\nask,allow,ask,classifier,deny,allow touch a\nallow ls")
	auto := b.InModes[3]
	if auto.Mode != scenario.Auto || auto.Calls[0].Expect != scenario.Classifier || auto.Calls[1].Expect != scenario.Allow {
		t.Errorf("got %s", auto.JSON().Compact())
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for _, c := range []struct {
		text, says string
		line       int
	}{
		{"mode: plan\nmdoe: plan", "unknown key", 2},
		{"\nmode: fast", "mode must be", 2},
		{"allow Bash", "expected a new key", 1},
		{"-- locale --", "unknown section", 1},
		{"-- local --\n-- local --", "already", 2},
		{"-- local --\nallow Bash\nalow Read", "expected allow", 3},
		{"-- symlinks --\na b", "LINK -> TARGET", 2},
		{"-- calls --\nls -la", "then the call", 2},
		{"-- calls --\n| ls", "none above", 2},
		{"-- calls --\nask,deny ls", "one verdict", 2},
		{"-- calls --\nask Read {path}", "not JSON", 2},
		{"-- calls --\nask mcp__a__b(x)", "no main input", 2},
		{"-- local --", "at least one call", 0},
		{"kind: edit\n-- calls --\nask ls", "needs a solution", 0},
		{"-- calls --\nask ls\n-- hints --\nx", "only a puzzle", 0},
		{editPuzzle + "allow Read", "has 2 rules", 12},
		{editPuzzle + "-- solution project --", "cannot edit", 14},
		{editPuzzle + "-- solution user --", "cannot edit", 14},
		{strings.Replace(editPuzzle, `"project"`, `"user"`, 1), "has no section", 0},
	} {
		_, err := Parse(c.text)
		if e, ok := errors.AsType[*Error](err); !ok || e.Line != c.line || !strings.Contains(e.Message, c.says) {
			t.Errorf("%q: got %v, want %q on line %d", c.text, err, c.says, c.line)
		}
	}
}

func TestParseHints(t *testing.T) {
	for text, want := range map[string]bool{"": true, "-- hints --\na\n": true, "mode: plan": false, "-- calls --\nask ls": false} {
		if _, got := ParseHints(text); got != want {
			t.Errorf("%q: is a reference: got %v", text, got)
		}
	}
}

func TestFormatPrefersShortForms(t *testing.T) {
	const text = "mode: plan\n-- local --\nallow Bash(make *)\n-- file /a --\nb\n-- calls --\nallow make \\\n    | a\ndeny  Read(.env)\n"
	if got, want := Format(mustParse(t, text).Scenario), "```permplay\n"+text+"```\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func checkRoundTrip(t *testing.T, s *scenario.Scenario) {
	t.Helper()
	fence, text, _ := strings.Cut(Format(s), "permplay\n")
	text = strings.TrimSuffix(text, fence+"\n")
	if strings.Contains(text, fence) {
		t.Errorf("the fence does not enclose\n%s", text)
	}
	if got, want := mustParse(t, text).Scenario.JSON().Compact(), s.JSON().Compact(); got != want {
		t.Errorf("got  %s\nwant %s\nfrom\n%s", got, want, text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(full)
	f.Add(editPuzzle)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Parse(text)
		if err != nil {
			if e, ok := errors.AsType[*Error](err); !ok || e.Line > 1+strings.Count(text, "\n") {
				t.Errorf("%v has no place in the block", err)
			}
		} else if utf8.ValidString(text) && b.InModes == nil {
			b.Scenario.Extra = nil
			checkRoundTrip(t, b.Scenario)
		}
	})
}

func FuzzFormat(f *testing.F) {
	for _, text := range []string{"", "a", "{}\n", "allow Bash\n", "\ufeff{}\r\n", "-- calls --\n", "````\n", " a \n\n", "Read(a)", "a\n|b", "\ud55c\uae00\n"} {
		f.Add(text, text, "/"+text, text)
	}
	f.Fuzz(func(t *testing.T, settings, file, name, subject string) {
		if !utf8.ValidString(settings + " " + file + " " + name + " " + subject) {
			t.Skip()
		}
		s := &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Local: settings}, Files: map[string]string{name: file}}
		for _, tool := range []string{"Bash", "Read", "mcp__a__b"} {
			call := scenario.NewCall(tool, subject)
			call.Expect = scenario.Ask
			s.Calls = append(s.Calls, call)
		}
		checkRoundTrip(t, s)
	})
}
