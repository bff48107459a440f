package settings

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEveryKeyHasAClass(t *testing.T) {
	text, err := os.ReadFile("testdata/documented-keys.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, documented, _ := strings.Cut(string(text), "\n")
	for _, key := range slices.AppendSeq(strings.Fields(documented), maps.Keys(fileShape.keys)) {
		if ClassOf(key) == Unclassed {
			t.Errorf("%s has no class in keys.go", key)
		}
	}
}

func TestAKeyHasItsObjectsClassUnlessItIsListed(t *testing.T) {
	for key, want := range map[string]KeyClass{
		"permissions.deny": Modelled, "permissions.webFetchAllowRulesSkipAsk": Unmodelled, "autoMode.allow": Irrelevant,
		"autoMode.classifyAllShell": Modelled, "colour": Unclassed,
	} {
		if got := ClassOf(key); got != want {
			t.Errorf("%s: got %d, want %d", key, got, want)
		}
	}
}
