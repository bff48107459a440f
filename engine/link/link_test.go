package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// golden returns a scenario with every key, and v1 links to it by the name of what compressed them.
// People hold links like these, so neither file may ever change.
func golden(tb testing.TB) (string, map[string]string) {
	tb.Helper()
	text, textErr := os.ReadFile("testdata/every-key.json")
	lines, linesErr := os.ReadFile("testdata/every-key.links")
	if err := errors.Join(textErr, linesErr); err != nil {
		tb.Fatal(err)
	}
	links := map[string]string{}
	for line := range strings.Lines(string(lines)) {
		links[strings.Fields(line)[0]] = strings.Fields(line)[1]
	}
	return parsed(tb, string(text)).JSON().Compact(), links
}

func opensAs(t *testing.T, link, want string) {
	t.Helper()
	s, err := Decode(link)
	if err != nil {
		t.Errorf("%v: %q", err, link)
	} else if got := s.JSON().Compact(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func packed(text []byte) string {
	var out bytes.Buffer
	deflater, _ := flate.NewWriter(&out, flate.BestSpeed)
	_, _ = deflater.Write(text)
	_ = deflater.Close()
	return "v1." + base64.RawURLEncoding.EncodeToString(out.Bytes())
}

func problemOf(err error) Problem {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Problem
	}
	return ""
}

func TestGoldenLinksOpen(t *testing.T) {
	want, links := golden(t)
	if len(links) < 4 {
		t.Fatalf("only %d golden links", len(links))
	}
	for _, link := range links {
		opensAs(t, link, want)
	}
	text, _ := os.ReadFile("testdata/every-key.json")
	var stored, opened any
	if err := errors.Join(json.Unmarshal(text, &stored), json.Unmarshal([]byte(want), &opened)); err != nil || !reflect.DeepEqual(stored, opened) {
		t.Errorf("the scenario did not open whole: %s (%v)", want, err)
	}
}

// Each line has a v1 link and the scenario file that it holds, with the keys that every-key.json lacks.
func TestGoldenPuzzlesAndToursOpenWhole(t *testing.T) {
	lines, err := os.ReadFile("testdata/other-keys.links")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		link, file, _ := strings.Cut(line, " ")
		want := parsed(t, file).JSON().Compact()
		opensAs(t, link, want)
		var stored, opened any
		if err := errors.Join(json.Unmarshal([]byte(file), &stored), json.Unmarshal([]byte(want), &opened)); err != nil || !reflect.DeepEqual(stored, opened) {
			t.Errorf("the file did not open whole: %s (%v)", want, err)
		}
	}
}

func TestMangledLinksOpen(t *testing.T) {
	want, links := golden(t)
	fragment := links["zlib"]
	link := "https://example.com/v2.0/play/#" + fragment
	wrapped := func(joint string) string { return regexp.MustCompile(`.{60}`).ReplaceAllString(link, "$0"+joint) }
	for _, mangled := range []string{
		link, "#" + fragment, "  " + link + "\n", "See " + link + ".", "(" + link + ")", link + " what do you think?", link + "==",
		"<" + link + "|" + link[:50] + "\u2026>", "[" + link[:50] + "...](" + link + ")", link + "?utm_source=chat",
		wrapped("\r\n"), wrapped("\n> "), wrapped("\u200b"), wrapped("\u00ad"), wrapped("%20"),
		strings.Replace(link, "#", "%23", 1),
		strings.NewReplacer("_", `\_`, "-", `\-`).Replace(link),
		strings.NewReplacer("_", "%5F", "-", "%2d").Replace(link),
		strings.NewReplacer("_", "/", "-", "+").Replace(link),
		"https://redirect.example/?url=" + url.QueryEscape(link) + "&data=1",
	} {
		opensAs(t, mangled, want)
	}
	if got := payloadOf("a\u2014b"); got != "a--b" {
		t.Errorf("a smart dash gives %q", got)
	}
}

