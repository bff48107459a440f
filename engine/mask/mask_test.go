package mask

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/scenario"
)

var anyPlaceholder, anyMark = regexp.MustCompile(`__MASKED_\d+__`), regexp.MustCompile(`«[^»]*»`)

func parsed(tb testing.TB, text string) *scenario.Scenario {
	tb.Helper()
	s, err := scenario.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// maskedStably masks, and checks that the input is untouched and that masking again changes nothing.
func maskedStably(tb testing.TB, s *scenario.Scenario) *scenario.Scenario {
	tb.Helper()
	before := s.JSON().Compact()
	masked, _ := Scenario(s)
	if s.JSON().Compact() != before {
		tb.Errorf("Mask changed its input %s", before)
	}
	if _, made := Scenario(masked); len(made) > 0 {
		tb.Errorf("masking %s again replaces %+v", masked.JSON().Compact(), made)
	}
	return masked
}

func withSettings(text string) *scenario.Scenario {
	return &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Local: text}}
}

// sameButMarks checks that got is want with a placeholder for each «mark».
func sameButMarks(t *testing.T, got, want string) {
	t.Helper()
	if anyPlaceholder.ReplaceAllString(got, "«»") != anyMark.ReplaceAllString(want, "«»") {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

var settingsShapes = []string{
	"\ufeff{\r\n\t\"env\" : {\"a\": \"«1»\", \"EMPTY\": \"\", \"ON\": true},\r\n\t\"model\": \"opus\"\r\n}",
	`{"env": {"A": "«first»", "A": "«se\"c\u006fnd»"}, "\u0065nv": {"b": "«c»"}}`,
	`{"apiKeyHelper": "«echo hunter»", "awsAuthRefresh": "«aws sso login»", "statusLine": {"command": "date"}}`,
	`{"hooks": {"PreToolUse": [{"hooks": [{"url": "https://me:«hunter»@example.com", "headers": {"X-Team": "«blue»"}, "timeout": 5}]}]}}`,
	`{"permissions": {"allow": ["Bash(PASSWORD=\"«a b»\" make \u0061)", "Bash(TOKEN=«x»)", "Read(.env)"]}}`,
	`{"mcpServers": {"db": {"args": ["--token", "«hunter»", "--port", "80"], "password": "«other»"}}}`,
	`{"enabledPlugins": {"secret-scan@tools": true}, "sandbox": {"credentials": {"files": [{"path": "~/.aws"}]}}}`,
	// Files that do not parse.
	`{"env": {"A": "«hunter»",}, "model": "opus",}`,
	"```json\n{\"env\": {\n // \"old\": \"«hunter»\",\n \"new\": \"«other»\"}}\n```",
	`{'env': {'a': '«hunter»'}, 'model': 'opus'}`,
	"{\u201cenv\u201d: {\u201ca\u201d: \u201c«hunter»\u201d}, \u201cmodel\u201d: \u201copus\u201d}",
	"{env: {a: «two words», b: «postgres://me:pw@db»\n}, model: opus}",
	`{"env": {"a": "«hunter»" "b": "«other»"}}`,
	`{"env": {"a": "«hunter»", "permissions": {"allow": ["Bash(ls)"]}}`,
	`{"env": "A": "«hunter»", "B_2": "«other»"}, "model": "opus"}`,
	`{"env:{"AB":"«hunter»"},"model":"opus"}`,
	`{"env": {AB": "«hunter»", "CD": «other»"}}`,
	`{"env": {"a": "«cut off he»`,
	`{"env": ["«a=hunter»"]}`,
	`"MY_VALUE": "«hunter»"`,
	`{"permissions": {"allow": ["Bash(PASSWORD="«hunter»" make)"]}}`,
}

func TestMaskSettings(t *testing.T) {
	for _, want := range settingsShapes {
		sameButMarks(t, maskedStably(t, withSettings(unmarked(want))).Settings[scenario.Local], want)
	}
}

func TestMaskKeepsWhetherAFileParses(t *testing.T) {
	for text, want := range map[string]string{
		`{"env": {"PIN": 1234}}`:          `{"env": {"PIN": "__MASKED_1__"}}`,
		`{"env": {"DIR": "C:\Users\me"}}`: `{"env": {"DIR": "\__MASKED_1__"}}`,
	} {
		if got := maskedStably(t, withSettings(text)).Settings[scenario.Local]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMaskReadsUTF16(t *testing.T) {
	wide := func(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	got := maskedStably(t, withSettings("\ufffd\ufffd"+wide(`{"env": {"a": "hunter"}}`))).Settings[scenario.Local]
	if want := "\ufffd\ufffd" + wide(`{"env": {"a": "`) + "__MASKED_1__" + wide(`"}}`); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// everyField has TEXT in each place where a user can write.
const everyField = `{"client":"sdk","settings":{"user":{"permissions":{"ask":[TEXT]},"other":{TEXT:1}}},"allowedTools":[TEXT],"disallowedTools":[TEXT],
"allowBypass":true,"skill":TEXT,"subagent":TEXT,"alwaysAsk":[TEXT],"addDirs":[TEXT],"absent":[TEXT],"configDir":TEXT,"flagFile":TEXT,"localFile":TEXT,"home":TEXT,"cwd":TEXT,"gitRoot":TEXT,"files":{TEXT:""},"symlinks":{TEXT:TEXT},
"hookOutcomes":[{"hook":TEXT,"exit":0,"stdout":TEXT,"stderr":TEXT,"why":TEXT,"call":{"tool":TEXT,"input":{"command":TEXT}}}],"gitBranch":TEXT,"gitClean":true,"variables":["A=«b»"],
"calls":[{"tool":TEXT,"input":{"command":TEXT,"deep":[{"er":TEXT}]},"note":TEXT}],
"note":TEXT,"puzzle":{"hints":[TEXT]},"tour":{"title":TEXT},"baseline":{"settings":{"local":{"a":[TEXT]}}},TEXT:TEXT}`

func TestMaskReachesEveryField(t *testing.T) {
	for _, shape := range []string{`PASSWORD="«hunter»" make`, "use «" + mixed + "»", "use «Wint3r2024x»", "/home/«al»/a", "«al»@corp.test", "make build"} {
		want := parsed(t, strings.ReplaceAll(everyField, "TEXT", jsontree.Quote(shape))).JSON().Compact()
		sameButMarks(t, maskedStably(t, parsed(t, unmarked(want))).JSON().Compact(), want)
	}
}

// A field that is added to the scenario fails here until it is in everyField, and so until it is masked.
func TestEveryFieldIsEveryField(t *testing.T) {
	s := reflect.ValueOf(*parsed(t, strings.ReplaceAll(everyField, "TEXT", `"a"`)))
	for field, value := range s.Fields() {
		if value.IsZero() && !slices.Contains([]string{"Mode", "Trusted", "LocalTracked", "FilesComplete"}, field.Name) {
			t.Errorf("everyField lacks %s", field.Name)
		}
	}
}

func TestWhatTheCheckUpCallsASecretIsMasked(t *testing.T) {
	for _, shape := range secretShapes {
		masked := maskedStably(t, holding(unmarked(shape))).Calls[0].Subject()
		for _, secret := range anyMark.FindAllString(shape, -1) {
			if secret = unmarked(secret); strings.Count(masked, secret) >= strings.Count(unmarked(shape), secret) {
				t.Errorf("%s stays in %s", secret, masked)
			}
		}
	}
}

func TestMaskScenarios(t *testing.T) {
	hooked := func(matcher, command, rest string) string {
		return `{"settings":{"project":{"hooks":{"PreToolUse":[{"matcher":"` + matcher + `","hooks":[{"type":"command","command":` +
			jsontree.Quote(command) + `}]}]}}},` + rest + `}`
	}
	for name, want := range map[string]string{
		"a secret is followed to where nothing announces it": `{"settings":{"user":{"env":{"DB_PASSWORD":"«swordfish»","URL":"«redis://:tiger99@a»","STAGE":"«staging»"}}},
			"files":{".env":"«TOKEN=opensesame»"},"calls":[{"tool":"Bash","input":{"command":"enter «swordfish» -x«tiger99» «opensesame» staging"}}]}`,
		"contents that nothing reads": `{"files":{"a.txt":"«diary»","b/":""},"calls":[{"tool":"Write","input":{"file_path":"a","content":"«diary»"}},
			{"tool":"MultiEdit","input":{"edits":[{"old_string":"«a»","new_string":"«b»","replace_all":true}]}}]}`,
		"a parameter rule reads content": `{"settings":{"user":{"permissions":{"deny":["Write(content:x*)"]}}},"calls":[{"tool":"Write","input":{"content":"xy"}}]}`,
		"a hook reads content": hooked("Write", "jq -r .tool_input.content | grep -q TODO",
			`"calls":[{"tool":"Write","input":{"content":"TODO TOKEN=«abc»"}},{"tool":"Edit","input":{"new_string":"«a»"}}]`),
		"a hook reads only the path": hooked("Write", "jq -r .tool_input.file_path", `"calls":[{"tool":"Write","input":{"content":"«a»"}}]`),
		"scripts and what they read": hooked("Bash", `"$CLAUDE_PROJECT_DIR"/.claude/check`, `"files":{
			".claude/check":"TOKEN=«abc»\n. \"$(dirname \"$0\")/lib.sh\"\nLIST=\"${HOME}/list.txt\"\ngrep -qf \"$LIST\"\nwhile read a; do :; done <words",
			".claude/lib.sh":"source .env; jq .a conf.json","~/list.txt":"rm","words":"dd",".env":"# hi\nLEVEL=\"«strict»\"\n",
			"conf.json":"{\"a\": 1, \"secret\": \"«b»\"}","other/check":"«unrelated»"},"calls":[]`),
		"files that a hook only guards": hooked("Read", "bash guard.sh", `"files":{
			"guard.sh":"GUARDED=(\n \"conf/prod.yml\"\n)\nKEYS=\"$PWD/id_rsa\"\ngrep -q .env\n[ \"$f\" = \"$KEYS\" ] && echo no notes.txt",
			"conf/prod.yml":"«a»",".env":"«b»","id_rsa":"«c»","notes.txt":"«d»"},"calls":[]`),
		"a skill's grant": `{"files":{".claude/skills/a/SKILL.md":"---\ndescription: «Ours»\nallowed-tools: Bash(mysql -p «Wint3r2024x»)\n---\n«Steps»\n"},"calls":[]}`,
		"scripts that a loop runs": hooked("", `for check in "$HOME"/checks/*; do "$check"; done`,
			`"files":{"~/checks/a.sh":"exit 2","~/checks/data":"«a»","b.sh":"«b»"},"calls":[]`),
		"a script behind a symlink": hooked("", "./a.sh", `"files":{"/opt/b.sh":"exit 2"},"symlinks":{"a.sh":"/opt/b.sh"},"calls":[]`),
		"scenarios inside other keys": `{"calls":[],"baseline":{"settings":{"user":"{\"env\": {\"a\": \"«b»\"},}"},"files":{"a":"«c»"}},
			"tour":{"calls":[{"tool":"Write","input":{"content":"«d»"}}]}}`,
		"secrets in a tool's input": `{"calls":[{"tool":"mcp__a__b","input":{"apiKey":"«a»","key":"name","headers":{"a":"«b»"}}}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			sameButMarks(t, maskedStably(t, parsed(t, unmarked(want))).JSON().Compact(), parsed(t, want).JSON().Compact())
		})
	}
}

func TestOneSecretGetsOnePlaceholder(t *testing.T) {
	s := withSettings("{\"env\": {\"A\": \"__MASKED_1__\", \"B\": \"b\"},\n\"permissions\": {\"allow\": [\"Bash(TOKEN='a\\\\(b' make)\"]}}")
	s.Calls = []scenario.Call{scenario.Bash("TOKEN='a(b' make"), scenario.Bash("TOKEN=c make")}
	_, got := Scenario(s)
	want := []Masking{
		{EnvValue, "settings", "local", 1, "B", "b", "__MASKED_2__"},
		{NamedSecret, "settings", "local", 2, "", `a\(b`, "__MASKED_3__"},
		{NamedSecret, "calls", "1", 0, "", "a(b", "__MASKED_3__"},
		{NamedSecret, "calls", "2", 0, "", "c", "__MASKED_4__"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestPlaceholders(t *testing.T) {
	text := "a __MASKED_1____MASKED_23__ __MASKED___ __MASKED_4"
	var got []string
	for _, where := range Placeholders(text) {
		got = append(got, where.In(text))
	}
	if !slices.Equal(got, []string{"__MASKED_1__", "__MASKED_23__"}) {
		t.Errorf("got %q", got)
	}
}

// One slip of the hand, anywhere but in the names and values themselves, must not uncover a value.
func TestOneTypoUncoversNothing(t *testing.T) {
	root, _ := jsontree.Parse(`{"model":"opus","env":{"REGION":"hunter","ZONE":"falcon"},"apiKeyHelper":"badger",
		"hooks":{"Stop":[{"hooks":[{"headers":{"X-Team":"walrus"}}]}]},"permissions":{"allow":["Bash(TOKEN=marten make)"]}}`)
	secrets := regexp.MustCompile("hunter|falcon|badger|walrus|marten")
	for _, text := range []string{root.Indented(), root.Compact()} {
		for i := range len(text) {
			if !ascii.OneOf(text[i], `{}[]":,`) {
				continue
			}
			for _, typo := range []string{text[:i] + text[i+1:], text[:i+1] + text[i:], text[:i]} {
				masked, _ := Scenario(withSettings(typo))
				if leak := secrets.FindString(masked.Settings[scenario.Local]); leak != "" {
					t.Errorf("%s leaks with a typo at %q", leak, typo[max(0, i-14):min(len(typo), i+14)])
				}
			}
		}
	}
}

func TestMixedSecretsNeverSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	shapes := slices.Concat(secretShapes, ordinaryTexts)
	for range 300 {
		var lines []string
		for range 6 {
			lines = append(lines, unmarked(shapes[random.IntN(len(shapes))]))
		}
		s := withSettings(jsontree.NewObject().Set("rules", jsontree.NewStrings(lines)).Indented())
		s.Calls = []scenario.Call{scenario.Bash(strings.Join(lines, "\n"))}
		if text := maskedStably(t, s).JSON().Compact(); strings.Contains(text, "hunter") || strings.Contains(text, mixed) {
			t.Fatalf("a secret survives in %s", text)
		}
	}
}

func FuzzMask(f *testing.F) {
	for _, shape := range slices.Concat(secretShapes, settingsShapes) {
		f.Add(unmarked(shape))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		s := withSettings(text)
		s.Calls = []scenario.Call{scenario.Bash(text)}
		masked := maskedStably(t, s)
		_, before := jsontree.Parse(text)
		if _, after := jsontree.Parse(masked.Settings[scenario.Local]); before == nil && after != nil {
			t.Errorf("masking broke the JSON: %s", masked.Settings[scenario.Local])
		}
		if _, err := link.Encode(masked); err != nil {
			t.Error(err)
		}
	})
}

// BenchmarkMask runs texts that are built to make a scanner look far ahead. Each should keep its MB/s at ten times the size.
func BenchmarkMask(b *testing.B) {
	for _, unit := range []string{"Bash(make a) ", "token=$A:", "token:", `token "`, "://a:", "a/", "sk-/", "cookie:$A=", "echo ", "curl -u", `\`, "[", "a.", "PRIVATE KEY-----", "x1y2z3", "TOKEN=aaaa ", "token=${", "curl -u)", "-u)", "echo)", "key=", "token=/a/", "token=a'", `"env":"`, `"apiKeyHelper"`, "key=$("} {
		for size, label := range map[int]string{50_000: "50kB", 500_000: "500kB"} {
			text := strings.Repeat(unit, size/len(unit))
			s := withSettings(text)
			s.Calls = []scenario.Call{scenario.Bash(text)}
			b.Run(unit+label, func(b *testing.B) {
				b.SetBytes(int64(2 * len(text)))
				for b.Loop() {
					Scenario(s)
				}
			})
		}
	}
}
