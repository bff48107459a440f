package shell

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// checkZshExpansion looks at a piece of a double-quoted string for what zsh expands and bash does not:
// "$a[1]", "$a:h", "$=a" and a name that is not ASCII.
func (w *walker) checkZshExpansion(part syntax.WordPart) {
	at := w.span(part)
	switch part.(type) {
	case *syntax.ParamExp:
		rest := w.Text[at.End:]
		if strings.HasPrefix(rest, "[") || len(rest) > 1 && rest[0] == ':' && (ascii.IsLetter(rest[1]) || rest[1] == '&') {
			w.block(Doubtful, "shell.zshModifier", span.Span{Start: at.Start, End: at.End + 1}, "")
		}
	case *syntax.Lit:
		for i := at.Start; i < at.End && i+1 < len(w.Text); i++ {
			if next := w.Text[i+1]; w.Text[i] == '\\' {
				i++
			} else if w.Text[i] == '$' && (ascii.OneOf(next, "+^=~") || next >= utf8.RuneSelf) {
				w.block(Opaque, "shell.zsh", span.Span{Start: i, End: i + 1}, "")
			}
		}
	}
}
