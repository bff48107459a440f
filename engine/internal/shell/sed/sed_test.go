package sed

import (
	"slices"
	"strings"
	"testing"
)

// The kinds are held to the recordings in engine/reference/cases/sed-map.jsonl as well.

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		args  string // separated by single spaces
		kind  Kind
		files []int
	}{
		{"-n 1,5p;9p a b", ReadOnly, []int{2, 3}},
		{"-E s/a+/b/g", ReadOnly, nil},
		{"s/a/b/ app.js", Substitution, []int{1}},
		{"-i s/a/b/ app.js", Substitution, []int{2}},
		{"-i s/a/b/ web/app.js", Unchecked, []int{2}},
		{"-i s/key/value/ app.js", Unchecked, []int{2}},
		{"-i  s/a/b/ app.js", Unchecked, []int{3}},
		{"-n /a/p app.js", Unchecked, []int{2}},
		{"-e 1d -e 2d app.js", Unchecked, []int{4}},
		{"-f edits.sed app.js", Unchecked, []int{1, 2}},
		{"-ne 1p app.js", Unchecked, []int{1, 2}},
		{"1d -- -e", Unchecked, []int{2}},
	} {
		got := Classify(strings.Split(c.args, " "))
		if got.Kind != c.kind || !slices.Equal(got.Files, c.files) || got.Writes != (c.kind != ReadOnly) {
			t.Errorf("sed %s: got %+v, want kind %d and files %v", c.args, got, c.kind, c.files)
		}
	}
}

func FuzzClassify(f *testing.F) {
	for _, seed := range []string{"", "- -- -e", "-i s/a/b/ /", `-i s/\\/s/ s`, "-n 1,2p a", "-i s/a/b/w x", "-Ei s/a/b/ 1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		args := strings.Split(text, " ")
		got := Classify(args)
		if slices.ContainsFunc(got.Files, func(i int) bool { return i < 0 || i >= len(args) }) {
			t.Errorf("%q: files %v are out of range", text, got.Files)
		}
		if got.Kind == ReadOnly && (slices.Contains(args, "-i") || slices.Contains(args, "--in-place")) {
			t.Errorf("%q edits in place and is read-only", text)
		}
	})
}