func TestBadLinksNameTheirProblem(t *testing.T) {
	for link, want := range map[string]Error{
		"":                              {Problem: NoScenario},
		"https://example.com/play/#top": {Problem: NoScenario},
		"#v12.abcd":                     {UnknownVersion, "v12"},
		"#v1.____":                      {Problem: Corrupt},
		packed([]byte(`{"calls": [`)):   {Problem: Corrupt},
		packed([]byte("\"\xff\"")):      {Problem: Corrupt},
		packed([]byte(`{"calls": {}}`)): {InvalidScenario, "calls must be a JSON array"},
		packed(make([]byte, 40<<20)):    {Problem: TooLarge},
		packed(bytes.Repeat([]byte("["), 100_000)): {InvalidScenario, "line 1, column 201: " + jsontree.ErrTooDeep.Error()},
	} {
		_, err := Decode(link)
		if got, _ := errors.AsType[*Error](err); got == nil || *got != want {
			t.Errorf("%.40s: got %v, want %v", link, err, &want)
		}
	}
}

func TestACutLinkSaysSoOrOpensWhole(t *testing.T) {
	want, links := golden(t)
	link := links["permplay"]
	for end := len("v1."); end < len(link); end++ {
		if _, err := Decode(link[:end] + "\u2026"); problemOf(err) != CutOff || end >= len(link)-4 {
			opensAs(t, link[:end], want)
		}
	}
}

func TestEncodeRefusesWhatWouldNotOpen(t *testing.T) {
	_, err := Encode(&scenario.Scenario{Files: map[string]string{"a": strings.Repeat("a", scenario.MaxBytes)}})
	if problemOf(err) != TooLarge {
		t.Errorf("got %v", err)
	}
}

func TestLinksRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"{", "}", `"a"`, ":", `\`, "\r\n", "\ufeff", "\x00", " ", "\ud55c", "\U0001f600", "</script>", "{}\n", "\u2028"}
	text := func() (s string) {
		for range random.IntN(8) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 300 {
		s := &scenario.Scenario{
			Settings: map[scenario.Scope]string{scenario.User: text()}, Files: map[string]string{text(): text()},
			Calls: []scenario.Call{scenario.Bash(text())}, AddDirs: []string{text()}, Home: text(),
		}
		link, err := Encode(s)
		if err != nil {
			t.Fatal(err)
		}
		opensAs(t, link, s.JSON().Compact())
		if back, _ := Decode(link); back.Settings[scenario.User] != s.Settings[scenario.User] {
			t.Errorf("settings %q came back as %q", s.Settings[scenario.User], back.Settings[scenario.User])
		}
	}
}

func FuzzDecode(f *testing.F) {
	_, links := golden(f)
	for _, link := range links {
		f.Add(link)
	}
	f.Fuzz(func(t *testing.T, link string) {
		s, err := Decode(link)
		if err != nil {
			if problemOf(err) == "" {
				t.Fatalf("untyped error: %v", err)
			}
			return
		}
		again, err := Encode(s)
		if err != nil {
			t.Fatal(err)
		}
		opensAs(t, again, s.JSON().Compact())
	})
}

func TestStampFindsLaterChanges(t *testing.T) {
	s := &scenario.Scenario{Calls: []scenario.Call{scenario.Bash("a"), scenario.Bash("b"), scenario.Bash("c"), scenario.Bash("d")}}
	s.Calls[0].Expect = scenario.Deny
	before := s.JSON().Compact()
	stamped := Stamp(s, "2.1.0", []scenario.Decision{scenario.Allow, scenario.Ask, "", scenario.Ask})
	if StampedVersion(stamped) != "2.1.0" || stamped.Calls[0].Expect != scenario.Deny || len(stamped.UnknownKeys()) > 0 {
		t.Errorf("stamped as %s", stamped.JSON().Compact())
	}
	got := Changes(stamped, []scenario.Decision{scenario.Allow, scenario.Deny, scenario.Deny, ""})
	if want := []Change{{1, scenario.Ask, scenario.Deny}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s.JSON().Compact() != before || Unstamp(stamped).JSON().Compact() != before {
		t.Error("stamping left a trace")
	}
}

func parsed(tb testing.TB, text string) *scenario.Scenario {
	tb.Helper()
	s, err := scenario.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}
