package main

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// coverage holds the real files' rules, and whether each has had a say in a checked call of any test file.
type coverage struct {
	// order lists the rules by place and text.
	order  []finding
	tested map[finding]bool
}

func (c *coverage) add(t *test) {
	type place struct {
		scope scenario.Scope
		list  scenario.Decision
		text  string
	}
	matched := map[place]bool{}
	for i, result := range t.results {
		for _, step := range result.Steps {
			if r := step.Rule; r != nil && t.found.Scenario.Calls[i].Expect != "" {
				matched[place{r.File.Scope, r.List, r.Text}] = true
			}
		}
	}
	for _, r := range advise.Live(t.policy) {
		// An exception is never the rule that matches.
		if _, isReal := t.found.Paths[r.File.Scope]; isReal && !strings.HasPrefix(r.Content, "!") {
			f := newFinding(t.FileName(r.File.Scope), r.File.Text, r.Span, "test.untested", string(r.List)+" "+wording.Clip(r.Text, 200))
			f.severity = advise.Hint
			if _, listed := c.tested[f]; !listed {
				c.order = append(c.order, f)
			}
			c.tested[f] = c.tested[f] || matched[place{r.File.Scope, r.List, r.Text}]
		}
	}
}

func (c *coverage) untested() []finding {
	return slices.DeleteFunc(slices.Clone(c.order), func(f finding) bool { return c.tested[f] })
}

func (c *coverage) lines(words wording.Catalogue) []string {
	var entries []string
	for _, f := range c.untested() {
		entries = append(entries, f.String())
	}
	return section(words.Text("test.untested", strconv.Itoa(len(entries)), strconv.Itoa(len(c.order))), words.Section("", entries, maxChanges).Entries)
}
