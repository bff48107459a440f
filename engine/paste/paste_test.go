package paste

import (
	"slices"
	"strings"
	"testing"

	"permplay/engine/link"
	"permplay/engine/scenario"
)

// ruled draws a prompt as Claude Code 2.1.358 does, 160 columns wide. A line "~" is a dashed rule.
func ruled(lines ...string) string {
	text := strings.Repeat("─", 160) + "\n " + strings.Join(lines, "\n ") + "\n Do you want to proceed?\n ❯ 1. Yes\n"
	return strings.ReplaceAll(text, " ~\n", strings.Repeat("╌", 160)+"\n")
}

// boxed draws a prompt as earlier releases do, with room for 40 characters of a command.
func boxed(lines ...string) string {
	text := "╭" + strings.Repeat("─", 46) + "╮\n"
	for _, line := range append(lines, "", "Do you want to proceed?", "❯ 1. Yes") {
		text += "│ " + line + strings.Repeat(" ", 45-length(line)) + "│\n"
	}
	return text + "╰" + strings.Repeat("─", 46) + "╯\n"
}

func summary(r Reading) string {
	var calls []string
	for _, call := range r.Shown.Calls {
		calls = append(calls, call.Tool+"<"+call.Subject()+">")
	}
	return strings.TrimSpace(string(r.Kind) + " " + strings.Join(calls, " "))
}

