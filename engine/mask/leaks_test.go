package mask

import (
	"os"
	"slices"
	"strings"
	"testing"

	"permplay/engine"
	"permplay/engine/hookrun"
	"permplay/engine/jsontree"
	"permplay/engine/reference"
	"permplay/engine/scenario"
)

// holding returns a scenario with a line of testdata/credentials.txt in it.
func holding(line string) *scenario.Scenario {
	switch language, text, _ := strings.Cut(line, " "); language {
	case "json":
		return withSettings(text)
	case "sh", "py", "js":
		s := withSettings(`{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"./a.` + language + `"}]}]}}`)
		s.Files = map[string]string{"a." + language: strings.ReplaceAll(text, "\u23ce", "\n")}
		return s
	}
	return &scenario.Scenario{Calls: []scenario.Call{scenario.Bash(line)}}
}

func TestFewCredentialsLeak(t *testing.T) {
	text, err := os.ReadFile("testdata/credentials.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines, leaks := strings.Split(strings.TrimSpace(string(text)), "\n")[1:], 0
	for _, line := range lines {
		masked := maskedStably(t, holding(unmarked(line))).JSON().Compact()
		if slices.ContainsFunc(anyMark.FindAllString(line, -1), func(secret string) bool {
			return strings.Contains(masked, escaped(unmarked(secret)))
		}) {
			leaks++
			t.Logf("leaks: %s", masked)
		}
	}
	if t.Logf("%d of %d leak", leaks, len(lines)); leaks*50 > len(lines) {
		t.Error("that is more than 1 in 50")
	}
}

func TestRecordedCasesKeepTheirVerdictsAndMostCommands(t *testing.T) {
	families, err := reference.Families()
	if err != nil {
		t.Fatal(err)
	}
	var runner hookrun.Host
	defer runner.Close()
	commands, touched := 0, 0
	for _, family := range families {
		for _, s := range family.Scenarios {
			masked, made := Scenario(s)
			// A hook can depend on a value or a text that is always masked. The sender is told so.
			hidesContents := slices.ContainsFunc(made, func(m Masking) bool {
				return m.Kind == EnvValue || m.Kind == FileContent && !isDefinition(m.Item) || m.Kind == NamedSecret
			})
			own, shared := engine.Load(s), engine.Load(masked)
			for i, call := range s.Calls {
				if call.Tool == "Bash" {
					if commands++; masked.Calls[i].Subject() != call.Subject() {
						touched++
					}
				}
				if was, now := runner.Decide(own, call).Decision(), runner.Decide(shared, masked.Calls[i]).Decision(); was != now && !hidesContents {
					t.Errorf("%s: %.150s gets %s, and %s as %.150s", reference.ID(s), call.Input.Compact(), was, now, masked.Calls[i].Input.Compact())
				}
			}
		}
	}
	if t.Logf("%d of %d commands are touched", touched, commands); touched*10 > commands {
		t.Error("that is more than 1 in 10")
	}
}

func TestPeopleStayOut(t *testing.T) {
	for _, want := range []string{
		`cat /home/«al»/a /Users/«ann.lee»/b ~/.claude/projects/-home-«al»-shop/a`,
		`type "C:\Users\«Ann Lee»\a.txt" c:\\users\\«bo»\\b /mnt/c/Users/«bo»`,
		`git log --author=«ann.lee+git»@corp.test; git clone git@corp.test:a.git`,
		`ls /home/dev /home/* /Users/Shared /home/$USER src/home/page.tsx; curl a.test/users/42`,
	} {
		got := maskedStably(t, holding(unmarked(want))).Calls[0].Subject()
		sameButMarks(t, strings.ReplaceAll(got, "--MASKED-1--", "__MASKED_1__"), want)
	}
}

func TestMaskingAUserChangesNoVerdict(t *testing.T) {
	for home, paths := range map[string][]string{
		"/Users/ann.lee":   {"/Users/ann.lee/notes/a", "/Users/bo/notes/a", "/Users/ann.lee/.claude/projects/-Users-ann-lee-shop/memory/a.md"},
		`C:\Users\Ann Lee`: {`c:\users\Ann Lee\notes\a`, `C:\Users\Ann Lee\.claude\projects\C--Users-Ann-Lee-shop\memory\a.md`},
	} {
		s := withSettings(`{"permissions":{"deny":["Read(~/notes/**)"]}}`)
		s.Home, s.Cwd = home, home+"/shop"
		for _, name := range paths {
			s.Calls = append(s.Calls, scenario.NewCall("Read", name))
		}
		masked := maskedStably(t, s)
		if text := strings.ToLower(masked.JSON().Compact()); strings.Contains(text, "ann") || strings.Contains(text, "lee") {
			t.Errorf("the name is in %s", text)
		}
		var runner hookrun.Host
		for i, call := range s.Calls {
			if was, now := runner.Decide(engine.Load(s), call).Decision(), runner.Decide(engine.Load(masked), masked.Calls[i]).Decision(); was != now {
				t.Errorf("%s gets %s, and %s once masked", call.Subject(), was, now)
			}
		}
	}
}

func TestRevealingOneValueLeavesTheOthersTheirNumbers(t *testing.T) {
	s := withSettings(`{"env":{"A":"zanzibar","PIN":1234}}`)
	s.Calls = []scenario.Call{scenario.Bash("unlock zanzibar swordfish")}
	masked, made := Scenario(s, "__MASKED_1__", "__MASKED_2__")
	if got := masked.Calls[0].Subject(); got != "unlock zanzibar __MASKED_3__" || masked.Settings[scenario.Local] != s.Settings[scenario.Local] || len(Distinct(made)) != 3 {
		t.Errorf("got %s and %v", masked.JSON().Compact(), made)
	}
}

func TestVersionsAreMaskedAsOne(t *testing.T) {
	solution := withSettings(`{"env":{"API_KEY":"window"},"hooks":{"PreToolUse":[{"hooks":[{"command":"./a.sh"}]}]}}`)
	start := withSettings(`{"permissions":{"allow":["Bash(make window)"]}}`)
	solution.Files = map[string]string{"a.sh": "exit 2"}
	start.Files = solution.Files
	masked, _ := Together([]*scenario.Scenario{start, solution})
	if got := masked[0].JSON().Compact(); !strings.Contains(got, "make __MASKED_1__") || !strings.Contains(got, jsontree.Quote("exit 2")) {
		t.Error(got)
	}
}

func TestTheWordsAreSorted(t *testing.T) {
	if !slices.IsSorted(strings.Fields(wordList)) {
		t.Error("words.txt is out of order")
	}
}

func TestMain(m *testing.M) {
	hookrun.ServeIfChild()
	m.Run()
}
