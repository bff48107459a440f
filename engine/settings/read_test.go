package settings

import (
	"slices"
	"strings"
	"testing"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

func TestAProblemNamesItsCausePlaceAndCost(t *testing.T) {
	for _, c := range []struct {
		text, code, at string
		cost           Cost
	}{
		{`{"a": 1,}`, "trailingComma", ",", CostFile},
		{"{\n// note\n}", "comment", "// note", CostFile},
		{`{"a": 1 "b": 2}`, "missingComma", "1", CostFile},
		{"{\u201ca\u201d: 1}", "typographicQuote", "\u201c", CostFile},
		{`{'a': 1}`, "singleQuote", "'", CostFile},
		{`  "allow": ["A"]`, "fragment", `"allow"`, CostFile},
		{`{permissions: {}}`, "bareKey", "permissions", CostFile},
		{`{"a": [{} {}]}`, "missingComma", "}", CostFile},
		{`{"a": [1`, "unfinished", "1", CostFile},
		{"{\x00}\x00", "utf16", "\x00", CostFile},
		{`[]`, "notObject", "[]", CostFile},
		{`{"allow": []}`, "noWrapper", `"allow"`, CostNothing},
		{`{"model": 5}`, "wantString", "5", CostFile},
		{`{"sandbox": {"enabled": "true"}}`, "wantBoolean", `"true"`, CostFile},
		{`{"cleanupPeriodDays": 0}`, "wantCount", "0", CostFile},
		{`{"enabledPlugins": ["a"]}`, "wantObject", "[", CostFile},
		{`{"permissions": {"defaultMode": "ask"}}`, "wantOneOf", `"ask"`, CostFile},
		{`{"permissions": {"deny": [7]}}`, "ruleNotString", "7", CostEntry},
		{`{"permissions": {"deny": ["Bash(a"]}}`, "ruleParentheses", `"Bash(a"`, CostEntry},
		{`{"statusLine": {"type": "command"}}`, "missingKey", "{", CostFile},
		{`{"hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "$U"}]}]}}`, "wantURL", `"$U"`, CostFile},
		{`{"hooks": {"Stop": 5}}`, "wantList", "5", CostEntry},
		{`{"hooks": {"preToolUse": []}}`, "unknownEvent", `"preToolUse"`, CostEntry},
		{`{"off": {"PreToolUse": [1]}}`, "strayEvent", `"PreToolUse"`, CostFile},
		{`{"off": [{"hooks": [1]}]}`, "strayHooks", `"hooks"`, CostFile},
	} {
		f := Read(scenario.Local, c.text)
		if len(f.Problems) != 1 {
			t.Errorf("%s: got %v", c.text, f.Problems)
			continue
		}
		p := f.Problems[0]
		if p.Code != "problem."+c.code || p.Span.In(c.text) != c.at || p.Cost != c.cost || f.Loaded == (c.cost == CostFile) {
			t.Errorf("%s: got %s at %q, costing %s", c.text, p.Code, p.Span.In(c.text), p.Cost)
		}
	}
}

func TestEveryWrongValueIsReportedByItsPath(t *testing.T) {
	f := Read(scenario.User, `{"model": 1, "model": "a", "verbose": 1, "sandbox": {"excludedCommands": [2]}, "permissions": {"deny": ["A", "B"]}}`)
	var paths []string
	for _, p := range f.Problems {
		paths = append(paths, p.Args[0])
	}
	if !slices.Equal(paths, []string{"verbose", "sandbox.excludedCommands[]"}) || f.Lost[scenario.Deny] != 2 || f.Setting("model") != nil {
		t.Errorf("got %q, losing %v", paths, f.Lost)
	}
}

func TestAManagedFileFailsClosed(t *testing.T) {
	for _, c := range [][3]string{
		{`{"model": 5}`, "model", ""},
		{`{"allowManagedHooksOnly": 5}`, "allowManagedHooksOnly", "true"},
		{`{"allowManagedHooksOnly": "false"}`, "allowManagedHooksOnly", "false"},
		{`{"disableAllHooks": "true"}`, "disableAllHooks", ""},
		{`{"permissions": []}`, "permissions disableBypassPermissionsMode", `"disable"`},
		{`{"permissions": {"disableAutoMode": false}}`, "permissions disableAutoMode", ""},
		{`{"permissions": {"additionalDirectories": [1, "/a"]}}`, "permissions additionalDirectories", `["/a"]`},
		{`{"permissions": {"deny": "A", "additionalDirectories": ["/a"]}}`, "permissions additionalDirectories", ""},
	} {
		f, got := Read(scenario.Managed, c[0]), ""
		if value := f.Setting(strings.Fields(c[1])...); value != nil {
			got = value.Compact()
		}
		if !f.Loaded || got != c[2] || len(f.Problems) == 0 {
			t.Errorf("%s: %s is %q, with %v", c[0], c[1], got, f.Problems)
		}
	}
}

func TestFilesThatStopEveryVerdict(t *testing.T) {
	large := "{}" + strings.Repeat(" ", MaxBytes)
	for _, c := range []struct {
		scope scenario.Scope
		text  string
		cost  Cost
	}{
		{scenario.Local, `{"a":` + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000) + "}", CostUnknown},
		{scenario.Local, large, CostFile},
		{scenario.Flag, large, CostStart},
		{scenario.Flag, "{,}", CostFile},
		{scenario.Managed, large, CostStart},
		{scenario.Managed, "{,}", CostStart},
		{scenario.Managed, "null", CostStart},
		{scenario.Managed, `{"requiredMinimumVersion": "10.0.0"}`, CostStart},
		{scenario.Managed, `{"requiredMaximumVersion": "2.1.40"}`, CostStart},
	} {
		if f := Read(c.scope, c.text); f.Loaded || f.Problems[0].Cost != c.cost {
			t.Errorf("%s %.40q: got %v", c.scope, c.text, f.Problems)
		}
	}
}

