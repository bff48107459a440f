package recorder

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"permplay/engine/jsontree"
)

func show(t *testing.T, output string) view {
	t.Helper()
	s := screen{emulator: vt.NewEmulator(columns, rows)}
	if _, err := s.Write([]byte(strings.ReplaceAll(output, "\n", "\r\n"))); err != nil {
		t.Fatal(err)
	}
	shown, _ := s.since(time.Time{})
	return shown
}

func TestTheUserDeclinesOnceAndCarriesOn(t *testing.T) {
	const dialog, idle = "make a\n1. Yes\n2. No\nEsc\x1b[Cto cancxl\x1b[2De", "earlier\n---\n❯ \n---\nfooter"
	u, now := user{delay: time.Second, prompts: map[string]string{}}, time.Time{}.Add(time.Hour)
	for i, step := range []struct {
		output string
		call   int
		want   string
	}{
		{"echo Esc to cancel\n" + idle, 0, ""},
		{dialog, 0, ""}, // a hook may still answer
		{dialog, 0, escapeKey}, {dialog, 0, ""},
		{idle, 0, carryOn}, {idle, 0, ""},
		{strings.Replace(idle, "❯ ", "❯ "+carryOn, 1), 0, enterKey},
		{idle, 1, ""},
		{"Enter to stay in auto mode, Esc to cancel", 1, enterKey},
		{"❯ No\nYes\nEsc to cancel", 1, ""},
		{"❯ No\nYes\nEsc to cancel", 1, escapeKey},
	} {
		now = now.Add(time.Second)
		if got := u.react(show(t, step.output), step.call, now); got != step.want {
			t.Fatalf("step %d: pressed %q, want %q", i, got, step.want)
		}
	}
	if len(u.prompts) != 2 || u.prompts[callID(0)] != "" || u.prompts[callID(1)] != noClassifier {
		t.Errorf("noted %v", u.prompts)
	}
}

func TestTranscriptsBecomeVerdicts(t *testing.T) {
	const rejected = `"toolDenialKind":"user-rejected"`
	for _, test := range []struct {
		fields  string
		prompts map[string]string
		want    string
	}{
		{`"permissionDecision":{"decision":"accept","source":"config"}`, nil, "allow"},
		{`"permissionDecision":{"decision":"reject","source":"user_reject","reasonType":"rule"}`, nil, "deny"},
		{`"toolCallEnded":"target_unavailable"`, nil, "deny"},
		{rejected, map[string]string{callID(0): ""}, "ask"},
		{rejected, map[string]string{callID(0): noClassifier}, "classifier"},
		{rejected, nil, "undecided"},
	} {
		var r row
		if err := json.Unmarshal([]byte(`{"message":{"content":[{"tool_use_id":"toolu_call0"}]},`+test.fields+`}`), &r); err != nil {
			t.Fatal(err)
		}
		var stream strings.Builder
		for _, e := range r.events(test.prompts) {
			stream.WriteString(encode(e) + "\n")
		}
		s, err := readSession([]byte(stream.String()))
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := s.traces[callID(0)].verdict("Bash"); string(got) != test.want {
			t.Errorf("%s: got %s, want %s", test.fields, got, test.want)
		}
	}
}

func TestOnlyAnswersThatDifferAreKept(t *testing.T) {
	own, _ := jsontree.Parse(`{"observed":{},"calls":[{"expect":"ask","observed":{}},{"expect":"ask","observed":{"by":"other"}}]}`)
	other, _ := jsontree.Parse(`{"client":"terminal","observed":{"mode":"auto"},"calls":[{"expect":"deny","observed":{"by":"rule"}},{"expect":"ask"}]}`)
	addAnswers(own, other)
	const want = `{"observed":{"clients":{"terminal":{"mode":"auto"}}},"calls":[` +
		`{"expect":"ask","observed":{"clients":{"terminal":{"expect":"deny","by":"rule"}}}},{"expect":"ask","observed":{"by":"other"}}]}`
	if own.Compact() != want {
		t.Errorf("got %s", own.Compact())
	}
}
