package powershell

import (
	"strings"
	"testing"

	"permplay/engine/span"
)

func FuzzParse(f *testing.F) {
	for _, line := range []string{
		`if (Test-Path a) { & .\b.ps1 -c:1 "d $($e.F(1))" 2>&1 | % { $_[0] } } else { 'g' > h }`,
		"git commit -m @'\na\n'@; $a = @{b = [int]'1'} # c", "cmd /c rd /s \\ --% a", "a <# b #> `\n c,d )",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		script := Parse(line)
		inside := func(at span.Span) {
			if at.Start < 0 || at.Start > at.End || at.End > len(line) {
				t.Fatalf("%v lies outside %q", at, line)
			}
		}
		for _, obstacle := range script.Obstacles {
			inside(obstacle.Span)
		}
		for _, c := range script.Commands {
			inside(c.Span)
			for _, obstacle := range append(c.Obstacles(), script.Files(&c).Obstacles...) {
				inside(obstacle.Span)
			}
			for _, word := range c.Args {
				inside(word.Span)
				ReadPath(word.Value, true)
			}
			_, _, _, _, _ = c.DenyReadings(), c.ReadOnly(), c.Opened(), c.Wildcard(), c.Removed()
		}
	})
}

func TestDeepNestingIsRefusedAndNotFollowed(t *testing.T) {
	for _, opener := range []string{"(", "{", `"$(`, "@{a=", "$a=", "if (1) {", "$a[", "$a.b(", "[a(", "1 ? ", "$a."} {
		if script := Parse(strings.Repeat(opener, 50_000)); !script.TooDeep && !script.Malformed {
			t.Errorf("%s: parsed", opener)
		}
	}
}
