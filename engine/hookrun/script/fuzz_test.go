package script

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/scenario"
)

// FuzzScript looks for faults of our own, which Run would report as a crash.
func FuzzScript(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		for line := range strings.Lines(string(text)) {
			if source, isScript := strings.CutPrefix(line, "$ "); isScript {
				f.Add(source)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		if got := inBash(&scenario.Scenario{FilesComplete: true}, source).Gap; got.Code == gap.Crashed {
			t.Errorf("%q: %s", source, got.Subject)
		}
	})
}
