package script

import (
	"testing"

	"permplay/engine/scenario"
)

func TestStatedFacts(t *testing.T) {
	clean := &scenario.Scenario{GitBranch: "fix/a", GitClean: new(true), Variables: []string{"MODE=a=b", "DEBUG", "GIVEN=2"}, Files: map[string]string{"src/": ""}}
	changed := &scenario.Scenario{GitClean: new(false)}
	for _, c := range []struct {
		s             *scenario.Scenario
		command, want string
	}{
		{clean, "git branch --show-current; git rev-parse --abbrev-ref HEAD; git symbolic-ref -q HEAD", "fix/a\nfix/a\nrefs/heads/fix/a\n"},
		{clean, "git -C src rev-parse --show-prefix; git rev-parse --show-prefix --", "src/\n\n"},
		{clean, "git status --short; git diff --staged --name-only; git diff-index --quiet HEAD --; echo $?", "0\n"},
		{changed, "git status --porcelain; git diff --quiet; echo $?", " M changed.txt\n1\n"},
		{clean, `echo "$MODE,${DEBUG-unset},$GIVEN"; node -p 'process.env.MODE + process.env.DEBUG'`, "a=b,unset,1\na=bundefined\n"},
	} {
		if got := inline(c.s, c.command); got.Stdout != c.want || got.Gap.Code != "" {
			t.Errorf("%s: got %+v, want %q", c.command, got, c.want)
		}
	}
	if got := inline(changed, "git diff --cached --name-only"); got.Gap.Code == "" {
		t.Errorf("what is staged cannot be known, but got %+v", got)
	}
}
