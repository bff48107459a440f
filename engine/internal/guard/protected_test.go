package guard

import "testing"

func TestProtectedNamesTheEntry(t *testing.T) {
	for path, want := range map[string]string{
		"/p/.GIT/config": ".git", "/p/.gi\u200ct/a": ".git", "/h/.docker/config.json": ".docker/config.json",
		"/p/.lefthook-local.toml": ".lefthook-local.toml", "/p/.claude/worktrees/a/.claude/worktrees/b": ".claude",
		"/p/.claude/worktrees/a": "", "/p/a.bashrc": "", "/p/.github/a": "", "/p/config.json": "",
	} {
		if got := Protected(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestOddNameNamesThePart(t *testing.T) {
	for path, want := range map[string]string{
		"/a./b": "a.", "/PROGRA~1/b": "PROGRA~1", "/a/paper.AUX": "paper.AUX", "/a.com1": "a.com1",
		"/a.aux/b": "", "/a~b": "", "/a.com": "", "/nul": "",
	} {
		if got := OddName(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
