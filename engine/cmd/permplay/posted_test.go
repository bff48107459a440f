package main

import (
	"strings"
	"testing"
)

// wantPosted runs a command for Markdown, and checks its text and its link.
func wantPosted(t *testing.T, line string, code int, shown, hidden []string) {
	t.Helper()
	output := permplay(t, args(line+" --markdown"), code)
	posted := output + behindLink(t, output)
	for _, text := range shown {
		if !strings.Contains(posted, text) {
			t.Errorf("%s lacks %q:\n%s", line, text, posted)
		}
	}
	for _, text := range hidden {
		if strings.Contains(posted, text) {
			t.Errorf("%s leaks %q:\n%s", line, text, posted)
		}
	}
}

func TestMarkdownIsMasked(t *testing.T) {
	inProject(t, tree{"empty/README": "", ".mcp.json": `{"mcpServers": {"db": {"command": "npx", "args": ["srv", "Zm9vYmFyMTIz9"]}}}`, projectFile: `{
		"env": {"DB_PASSWORD": "tulipgarden", "ANTHROPIC_BASE_URL": "https://gw.example/k/Zx81kQpLm02Vb"}, "apiKeyHelper": "echo orange",
		"permissions": {"allow": ["Bash(curl -H 'X-Thing: q8Zr2LmPw9Xk' *)", "Read(//Users/annlee/**)"]},
		` + hookOn("Stop", "", "notify tulipgarden ann.lee@corp.example") + "}"})
	for _, line := range []string{"audit", "diff empty .", "diff . empty"} {
		code := 1
		if line == "diff . empty" {
			code = 0
		}
		wantPosted(t, line, code, []string{"`https://gw.example/k/", "`notify "},
			[]string{"tulipgarden", "Zx81kQpLm02Vb", "orange", "q8Zr2LmPw9Xk", "annlee", "ann.lee", "Zm9vYmFyMTIz9"})
	}
}

func TestDiffPostsOnlyTrackedFiles(t *testing.T) {
	guard := "#!/bin/bash\ngrep -qf .claude/clients.txt && exit 2\nsource .claude/mine.sh\necho tracked words\n"
	inProject(t, with(with(guarded("Bash", guard), ".gitignore", "clients.txt\n"), "empty/README", ""))
	must(t, `git init -q && git add . && git commit -qm one && cd .claude && echo big customer > clients.txt && echo personal-tool personal words > mine.sh &&
		echo '{"permissions": {"deny": ["Bash(frobctl *)"]}, "model": "personal model"}' > settings.local.json`)
	hidden := []string{"big customer", "personal words", "personal-tool", "personal model"}
	wantPosted(t, "diff HEAD .", 1, []string{"tracked words"}, hidden)
	wantPosted(t, "diff . empty", 1, []string{"tracked words"}, hidden)
	wantPosted(t, "diff "+projectFile+" "+projectFile, 0, []string{"tracked words"}, hidden)
}
