package service

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"permplay/content"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/scenario"
)

func started(tb testing.TB) *Service {
	tb.Helper()
	messages, err := content.Messages(content.FS, content.English)
	if err != nil {
		tb.Fatal(err)
	}
	s, texts := New(), []string{""}
	for key, text := range messages {
		texts = append(texts, key, text)
	}
	s.Handle("start", strings.Join(texts, "\x00"))
	return s
}

func ask(tb testing.TB, s *Service, name, request string, args ...any) *jsontree.Value {
	tb.Helper()
	answer, err := jsontree.Parse(s.Handle(name, fmt.Sprintf(request, args...)))
	if err != nil || answer.Get("error") != nil {
		tb.Fatalf("%s: %v %s", name, err, answer.Compact())
	}
	return answer.Get("result")
}

func refusalOf(s *Service, name, request string) string {
	answer, _ := jsontree.Parse(s.Handle(name, request))
	return answer.Get("error").Str()
}

func bash(commands ...string) string {
	calls := jsontree.NewArray()
	for _, command := range commands {
		calls.Add(scenario.Bash(command).JSON())
	}
	return calls.Compact()
}

func file(list string, rules ...string) string {
	lists := jsontree.NewObject().Set(list, jsontree.NewStrings(rules))
	return jsontree.Quote(jsontree.NewObject().Set("permissions", lists).Indented())
}

func TestUpdateSendsOnlyWhatChanged(t *testing.T) {
	s := started(t)
	ask(t, s, "update", `{"bench":1,"fresh":true,"options":{"full":true},"settings":{"local":%s},"calls":{"at":0,"remove":0,"insert":%s}}`,
		file("allow", "Bash(make *)"), bash("ls", "make a", "make b"))
	answer := ask(t, s, "update", `{"bench":1,"calls":{"at":1,"remove":1,"insert":%s}}`, bash("cmake a"))
	if got := answer.Get("decisions").Strings(); !slices.Equal(got, []string{"allow", "ask", "allow"}) {
		t.Errorf("decisions are %v", got)
	}
	if slots := answer.Get("slots"); len(slots.Members()) != 2 || slots.Get("verdict.1") == nil || slots.Get("note.1") == nil || answer.Get("marks").Members() != nil {
		t.Errorf("sent %s", answer.Compact())
	}
}

// Whatever the edits, the page ends up with what a fresh workbench would draw.
func TestEditsAddUp(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), started(t)
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	page, settings, environment, options := map[string]string{}, map[string]string{}, "{}", "{}"
	var commands []string
	take := func(into map[string]string, answer *jsontree.Value) {
		for _, slot := range answer.Get("slots").Members() {
			into[slot.Key] = slot.Value.Text
		}
		maps.DeleteFunc(into, func(_, html string) bool { return html == "" })
	}
	take(page, ask(t, s, "update", `{"bench":1,"fresh":true}`))
	for range 400 {
		var change string
		switch random.IntN(5) {
		case 0:
			scope := pick("local", "project")
			settings[scope] = pick("null", `"{,}"`, file("allow", "Bash(make *)"), file("deny", "Bash(rm *)"), file("ask", "Bash"))
			change = fmt.Sprintf(`"settings":{%q:%s}`, scope, settings[scope])
		case 1:
			environment = pick(`{}`, `{"mode":"dontAsk"}`, `{"trusted":false}`, `{"allowedTools":["Bash(rm *)"]}`)
			change = `"environment":` + environment
		case 2:
			options = fmt.Sprintf(`{"full":%s,"modes":%s,"selected":%d}`, pick("true", "false"), pick("true", "false"), random.IntN(4))
			change = `"options":` + options
		default:
			at := random.IntN(len(commands) + 1)
			remove := random.IntN(min(3, len(commands)-at+1))
			insert := []string{pick("ls", "make a", "rm a"), pick("make && rm b", "")}[:random.IntN(3)]
			commands = slices.Replace(commands, at, at+remove, insert...)
			change = fmt.Sprintf(`"calls":{"at":%d,"remove":%d,"insert":%s}`, at, remove, bash(insert...))
		}
		take(page, ask(t, s, "update", `{"bench":1,%s}`, change))
		fresh := map[string]string{}
		take(fresh, ask(t, s, "update", `{"bench":2,"fresh":true,"environment":%s,"options":%s,"settings":{"local":%s,"project":%s},"calls":{"at":0,"remove":0,"insert":%s}}`,
			environment, options, orNull(settings["local"]), orNull(settings["project"]), bash(commands...)))
		if !maps.Equal(page, fresh) {
			t.Fatalf("after %s\nthe page has %v\nand should have %v", change, page, fresh)
		}
	}
}

func orNull(json string) string {
	if json == "" {
		return "null"
	}
	return json
}

