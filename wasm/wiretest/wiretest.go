// Package wiretest keeps a service's generated TypeScript in step with its operations.
package wiretest

import (
	"flag"
	"os"
	"testing"
)

var rewrite = flag.Bool("rewrite", false, "write the TypeScript types again")

// Current fails unless the file holds the text. With -rewrite, it writes the file first.
func Current(t *testing.T, file, text string) {
	t.Helper()
	if *rewrite {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); string(got) != text {
		t.Errorf("%s is stale (%v). Run: go generate ./wasm/...", file, err)
	}
}
