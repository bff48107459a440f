package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/reference/recorder"
	"permplay/engine/scenario"
)

type batch struct {
	record      func(context.Context, string) (*jsontree.Value, error)
	jobs, every int
	dryRun      bool
	// clients are asked besides those that a scenario names.
	clients []scenario.Client
	report  io.Writer

	calls, verdictsChanged, causesChanged, failed int
}

type recording struct {
	tree *jsontree.Value
	err  error
}

// recordAll records the chosen lines, several at a time, and yields them in order with their index.
func (b *batch) recordAll(ctx context.Context, lines []string) iter.Seq2[int, recording] {
	results, queue := make([]chan recording, len(lines)), make(chan int, len(lines))
	for i := 0; i < len(lines); i += b.every {
		if strings.TrimSpace(lines[i]) != "" {
			results[i] = make(chan recording, 1)
			queue <- i
		}
	}
	close(queue)
	for range b.jobs {
		go func() {
			for i := range queue {
				tree, err := b.record(ctx, withClients(lines[i], b.clients))
				results[i] <- recording{tree, err}
			}
		}()
	}
	return func(yield func(int, recording) bool) {
		for i, result := range results {
			if result != nil && !yield(i, <-result) {
				return
			}
		}
	}
}

// undecided names the first call that reached no decision.
func undecided(tree *jsontree.Value) error {
	for i, call := range tree.Get("calls").List() {
		isUndecided := func(m jsontree.Member) bool { return m.Value.Get("expect").Str() == string(recorder.Undecided) }
		if isUndecided(jsontree.Member{Value: call}) || slices.ContainsFunc(otherAnswers(call), isUndecided) {
			return fmt.Errorf("call %d, %s, reached no decision", i+1, describeCall(call))
		}
	}
	return nil
}

// pipe prints a line for each scenario: its recording, or {"error": ...}.
func (b *batch) pipe(ctx context.Context, input string, output, errors io.Writer) {
	for i, r := range b.recordAll(ctx, strings.Split(input, "\n")) {
		if r.err != nil {
			r.tree = jsontree.NewObject().SetString("error", r.err.Error())
		}
		fmt.Fprintln(output, r.tree.Compact())
		if err := cmp.Or(r.err, undecided(r.tree)); err != nil {
			b.failed++
			fmt.Fprintf(errors, "line %d: %v\n", i+1, err)
		}
	}
}

func caseFiles(dir, families string) ([]string, error) {
	var files []string
	for family := range strings.SplitSeq(cmp.Or(families, "*"), ",") {
		pattern := filepath.Join(dir, family+".jsonl")
		matches, _ := filepath.Glob(pattern)
		if len(matches) == 0 {
			return nil, fmt.Errorf("there is no %s", pattern)
		}
		files = append(files, matches...)
	}
	return files, nil
}

// rewrite records the files again. A scenario that fails keeps its old line.
func (b *batch) rewrite(ctx context.Context, files []string) error {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		lines := strings.Split(string(text), "\n")
		for i, r := range b.recordAll(ctx, lines) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			old, _ := jsontree.Parse(lines[i]) // if that fails, so has the recording
			name := cmp.Or(old.Get("id").Str(), fmt.Sprintf("%s:%d", file, i+1))
			if err := cmp.Or(r.err, undecided(r.tree)); err != nil {
				b.failed++
				fmt.Fprintf(b.report, "%s: kept as it was: %v\n", name, err)
				continue
			}
			b.compare(name, old, r.tree)
			// An unchanged line keeps its own spelling, so the diff holds only what changed.
			if now := r.tree.Compact(); now != old.Compact() {
				lines[i] = now
			}
		}
		if !b.dryRun {
			if err := replaceFile(file, strings.Join(lines, "\n")); err != nil {
				return err
			}
		}
	}
	fmt.Fprintf(b.report, "%d calls recorded. Changed verdicts: %d. Changed causes: %d. Failed scenarios: %d.\n",
		b.calls, b.verdictsChanged, b.causesChanged, b.failed)
	return nil
}

// replaceFile never leaves half a file behind.
func replaceFile(name, text string) error {
	if err := os.WriteFile(name+".new", []byte(text), 0o644); err != nil {
		return err
	}
	return os.Rename(name+".new", name)
}

func (b *batch) compare(name string, old, recorded *jsontree.Value) {
	if was, now := old.Get("observed").Get("mode").Str(), recorded.Get("observed").Get("mode").Str(); was != "" && was != now {
		fmt.Fprintf(b.report, "%s: starting mode: %s -> %s\n", name, was, now)
	}
	for i, now := range recorded.Get("calls").List() {
		was := old.Get("calls").List()[i]
		b.calls++
		switch {
		case was.Get("expect").Str()+describeOthers(was) != now.Get("expect").Str()+describeOthers(now):
			b.verdictsChanged++
		case was.Get("observed") != nil && describeAnswer(was) != describeAnswer(now):
			b.causesChanged++
		default:
			continue
		}
		fmt.Fprintf(b.report, "%s: %s: %s -> %s\n", name, describeCall(now), describeAnswer(was), describeAnswer(now))
	}
}

func describeCall(call *jsontree.Value) string {
	c := scenario.Call{Tool: call.Get("tool").Str(), Input: call.Get("input")}
	return fmt.Sprintf("%s %.70q", c.Tool, c.Subject())
}

func describeAnswer(call *jsontree.Value) string {
	answer := cmp.Or(call.Get("expect").Str(), "unrecorded")
	if by := call.Get("observed").Get("by").Str(); by != "" {
		answer += " (" + by + ")"
	}
	return answer + describeOthers(call)
}
