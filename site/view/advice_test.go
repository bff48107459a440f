package view

import (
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
	text, err := os.ReadFile("../../content/en/messages/advice.json")
	if err != nil {
		t.Fatal(err)
	}
	messages, _ := jsontree.Parse(string(text))
	words, found := wording.ReadCatalogue(messages), 0
	sources, _ := filepath.Glob("../../engine/advise/*.go")
	literal := regexp.MustCompile(`(slipped|\bas|also|roundabout|respell)\("(\w+)",|"((?:advice\.)?(?:fix|miss|stuck|key|broad|limit|covered)\.[\w.]*\w)"`)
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
