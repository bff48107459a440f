package block

import (
	"maps"
	"slices"
	"strings"

	"permplay/engine/scenario"
)

// Language is the word after a block's opening fence in other people's Markdown.
const Language = "permplay"

// Format writes a scenario as a fenced block in the [Language], with each call's Expect as its verdict.
// Keys that the engine does not read, such as notes, are left out.
func Format(s *scenario.Scenario) string {
	// What no section can hold exactly stays in rest, and goes in the header as JSON.
	rest := s.Clone()
	rest.Calls, rest.Extra = nil, nil
	sections := moveSettings(rest) + moveFiles(rest) + "-- calls --\n"

	var body strings.Builder
	for _, member := range rest.JSON().Members() {
		switch member.Key {
		case "calls":
		case "client", "mode":
			body.WriteString(member.Key + ": " + member.Value.Str() + "\n")
		default:
			body.WriteString(member.Key + ": " + member.Value.Compact() + "\n")
		}
	}
	body.WriteString(sections)
	for _, call := range s.Calls {
		body.WriteString(formatCall(call))
	}
	fence := "```"
	for strings.Contains(body.String(), fence) {
		fence += fence[:len(fence)/2]
	}
	return fence + Language + "\n" + body.String() + fence + "\n"
}

// moveSettings takes the settings files that sections can hold out of s, and returns those sections.
func moveSettings(s *scenario.Scenario) string {
	var sections strings.Builder
	for _, scope := range scenario.Scopes() {
		file, present := s.Settings[scope]
		if !present {
			continue
		}
		for _, form := range []string{shortLines(file), file} {
			text := "-- " + string(scope) + " --\n" + form
			if back, ok := readBack(text + anyCall); ok && back.Settings[scope] == file {
				sections.WriteString(text)
				delete(s.Settings, scope)
				break
			}
		}
	}
	return sections.String()
}

// moveFiles is moveSettings for the other files.
func moveFiles(s *scenario.Scenario) string {
	var sections strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		text := "-- file " + name + " --\n" + s.Files[name]
		if back, ok := readBack(text + anyCall); ok && maps.Equal(back.Files, map[string]string{name: s.Files[name]}) {
			sections.WriteString(text)
			delete(s.Files, name)
		}
	}
	return sections.String()
}

// anyCall completes a block that holds only a file.
const anyCall = "-- calls --\nask x"

// readBack parses a candidate, and refuses the control characters that Markdown would not keep.
func readBack(text string) (*scenario.Scenario, bool) {
	b, err := Parse(text)
	if err != nil || strings.ContainsAny(text, "\r\x00\ufeff") {
		return nil, false
	}
	return b.Scenario, true
}