func TestHookOutcomesLastUntilTheFilesChange(t *testing.T) {
	s := started(t)
	hooks := jsontree.Quote(`{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"./a.sh"}]}]}}`)
	answer := ask(t, s, "update", `{"bench":1,"fresh":true,"settings":{"local":%s},"calls":{"at":0,"remove":0,"insert":%s}}`, hooks, bash("ls", "ls"))
	needs := answer.Get("needs").List()
	if len(needs) != 1 || strings.Contains(answer.Compact(), "data-decision") {
		t.Fatalf("two equal calls should wait for one run: %s", answer.Compact())
	}
	ask(t, s, "update", `{"bench":1,"outcomes":{%s:{"exit":2}}}`, needs[0].Get("key").Compact())
	answer = ask(t, s, "update", `{"bench":1,"calls":{"at":0,"remove":1,"insert":%s}}`, bash("pwd"))
	if got := answer.Get("decisions").Strings(); !slices.Equal(got, []string{"", "deny"}) {
		t.Errorf("after editing one call: %q", got)
	}
	answer = ask(t, s, "update", `{"bench":1,"environment":{"files":{"a.sh":"exit 0"}}}`)
	if got := answer.Get("decisions").Strings(); !slices.Equal(got, []string{"", ""}) {
		t.Errorf("after editing the script: %q", got)
	}
}

func TestOpenFlagsVerdictsThatDiffer(t *testing.T) {
	s := started(t)
	calls := []scenario.Call{scenario.Bash("ls"), scenario.Bash("make")}
	fragment, _ := link.Encode(link.Stamp(&scenario.Scenario{Calls: calls}, "1.2.3", []scenario.Decision{scenario.Allow, scenario.Allow}))
	opened := ask(t, s, "open", `{"text":%q}`, "#"+fragment)
	if text := opened.Get("scenario").Compact(); strings.Contains(text, "was") || strings.Contains(text, "1.2.3") {
		t.Errorf("the stamp stays in %s", text)
	}
	slots := ask(t, s, "update", `{"bench":1,"fresh":true,"calls":{"at":0,"remove":0,"insert":%s},"options":{"full":true,"shared":%s}}`,
		opened.Get("scenario").Get("calls").Compact(), opened.Get("shared").Compact()).Get("slots")
	if strings.Contains(slots.Get("note.0").Str(), "1.2.3") || !strings.Contains(slots.Get("note.1").Str(), "1.2.3") {
		t.Errorf("the notes are %s and %s", slots.Get("note.0").Compact(), slots.Get("note.1").Compact())
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	s := started(t)
	for _, test := range []struct{ operation, request, want string }{
		{"open", `{"text":"#v9.AAAA"}`, "v9"},
		{"open", `{"text":"{\"calls\":[{}]}"}`, "calls[0].tool"},
		{"open", `{"text":"\ufeff{\r\n\"calls\":[],}"}`, "line 2"},
		{"update", `{"bench":1,"fresh":true,"environment":{"mode":"fast"}}`, "mode must be"},
		{"update", `{"bench":1}`, "no such workbench"},
		{"update", `{"bench":1,"fresh":true,"calls":{"at":3,"remove":0,"insert":[]}}`, "not there"},
		{"fly", `{}`, "no operation fly"},
	} {
		if got := refusalOf(s, test.operation, test.request); !strings.Contains(got, test.want) {
			t.Errorf("%s %s: %q lacks %q", test.operation, test.request, got, test.want)
		}
	}
}

func TestEditsLeaveNothingBehind(t *testing.T) {
	s := started(t)
	ask(t, s, "update", `{"bench":1,"fresh":true,"options":{"full":true},"calls":{"at":0,"remove":0,"insert":%s}}`, bash("make"))
	edits := 0
	heapAfter := func(total int) int {
		for ; edits < total; edits++ {
			command := fmt.Sprint("make ", edits)
			ask(t, s, "update", `{"bench":1,"settings":{"local":%s},"calls":{"at":0,"remove":1,"insert":%s}}`, file("allow", "Bash("+command+")"), bash(command))
			ask(t, s, "advice", `{"panel":"checkUp","selected":0,"scenario":{"settings":{"local":%s},"calls":%s}}`, file("allow", "Bash(make:*)", "Bash("+command+")"), bash(command))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools too
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if early, late := heapAfter(100), heapAfter(10_000); late-early > 100_000 {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
	runtime.KeepAlive(s)
}

// BenchmarkKeystroke times the engine's share of one edit to a settings file.
func BenchmarkKeystroke(b *testing.B) {
	for _, size := range []struct{ rules, calls int }{{250, 20}, {2500, 200}} {
		b.Run(fmt.Sprintf("%dx%d", size.rules, size.calls), func(b *testing.B) {
			programs := strings.Fields("git npm docker make cargo go python3 kubectl pnpm curl")
			var rules, commands []string
			for i := range size.rules {
				rules = append(rules, fmt.Sprintf("Bash(%s task%d:*)", programs[i%10], i))
			}
			for i := range size.calls {
				commands = append(commands, fmt.Sprintf("%s task%d --fast src/a.ts && ls -la | head -%d", programs[i%10], i*11, i))
			}
			s := started(b)
			ask(b, s, "update", `{"bench":1,"fresh":true,"options":{"full":true},"calls":{"at":0,"remove":0,"insert":%s}}`, bash(commands...))
			var edits []string
			for _, last := range []string{"Bash(a)", "Bash(ab)"} {
				edits = append(edits, fmt.Sprintf(`{"bench":1,"settings":{"local":%s}}`, file("allow", append(rules, last)...)))
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				s.Handle("update", edits[i%2])
			}
		})
	}
}
