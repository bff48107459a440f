package script

import (
	"slices"
	"testing"

	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/scenario"
)

func inNode(s *scenario.Scenario, source string) hook.Outcome {
	s = s.Clone()
	s.Files = map[string]string{project + "/hook.js": source, project + "/lib.js": "exports.n = 2"}
	return inline(s, "node hook.js")
}

func TestWhatNodeCannotKnowOrDoIsAGapThatNoHandlerCatches(t *testing.T) {
	for source, want := range map[string]hook.Remark{
		`require("fs").readFileSync("rules.json")`:        {Code: gap.MissingFile, Subject: project + "/rules.json"},
		`require("fs").statSync("hook.js").mtimeMs`:       {Code: gap.Feature, Subject: "fs.Stats.mtimeMs"},
		`require("fs").watch(".")`:                        {Code: gap.Feature, Subject: "fs.watch"},
		`(await import("fs")).watch(".")`:                 {Code: gap.Feature, Subject: `import { watch } from "node:fs"`},
		`require("./helpers")`:                            {Code: gap.MissingScript, Subject: project + "/helpers.js"},
		`require("minimatch")`:                            {Code: gap.Package, Subject: "minimatch"},
		`require("child_process").execSync("rg a")`:       {Code: gap.Program, Subject: "rg"},
		`process.env.TEAM`:                                {Code: gap.Variable, Subject: "TEAM"},
		`new Intl.DateTimeFormat()`:                       {Code: gap.Feature, Subject: "Intl"},
		`/[a--b]/v.test("a")`:                             {Code: gap.Feature},
		`new RegExp("a", "d")`:                            {Code: gap.Pattern, Subject: "a"},
		`await fetch("https://example.org")`:              {Code: gap.Network, Subject: "fetch"},
		`(function again() { again() })()`:                {Code: gap.Recursion},
		`await 1; (async function again() { again() })()`: {Code: gap.Recursion},
		`for (;;) process.cwd()`:                          {Code: gap.Endless},
	} {
		got := inNode(&scenario.Scenario{}, "try {\n"+source+"\n} catch {} finally { process.exitCode = 2 }")
		if got.Gap.Code != want.Code || want.Subject != "" && got.Gap != want {
			t.Errorf("%s: got %+v, want %v", source, got, want)
		}
	}
}

func TestNodeFindsASuppliedModuleAmongUnknownFiles(t *testing.T) {
	if got := inNode(&scenario.Scenario{}, `process.exit(require("./lib").n)`); got.Exit != 2 || got.Gap.Code != "" {
		t.Errorf("got %+v", got)
	}
}

func TestNodeSaysWhereAScriptFailed(t *testing.T) {
	for _, source := range []string{"1;\n2;\nnull.a", "1;\n2;\nif (;", "await 1;\n\nthrow new Error", "\n\nrequire('fs').readFileSync('none')"} {
		got := inNode(&scenario.Scenario{FilesComplete: true}, source)
		if got.Exit != 1 || !slices.Contains(got.Remarks, hook.Remark{Code: hook.RemarkLine, Subject: project + "/hook.js:3"}) {
			t.Errorf("%q: got %+v", source, got)
		}
	}
}

func TestPythonWithoutItsRuntime(t *testing.T) {
	s := &scenario.Scenario{Files: map[string]string{"check.py": "pass"}, Absent: []string{"gone.py"}}
	for command, want := range map[string]hook.Remark{
		"python3 check.py || true": {Code: gap.Runtime, Subject: "python"},
		"uv run check.py":          {Code: gap.Runtime, Subject: "python"},
		"python3 other.py":         {Code: gap.MissingScript, Subject: project + "/other.py"},
		"uv run pytest":            {Code: gap.Program, Subject: "pytest"},
		"uv sync":                  {Code: gap.Usage, Subject: "uv sync"},
	} {
		if got := inline(s, command).Gap; got != want {
			t.Errorf("%s: got %v, want %v", command, got, want)
		}
	}
	if got := inline(s, "python3 gone.py"); got.Exit != 2 || got.Remarks[0].Code != "script.wrongPythonPath" {
		t.Errorf("got %+v", got)
	}
}
