package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/block"
	"permplay/engine/hookrun"
	"permplay/engine/jsontree"
	"permplay/engine/span"
	"permplay/engine/wording"
)

// isDocument reports whether `permplay test` takes a file for a page with blocks, and not for a scenario.
func isDocument(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".markdown", ".html"}, strings.ToLower(filepath.Ext(name)))
}

// documentTest is the blocks of one page, each decided under its own settings and nothing else.
type documentTest struct {
	wording.Catalogue
	name, text string
	blocks     int
	failures   []finding
}

// testDocuments checks pages, and reports on each. Pages that hold no block at all do not pass.
func (p *process) testDocuments(names []string, reports *jsontree.Value, asJSON bool) (passed bool, err error) {
	blocks, failures := 0, 0
	for i, name := range names {
		t, err := p.testDocument(name)
		if err != nil {
			return false, err
		}
		if blocks += t.blocks; blocks == 0 && i == len(names)-1 {
			t.fail(1, "test.noBlocks")
		}
		failures += len(t.failures)
		if reports.Add(t.json()); !asJSON && t.blocks+len(t.failures) > 0 {
			say(p.stdout, t.lines()...)
		}
	}
	return failures == 0, nil
}

func (p *process) testDocument(name string) (*documentTest, error) {
	text, err := p.readOperand(name)
	words, wordsErr := loadWords()
	if err := errors.Join(err, wordsErr); err != nil {
		return nil, err
	}
	t := &documentTest{Catalogue: words, name: name, text: text}
	var hooks hookrun.Host
	defer hooks.Close()
	for _, found := range findBlocks(text) {
		t.blocks++
		b, err := block.Parse(found.text)
		if mistake, located := errors.AsType[*block.Error](err); located {
			t.fail(found.line+max(mistake.Line, 1), "test.badBlock", mistake.Message)
			continue
		}
		for _, c := range b.Cases("") {
			t.check(found.line, b, c, hooks.DecideAll(engine.Load(c.Scenario), c.Scenario.Calls))
		}
	}
	return t, nil
}

func (t *documentTest) check(line int, b *block.Block, c block.Case, results []*engine.Result) {
	met := true
	for i, call := range c.Scenario.Calls {
		if got := results[i].Decision(); got != call.Expect {
			if met = false; !c.Unsolved {
				t.fail(line+b.CallLines[i], "test.differs", wording.Clip(wording.CallLine(call), 200), string(call.Expect), string(got), t.Cause(results[i]).Terminal())
			}
		}
	}
	if met && c.Unsolved {
		t.fail(line+1, "test.solvedAlready")
	}
}

func (t *documentTest) fail(line int, code string, args ...string) {
	lines := strings.SplitAfter(t.text, "\n")
	start := len(strings.Join(lines[:min(line, len(lines))-1], ""))
	t.failures = append(t.failures, newFinding(t.name, t.text, span.Span{Start: start, End: start}, code, t.Say(code, args...).Terminal()))
}

func (t *documentTest) lines() (lines []string) {
	for _, failure := range t.failures {
		lines = append(lines, failure.String())
	}
	return append(lines, t.Say("test.blocks", t.name, strconv.Itoa(t.blocks), strconv.Itoa(len(t.failures)), engine.Version).Terminal())
}

func (t *documentTest) json() *jsontree.Value {
	return jsontree.NewObject().SetString("file", t.name).Set("passed", jsontree.NewBool(len(t.failures) == 0)).
		Set("failures", findingsJSON(t.failures)).Set("blocks", jsontree.NewInt(t.blocks))
}
