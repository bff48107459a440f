package main

import (
	"flag"
	"fmt"
	"strconv"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/wording"
)

func testCommand(p *process, flags *flag.FlagSet) func([]string) error {
	where, asJSON := placeFlags(flags, scenario.Project), jsonFlag(flags)
	return func(names []string) error {
		if len(names) == 0 {
			return misuse("name at least one scenario file")
		}
		var outcome error
		reports := jsontree.NewArray()
		for _, name := range names {
			t, err := p.loadTest(name, where)
			if err != nil {
				return err
			}
			if t.check(); len(t.failures) > 0 {
				outcome = errFindings
			}
			if reports.Add(t.json()); !*asJSON {
				say(p.stdout, t.lines()...)
			}
		}
		if *asJSON {
			sayJSON(p.stdout, jsontree.NewObject().Set("passed", jsontree.NewBool(outcome == nil)).
				SetString("version", engine.Version).Set("files", reports))
		}
		return outcome
	}
}

// test is one scenario file, decided under the project's settings.
type test struct {
	*session
	name, text string
	checked    int
	failures   []finding
}

func (p *process) loadTest(name string, where *place) (*test, error) {
	text, err := p.readOperand(name)
	if err != nil {
		return nil, err
	}
	read, err := scenario.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	system, err := p.system(where.folder)
	if err != nil {
		return nil, err
	}
	found, err := setup.Onto(system, read)
	if err == nil {
		err = where.readNamed(found)
	}
	if err != nil {
		return nil, err
	}
	s, err := newSession(found)
	return &test{session: s, name: name, text: text}, err
}

func (t *test) check() {
	root, _ := jsontree.Parse(t.text) // it has been read as a scenario
	fail := func(at *jsontree.Value, code string, args ...string) {
		t.failures = append(t.failures, newFinding(t.name, t.text, at.Span, code, t.Say(code, args...).Terminal()))
	}
	for _, key := range t.found.Scenario.UnknownKeys() {
		fail(root, "test.unknownKey", key)
	}
	if len(t.policy.Sources) == 0 {
		fail(root, "test.noSettings", t.found.System.Cwd)
		return
	}
	for i, call := range t.found.Scenario.Calls {
		if call.Expect == "" {
			continue
		}
		t.checked++
		result, at := t.results[i], root.Get("calls").List()[i]
		line, cause := wording.Clip(wording.CallLine(call), 200), t.Cause(result).Terminal()
		if got := result.Decision(); got == scenario.Unknown {
			fail(at, "test.unknown", line, cause)
		} else if got != call.Expect {
			fail(at, "test.differs", line, string(call.Expect), string(got), cause)
		}
	}
	if t.checked == 0 {
		fail(root, "test.noExpectation")
	}
}

func (t *test) lines() []string {
	var lines []string
	for _, failure := range t.failures {
		lines = append(lines, failure.String())
	}
	summary := "test.passed"
	if len(t.failures) > 0 {
		summary = "test.failed"
	}
	lines = append(lines, t.Say(summary, t.name, strconv.Itoa(t.checked), strconv.Itoa(len(t.results)), engine.Version).Terminal())
	for _, line := range t.sourceLines() {
		lines = append(lines, "  "+line)
	}
	return lines
}

func (t *test) json() *jsontree.Value {
	calls := jsontree.NewArray()
	for i, call := range t.found.Scenario.Calls {
		calls.Add(call.JSON().SetString("decision", string(t.results[i].Decision())))
	}
	return jsontree.NewObject().SetString("file", t.name).Set("passed", jsontree.NewBool(len(t.failures) == 0)).
		Set("failures", findingsJSON(t.failures)).Set("calls", calls).Set("sources", t.sourcesJSON())
}
