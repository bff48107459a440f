package view

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"permplay/engine/jsontree"
	"permplay/engine/wording"
)

// Package advise builds its codes from literals, so its source lists them all.
func TestEveryCodeOfAdviceIsWorded(t *testing.T) {
	words, found := wording.Catalogue{}, 0
	files, _ := filepath.Glob("../../content/en/messages/*.json")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		messages, _ := jsontree.Parse(string(text))
		maps.Copy(words, wording.ReadCatalogue(messages))
	}
	sources, _ := filepath.Glob("../../engine/advise/*.go")
	literal := regexp.MustCompile(`(slipped|\bas|also|roundabout|respell)\("(\w+)",|"((?:advice\.)?(?:fix|miss|stuck|key|broad|limit|covered|habit|caveat|rewrite)\.[\w.]*\w)"`)
	for _, source := range sources {
		code, _ := os.ReadFile(source)
		for _, match := range literal.FindAllStringSubmatch(string(code), -1) {
			key := "advice." + strings.TrimPrefix(match[3], "advice.")
			found++
			if !strings.HasSuffix(source, "_test.go") && !words.Has(key) && !words.Has("advice.slip."+match[2]) && !words.Has("advice.gap."+match[2]) {
				t.Errorf("%s: no wording for %s", source, match[0])
			}
		}
	}
	if found < 80 {
		t.Errorf("found only %d codes", found)
	}
}
