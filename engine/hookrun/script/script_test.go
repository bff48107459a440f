package script

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permplay/engine/hook"
	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/node"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
	"permplay/engine/hookrun/typescript"
	"permplay/engine/scenario"
)

const project = scenario.DefaultCwd

var runtimes = guest.Runtimes{guest.Node: node.Run, guest.TypeScript: typescript.Compile}

func inline(s *scenario.Scenario, command string) hook.Outcome {
	return Run(s, hook.Run{Command: command, Stdin: `{"a":"b\nc"}` + "\n", Timeout: 10, Env: []string{"GIVEN=1"}}, runtimes)
}

func inBash(s *scenario.Scenario, source string) hook.Outcome {
	s = s.Clone()
	s.Files = map[string]string{project + "/hook.sh": "#!/bin/bash\n" + source}
	return inline(s, "./hook.sh")
}

func TestGapsUnderSh(t *testing.T) {
	for command, want := range map[string]hook.Remark{
		"./guard.sh":                {Code: gap.MissingScript, Subject: project + "/guard.sh"},
		"bash ~/guard.sh || true":   {Code: gap.MissingScript, Subject: "/home/dev/guard.sh"},
		"ruby check.rb 2>/dev/null": {Code: gap.Program, Subject: "ruby"},
		"./check.rb":                {Code: gap.Program, Subject: "check.rb"},
		"/usr/bin/deno x.js":        {Code: gap.Program, Subject: "deno"},
		"command -v rg || exit 0":   {Code: gap.Program, Subject: "rg"},
		"[ -f .lock ]":              {Code: gap.MissingFile, Subject: project + "/.lock"},
		"echo a >> log; cat log":    {Code: gap.MissingFile, Subject: project + "/log"},
		"echo *":                    {Code: gap.MissingFile, Subject: project + "/"},
		"echo $TEAM":                {Code: gap.Variable, Subject: "TEAM"},
		"MODE=${MODE:-lax}":         {Code: gap.Variable, Subject: "MODE"},
		"jq -n env.TEAM":            {Code: gap.Variable, Subject: "TEAM"},
		"grep -r x .":               {Code: gap.Usage, Subject: "grep -r"},
		"git branch --show-current": {Code: gap.GitBranch, Subject: "git branch --show-current"},
		"git status -s":             {Code: gap.GitClean, Subject: "git status -s"},
		"git status":                {Code: gap.Usage, Subject: "git status"},
		"awk '{a[1]=2}'":            {Code: gap.Usage, Subject: "awk '{a[1]=2}'"},
		`grep '\(a\)\1'`:            {Code: gap.Pattern, Subject: `\(a\)\1`},
		`jq '.a | test("(?!b)")?'`:  {Code: gap.Pattern, Subject: "(?!b)"},
		"[[ a == a ]] && exit 2":    {Code: gap.BashSyntax, Subject: "[["},
		"cat <<< a":                 {Code: gap.BashSyntax, Subject: "cat <<< a"},
		"[ a == a ]":                {Code: gap.BashSyntax, Subject: "[ a == b ]"},
		"set -euo pipefail":         {Code: gap.BashSyntax, Subject: "set -o pipefail"},
		"echo {a,b}":                {Code: gap.BashSyntax, Subject: "{a,b}"},
		"echo $'a'":                 {Code: gap.BashSyntax, Subject: "$'a'"},
		"source ./x":                {Code: gap.BashSyntax, Subject: "source"},
		"n=1+2; echo $(($n))":       {Code: gap.Shell, Subject: "$((1+2))"},
		`echo ${GIVEN:+"a b"}`:      {Code: gap.Shell, Subject: `${GIVEN:+"..."}`},
		"kill 1":                    {Code: gap.Shell, Subject: "kill"},
		"echo ~root":                {Code: gap.Shell, Subject: "~root"},
		"echo a > /dev/tty":         {Code: gap.Shell, Subject: "/dev/tty"},
	} {
		if got := inline(&scenario.Scenario{}, command).Gap; got != want {
			t.Errorf("%s: got %v, want %v", command, got, want)
		}
	}
}

