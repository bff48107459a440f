// Package recording ties each example and puzzle to an answer recorded from the real Claude Code,
// so that no page teaches what the program does not do.
package recording

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/block"
	"permplay/engine/jsontree"
	"permplay/engine/reference"
	"permplay/engine/scenario"
	"permplay/engine/tool"
	"permplay/site/library"
)

// File holds the recordings. It is a family of the reference cases, so the engine is tested against it too.
const File = "engine/reference/cases/" + family + ".jsonl"

const family = "examples"

// subject is one case of an example that can be recorded.
type subject struct {
	block.Case
	example *library.Example
	// question is the scenario to put to the recorder, as JSON.
	question string
}

// subjects leaves out the examples on Windows, whose verdicts say that they follow the documentation.
func subjects(l *library.Library) []subject {
	var all []subject
	for _, name := range slices.Sorted(maps.Keys(l.Examples)) {
		for _, c := range l.Examples[name].Cases() {
			if slices.ContainsFunc(c.Scenario.Calls, makesClaim) && engine.SystemOf(c.Scenario) != engine.Windows {
				all = append(all, subject{c, l.Examples[name], question(family+"/"+c.ID, c.Scenario)})
			}
		}
	}
	return all
}

func makesClaim(call scenario.Call) bool { return call.Expect != scenario.Unknown }

// question returns what the recorder is asked about a scenario. It gives the same for the recording.
func question(id string, s *scenario.Scenario) string {
	asked := s.Clone()
	// In the recorder's jail the files are all that there is, and every hook really runs.
	asked.FilesComplete, asked.HookOutcomes, asked.Extra, asked.Calls = true, nil, nil, nil
	for _, call := range s.Calls {
		if makesClaim(call) {
			asked.Calls = append(asked.Calls, scenario.Call{Tool: call.Tool, Input: completeInput(call)})
		}
	}
	return jsontree.NewObject(append(jsontree.NewObject().SetString("id", id).Members(), asked.JSON().Members()...)...).Compact()
}

// completeInput adds the inputs that a tool requires and that an example has no reason to show.
func completeInput(call scenario.Call) *jsontree.Value {
	fillers := map[string][][2]string{
		tool.Agent:    {{"description", "x"}, {"prompt", "x"}},
		tool.Edit:     {{"old_string", ""}, {"new_string", "x"}},
		tool.Glob:     {{"pattern", "*"}},
		tool.Grep:     {{"pattern", "x"}},
		tool.Notebook: {{"new_source", "x"}},
		tool.WebFetch: {{"prompt", "x"}},
		tool.Write:    {{"content", "x"}},
	}
	input := jsontree.NewObject(slices.Clone(call.Input.Members())...)
	for _, filler := range fillers[call.Tool] {
		if input.Get(filler[0]) == nil {
			input.SetString(filler[0], filler[1])
		}
	}
	return input
}

// answer is one line of File.
type answer struct {
	line     string
	scenario *scenario.Scenario
}

// readAnswers returns the lines of File by the question that they answer.
func readAnswers(text string) (map[string]answer, error) {
	answers := map[string]answer{}
	for line := range strings.Lines(text) {
		s, err := scenario.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", File, len(answers)+1, err)
		}
		answers[question(reference.ID(s), s)] = answer{strings.TrimSpace(line), s}
	}
	return answers, nil
}

// Check reports each example that the text of File does not answer, or contradicts.
func Check(l *library.Library, text string) error {
	answers, err := readAnswers(text)
	problems := []error{err}
	for _, s := range subjects(l) {
		if a, found := answers[s.question]; found {
			problems = append(problems, s.example.Check(s.Case, s.verdicts(a), "the real Claude Code"))
		} else {
			problems = append(problems, s.example.Errorf(0, "%s has no recording in its present form: run ./build.sh record-examples", s.ID))
		}
	}
	return errors.Join(problems...)
}

// verdicts lines a recording up with the example's calls.
func (s subject) verdicts(a answer) []scenario.Decision {
	verdicts, recorded := make([]scenario.Decision, len(s.Scenario.Calls)), a.scenario.Calls
	for i, call := range s.Scenario.Calls {
		if makesClaim(call) {
			verdicts[i], recorded = recorded[0].Expect, recorded[1:]
		}
	}
	return verdicts
}

// Update returns the new text of File. It records only what the old text does not answer, and
// leaves out what fails, and what no example asks any more. The record function turns lines of
// scenarios into as many lines of recordings, or of {"error": …}.
func Update(l *library.Library, text string, record func(questions string) (string, error)) (string, error) {
	answers, err := readAnswers(text)
	if err != nil {
		return text, err
	}
	all := subjects(l)
	open := slices.DeleteFunc(slices.Clone(all), func(s subject) bool { return answers[s.question].line != "" })
	recorded, err := ask(open, record)
	if err != nil {
		return text, err
	}
	var problems []error
	for i, s := range open {
		if err := checkDecided(recorded[i]); err != nil {
			problems = append(problems, s.example.Errorf(0, "%s cannot be recorded: %v", s.ID, err))
		} else {
			answers[s.question] = answer{line: recorded[i]}
		}
	}
	var lines strings.Builder
	for _, s := range all {
		if line := answers[s.question].line; line != "" {
			lines.WriteString(line + "\n")
		}
	}
	return lines.String(), errors.Join(problems...)
}

func ask(open []subject, record func(string) (string, error)) ([]string, error) {
	if len(open) == 0 {
		return nil, nil
	}
	var questions strings.Builder
	for _, s := range open {
		questions.WriteString(s.question + "\n")
	}
	// A recorder that answers every line has told there what went wrong, so its error adds nothing.
	output, err := record(questions.String())
	if count := strings.Count(output, "\n"); count != len(open) {
		return nil, errors.Join(fmt.Errorf("the recorder answered %d of %d scenarios", count, len(open)), err)
	}
	return strings.Split(output, "\n"), nil
}

func checkDecided(line string) error {
	recorded, err := jsontree.Parse(line)
	if err != nil {
		return err
	}
	if failure := recorded.Get("error"); failure != nil {
		return errors.New(failure.Str())
	}
	for _, call := range recorded.Get("calls").List() {
		if !slices.Contains(scenario.Decisions(), scenario.Decision(call.Get("expect").Str())) {
			return fmt.Errorf("%s %s reached no decision; see Recordings in docs/authoring.md", call.Get("tool").Str(), call.Get("input").Compact())
		}
	}
	return nil
}
