package engine_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"permplay/engine"
	"permplay/engine/reference/generate"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

func TestADenyRuleNeverLoosensAVerdict(t *testing.T) {
	strictness := []scenario.Decision{scenario.Allow, scenario.Classifier, scenario.Ask, scenario.Deny}
	g, tightened := generate.New(11), 0
	for range 150 {
		s, donor := g.Scenario(), engine.Load(g.Typical(12, 12))
		stricter := s.Clone()
		for _, r := range donor.Sources[0].Rules {
			stricter.DisallowedTools = append(stricter.DisallowedTools, r.Text)
		}
		before, after := engine.Load(s), engine.Load(stricter)
		for _, call := range s.Calls {
			was, now := before.Decide(call, nil), after.Decide(call, nil)
			if was.Decision() == scenario.Unknown || now.Decision() == scenario.Unknown {
				continue
			}
			change := slices.Index(strictness, now.Decision()) - slices.Index(strictness, was.Decision())
			// Claude Code denies a line that is not plain only if all else passes, so a new prompt lifts that.
			if change < 0 && was.Steps[was.Cause].Reason != engine.NotPlain {
				t.Errorf("%q went from %s to %s under %q", call.Subject(), was.Decision(), now.Decision(), stricter.DisallowedTools)
			}
			tightened += max(0, min(change, 1))
		}
	}
	if tightened < 100 {
		t.Errorf("only %d verdicts were tightened, too few to show anything", tightened)
	}
}

func splitsCharacter(text string, at int) bool {
	return at < len(text) && !utf8.RuneStart(text[at]) && utf8.ValidString(text)
}

// checkResult holds what must be true of any result.
func checkResult(t *testing.T, r *engine.Result) {
	t.Helper()
	subject := r.Call.Subject()
	inside := func(s span.Span, text string) {
		if s.Start < 0 || s.End < s.Start || s.End > len(text) || splitsCharacter(text, s.Start) || splitsCharacter(text, s.End) {
			t.Fatalf("span %v does not fit %q", s, text)
		}
	}
	if !slices.Contains(scenario.Decisions(), r.Decision()) || r.Cause < 0 || r.Cause >= len(r.Steps) {
		t.Fatalf("%q: decision %q, cause %d", subject, r.Decision(), r.Cause)
	}
	for _, part := range r.Parts {
		inside(part.Span, subject)
		for _, skipped := range part.Skipped {
			inside(skipped, subject)
		}
	}
	for _, step := range r.Steps {
		if inside(step.Span, subject); step.Part < engine.WholeCall || step.Part >= len(r.Parts) {
			t.Fatalf("%q: %s is about part %d", subject, step.Reason, step.Part)
		}
		if step.Rule != nil {
			inside(step.Rule.Span, step.Rule.File.Text)
		}
	}
}

func TestEverySpanLiesInsideItsText(t *testing.T) {
	pieces := []string{"\ud55c\uae00", "\u4e2d\u6587", "\U0001F600", "'", `"`, "\\", "$(", ")", "`", "|", "\n", "<<E\n", " ", "\r\n", "\x00"}
	g, random := generate.New(12), rand.New(rand.NewPCG(12, 0))
	for range 300 {
		s := g.Scenario()
		policy := engine.Load(s)
		for _, call := range s.Calls {
			checkResult(t, policy.Decide(call, nil))
			text := []rune(call.Subject())
			at := random.IntN(len(text) + 1)
			checkResult(t, policy.Decide(scenario.NewCall(call.Tool, string(text[:at])+pieces[random.IntN(len(pieces))]+string(text[at:])), nil))
			checkResult(t, policy.Decide(scenario.NewCall(call.Tool, string(text[:at])), nil))
		}
	}
}

func FuzzDecide(f *testing.F) {
	s := generate.New(13).Typical(60, 68)
	for _, call := range s.Calls {
		f.Add(call.Subject(), "Bash(git *)", uint8(0))
	}
	f.Fuzz(func(t *testing.T, subject, rule string, mode uint8) {
		one := s.Clone()
		one.AllowedTools, one.DisallowedTools, one.Mode = []string{rule}, []string{"x" + rule, "Read(.env)"}, scenario.Modes()[int(mode)%6]
		policy := engine.Load(one)
		for _, tool := range []string{"Bash", "Read", "Write", "WebFetch"} {
			checkResult(t, policy.Decide(scenario.NewCall(tool, subject), nil))
		}
	})
}

