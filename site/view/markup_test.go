package view

import (
	"testing"

	"permplay/engine/wording"
)

func TestUsersTextStaysTextInMarkup(t *testing.T) {
	words := wording.Catalogue{"k": "`{rule}` in {0} beats `{a,b}`."}
	got := Markup(words.Say("k", "<b>`{rule}`\n").With(map[string]string{"rule": "Bash(`x` <y>)"}))
	if want := HTML("<code>Bash(`x` &lt;y&gt;)</code> in &lt;b&gt;`{rule}`\n beats <code>{a,b}</code>."); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
