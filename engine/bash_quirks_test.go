package engine_test

import (
	"errors"
	"os"
	"regexp"
	"testing"

	"permplay/engine/reference"
)

func TestEveryQuirkNamesARecordedCase(t *testing.T) {
	source, err := os.ReadFile("bash_quirks.go")
	families, err2 := reference.Families()
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	recorded := map[string]bool{}
	for _, family := range families {
		for _, s := range family.Scenarios {
			recorded[reference.ID(s)] = true
		}
	}
	named := regexp.MustCompile(`Case: (\S+)\.\n`).FindAllSubmatch(source, -1)
	if quirks := regexp.MustCompile(`(?m)^// [a-z]\w+: `).FindAll(source, -1); len(named) == 0 || len(named) < len(quirks) {
		t.Errorf("%d quirks name %d cases", len(quirks), len(named))
	}
	for _, match := range named {
		if !recorded[string(match[1])] {
			t.Errorf("there is no case %s", match[1])
		}
	}
}
