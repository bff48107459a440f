package library

import (
	"io/fs"
	"slices"
	"strings"

	"permplay/content"
)

// Keywords returns, by address, what people type when they look for a page or a section: in English, since
// the names of settings and flags are, and in the language.
func (l *Library) Keywords(lang Language) map[string]string {
	keywords := map[string]string{}
	for _, code := range slices.Compact([]string{content.English, lang.Code}) {
		text, _ := fs.ReadFile(l.files, code+"/keywords.txt") // a language need not have any
		for line := range strings.Lines(string(text)) {
			address, words, _ := strings.Cut(strings.TrimSpace(line), " ")
			keywords[address] += words + ", "
		}
	}
	return keywords
}
