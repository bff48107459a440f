package wording

import "testing"

func TestMessageFormats(t *testing.T) {
	c := Catalogue{"k": "`{rule}` in {0} beats `{a,b}`."}
	m := c.Say("k", "<b>`{rule}`\n").With(map[string]string{"rule": "Bash(`x` <y>)"})
	for _, test := range []struct{ got, want string }{
		{m.Text(), "Bash(`x` <y>) in <b>`{rule}`\n beats {a,b}."},
		{m.Terminal(), "`Bash(`x` <y>)` in <b>`{rule}`\u21b5 beats `{a,b}`."},
		{m.Markdown(), "``Bash(`x` <y>)`` in \\<b\\>\\`{rule}\\`\u21b5 beats `{a,b}`."},
		{c.Text("absent"), "absent"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestCount(t *testing.T) {
	c := Catalogue{"rules": "{0} rules in {1}", "rules.one": "{0} rule in {1}"}
	for n, want := range []string{"0 rules in a", "1 rule in a", "2 rules in a"} {
		if got := c.Count("rules", n, "a").Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
