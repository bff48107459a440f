package service

import (
	"os"
	"strings"
	"testing"

	"permplay/engine/block"
	"permplay/engine/jsontree"
)

// golden opens a link that an earlier release made. These files never change.
func golden(t *testing.T, s *Service, name string) *jsontree.Value {
	t.Helper()
	link, err := os.ReadFile("testdata/" + name + ".v1.link")
	if err != nil {
		t.Fatal(err)
	}
	return ask(t, s, "open", `{"text": %s}`, jsontree.Quote("#"+strings.TrimSpace(string(link)))).Get("scenario")
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if unwanted, not := strings.CutPrefix(want, "!"); strings.Contains(text, unwanted) == not {
			t.Errorf("want %q in %s", want, text)
		}
	}
}

func TestGoldenPuzzlesOpenUnanswered(t *testing.T) {
	s := started(t)
	edit := golden(t, s, "edit-puzzle")
	wantAll(t, ask(t, s, "exhibit", `{"scenario": %s}`, edit.Compact()).Str(),
		"Goals met: 2 of 3", "at most 2", "An <code>ask</code> rule beats", "!data-decision", `!class="notice"`)
	edit.Get("settings").SetString("local", `{"permissions": {"allow": ["Bash(make test)"]}}`)
	if !ask(t, s, "solves", `{"scenario": %s}`, edit.Compact()).True() {
		t.Error("the answer is refused")
	}
	wantAll(t, ask(t, s, "exhibit", `{"scenario": %s}`, golden(t, s, "predict-puzzle").Compact()).Str(),
		"Answered: 0 of 2", "!data-decision", "!matches", "!author-note", `!value="classifier"`)
}

func TestGoldenTour(t *testing.T) {
	s := started(t)
	plan := ask(t, s, "tour", `{"scenario": %s}`, golden(t, s, "tour").Compact())
	wantAll(t, plan.Compact(), `"stops":[0,1]`, `"Read(.env)"`)
	quiz := plan.Get("quiz")
	for _, call := range quiz.Get("calls").List() {
		call.SetString("expect", "allow")
	}
	quiz.SetString("title", "<b>[x](y) @all")
	wantAll(t, ask(t, s, "result", `{"scenario": %s}`, quiz.Compact()).Str(),
		"1 of 2 right", "- `make deploy prod` is “Asks”, and I said “Runs”.", `\<b\>\[x\](y) \@all`, "!make lint")
}

func TestMakePuzzle(t *testing.T) {
	s := started(t)
	request := func(calls, limits string) string {
		return `{"options": {"start": {"calls": [], "settings": {"local": "{}"}}}, "scenario": {"calls": ` + calls + `,
			"settings": {"local": {"permissions": {"allow": ["Bash(make *)", "Bash(go *)"], "defaultMode": "dontAsk"}}},
			"puzzle": {"kind": "edit"` + limits + `}}}`
	}
	wantAll(t, ask(t, s, "makePuzzle", "%s", request(bash("make a", "rm a"), "")).Compact(),
		`"expect":"allow"`, `"expect":"deny"`, `"mode":"dontAsk"`, "!Bash(make")
	wantAll(t, refusalOf(s, "makePuzzle", request("[]", "")), "at least one call")
	wantAll(t, refusalOf(s, "makePuzzle", request(bash("make a"), `, "maxRules": 1`)), "has 2 rules")
	wantAll(t, refusalOf(s, "makePuzzle", request(bash("make a"), `, "locked": ["local"]`)), "Only the unlocked files")
	wantAll(t, refusalOf(s, "makePuzzle", `{"scenario": {"calls": [], "puzzle": {"kind": "later"}}}`), "not a puzzle")
}

func TestExampleBlockReadsBack(t *testing.T) {
	text := ask(t, started(t), "block", `{"scenario": {"calls": %s, "mode": "dontAsk"}}`, bash("ls", "make")).Str()
	_, body, _ := strings.Cut(strings.TrimSuffix(text, "```\n"), "\n")
	b, err := block.Parse(body)
	if err != nil || b.Scenario.Calls[0].Expect != "allow" || b.Scenario.Calls[1].Expect != "deny" {
		t.Errorf("%v in %s", err, text)
	}
}

func TestAPuzzleLeavesWithoutVerdicts(t *testing.T) {
	const posed = `{"calls": [{"tool": "Bash", "input": {"command": "ls"}, "was": "allow"}], "puzzle": {"kind": "predict"}}`
	wantAll(t, ask(t, started(t), "pack", `{"scenario": %s, "page": "play/", "own": []}`, posed).Get("file").Str(), "predict", `!"was"`)
}

func TestSuggestedCallsHaveNotesAndNothingArtificial(t *testing.T) {
	s := started(t)
	for _, rules := range []string{
		`{}`, `{"allow": ["Bash", "Edit", "Read", "WebFetch", "mcp__github"]}`, `{"defaultMode": "bypassPermissions"}`,
		`{"allow": ["Bash(aws *)", "Bash(kubectl *)", "Bash(npx *)"], "ask": ["Bash(* --force)"], "deny": ["Bash(dd *)", "Read(*.key)", "Bash(curl * | sh)"]}`,
	} {
		answer := ask(t, s, "suggest", `{"scenario": {"calls": [], "settings": {"user": {"permissions": %s}}}}`, rules)
		wantAll(t, answer.Compact(), `"note":"`, `!"note":""`, "!tour.lesson", "!{0}", "! example", "!downloaded", "!some-")
	}
}
