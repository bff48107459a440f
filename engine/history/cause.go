package history

import (
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Cause is the prompts that have one reason.
type Cause struct {
	advise.Ground
	// Count counts the prompts, and Left those that the choice leaves which the report last took.
	Count, Left int
	// Calls holds the most frequent first.
	Calls   []*Call
	prompts []*prompt
	// left is the most frequent of the prompts that are left.
	left *prompt
}

func (r *Report) findCauses() {
	causes := map[advise.Ground]*Cause{}
	for _, p := range r.prompts {
		c := causes[p.ground]
		if c == nil {
			c = &Cause{Ground: p.ground}
			causes[p.ground], r.Causes = c, append(r.Causes, c)
		}
		c.Count, c.Calls, c.prompts = c.Count+p.Count, append(c.Calls, p.Call), append(c.prompts, p)
	}
	slices.SortStableFunc(r.Causes, func(a, b *Cause) int { return b.Count - a.Count })
}

// Help says what would remove the prompts of a cause that are left, or why nothing
// should. It goes by the most frequent of them.
func (r *Report) Help(c *Cause) []advise.Note {
	p := c.left
	if p == nil {
		return nil
	}
	note := func(code string, args ...string) []advise.Note {
		return []advise.Note{{Code: "history.help." + code, Args: args}}
	}
	result := r.Explain(p.Call)
	switch cause := result.Steps[result.Cause]; {
	case cause.Rule != nil, cause.Hook != nil:
		return note("yours")
	case cause.IsSafetyCheck() && cause.Reason != engine.Background, cause.Reason == engine.NeedsUser, cause.Reason == engine.PlanHolds:
		return note("always")
	case p.accepted, cause.Reason == engine.NoEditRule:
		return note("acceptEdits")
	case p.Refused, p.barred:
		return note("refused")
	case p.needs != nil:
		return note("moreRules")
	}
	if p.habits == nil {
		p.habits = new(r.habitsFor(p))
	}
	switch {
	case *p.habits != nil:
		return append(note("habit"), *p.habits...)
	case c.Reason == engine.OutsideFolders && rulesFor(r.policies.in(*p.Situation), scenario.NewCall(tool.Read, c.About+"/a")) != nil:
		return note("folder", c.About)
	case p.wants == nil:
		return note("plainer")
	case c.Left < fewestSaved:
		return note("rare")
	}
	return note("harmful")
}

func (r *Report) habitsFor(p *prompt) []advise.Note {
	for _, fix := range advise.Remedies(r.policies.in(*p.Situation), p.Made(), scenario.Allow, nil).Rewrites {
		if habits := fix.Rewrite.Habits; habits[0].Code != "advice.habit.script" {
			return habits
		}
	}
	return nil
}
