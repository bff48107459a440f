package history

import (
	"cmp"
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Cause is the prompts that have one reason.
type Cause struct {
	// Reason is the code of the step that causes them, and About the command, folder, host, tool or rule that
	// they share, if they share one.
	Reason engine.Reason
	About  string
	// Count counts the prompts, and Left those that the default proposal leaves.
	Count, Left int
	// Calls holds the most frequent first.
	Calls []*Call
	// left is the most frequent of the prompts that are left.
	left *prompt
}

func (r *Report) findCauses() {
	type key struct {
		reason engine.Reason
		about  string
	}
	causes := map[key]*Cause{}
	for _, p := range r.prompts {
		k := key{p.reason, p.about}
		if causes[k] == nil {
			causes[k] = &Cause{Reason: p.reason, About: p.about}
			r.Causes = append(r.Causes, causes[k])
		}
		c := causes[k]
		if c.Count, c.Calls = c.Count+p.Count, append(c.Calls, p.Call); !p.saved {
			c.Left, c.left = c.Left+p.Count, cmp.Or(c.left, p)
		}
	}
	slices.SortStableFunc(r.Causes, func(a, b *Cause) int { return b.Count - a.Count })
}

// Help says what would remove the prompts of a cause that the default proposal leaves, or why nothing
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
	remedy := advise.Remedies(r.policies.in(p.Situation), p.Call.Call, scenario.Allow, nil)
	for _, fix := range remedy.Rewrites {
		if habits := fix.Rewrite.Habits; habits[0].Code != "advice.habit.script" {
			return append(note("habit"), habits...)
		}
	}
	switch {
	case c.Reason == engine.OutsideFolders && rulesFor(r.policies.in(p.Situation), scenario.NewCall(tool.Read, c.About+"/a")) != nil:
		return note("folder", c.About)
	case p.wants == nil:
		return note("plainer")
	case c.Left < fewestSaved:
		return note("rare")
	}
	return note("harmful")
}
