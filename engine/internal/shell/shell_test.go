package shell

import (
	"slices"
	"strings"
	"testing"
)

// The recorded cases hold the verdicts. These tests hold what explanations are drawn from.

func texts(readings []Reading) string {
	var all []string
	for _, reading := range readings {
		all = append(all, reading.Text)
	}
	return strings.Join(all, " ¦ ")
}

func TestALineSplitsIntoItsCommands(t *testing.T) {
	for text, want := range map[string]string{
		"a 1 && b 2 || c; d | e":     "a 1 ¦ b 2 ¦ c ¦ d ¦ e",
		"a > out 2>&1 # note":        "a",
		`a "x; y" 'p | q'`:           `a "x; y" 'p | q'`,
		`a "v=$(b 1)"`:               `b 1 ¦ a "v=$(b 1)"`,
		"if a; then time b; fi":      "a ¦ time b",
		"while a":                    "a",
		"a 'open; b":                 "a 'open; b",
		`a; do b "open`:              `a ¦ b "open`,
		"a <<'E'\nb\nE":              "a",
		"\ud55c 1 && \U0001F600 2\n": "\ud55c 1 ¦ \U0001F600 2",
	} {
		var parts []Reading
		for _, c := range Parse(text, "/home/dev").Commands {
			parts = append(parts, Reading{Text: c.Span.In(text)})
		}
		if got := texts(parts); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestDenySeesFurtherThanAllow(t *testing.T) {
	for text, want := range map[string][2]string{
		"CI=1 timeout 5 make a": {"CI=1 timeout 5 make a ¦ make a", "CI=1 timeout 5 make a ¦ timeout 5 make a ¦ make a"},
		"X=1 make a":            {"X=1 make a", "X=1 make a ¦ make a"},
		`sudo /bin/rm "a"`:      {`sudo /bin/rm "a"`, `sudo /bin/rm "a" ¦ sudo /bin/rm a ¦ /bin/rm "a" ¦ /bin/rm a ¦ rm a`},
		"ls $HOME":              {"ls /home/dev", "ls /home/dev"},
	} {
		c := Parse(text, "/home/dev").Commands[0]
		if got := [2]string{texts(c.AllowReadings(nil)), texts(c.DenyReadings(nil))}; got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAnObstacleMarksItsText(t *testing.T) {
	for text, want := range map[string]string{
		"a $X b":                "shell.variable $X",
		"a {1,2}":               "shell.braces {1,2}",
		"a; (b)":                "shell.subshell (b)",
		"find . -delete":        "shell.riskyArgument -delete",
		"timeout 5 source x":    "shell.runsCommands source",
		"X=1; a $X":             "shell.ownVariable $X",
		"source x; (b); c $(d)": "shell.substitution $(d)",
	} {
		obstacle := Parse(text, "/home/dev").Obstacles[0]
		if got := obstacle.Code + " " + obstacle.Span.In(text); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestPathsAreToldFromPatternsAndValues(t *testing.T) {
	for text, want := range map[string][]string{
		"grep -A 3 /pattern a b":   {"a", "b"},
		"grep -e x -f list a":      {"list", "a"},
		"grep -r x":                {"."},
		"cut -d / -f1 a":           {"a"},
		"find a -name b -newer c":  {"a", "c"},
		"env X=1 sed -n 1p a":      {"a"},
		"git -C x diff HEAD -- -a": {"HEAD", "-a"},
		"make a":                   nil,
	} {
		var got []string
		for _, access := range Parse(text, "/home/dev").Commands[0].Files().Paths {
			got = append(got, access.Value)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestNotPlainMarksTheFirstOffender(t *testing.T) {
	for text, want := range map[string]string{
		`ls -la "a b" 'c$' 2>&1 | head && pwd`: "",
		"ls ~/a":                               "~",
		"ls\npwd":                              "\n",
		"X=1 ls [a]":                           "X=1",
		"if ls; then pwd; fi":                  "if",
	} {
		if got := Parse(text, "/home/dev").NotPlain().In(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
