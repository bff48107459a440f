package advise

import (
	"slices"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Memo carries what one check-up learned to the next, which then asks the engine only about the rules
// that an edit touched. It keeps nothing about rules that are gone. The zero value is ready to use.
type Memo struct {
	folders [4]string
	facts   map[ruleKey]*facts
	lastID  int
}

type ruleKey struct {
	scope scenario.Scope
	list  scenario.Decision
	text  string
}

// facts is what is known about a rule, wherever in its list it stands.
type facts struct {
	id int
	// first is the rule's first occurrence.
	first *settings.Rule
	// sound is true once the rule has been examined by itself, and nothing was found.
	sound bool
	// compared holds the id of each rule that covers this one, and minus the id of each that does not.
	compared []int
	// probes holds, once probed is true, the harmful calls that the rule's text may match.
	probes []Sample
	probed bool
}

// recall moves on to a policy, and returns the facts about each of its rules that is not skipped.
func (m *Memo) recall(p *engine.Policy) map[*settings.Rule]*facts {
	old := m.facts
	if folders := [4]string{p.Disk.Home, p.Disk.Cwd, p.Scenario.ConfigDir, p.Scenario.FlagFile}; folders != m.folders {
		old, m.folders = nil, folders
	}
	m.facts = make(map[ruleKey]*facts, len(old))
	byRule := make(map[*settings.Rule]*facts, len(old))
	for _, source := range p.Sources {
		for _, r := range source.Rules {
			if r.Skipped {
				continue
			}
			key := ruleKey{source.Scope, r.List, r.Text}
			known := m.facts[key]
			if known == nil {
				if known = old[key]; known == nil {
					m.lastID++
					known = &facts{id: m.lastID}
				}
				known.first, m.facts[key] = r, known
			}
			byRule[r] = known
		}
	}
	return byRule
}

// sibling returns the rule with some text that stands in the same list and file as r, or nil.
func (m *Memo) sibling(r *settings.Rule, text string) *settings.Rule {
	if known := m.facts[ruleKey{r.File.Scope, r.List, text}]; known != nil {
		return known.first
	}
	return nil
}

// covers is the function of that name, remembered.
func (c *checkUp) covers(broad, narrow *settings.Rule) bool {
	id, known := c.known[broad].id, c.known[narrow]
	if yes := slices.Contains(known.compared, id); yes || slices.Contains(known.compared, -id) {
		return yes
	}
	if len(known.compared) > 2*maxCandidates {
		known.compared = nil
	}
	if !covers(c.Policy, broad, narrow) {
		id = -id
	}
	known.compared = append(known.compared, id)
	return id > 0
}