func TestFlagsSplitOutsideParentheses(t *testing.T) {
	var got []string
	for _, r := range FromFlags([]string{"Bash(a, b) Read,Edit\n", "Grep()"}, []string{"Bash(f())"}).Rules {
		got = append(got, string(r.List)+" "+r.Text)
	}
	if want := []string{"allow Bash(a, b)", "allow Read", "allow Edit", "allow Grep(*)", "deny Bash(f())"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestKeysDescribeEachLevel(t *testing.T) {
	find := func(name string, path ...string) Key {
		keys := Keys(path...)
		return keys[slices.IndexFunc(keys, func(k Key) bool { return k.Name == name })]
	}
	if find("permissions").Kind != jsontree.Object || find("Stop", "hooks").Kind != jsontree.Array ||
		find("url", "hooks", "PreToolUse", "hooks").Kind != jsontree.String || !slices.Contains(find("defaultMode", "permissions").Values, "plan") {
		t.Error("a key has the wrong type or values")
	}
	if len(Keys("env"))+len(Keys("nothing", "here")) > 0 {
		t.Error("free keys were listed")
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"permissions": {"allow": ["Bash(a *)", 1], "deny": "x", "defaultMode": "plan"}, "env": {"A": 1}}`,
		`{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "a", "args": [1]}]}], "x": {"hooks": [{}]}}}`,
		"\ufeff```json\r\n{\u201callow\u201d: [\"\ud55c\",], /* a */}\n```", `{"a": "\`, "\xff\xfe{\x00", `{"sandbox": 1, "permissions": null}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, scope := range []scenario.Scope{scenario.Local, scenario.Managed} {
			checkFile(t, Read(scope, text))
		}
		repaired, fixes := Repair(text)
		if _, err := jsontree.Parse(repaired); len(fixes) > 0 && err != nil || len(fixes) == 0 && repaired != text {
			t.Fatalf("%v gave %q", fixes, repaired)
		}
	})
}

func checkFile(t *testing.T, file *File) {
	t.Helper()
	text := file.Text
	for _, p := range file.Problems {
		if p.Span.Start < 0 || p.Span.Start > p.Span.End || p.Span.End > len(text) {
			t.Fatalf("%s lies at %v", p.Code, p.Span)
		}
	}
	for _, r := range file.Rules {
		if entry, err := jsontree.Parse(r.Span.In(text)); err != nil || entry.Str() != r.Text {
			t.Fatalf("%q lies at %v", r.Text, r.Span)
		}
	}
	if !file.Loaded && (len(file.Problems) == 0 || len(file.Rules)+len(file.Handlers) > 0) {
		t.Fatalf("a dropped file has %v, %v", file.Problems, file.Rules)
	}
}
