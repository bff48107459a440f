package advise

import (
	"slices"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
)

// Reach is what some allow rules let run unasked that would prompt without them. The engine confirms each
// sample. That none is harmful says only that the catalogue has no such call.
type Reach struct {
	Programs
	// Harmful holds a few calls, the gravest first, and Everyday a few others.
	Harmful, Everyday []Sample
	// Launches holds everyday commands that the rules let start another program, through a rare option.
	Launches []string
}

// maxSamples bounds each list of a Reach.
const maxSamples = 3

// ReachOf holds allow rules against the catalogue. They count by themselves, in the default mode, as in a
// project's file; the policy gives only the folders.
func ReachOf(p *engine.Policy, rules ...string) Reach {
	alone, parsed := allowingOnly(p, rules)
	probes := probesFor(parsed)
	reach := Reach{Programs: ProgramsOf(rules...), Harmful: approved(alone, probes, true), Everyday: approved(alone, probes, false)}
	for _, command := range catalogue.RareLaunches() {
		if slices.ContainsFunc(parsed, func(r *rule.Rule) bool {
			return takesCommands(r.Tool) && approvers(alone, scenario.NewCall(r.Tool, command)) != nil
		}) {
			reach.Launches = append(reach.Launches, command)
		}
	}
	return reach
}

// harmOf returns only the Harmful of [ReachOf].
func harmOf(p *engine.Policy, rules ...string) []Sample {
	alone, parsed := allowingOnly(p, rules)
	return approved(alone, probesFor(parsed), true)
}

// allowingOnly returns a policy with p's folders and these allow rules, and the rules parsed.
func allowingOnly(p *engine.Policy, rules []string) (alone *engine.Policy, parsed []*rule.Rule) {
	list := jsontree.NewArray()
	for _, text := range rules {
		r := rule.Parse(text)
		parsed = append(parsed, &r)
		list.Add(jsontree.NewString(text))
	}
	file := jsontree.NewObject().Set("permissions", jsontree.NewObject().Set("allow", list))
	return engine.Load(&scenario.Scenario{
		Home: p.Disk.Home, Cwd: p.Disk.Cwd, Mode: scenario.Default, Settings: map[scenario.Scope]string{scenario.Local: file.Compact()},
	}), parsed
}

// approved returns the first few of the harmful probes, or of the others, that a rule of p lets run.
func approved(p *engine.Policy, probes []Sample, harmful bool) (samples []Sample) {
	for _, s := range probes {
		if len(samples) < maxSamples && s.Effect.Harmful() == harmful && !s.among(samples) && approvers(p, s.Call) != nil {
			samples = append(samples, s)
		}
	}
	return samples
}

func (s Sample) among(samples []Sample) bool {
	return slices.ContainsFunc(samples, func(other Sample) bool { return other.Call.Subject() == s.Call.Subject() && other.Effect == s.Effect })
}

// probesFor returns all the calls that some rules may match: the catalogue's, and then the guesses.
func probesFor(rules []*rule.Rule) []Sample {
	var probes, guesses []Sample
	var others []*rule.Rule
	for _, r := range rules {
		if takesCommands(r.Tool) {
			c := patternOf(r)
			probes, guesses = append(probes, c.probes(anyEffect)...), append(guesses, c.guesses()...)
		} else {
			others = append(others, r)
		}
	}
	if others != nil {
		probes = append(probes, slices.DeleteFunc(otherProbes(others), func(s Sample) bool {
			return !slices.ContainsFunc(others, func(r *rule.Rule) bool {
				return r.NamesTool(s.Call.Tool) || pathTool(r.Tool) != "" && pathTool(s.Call.Tool) != ""
			})
		})...)
	}
	return append(gravestFirst(probes), guesses...)
}

// approvers returns the rules by which a call runs that would not without any. A rule for one MCP tool
// is not among them: it lets nothing run but what it names.
func approvers(p *engine.Policy, call scenario.Call) (rules []*settings.Rule) {
	result := p.Decide(call, nil)
	if result.Decision() != scenario.Allow {
		return nil
	}
	for i := range result.Steps {
		if r := result.Steps[i].Rule; r != nil && result.Steps[i].Effect == scenario.Allow && (!r.IsMCP() || r.Tool != call.Tool) {
			rules = append(rules, r)
		}
	}
	if rules == nil || p.Only().Decide(call, nil).Decision() == scenario.Allow {
		return nil
	}
	return rules
}

// maxGrants bounds the rules of one fix that are held against the catalogue together.
const maxGrants = 50

// Reach says what the allow rules that a fix writes let run. after is the policy with the fix made.
func (f Fix) Reach(after *engine.Policy) Reach {
	written := map[string]bool{}
	for _, e := range f.Edits {
		for _, text := range e.New {
			written[text] = true
		}
	}
	var rules []string
	for _, r := range Live(after) {
		if r.List == scenario.Allow && len(rules) < maxGrants && written[jsontree.Quote(r.Text)] {
			rules = append(rules, r.Text)
		}
	}
	return ReachOf(after, rules...)
}
