package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/setup"
	"permplay/engine/tool"
	"permplay/engine/wording"
)

func testCommand(p *process, flags *flag.FlagSet) func([]string) error {
	where, asJSON, runHooks := placeFlags(flags, scenario.Project), jsonFlag(flags), runHooksFlag(flags)
	return func(names []string) error {
		if len(names) == 0 {
			return misuse("name at least one scenario file or page")
		}
		var outcome error
		var words wording.Catalogue
		reports, rules := jsontree.NewArray(), coverage{tested: map[finding]bool{}}
		pages := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isDocument(name) })
		if passed, err := p.testDocuments(pages, reports, *asJSON); err != nil {
			return err
		} else if !passed {
			outcome = errFindings
		}
		for _, name := range slices.DeleteFunc(names, isDocument) {
			t, err := p.loadTest(name, where, *runHooks)
			if err != nil {
				return err
			}
			if t.check(); len(t.failures) > 0 {
				outcome = errFindings
			}
			rules.add(t)
			words = t.Catalogue
			if reports.Add(t.json()); !*asJSON {
				say(p.stdout, t.lines()...)
			}
		}
		if *asJSON {
			sayJSON(p.stdout, jsontree.NewObject().Set("passed", jsontree.NewBool(outcome == nil)).
				SetString("version", engine.Version).Set("files", reports).Set("untested", findingsJSON(rules.untested())))
		} else {
			say(p.stdout, rules.lines(words)...)
		}
		return outcome
	}
}

// test is one scenario file, decided under the project's settings.
type test struct {
	*session
	name, text string
	// written is the scenario as the file has it.
	written  *scenario.Scenario
	checked  int
	failures []finding
	// unchecked words what the verdicts rest on that is not the project's.
	unchecked []string
}

func (p *process) loadTest(name string, where *place, runHooks bool) (*test, error) {
	text, err := p.readOperand(name)
	if err != nil {
		return nil, err
	}
	read, err := scenario.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, worded(text, err))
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
	found.DropCopies()
	s, err := newSession(found, runHooks)
	return &test{session: s, name: name, text: text, written: read}, err
}

func (t *test) check() {
	root, _ := jsontree.Parse(t.text) // it has been read as a scenario
	fail := func(at *jsontree.Value, code string, args ...string) {
		t.failures = append(t.failures, newFinding(t.name, t.text, at.Span, code, t.Say(code, args...).Terminal()))
	}
	for _, key := range t.found.Scenario.UnknownKeys() {
		fail(root, "test.unknownKey", key)
	}
	_, hasCopy := t.written.Settings[scenario.Project]
	if len(t.found.Paths) == 0 || hasCopy && t.found.Paths[scenario.Project] == "" {
		fail(root, "test.noSettings", t.found.System.Cwd)
		return
	}
	for _, source := range t.policy.Sources {
		if _, isReal := t.found.Paths[source.Scope]; isReal && !source.Loaded {
			fail(root, "test.notLoaded", t.pathOf(source))
		} else if !isReal && source.Scope != scenario.CommandLine {
			t.remark("test.ownSettings", string(source.Level))
		}
	}
	scripts := t.found.HookScripts()
	for i, script := range scripts {
		repeated := slices.ContainsFunc(scripts[:i], func(s setup.HookScript) bool { return s.Path == script.Path && s.Fault == script.Fault })
		if script.Fault != "" && !script.Optional && !repeated {
			fail(root, script.Fault, relativeTo(t.found.System.Cwd, script.Path))
		}
	}
	t.fillGaps(scripts)
	for i, call := range t.found.Scenario.Calls {
		if call.Expect == "" {
			continue
		}
		t.checked++
		result, at := t.results[i], root.Get("calls").List()[i]
		line, cause := wording.Clip(wording.CallLine(call), 200), t.Cause(result).Terminal()
		if got := result.Decision(); got == scenario.Unknown {
			fail(at, "test.unknown", line, t.whyUnknown(result))
		} else if got != call.Expect {
			fail(at, "test.differs", line, string(call.Expect), string(got), cause)
		}
	}
	if t.checked == 0 {
		fail(root, "test.noExpectation")
	}
}

// fillGaps decides again, with the file's stated outcomes, each call on which an intact hook cannot be simulated.
func (t *test) fillGaps(scripts []setup.HookScript) {
	for i, call := range t.written.Calls {
		var filling []scenario.HookOutcome
		for _, stated := range t.written.HookOutcomes {
			broken := slices.ContainsFunc(scripts, func(script setup.HookScript) bool { return script.Hook == stated.Hook && script.Fault != "" })
			at := slices.IndexFunc(t.results[i].Hooks, func(r *hook.Report) bool { return r.Handler.Name == stated.Hook && r.Effect == scenario.Unknown })
			if at >= 0 && !broken && stated.Covers(t.results[i].Hooks[at].Call) {
				filling = append(filling, stated)
				t.remark("test.stated", hook.Label(t.results[i].Hooks[at].Handler))
			}
		}
		if filling != nil {
			s := t.found.Scenario.Clone()
			s.HookOutcomes = append(s.HookOutcomes, filling...)
			// Of the earlier calls, only a skill can change what a later one gets.
			skills := slices.DeleteFunc(slices.Clone(t.written.Calls[:i]), func(c scenario.Call) bool { return c.Tool != tool.Skill })
			_, again := judge(s, append(skills, call), t.really, nil)
			t.results[i] = again[len(skills)]
		}
	}
}

func (t *test) remark(code, subject string) {
	if line := t.Say(code, subject).Terminal(); !slices.Contains(t.unchecked, line) {
		t.unchecked = append(t.unchecked, line)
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
	for _, line := range append(t.sourceLines(), t.unchecked...) {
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
		Set("failures", findingsJSON(t.failures)).Set("calls", calls).Set("sources", t.sourcesJSON()).
		Set("assumed", jsontree.NewStrings(t.unchecked))
}

// worded names the slip behind a scenario's JSON error, as lint does for settings.
func worded(text string, err error) error {
	words, wordsErr := loadWords()
	if sentences := words.Syntax(text, err); wordsErr == nil && sentences != nil {
		return errors.New(wording.Sentences(sentences, wording.Message.Terminal))
	}
	return err
}
