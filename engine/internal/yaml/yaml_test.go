package yaml

import "testing"

func TestFrontMatter(t *testing.T) {
	for text, want := range map[string]string{
		"---\na: 1\nb: [x, '2']\nc:\nd: true\n---\nbody": `{"a":1,"b":["x","2"],"c":null,"d":true}`,
		"\ufeff---\r\na: x\r\na: y\r\n---\r\n":           `{"a":"y"}`,
		"---\na: Use when: b\nc: [d] [e]\n---":           `{"a":"Use when: b","c":"[d] [e]"}`,
		"---\na: b\n  c: [\n- d\n---":                    "",
		"a: b\n---\n":                                    "",
		"---\na: b\n":                                    "",
	} {
		got := ""
		if fields := FrontMatter(text); fields != nil {
			got = fields.Compact()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
