package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/history"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// maxListed bounds each list in the text. The JSON has them whole.
const maxListed = 12

// promptsLeft counts what the proposal leaves, with acceptEdits mode and without. The causes follow the latter.
func promptsLeft(r *history.Report) (accepting, after int) {
	choice := r.Proposal()
	return r.Take(history.Choice{Rules: choice.Rules, AcceptEdits: true}), r.Take(choice)
}

func (s *session) historyText(r *history.Report) []string {
	words := history.Words{Catalogue: s.Catalogue, Report: r}
	lines := []string{inTerminal(append(words.Read(), words.NoProposal()...)...)}
	if r.Tool != "" {
		lines = append(lines, s.Say("cli.onlyTool", r.Tool).Terminal())
	}
	var chosen, others, causes, unused, differences []string
	for _, proposed := range r.Rules {
		list := &others
		if proposed.Chosen {
			list = &chosen
		}
		*list = append(*list, strings.TrimRight(fmt.Sprintf("%5d  %-32s %s", proposed.Saves, wording.OneLine(proposed.Text), inTerminal(words.AlsoRuns(proposed.Reach)...)), " "))
	}
	accepting, after := promptsLeft(r)
	lines = append(lines, section(s.Count("history.headline", len(chosen), strconv.Itoa(r.Prompts()), strconv.Itoa(after)).Text(), chosen)...)
	if accepting < after {
		lines = append(lines, "", inTerminal(s.Say("history.withAcceptEdits", strconv.Itoa(accepting))))
	}
	for _, cause := range r.Causes[:min(len(r.Causes), maxListed)] {
		if causes = append(causes, fmt.Sprintf("%5d  %s", cause.Count, inTerminal(words.Cause(cause)))); cause.Left > 0 {
			causes = append(causes, "       "+inTerminal(words.Left(cause)...))
		}
	}
	for _, saved := range r.Unused {
		unused = append(unused, wording.OneLine(s.Place(wording.Origin{File: saved.File, Span: saved.Span})+"  "+saved.Text))
	}
	for _, d := range r.Comparison.Differences[:min(len(r.Comparison.Differences), maxListed)] {
		differences = append(differences, inTerminal(words.Difference(d)), "  "+wording.OneLine(r.Reproduction(d).JSON().Compact()))
	}
	return slices.Concat(lines, section(s.Text("history.moreRules"), others), section(s.Text("history.causes"), causes), section(s.Text("history.unused"), unused),
		[]string{"", inTerminal(words.Comparison()...)}, section(s.Text("cli.differences"), differences))
}

func (s *session) historyJSON(r *history.Report) *jsontree.Value {
	words, number := history.Words{Catalogue: s.Catalogue, Report: r}, jsontree.NewInt
	accepting, after := promptsLeft(r)
	plain := func(messages ...wording.Message) string { return wording.Sentences(messages, wording.Message.Text) }
	chosen, others, causes, unused, differences := jsontree.NewArray(), jsontree.NewArray(), jsontree.NewArray(), jsontree.NewArray(), jsontree.NewArray()
	for _, proposed := range r.Rules {
		list := others
		if proposed.Chosen {
			list = chosen
		}
		list.Add(jsontree.NewObject().SetString("rule", proposed.Text).Set("saves", number(proposed.Saves)).SetString("also", plain(words.AlsoRuns(proposed.Reach)...)))
	}
	for i, cause := range r.Causes {
		entry := jsontree.NewObject().SetString("reason", string(cause.Reason)).SetString("about", cause.About).Set("prompts", number(cause.Count)).Set("left", number(cause.Left))
		if causes.Add(entry); i < maxListed {
			entry.SetString("help", plain(words.Help(cause)...))
		}
	}
	for _, saved := range r.Unused {
		unused.Add(jsontree.NewString(saved.Text))
	}
	for _, d := range r.Comparison.Differences[:min(len(r.Comparison.Differences), maxListed)] {
		differences.Add(jsontree.NewObject().SetString("ours", string(d.Ours)).SetString("real", string(d.Real)).Set("scenario", r.Reproduction(d).JSON()))
	}
	verdicts := jsontree.NewObject()
	for _, d := range scenario.Decisions() {
		verdicts.Set(string(d), number(r.Verdicts[d]))
	}
	c := r.Comparison
	return jsontree.NewObject().Set("calls", number(r.Total)).Set("prompts", number(r.Prompts())).Set("promptsAfter", number(after)).
		Set("promptsWithAcceptEdits", number(accepting)).
		Set("rules", chosen).Set("moreRules", others).Set("causes", causes).Set("unusedRules", unused).Set("verdicts", verdicts).
		Set("files", number(r.Files)).Set("brokenLines", number(r.Broken)).
		Set("comparison", jsontree.NewObject().Set("agreed", number(c.Agreed)).Set("differed", number(c.Differed)).Set("excused", number(c.Excused)).Set("differences", differences))
}