func TestWhatTheInterpreterWouldGetWrongIsAGap(t *testing.T) {
	for _, source := range []string{
		"a=(1); a[0]+=x", "declare -A m; m+=([b]=2)", "declare -A m; m[git-push]=1", "a=(1); ((a[0]++))", "a=(1); ((a[0] = 2))",
		"declare -i n", "echo a | tee >(cat)", "sleep 1 &",
	} {
		if got := inBash(&scenario.Scenario{}, source).Gap; got.Code != gap.Shell {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestNoGapUnlessReached(t *testing.T) {
	for _, source := range []string{
		"if false; then python3 x.py; cat none; echo $TEAM; grep -r x; fi",
		"echo ${GIVEN:-$TEAM} ${HOME:-$(python3)}",
		`mkdir -p ~/logs && date >> ~/logs/hook.log && rm -f /tmp/lock`,
		`if false; then FOUND=1; fi; echo "$FOUND $lower"`,
		`[ "$(git rev-parse --show-toplevel)" = "$PWD" ]`,
	} {
		if got := inBash(&scenario.Scenario{}, source); got.Gap.Code != "" || got.Exit != 0 {
			t.Errorf("%s: got %+v", source, got)
		}
	}
}

func TestRemarks(t *testing.T) {
	for command, want := range map[string]hook.Remark{
		"a=$(jq .a); b=$(jq .a)":  {Code: remarkStdinTwice},
		"hooks/guard.sh":          {Code: tools.RemarkWrongPath, Subject: project + "/hooks/guard.sh"},
		"echo $CLAUDE_TOOL_INPUT": {Code: remarkNeverSet, Subject: "CLAUDE_TOOL_INPUT"},
		"echo ${DEBUG:-0}":        {Code: remarkDefaultUsed, Subject: "DEBUG"},
		`echo "$(cat)"`:           {Code: remarkDashEcho},
		`[ -n "$CI" ]`:            {Code: remarkDefaultUsed, Subject: "CI"},
		"[[ a == a ]]":            {Code: remarkDashLacks, Subject: "[["},
		"if then":                 {Code: remarkSyntax, Subject: "if then"},
		"cat /dev/stdin":          {Code: tools.RemarkDevice, Subject: "/dev/stdin"},
		"date +%u":                {Code: tools.RemarkClock, Subject: "date +%u"},
	} {
		got := inline(&scenario.Scenario{FilesComplete: true}, command)
		if !slices.Equal(got.Remarks, []hook.Remark{want}) || got.Gap.Code != "" {
			t.Errorf("%s: got %+v, want %v", command, got, want)
		}
	}
}

func TestScenarioFiles(t *testing.T) {
	s := &scenario.Scenario{
		Settings: map[scenario.Scope]string{scenario.Project: `{"model":"m"}`},
		Files:    map[string]string{"/shared/hooks/a.sh": "#!/bin/sh\njq -r .model .claude/settings.json; realpath $0"},
		Symlinks: map[string]string{project + "/.claude/hooks": "../../../../shared/hooks", project + "/loop": "loop"},
	}
	if got := inline(s, ".claude/hooks/a.sh"); got.Stdout != "m\n/shared/hooks/a.sh\n" {
		t.Errorf("got %+v", got)
	}
	if got := inline(s, "cat loop"); got.Gap.Code != gap.MissingFile {
		t.Errorf("a loop of links: got %+v", got)
	}
}

func TestVirtualClock(t *testing.T) {
	s := &scenario.Scenario{}
	if got := inBash(s, "a=$(date +%s); sleep 4 | sleep 3; sleep 0.1m; exit 2"); !got.TimedOut {
		t.Errorf("ten seconds of sleep: got %+v", got)
	}
	if got := inBash(s, "a=$(date +%s); sleep 4 | sleep 3; timeout 5 sleep 60; exit $(($(date +%s) - a))"); got.Exit != 9 {
		t.Errorf("nine seconds of sleep: got %+v", got)
	}
}

func TestRunawayScriptsStop(t *testing.T) {
	for source, want := range map[string][]string{
		"while :; do :; done":                        {gap.Endless},
		"for ((;;)); do :; done":                     {gap.Endless},
		"echo a | sed ':a;ba'":                       {gap.Endless},
		"awk 'BEGIN { while (1) i++ }'":              {gap.Endless},
		"jq -n 'def f: f; f'":                        {gap.Endless},
		"f() { f; }; f":                              {gap.Recursion},
		"f() { f | f & }; f":                         {gap.Recursion},
		"./hook.sh":                                  {gap.Recursion},
		`x='eval "$x"'; eval "$x"`:                   {gap.Recursion},
		"x=a; while :; do x=$x$x; done":              {gap.Memory, gap.Endless},
		`jq -n '"a" | until(false; . + .)'`:          {gap.Memory, gap.Endless},
		"while :; do printf %99999s x; done":         {gap.Memory},
		"echo a > f; while :; do cat f f >> f; done": {gap.Memory, gap.Endless},
	} {
		if got := inBash(&scenario.Scenario{}, source).Gap; !slices.Contains(want, got.Code) {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestNothingRealIsTouched(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	if err := os.WriteFile(dir+"/real", []byte("echo canary\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", "/canary")
	t.Setenv("secret", "canary")
	for _, source := range []string{
		"cat @/real", "source @/real", "@/real", "echo $(<@/real)", "PATH=@; real; command -v real && echo canary",
		"[ -e @/real ] && echo canary", "[[ -r @/real ]] && echo canary", "cd @ && echo canary", "echo @/rea? | grep -q l$ && echo canary",
		"unset HOME; (echo $HOME ~)", "echo $secret; jq -n env", "jq -n 'import \"real\" as r {search: \"@\"}; 1'",
		"mkdir -p @; echo a > @/new; touch @/new2; rm -f @/real", "export TMPDIR=@; (cat <(echo a); echo a > @/sh-interp-1)",
	} {
		for _, complete := range []bool{false, true} {
			got := inBash(&scenario.Scenario{FilesComplete: complete}, strings.ReplaceAll(source, "@", dir))
			if strings.Contains(got.Stdout, "canary") {
				t.Errorf("%s: got %+v", source, got)
			}
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != "real" {
		t.Errorf("the real folder now holds %v", entries)
	}
}

func TestEveryCodeHasWording(t *testing.T) {
	var messages map[string]string
	text, _ := os.ReadFile("../../../content/en/messages/script.json")
	if err := json.Unmarshal(text, &messages); err != nil {
		t.Fatal(err)
	}
	sources, _ := filepath.Glob("*/*.go")
	used := map[string]bool{hook.GapMissingScript: true, hook.RemarkLine: true}
	for _, file := range append(sources, "script.go") {
		source, _ := os.ReadFile(file)
		for _, match := range regexp.MustCompile(`= "((?:gap|script)\.\w+)"`).FindAllSubmatch(source, -1) {
			used[string(match[1])] = true
		}
	}
	for code := range used {
		if messages[code] == "" {
			t.Errorf("%s has no wording", code)
		}
	}
	if len(used) != len(messages) {
		t.Errorf("%d codes have %d messages", len(used), len(messages))
	}
}