func TestWhatATextIsTakenFor(t *testing.T) {
	const docker = "docker run --rm -v ./data:/data --env NODE_ENV=production --name my-long-container-name registry.example.com/team/image:latest npm run migrate -- --verbose"
	curl := "curl https://example.com/" + strings.Repeat("abcdefghij", 22) + " -o out.txt"
	fragment, _ := link.Encode(&scenario.Scenario{Calls: []scenario.Call{scenario.Bash("ls")}})
	for _, c := range [][2]string{
		{ruled("Bash command", "Run shell command", "~", "make build", "~"), "prompt Bash<make build>"},
		{ruled("Bash command · from the Explore agent", "Apply", "~", "terraform apply", "~", "A rule says to ask."), "prompt Bash<terraform apply>"},
		{ruled("Bash command", "Build", "~", "│ cd web", "│ if true; then", "│   make", "│", "│ fi", "~"), "prompt Bash<cd web\nif true; then\n  make\n\nfi>"},
		{ruled("Bash command", "Run", "~", "│ "+docker, "│ --dry-run", "~"), "prompt Bash<" + docker + " --dry-run>"},
		{ruled("Bash command", "Download it", "~", "│ "+curl[:156], "│ "+curl[156:], "~"), "prompt Bash<" + curl + ">"},
		{ruled("Bash command", "Ask", "~", "│ echo '", "│ Do you want to go?", "│ ╌╌'; make", "~"), "prompt Bash<echo '\nDo you want to go?\n╌╌'; make>"},
		{ruled("PowerShell command", "List", "~", "Get-Item a", "~"), "prompt PowerShell<Get-Item a>"},
		{ruled("Edit file", "src/a.txt", "~", "1 -one", "1 +two", "~"), "prompt Edit<src/a.txt>"},
		{ruled("Create file", "../other/new.txt", "~", "1 Bash command", "~"), "prompt Write<../other/new.txt>"},
		{ruled("Overwrite file", "src/a.txt", "~", "1 -one", "~"), "prompt Write<src/a.txt>"},
		{ruled("Read file", "~", "Read(/home/dev/other/b.txt)", "~"), "prompt Read</home/dev/other/b.txt>"},
		{ruled("Read file", "~", `Search(pattern: "x", path: "/home/dev/other")`, "~"), "prompt Grep</home/dev/other>"},
		{ruled("Fetch", "content from example.com", "~", "url: https://example.com/a?x=1", "prompt: Sum up", "~"), "prompt WebFetch<https://example.com/a?x=1>"},
		{ruled("Tool use", "│ search for: go modules", "~", `Web Search("go modules")`, "~"), "prompt WebSearch<go modules>"},
		{ruled("Tool use", "github — Create Issue Tool: (MCP)", "~", `title: "A bug"`, "~"), "prompt mcp__github__create_issue<>"},
		{ruled("Tool use", "my-db — RunQuery Tool: (MCP)"), "prompt mcp__my-db__runQuery<>"},
		{ruled(`Use skill "loop"?`, "~", "│ Repeats", "~"), "prompt Skill<loop>"},
		{"● Bash(make)\n  ⎿  Running…\n\n" + ruled("Bash command", "", "  make", "  Build it all", "", "This needs approval", ""), "prompt Bash<make>"},
		{"Bash command\n\nmake\nBuild it all\n\nThis needs approval\n\nDo you want to proceed?", "prompt Bash<make>"},
		{"Bash command\n\n  make\n  TypeScript \ube4c\ub4dc\n\nDo you want to proceed?", "prompt Bash<make>"},
		{"Bash command\n\n  make\n  echo \ube4c\ub4dc\n\nDo you want to proceed?", "prompt Bash<make\necho \ube4c\ub4dc>"},
		{"Permission to use Bash with command ssh prod uptime has been denied.", "command Bash<ssh prod uptime>"},
		{"  ⎿  Error: Permission to use PowerShell with command Get-Item a has been denied.\n", "command PowerShell<Get-Item a>"},
		{"echo Permission to use Bash with command a has been denied.", "command Bash<echo Permission to use Bash with command a has been denied.>"},
		{"Bash command\r\n\r\n   make", "prompt Bash<make>"},
		{boxed("Bash command", "", "  npm run lint && npm run test -- --watch", "  --silent", "  Run the linter, and then all the tests", "  again"),
			"prompt Bash<npm run lint && npm run test -- --watch --silent>"},
		{boxed("Bash command", "", "  cat <<EOF", "  Some text", "  EOF"), "prompt Bash<cat <<EOF\nSome text\nEOF>"},
		{boxed("Edit file", "╭────────╮", "│ a/b.ts │", "│ 1 + x  │", "╰────────╯") + boxed("Tool use", "", `  db - run(sql: "a") (MCP)`), "prompt Edit<a/b.ts> mcp__db__run<>"},
		{boxed("Fetch", "", "  https://example.com/a", "  content from example.com"), "prompt WebFetch<https://example.com/a>"},
		{"⏺ I will build (twice).\n\n⏺ Bash(cd web\n      make)\n  ⎿  ok\n● Update(a.go)\n● Task(Look around)\n● Building\n  ⎿  $ make all\n     Waiting for permission…",
			"session Bash<cd web\nmake> Edit<a.go> Bash<make all>"},
		{`{"type":"result","permission_denials":[{"tool_name":"Bash","tool_use_id":"a","tool_input":{"command":"make"}}]}`, "denials Bash<make>"},
		{`{"type":"assistant","message":{"content":[{"type":"tool_use"}]}}` + "\n" + `{"permission_denials":[]}`, "denials"},
		{`"permission_denials": [{"tool_name":"Read","tool_input":{"file_path":"a"}}],`, "denials Read<a>"},
		{"{\n  \"tool_name\": \"Bash\",\n  \"tool_input\": {\"command\": \"make\"}\n}", "hookInput Bash<make>"},
		{`{"type":"mode","sessionId":"a"}` + "\n" + `{"parentUuid":null,"cut`, "transcript"},
		{`{"calls":[{"tool":"Bash","input":{}}]}`, "scenario"},
		{"https://example.com/play/#" + fragment, "link"},
		{"https://example.com/play/#v1.cut", "link"},
		{"https://example.com/notes#v1.2", "command WebFetch<https://example.com/notes#v1.2>"},
		{"```json\n// mine\n{\"permissions\": {\"allow\": [],}}\n```", "settings"},
		{`"deny": ["Read(.env)"],`, "fragment"},
		{`"Bash(make *)", "WebSearch",`, "fragment"},
		{"#!/bin/sh\nexit 2", "script"},
		{"$ git status\n", "command Bash<git status>"},
		{`"$HOME/bin/x" a`, `command Bash<"$HOME/bin/x" a>`},
		{"{ make; echo a:b; }", "command Bash<{ make; echo a:b; }>"},
		{"[ -f a ] && make", "command Bash<[ -f a ] && make>"},
		{"cd a\nmake", "command Bash<cd a\nmake>"},
		{"\ufeffBash command\r\n\r\n   make", "prompt Bash<make>"},
		{"\ufeff#!/bin/sh\r\nexit 2", "script"},
		{"\ufeffmake", "command Bash<make>"},
		{"Bash(npm run test:*)", "fragment"},
		{"Bash(git add *)\r\nWebSearch\r\n", "fragment"},
		{"Bash(rm dist/*)", "command Bash<rm dist/*>"},
		{"echo $(ls *)", "command Bash<echo $(ls *)>"},
		{`Remove-Item -Recurse .\dist`, `command PowerShell<Remove-Item -Recurse .\dist>`},
		{"$env:CI = 1; npm test", "command PowerShell<$env:CI = 1; npm test>"},
		{"Set-Location a\r\nGet-Item b", "command PowerShell<Set-Location a\nGet-Item b>"},
		{"PS C:\\a> dir > b\r\nPS C:\\a> make", "lines PowerShell<dir > b> PowerShell<make>"},
		{"Rscript -E a", "command Bash<Rscript -E a>"},
		{"Bash(make)\nRead(a)", "lines Bash<make> Read<a>"},
	} {
		if got := summary(Read(c[0])[0]); got != c[1] {
			t.Errorf("%s\ngot  %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestWhatATextShowsOfItsSession(t *testing.T) {
	input := Read(`{"cwd":"/Users/a/app","transcript_path":"/Users/a/.claude/projects/x.jsonl","permission_mode":"plan","tool_name":"Bash"}`)[0].Shown
	if input.Cwd != "/Users/a/app" || input.Home != "/Users/a" || input.Mode != scenario.Plan {
		t.Error(input.JSON().Compact())
	}
	prompt := Read(ruled("Bash command", "~", "make", "~") + "   2. Yes, and don't ask again for make commands in\n   /Users/a/app\n   3. No")[0]
	if prompt.Shown.Cwd != "/Users/a/app" || prompt.Shown.Home != "/Users/a" || prompt.Doubts != nil {
		t.Error(prompt.Shown.Cwd, prompt.Doubts)
	}
	if cut := Read("● Bash(make a b…)")[0]; !slices.Equal(cut.Doubts, []string{"paste.doubt.cut"}) {
		t.Error(cut.Doubts)
	}
}

func TestCallsFromWindowsAreJudgedThere(t *testing.T) {
	const offer = "   2. Yes, and don't ask again for make commands in "
	for text, want := range map[string][2]string{
		ruled("Read file", "~", `Read(C:\Users\ana\notes\a.txt)`, "~"):                       {`C:\Users\ana`, `C:\Users\ana\project`},
		ruled("Read file", "~", `Read(D:/a.txt)`, "~"):                                       {`C:\Users\dev`, `C:\Users\dev\project`},
		ruled("Edit file", `src\a.ts`, "~"):                                                  {`C:\Users\dev`, `C:\Users\dev\project`},
		ruled("Bash command", "~", "make", "~") + offer + "C:\\Users\\Ana Lee\r\n":           {`C:\Users\Ana Lee`, `C:\Users\Ana Lee`},
		`PS C:\Users\Ana Lee\shop> dir`:                                                      {`C:\Users\Ana Lee`, `C:\Users\Ana Lee\shop`},
		"\ufeff" + `{"subtype":"init","cwd":"D:\\a"}` + "\r\n" + `{"permission_denials":[]}`: {`C:\Users\dev`, `D:\a`},
		"cat /c/Users/ana/.ssh/id_rsa":                                                       {`C:\Users\ana`, `C:\Users\ana\project`},
		`printf 'a\n' > /Users/ana/a`:                                                        {},
	} {
		if got := Read(text)[0].Shown; [2]string{got.Home, got.Cwd} != want {
			t.Errorf("%s\ngot %s", text, got.JSON().Compact())
		}
	}
}

func TestAFileKeepsItsSlipsAndAFragmentJoinsAFile(t *testing.T) {
	const slipped = "\ufeff{\"permissions\": {\"deny\": [\"Bash\"],}}\r\n"
	if got := Read(slipped)[0].Text; got != slipped {
		t.Errorf("got %q", got)
	}
	merged, _ := Merge(`{"model":"a","permissions":{"deny":["A","B"]}}`, Read(`"deny": ["B", "C"]`)[0].Text)
	if got := strings.Join(strings.Fields(merged), ""); got != `{"model":"a","permissions":{"deny":["A","B","C"]}}` {
		t.Error(got)
	}
	if _, ok := Merge(slipped, "{}"); ok {
		t.Error("a broken file was rewritten")
	}
}

func TestJoiningKeepsEveryOtherByte(t *testing.T) {
	windows := strings.NewReplacer("\n", "\r\n", "^", "\ufeff", "'", `"`).Replace
	const file = "^{\n\t'model':   'a',\n\t'permissions': {\n\t\t'deny': ['\\u0041', 'B']\n\t}\n}"
	for fragment, want := range map[string]string{
		"{'model': 'a', 'permissions': {'deny': ['A']}}": file,
		"{'permissions': {}}":                            file,
		"{'model': 'b'}":                                 strings.Replace(file, "'a'", "'b'", 1),
		"{'permissions': {'deny': ['B', 'C']}}":          strings.Replace(file, "'B'", "'B', 'C'", 1),
		"{'permissions': {'ask': ['C']}}":                strings.Replace(file, "]", "],\n\t\t'ask': [\n\t\t\t'C'\n\t\t]", 1),
		"{'env': {'A': '1'}}":                            strings.Replace(file, "\t}", "\t},\n\t'env': {\n\t\t'A': '1'\n\t}", 1),
		"{'list': [{'a': 1}]}":                           strings.Replace(file, "\t}", "\t},\n\t'list': [\n\t\t{\n\t\t\t'a': 1\n\t\t}\n\t]", 1),
	} {
		if got, _ := Merge(windows(file), windows(fragment)); got != windows(want) {
			t.Errorf("%s gives %q", fragment, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{boxed("Bash command", "", "  a", "  b"), ruled("Tool use", "~", "│ a - b (MCP)", "~"), "● Search(a\n  b)", `["Bash"]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if readings := Read(text); len(readings) == 1 {
			t.Errorf("%q cannot be corrected", text)
		}
	})
}
