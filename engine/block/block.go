// Package block reads and writes the example and puzzle blocks of docs/authoring.md. It knows
// nothing of Markdown, and is small enough for the WebAssembly.
package block

import (
	"fmt"
	"path"
	"strings"

	"permplay/engine/scenario"
)

// Block is the content of one fenced block.
type Block struct {
	// Scenario is what the reader first sees. A puzzle's rules are under its "puzzle" key.
	Scenario *scenario.Scenario
	// Solution is Scenario with the files that solve an edit puzzle, and nil for other blocks.
	Solution *scenario.Scenario
	// InModes, for "view: modes", holds the scenario under each of scenario.Modes with its verdicts.
	InModes []*scenario.Scenario
	// CallLines gives the line on which each call starts.
	CallLines []int
}

// Error is a mistake in a block. Lines count from 1, below the opening fence; 0 is the fence.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return &Error{l.number, fmt.Sprintf(format, args...)}
}

// section is a "-- name --" line and what follows it. The first section has no name.
type section struct {
	name line
	body []line
}

func split(text string) []section {
	sections := []section{{}}
	for i, text := range strings.Split(text, "\n") {
		if name, found := sectionName(text); found {
			sections = append(sections, section{name: line{i + 1, name}})
		} else {
			last := &sections[len(sections)-1]
			last.body = append(last.body, line{i + 1, text})
		}
	}
	return sections
}

func sectionName(text string) (string, bool) {
	name, opens := strings.CutPrefix(strings.TrimRight(text, " "), "-- ")
	name, closes := strings.CutSuffix(name, " --")
	return name, opens && closes
}

// entries returns the lines that are not blank, trimmed.
func (s section) entries() []line {
	var entries []line
	for _, l := range s.body {
		if text := strings.TrimSpace(l.text); text != "" {
			entries = append(entries, line{l.number, text})
		}
	}
	return entries
}

// text returns the body as a file that ends in one line break, or is empty.
func (s section) text() string {
	var text strings.Builder
	for _, l := range s.body {
		text.WriteString(l.text + "\n")
	}
	if trimmed := strings.TrimRight(text.String(), "\n"); trimmed != "" {
		return trimmed + "\n"
	}
	return ""
}

// cutWord splits off the first word, and the blanks after it.
func cutWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(text, " ")
	return word, strings.TrimLeft(rest, " ")
}

// absolute resolves a path against the scenario's folders, keeping a folder's final slash.
func absolute(s *scenario.Scenario, name string) string {
	home, cwd, _ := s.Folders()
	resolved := path.Join(cwd, name)
	if rest, found := strings.CutPrefix(name, "~/"); found {
		resolved = path.Join(home, rest)
	} else if path.IsAbs(name) {
		return name
	}
	if strings.HasSuffix(name, "/") {
		return resolved + "/"
	}
	return resolved
}
