package settings

import (
	"math/rand/v2"
	"strings"
	"testing"

	"permplay/engine/jsontree"
)

func TestRepairMendsEachSlip(t *testing.T) {
	for _, c := range [][3]string{
		{"\ufeff{\r\n\t// a\r\n\t\"b\": \"//c\" # d\r\n}", "\ufeff{\r\n\t\"b\": \"//c\"\r\n}", "repair.comments"},
		{`{"a": [",]", ] , }`, `{"a": [",]" ]  }`, "repair.trailingCommas"},
		{"```json\n{ }\n```\n", "{ }\n", "repair.codeFence"},
		{"{\u201ca\u201d: \"say \u201cb\u201d now\"}", "{\"a\": \"say \u201cb\u201d now\"}", "repair.typographicQuotes"},
		{"{\u00a0\"a\": \"\u00a0\"}", "{ \"a\": \"\u00a0\"}", "repair.oddSpaces"},
		{`{"deny": ["A"]}` + "\n", "{\n  \"permissions\": {\n    \"deny\": [\n      \"A\"\n    ]\n  }\n}\n", "repair.wrapper"},
		{`{"a": 1, "b" // c`, `{"a": 1, "b" // c`, ""},
		{`{ "a":1 }`, `{ "a":1 }`, ""},
	} {
		if got, fixes := Repair(c[0]); got != c[1] || strings.Join(fixes, " ") != c[2] {
			t.Errorf("%q: got %q by %v", c[0], got, fixes)
		}
	}
}

func TestRepairGivesWhatWasMeant(t *testing.T) {
	const lists = `{"permissions":{"allow":["A","B"],"deny":["C"]}}`
	for text, want := range map[string]string{
		`"allow": ["A", "B"], "deny": ["C"],`:                                              lists,
		"    \"allow\": [\"A\", \"B\"],\r\n    \"deny\": [\"C\"]\r\n  }\r\n}\r\n":          lists,
		"```json\n\"permissions\": {\"allow\": [\"A\", \"B\"], \"deny\": [\"C\"]},\n```":   lists,
		"\ufeff// mine\nallow: ['A', 'B']\ndeny: ['C']":                                    lists,
		"{\"permissions\": {\"allow\": [\"A\" // a\n\"B\"]\n\"deny\" [\"C\"]}}":            lists,
		`{"permissions": {"allow": [, "A" "B"],, "deny": ["C"]}}}`:                         lists,
		"{'permissions': {'allow': ['A' // a\n 'B'], \u2018deny\u2019: [\u2018C\u2019]}}":  lists,
		"{\"permissions\"\uff1a{\"allow\": [\"A\"\uff0c\u200b\"B\"], \"deny\": [\"C\"]}}":  lists,
		"{\n  \"permissions\": {\n    \"allow\": [\"A\", \"B\"], \"deny\": [\"C\"]\n  }\n": lists,
		`{"permissions": {"allow": ["A"]}, "allow": ["B"], "deny": ["C"]}`:                 lists,
		`"defaultMode": "plan"`:                                                   `{"permissions":{"defaultMode":"plan"}}`,
		`"PreToolUse": [{"a": 1} {"a": 2 "b": true "c": 3}]`:                      `{"hooks":{"PreToolUse":[{"a":1},{"a":2,"b":true,"c":3}]}}`,
		`{'a': True, 'b': None, 'c': 'True'}`:                                     `{"a":true,"b":null,"c":"True"}`,
		`{'a': ['Bash(echo "x")', 'it\'s', 'it's', "it's", 'Bash(tr 'a', 'b')']}`: `{"a":["Bash(echo \"x\")","it's","it's","it's","Bash(tr 'a', 'b')"]}`,
		`{"a": "Read(C:\Users\me\\x)", "b": "\n"}`:                                `{"a":"Read(C:\\Users\\me\\x)","b":"\n"}`,
	} {
		repaired, fixes := Repair(text)
		if root, err := jsontree.Parse(repaired); err != nil || root.Compact() != want || len(fixes) == 0 {
			t.Errorf("%q: got %q by %v", text, repaired, fixes)
		}
	}
}

func TestRepairDoesNotGuess(t *testing.T) {
	for _, text := range []string{
		`{"deny": ["Bash(tr " " x)"]}`, `{"deny": ["Bash(echo "a")"]}`, `{"deny": ["a""b"]}`, `{"a": "C:\Users\tom"}`,
		`"Bash(a)", "Bash(b)"`, `{"deny": [Bash]}`, `{"a": 1} {"b": 2}`, "{\n  \"permissions\": {\n    \"deny\": [\"A\",",
		"{\n  \"env\": {\n  \"permissions\": {}\n}", `{"a": 1}, "b": 2}`, "allow: Bash", `{"a": "b" "c"}`,
	} {
		if got, fixes := Repair(text); got != text || fixes != nil {
			t.Errorf("%q: got %q by %v", text, got, fixes)
		}
	}
}

func TestRepairPutsBackAnyCommasInTheirPlace(t *testing.T) {
	const sound = "{\r\n \"a\": [\"B(c)\", \"d\",\r\n  {}, [], 1, null],\r\n \"e\": {\"f\": 1.5, \"g\": \"h\"}, \"i\": true\r\n}"
	pieces := strings.Split(sound, ",")
	for kept := range 1 << (len(pieces) - 1) {
		broken := pieces[0]
		for i, piece := range pieces[1:] {
			broken += strings.Repeat(",", kept>>i&1) + piece
		}
		if got, _ := Repair(broken); got != sound {
			t.Fatalf("%q: got %q", broken, got)
		}
	}
}

func TestRepairKeepsEveryOtherByte(t *testing.T) {
	tokens := strings.Fields(`{ "permissions" : { "allow" : [ "a//b" , "/*c*/" , "\",]" , "\u00e9#" ] , "n" : 1.50 } }`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var sound, broken strings.Builder
		for i, token := range tokens {
			if (token == "]" || token == "}") && random.IntN(2) == 0 {
				broken.WriteString(",")
			}
			space := []string{"", " ", "\t", "\r\n  ", "\n\n"}[random.IntN(5)]
			sound.WriteString(space + token)
			broken.WriteString(space)
			if i > 0 && random.IntN(4) == 0 {
				broken.WriteString(`/* "x", */`)
			}
			broken.WriteString(token)
		}
		if got, _ := Repair(broken.String()); got != sound.String() {
			t.Fatalf("%q: got %q", broken.String(), got)
		}
	}
}
