package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permplay/engine/jsontree"
)

// echoRelease answers each call with the decision that its command names.
func echoRelease(_ context.Context, line string) (*jsontree.Value, error) {
	tree, err := jsontree.Parse(line)
	if err != nil {
		return nil, errors.New("bad line")
	}
	for _, call := range tree.Get("calls").List() {
		call.Set("expect", call.Get("input").Get("command")).Set("observed", jsontree.NewObject().SetString("by", "rule"))
	}
	return tree, nil
}

func line(id, command, expect, by string) string {
	return `{"id":"` + id + `","calls":[{"tool":"Bash","input":{"command":"` + command + `"},"expect":"` + expect + `","observed":{"by":"` + by + "\"}}]}\n"
}

func TestRewriteReportsChangesAndKeepsFailures(t *testing.T) {
	same, failing := line(`s\u0061me`, "ask", "ask", "rule"), line("lost", "undecided", "ask", "rule")+"{\n"
	before := same + line("verdict", "deny", "allow", "rule") + line("cause", "ask", "ask", "mode") + failing
	after := same + line("verdict", "deny", "deny", "rule") + line("cause", "ask", "ask", "rule") + failing
	for dryRun, want := range map[bool]string{false: after, true: before} {
		file := filepath.Join(t.TempDir(), "family.jsonl")
		if err := os.WriteFile(file, []byte(before), 0o644); err != nil {
			t.Fatal(err)
		}
		var report strings.Builder
		b := batch{record: echoRelease, jobs: 3, every: 1, dryRun: dryRun, report: &report}
		if err := b.rewrite(t.Context(), []string{file}); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("dry run %v: the file holds\n%s", dryRun, got)
		}
		wantReport := `verdict: Bash "deny": allow (rule) -> deny (rule)
cause: Bash "ask": ask (mode) -> ask (rule)
lost: kept as it was: call 1, Bash "undecided", reached no decision
` + file + `:5: kept as it was: bad line
3 calls recorded. Changed verdicts: 1. Changed causes: 1. Failed scenarios: 2.
`
		if report.String() != wantReport {
			t.Errorf("the report is\n%s", report.String())
		}
	}
}

func TestPipeAnswersEveryLineInOrder(t *testing.T) {
	var output, complaints strings.Builder
	b := batch{record: echoRelease, jobs: 2, every: 1}
	b.pipe(t.Context(), "{\n\n"+line("a", "ask", "", ""), &output, &complaints)
	if want := `{"error":"bad line"}` + "\n" + line("a", "ask", "ask", "rule"); output.String() != want || complaints.String() != "line 1: bad line\n" {
		t.Errorf("got %s and %s", output.String(), complaints.String())
	}
}

func TestAMisspeltFamilyIsAnError(t *testing.T) {
	if _, err := caseFiles(t.TempDir(), "hoks"); err == nil || !strings.Contains(err.Error(), "hoks.jsonl") {
		t.Errorf("got %v", err)
	}
}

func TestClientsAreAddedToAScenario(t *testing.T) {
	var b batch
	if b.setClients("print,terminal") != nil || b.setClients("tty") == nil {
		t.Fatal("only the three clients must be accepted")
	}
	for line, want := range map[string]string{
		`{}`:               `{"client":"print","observed":{"clients":{"terminal":{}}}}`,
		`{"client":"sdk"}`: `{"client":"sdk","observed":{"clients":{"print":{},"terminal":{}}}}`,
		`{`:                `{`,
	} {
		if got := withClients(line, b.clients); got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
}
