package library

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"permplay/engine/puzzle"
	"permplay/engine/scenario"
)

const front = "---\ntitle: T\ndescription: D\n---\n"

const lesson = "---\ntitle: T\ndescription: D\norder: 2\n---\n## First rule {teaches=\"rule.*\"}\n\n" +
	"```puzzle one\nkind: predict\n-- calls --\nask make\n-- hints --\nThink.\n```\n\n## Second {#two teaches=\"rule.ask\"}\n"

var korean = Languages()[1]

func load(changes map[string]string) (*Library, error) {
	texts := map[string]string{
		"en/learn/a.md":          lesson,
		"en/learn/b.md":          front + "```puzzle one\n```\n",
		"en/messages/steps.json": `{"rule.ask": "{rule} asks", "rule.deny": "{0}", "rule.deny.cause": "c", "mode": "m"}`,
	}
	maps.Copy(texts, changes)
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Load(files)
}

func mustLoad(t *testing.T, changes map[string]string) *Library {
	t.Helper()
	l, err := load(changes)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestPagesFollowTheirOrder(t *testing.T) {
	pages := mustLoad(t, map[string]string{"en/learn/index.md": front}).Within("learn/")
	if len(pages) != 2 || pages[0].Path() != "learn/b/" || pages[1].Path() != "learn/a/" {
		t.Errorf("got %v", pages)
	}
}

func TestABlockWithNoClientIsATerminalThatStatesItsMode(t *testing.T) {
	const calls = "-- calls --\nask make\n"
	for body, want := range map[string]string{
		calls:                                     "terminal default",
		"mode: plan\n" + calls:                    "terminal plan",
		"client: terminal\n" + calls:              "terminal ",
		"client: print\n" + calls:                 "print ",
		"-- local --\ndefaultMode plan\n" + calls: "terminal ",
		"kind: edit\n-- local --\n" + calls + "-- solution local --\ndefaultMode plan\n": "terminal ",
	} {
		word := map[bool]string{true: "puzzle", false: "example"}[strings.HasPrefix(body, "kind")]
		l := mustLoad(t, map[string]string{"en/learn/c.md": front + "```" + word + " two\n" + body + "```\n"})
		for _, c := range l.Examples["two"].Cases() {
			if got := string(c.Scenario.Client) + " " + string(c.Scenario.Mode); got != want {
				t.Errorf("%q is %q, want %q", body, got, want)
			}
		}
	}
}

func TestMistakesNameFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"en/c.md", front + "\n```example x\n-- calls --\nmaybe ls\n```", "c.md:8: expected one of"},
		{"en/c.md", front + "```example one\n-- calls --\nask ls\n```", "a.md:8: the name one is taken: content/en/c.md:5"},
		{"en/c.md", front + "```example\n-- calls --\nask ls\n```", "c.md:5: the block needs a name"},
		{"en/c.md", front + "```puzzle x\n-- calls --\nask ls\n```", "c.md:5: a puzzle block has"},
		{"en/c.md", front + "```example none\n```", "c.md:5: no English page defines"},
		{"en/c.md", "---\ntitle: T\n---\n", "c.md:1: the front matter needs"},
		{"en/c.md", "---\ntitel: T\n---\n", `takes no "titel"`},
		{"ko/c.md", front, "ko/c.md:1: there is no English page"},
		{"ko/learn/a.md", front + "```puzzle one\n-- calls --\nask ls\n```", "ko/learn/a.md:5: one is defined once"},
		{"ko/messages/steps.json", "{\n\"rule.ask\": \"{file}\"}", "ko/messages/steps.json:2: rule.ask has the placeholders [{file}], but"},
		{"ko/messages/steps.json", "{\"rule.deny\": \"`{0}\"}", "unpaired backtick"},
		{"en/messages/z.json", `{"mode": "again"}`, `z.json:1: "mode" is already in`},
	} {
		if _, err := load(map[string]string{c.file: c.text}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestCatalogue(t *testing.T) {
	got, err := mustLoad(t, map[string]string{"ko/messages/steps.json": `{"mode": "translated"}`}).Catalogue(korean)
	want := map[string]string{
		"mode": "translated", "rule.ask": "{rule} asks", "rule.deny": "{0}", "rule.deny.cause": "c",
		"rule.ask.learn": "learn/a/#two", "rule.deny.learn": "learn/a/#first-rule",
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	_, err = mustLoad(t, map[string]string{"en/c.md": front + "## A {teaches=\"gone\"}"}).Catalogue(korean)
	if err == nil || !strings.HasPrefix(err.Error(), `content/en/c.md:5: "gone" matches no key`) {
		t.Errorf("got %v", err)
	}
}

func TestLifeOfATranslation(t *testing.T) {
	changes := map[string]string{}
	expect := func(want State) (*Library, *Page) {
		t.Helper()
		l := mustLoad(t, changes)
		page := l.Find("learn/a/")
		listed := slices.ContainsFunc(l.Gaps(korean), func(gap string) bool { return strings.HasPrefix(gap, "content/ko/learn/a.md") })
		if got := page.State(korean); got != want || listed != (want != Current) {
			t.Fatalf("the page is %s, want %s; listed as a gap: %v", got, want, listed)
		}
		return l, page
	}
	l, page := expect(Missing)
	skeleton := l.Skeleton(page)
	if want := front + "## First rule {#first-rule}\n\n```puzzle one\n-- hints --\nThink.\n```\n\n## Second {#two}\n"; skeleton != want {
		t.Errorf("got\n%s\nwant\n%s", skeleton, want)
	}

	for _, lost := range []string{" {#two}", "Think."} {
		changes["ko/learn/a.md"] = strings.Replace(skeleton, lost, "", 1)
		l, page = expect(Stale)
		if _, err := l.Stamped(page, korean); err == nil {
			t.Errorf("a translation without %q was stamped", lost)
		}
	}

	changes["ko/learn/a.md"] = strings.Replace(skeleton, "Think.", "Translated.", 1)
	l, page = expect(Stale)
	changes["ko/learn/a.md"], _ = l.Stamped(page, korean)
	l, _ = expect(Current)
	for i, want := range []string{"Think.", "Translated.", "Think."} {
		if got := puzzle.Of(l.Examples["one"].In(Languages()[i])).Hints[0]; got != want {
			t.Errorf("language %d has the hint %q, want %q", i, got, want)
		}
	}

	changes["en/learn/a.md"] = strings.Replace(lesson, ` teaches="rule.ask"`, "", 1)
	expect(Current)
	changes["en/learn/a.md"] = lesson + "\n## Third\n"
	expect(Stale)
}

func TestARewordedMessageIsAGapUntilItsFileIsStamped(t *testing.T) {
	changes := map[string]string{
		"en/messages/a.json": `{"a": "old"}`, "ko/messages/a.json": `{"a": "x"}`,
		"en/messages/b.json": `{"b": "old"}`, "ko/messages/b.json": `{"b": "x"}`,
	}
	stamp := func(files ...string) { changes["ko/"+StampsFile] = mustLoad(t, changes).StampedMessages(korean, files) }
	expect := func(want ...string) {
		t.Helper()
		got := slices.DeleteFunc(mustLoad(t, changes).Gaps(korean), func(gap string) bool { return !strings.Contains(gap, "stamped") })
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	stamp("messages/a.json", "messages/b.json")
	expect()
	changes["en/messages/b.json"] = `{"b": "new"}`
	stamp("messages/a.json")
	expect("content/ko/messages/b.json:1: b is not stamped for the present English")
	stamp("messages/b.json")
	expect()
}

func TestCheck(t *testing.T) {
	e := mustLoad(t, map[string]string{
		"en/c.md": front + "```puzzle edit\nkind: edit\n-- local --\n-- calls --\nallow make\n-- solution local --\nallow Bash\n```",
	}).Examples["edit"]
	start, solution := e.Cases()[0], e.Cases()[1]
	ask, allow := []scenario.Decision{scenario.Ask}, []scenario.Decision{scenario.Allow}
	if e.Check(start, ask, "x") != nil || e.Check(solution, allow, "x") != nil {
		t.Error("a sound puzzle was refused")
	}
	if err := e.Check(start, allow, "x"); err == nil || !strings.Contains(err.Error(), "solved from the start") {
		t.Errorf("got %v", err)
	}
	if err := e.Check(solution, ask, "x"); err == nil || err.Error() != "content/en/c.md:9: edit/solution expects allow, but x says ask" {
		t.Errorf("got %v", err)
	}
}
