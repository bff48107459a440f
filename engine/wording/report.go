package wording

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// longestReportLink keeps a link from crowding out the report, which issue trackers limit in size.
const longestReportLink = 12_000

// Report returns a bug report in Markdown: the settings, the environment, and each call with its
// explanation. It does not mask. The link, which may be empty, must be an address that we made.
func (c Catalogue) Report(policy *engine.Policy, results []*engine.Result, link string) string {
	s := policy.Scenario
	blocks := []string{c.Say("report.intro", engine.Version, string(policy.Mode)).Markdown() + "\n"}
	heading := func(key string) { blocks = append(blocks, "### "+c.Say(key).Markdown()+"\n") }
	if len(results) > 0 {
		heading("report.calls")
	}
	for i, call := range s.Calls {
		blocks = append(blocks, callBlock(call), c.ExplainMarkdown(results[i]))
	}
	if len(s.Settings) > 0 {
		heading("report.settings")
	}
	for _, source := range policy.Sources {
		if source.Scope == scenario.CommandLine {
			continue
		}
		blocks = append(blocks, MarkdownCode(source.Path)+" ("+c.Status(source).Markdown()+")\n", MarkdownBlock("json", source.Text))
		for _, problem := range source.Problems[:min(len(source.Problems), MaxProblems)] {
			place := MarkdownCode(c.Place(Origin{source.File, problem.Span}))
			blocks = append(blocks, "- "+place+" "+Sentences(c.Problem(source.File, problem), Message.Markdown)+"\n")
		}
	}
	if rest := environmentBlocks(s); len(rest) > 0 {
		heading("report.environment")
		blocks = append(blocks, rest...)
	}
	if link != "" && len(link) <= longestReportLink {
		blocks = append(blocks, "["+c.Say("report.open").Markdown()+"](<"+link+">)\n")
	}
	return strings.Join(blocks, "\n")
}

func callBlock(call scenario.Call) string {
	if call.Tool == tool.Bash && len(call.Input.Members()) == 1 {
		return MarkdownBlock("sh", call.Subject())
	}
	return MarkdownBlock("json", scenario.Call{Tool: call.Tool, Input: call.Input}.JSON().Compact())
}

// environmentBlocks shows each file of several lines on its own, and all else in the scenario's JSON.
func environmentBlocks(s *scenario.Scenario) []string {
	var blocks []string
	rest := s.Clone()
	rest.Settings, rest.Calls, rest.Extra, rest.Mode = nil, nil, nil, ""
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if strings.Contains(s.Files[name], "\n") {
			blocks = append(blocks, MarkdownCode(name)+"\n", MarkdownBlock("", s.Files[name]))
			delete(rest.Files, name)
		}
	}
	members := slices.DeleteFunc(rest.JSON().Members(), func(m jsontree.Member) bool { return m.Key == "calls" })
	if len(members) > 0 {
		blocks = append(blocks, MarkdownBlock("json", jsontree.NewObject(members...).Indented()))
	}
	return blocks
}

// MaskedAt says where in a scenario something was masked.
func (c Catalogue) MaskedAt(m mask.Masking) string {
	place := m.Item
	switch key := "mask.in." + m.Field; {
	case m.Field == "settings":
		place = c.FileName(scenario.Scope(m.Item))
	case c.Has(key):
		place = c.Text(key, m.Item)
	case m.Field != "files" || m.Item == "":
		place = strings.TrimSpace(m.Field + " " + m.Item)
	}
	if m.Line > 0 {
		place += ":" + strconv.Itoa(m.Line)
	}
	return Clip(place, QuoteLength)
}