func TestHostileLinesGetClaudeCodesAnswer(t *testing.T) {
	policy := engine.Load(&scenario.Scenario{AllowedTools: []string{"Bash(make *)"}, DisallowedTools: []string{"Bash(cargo *)"}})
	nest := func(open, inner, closing string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(closing, depth)
	}
	for name, c := range map[string]struct {
		line string
		want scenario.Decision
	}{
		"5,000 substitutions":     {"make " + nest("$(", "make", ")", 5000), scenario.Ask},
		"3,000 substitutions":     {"make " + nest("$(", "make", ")", 3000), scenario.Ask},
		"a deny at the bottom":    {"make " + nest("$(", "cargo a", ")", 3000), scenario.Deny},
		"a deny past the walk":    {nest("( ", "cargo a", " )", 70), scenario.Deny},
		"5,000 parentheses":       {"make $((" + nest("(", "1", ")", 5000) + "))", scenario.Ask},
		"4,000 parentheses":       {"make $((" + nest("(", "1", ")", 4000) + "))", scenario.Ask},
		"a long sum":              {"make $((a" + strings.Repeat("+1", 4900) + "))", scenario.Ask},
		"a chain under the limit": {"make" + strings.Repeat(" && make", 1200), scenario.Allow},
		"a 20,000-part chain":     {"make" + strings.Repeat(" && make", 20_000), scenario.Ask},
		"a deny at a chain's end": {strings.Repeat("make && ", 20_000) + "cargo a", scenario.Deny},
		"a deny behind wrappers":  {strings.Repeat("sudo ", 1900) + "cargo a", scenario.Deny},
		"a megabyte of one word":  {"make " + strings.Repeat("a", 1<<20), scenario.Unknown},
		"separators to the limit": {strings.Repeat("a;", engine.MaxCommandBytes/2), scenario.Ask},
	} {
		t.Run(name, func(t *testing.T) {
			result := policy.Decide(scenario.Bash(c.line), nil)
			if checkResult(t, result); result.Decision() != c.want {
				t.Errorf("got %s, want %s", result.Decision(), c.want)
			}
		})
	}
}

func stringLiterals(t *testing.T, folder string) (texts []string) {
	t.Helper()
	files, _ := filepath.Glob(folder + "/*.go")
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if literal, is := node.(*ast.BasicLit); is {
				text, _ := strconv.Unquote(literal.Value)
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// Codes are plain strings where they are raised, so only a search of the source finds one without wording.
func TestEveryCodeHasWording(t *testing.T) {
	worded := map[string]string{}
	catalogues, _ := filepath.Glob("../content/en/messages/*.json")
	for _, name := range catalogues {
		text, _ := os.ReadFile(name)
		if err := json.Unmarshal(text, &worded); err != nil {
			t.Fatal(name, err)
		}
	}
	code := regexp.MustCompile(`^(setup|assume|hooks?|rule|guard|shell|allow|sandbox|modes|problem|repair|source|mistake)\.[a-zA-Z0-9]+$`)
	found := 0
	for _, folder := range []string{".", "shell", "guard", "settings", "rule", "hook"} {
		for _, text := range stringLiterals(t, folder) {
			if code.MatchString(text) {
				if found++; worded[text] == "" {
					t.Errorf("%s: %s has no wording", folder, text)
				}
			}
		}
	}
	if found < 100 {
		t.Errorf("found only %d codes", found)
	}
}

func BenchmarkDecide(b *testing.B) {
	for _, rules := range []int{40, 250, 2500, 25_000} {
		s := generate.New(1).Typical(rules, max(68, rules/12))
		b.Run(fmt.Sprint("load/", rules), func(b *testing.B) {
			for b.Loop() {
				engine.Load(s)
			}
		})
		b.Run(fmt.Sprint("call/", rules), func(b *testing.B) {
			policy := engine.Load(s)
			for i := 0; b.Loop(); i++ {
				policy.Decide(s.Calls[i%len(s.Calls)], nil)
			}
		})
	}
}

func TestAChangedPolicyDecidesAsAFreshOneDoes(t *testing.T) {
	g := generate.New(13)
	for range 100 {
		s, other := g.Scenario(), g.Scenario()
		other.Home = []string{s.Home, "/etc"}[len(other.Calls)%2]
		fresh := engine.Load(s)
		for _, call := range append(s.Calls, scenario.Bash(`cat "$HOME/a"`)) {
			before := engine.Load(s).With(other)
			before.Decide(call, nil)
			before.Decide(call, nil) // a line is remembered when it comes again
			got, want := before.With(s).Decide(call, nil).JSON(true).Compact(), fresh.Decide(call, nil).JSON(true).Compact()
			if got != want {
				t.Errorf("%q: got %s, want %s", call.Subject(), got, want)
			}
		}
	}
}

func TestReusedMemoryChangesNoResult(t *testing.T) {
	g := generate.New(18)
	var decider engine.Decider
	describe := func(r *engine.Result) string {
		return fmt.Sprint(r.JSON(true).Compact(), r.Parts, len(r.Hooks), len(r.Needs))
	}
	for range 100 {
		s := g.Scenario()
		policy := engine.Load(s)
		var kept []*engine.Result
		for _, call := range s.Calls {
			kept = append(kept, policy.Decide(call, nil))
		}
		for i, call := range s.Calls {
			if got, want := describe(decider.Decide(policy, call, nil)), describe(kept[i]); got != want {
				t.Errorf("%q: got %s, want %s", call.Subject(), got, want)
			}
		}
	}
}
