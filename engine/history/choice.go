package history

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Choice is what a user takes from a report.
type Choice struct {
	// Rules holds texts of the report's rules.
	Rules []string
	// AcceptEdits makes acceptEdits the mode of the sessions that were in Manual.
	AcceptEdits bool
}

// Proposal returns the default choice.
func (r *Report) Proposal() (c Choice) {
	for _, proposed := range r.Rules {
		if proposed.Chosen {
			c.Rules = append(c.Rules, proposed.Text)
		}
	}
	return c
}

// Apply returns a scenario with the choice written into its local settings file.
func (c Choice) Apply(s *scenario.Scenario) *scenario.Scenario {
	after := addRules(s, scenario.Allow, c.Rules...)
	if c.AcceptEdits {
		after.Settings[scenario.Local] = advise.WithSetting(after.Settings[scenario.Local],
			[]string{"permissions", "defaultMode"}, jsontree.Quote(string(scenario.AcceptEdits)))
	}
	return after
}

// Take has the engine find the prompts that are left with a choice in force, and counts them. The causes'
// Left and Help then follow that choice, until the next one. A new report has taken its Proposal.
func (r *Report) Take(c Choice) (left int) {
	with := newPolicies(addRules(r.base, scenario.Allow, c.Rules...))
	inParallel(len(r.prompts), func(i int) { r.prompts[i].take(c, with) })
	for _, cause := range r.Causes {
		cause.Left, cause.left = 0, nil
		for _, p := range cause.prompts {
			if !p.saved {
				cause.Left, cause.left = cause.Left+p.Count, cmp.Or(cause.left, p)
			}
		}
		left += cause.Left
	}
	return left
}

// take decides a prompt again only if the part of the choice that bears on it is new, so that a tick is quick.
func (p *prompt) take(c Choice, with *policies) {
	var bearing strings.Builder
	for _, text := range p.matching {
		if slices.Contains(c.Rules, text) {
			bearing.WriteString(text + "\n")
		}
	}
	accepts := c.AcceptEdits && p.inManual
	if bearing.Len() == 0 || accepts && p.accepted || !accepts && p.needs == nil {
		p.saved = accepts && p.accepted
		return
	}
	under := trial{bearing.String(), accepts}
	if under != p.tried {
		policy := with.in(*p.Situation)
		if accepts {
			policy = policy.InMode(scenario.AcceptEdits)
		}
		_, p.ran = p.try(policy)
		p.tried = under
	}
	p.saved = p.ran
}

// trial is the part of a choice that bears on one prompt.
type trial struct {
	rules   string
	accepts bool
}

func addRules(s *scenario.Scenario, list scenario.Decision, rules ...string) *scenario.Scenario {
	var fix advise.Fix
	for _, text := range rules {
		fix.Edits = append(fix.Edits, advise.Edit{Scope: scenario.Local, Into: []string{"permissions", string(list)}, New: []string{jsontree.Quote(text)}})
	}
	return fix.Apply(s)
}
