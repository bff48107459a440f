package history

import (
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/jsontree"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Comparison holds our verdicts against those that recent releases write into their transcripts.
type Comparison struct {
	// Agreed and Differed count the calls that could be compared.
	Agreed, Differed int
	// Excused counts those left out because a rule, a hook or a folder that was added or removed since
	// would explain the difference.
	Excused     int
	Differences []Difference
}

// Difference is a call that Claude Code decided otherwise.
type Difference struct {
	*Call
	Ours, Real scenario.Decision
	// Version is the release that made the call.
	Version string
	order   int
}

func (r *Report) compare(order int, result *engine.Result) {
	call, c, ours := r.Calls[order], &r.Comparison, advise.Verdict(result)
	if r.base.Mode != "" || result.Decision() == scenario.Unknown {
		return
	}
	var listed []scenario.Decision
	for _, recorded := range call.recorded {
		switch {
		// A classifier that cannot tell hands the call to the user.
		case recorded.verdict == ours, ours == scenario.Classifier && recorded.verdict == scenario.Ask:
			c.Agreed++
		case recorded.bySettings, restsOnSettings(result, recorded.verdict):
			c.Excused++
		default:
			if c.Differed++; !slices.Contains(listed, recorded.verdict) {
				listed = append(listed, recorded.verdict)
				c.Differences = append(c.Differences, Difference{call, ours, recorded.verdict, recorded.version, order})
			}
		}
	}
}

// restsOnSettings reports whether other settings could have given the recorded verdict.
func restsOnSettings(result *engine.Result, recorded scenario.Decision) bool {
	cause := result.Steps[result.Cause]
	if recorded == scenario.Allow && result.Decision() != scenario.Allow {
		return cause.Rule != nil || cause.Hook != nil || !slices.ContainsFunc(result.Steps, func(s engine.Step) bool { return objects(s) && !lacksGrant(s) })
	}
	return slices.ContainsFunc(result.Steps, func(s engine.Step) bool {
		return s.Effect != "" && (s.Rule != nil || s.Hook != nil) || s.Reason == engine.SandboxAllows
	})
}

// objects reports whether a check, and not the mode, argued for a prompt.
func objects(s engine.Step) bool {
	return s.Effect == scenario.Ask && (s.Stage != engine.StageMode || s.Reason == engine.PlanHolds)
}

// lacksGrant reports whether a step objects only that no rule or folder covers something.
func lacksGrant(s engine.Step) bool {
	return s.Stage == engine.StageAllow || s.Reason == engine.OutsideFolders || s.Reason == engine.NoEditRule
}

// Reproduction returns a difference as a masked scenario that holds the one call, the rules that it met,
// and the real verdict as what it expects.
func (r *Report) Reproduction(d Difference) *scenario.Scenario {
	p, result := r.policies.in(*d.Situation), r.Explain(d.Call)
	s := &scenario.Scenario{
		Client: p.Scenario.Client, Mode: result.Mode, Home: p.Scenario.Home, Cwd: d.Folder,
		Calls: []scenario.Call{d.Made()},
	}
	s.Calls[0].Expect = d.Real
	for _, list := range settings.Lists() {
		for _, step := range result.Steps {
			if step.Rule != nil && step.Rule.List == list {
				s = addRules(s, list, step.Rule.Text)
			}
		}
	}
	s.Set("version", jsontree.NewString(d.Version))
	masked, _ := mask.Scenario(s)
	return masked
}
