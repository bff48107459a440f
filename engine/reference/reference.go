// Package reference holds the decisions recorded from Claude Code, against which the engine is tested.
//
// cases/ has one file a family and one scenario a line. Each call's `expect` is the real program's
// answer, and `observed.by` the kind of reason that it gave. The engine must agree with all of them
// except the family known-differences, where [NoteKey] finds what differs.
package reference

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"permplay/engine/scenario"
)

//go:embed cases/*.jsonl
var cases embed.FS

// KnownDifferences is the family of cases on which the engine is known to be wrong.
const KnownDifferences = "known-differences"

// Family is one file of recorded scenarios.
type Family struct {
	Name      string
	Scenarios []*scenario.Scenario
}

// Families reads every recorded scenario.
func Families() ([]Family, error) {
	names, err := fs.Glob(cases, "cases/*.jsonl")
	if err != nil {
		return nil, err
	}
	families := make([]Family, len(names))
	for i, name := range names {
		text, err := cases.ReadFile(name)
		if err != nil {
			return nil, err
		}
		families[i].Name = strings.TrimSuffix(path.Base(name), ".jsonl")
		if families[i].Scenarios, err = ParseLines(string(text)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return families, nil
}

// ParseLines reads one scenario a line.
func ParseLines(text string) ([]*scenario.Scenario, error) {
	var scenarios []*scenario.Scenario
	for line := range strings.Lines(text) {
		s, err := scenario.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("scenario %d: %w", len(scenarios)+1, err)
		}
		scenarios = append(scenarios, s)
	}
	return scenarios, nil
}

// ID returns a recorded scenario's name, such as "articles/compound".
func ID(s *scenario.Scenario) string { return s.Get("id").Str() }

// NoteKey names the message that explains a known difference.
func NoteKey(s *scenario.Scenario) string { return "difference." + path.Base(ID(s)) }
