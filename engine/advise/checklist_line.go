package advise

import (
	"slices"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// checkLine divides what no allow rule approves between the pattern of the file's rule and the rest of the call.
func checkLine(p *engine.Policy, file *settings.Source, result *engine.Result) (wildcard, otherPart Check) {
	wildcard, otherPart = Check{Name: "wildcard"}, Check{Name: "other-part", Result: result}
	own := p.Only(slices.DeleteFunc(slices.Clone(file.Rules), func(r *settings.Rule) bool { return !allows(r) })...).Decide(result.Call, nil)
	matching := ruleIn(own)
	asks := prompts(p, result)
	blamed, misses := blame(alone(p, file), own, asks, matching != nil)
	for _, step := range asks {
		if !lacksRule(step) || !blamed[step.Part] || step.Stage != engine.StageAllow && len(result.Parts) > 0 {
			otherPart.Steps = append(otherPart.Steps, step)
		}
	}
	if otherPart = otherPart.with(Passed, "clear"); otherPart.Steps != nil {
		otherPart = otherPart.with(Failed, "asks")
	}
	elsewhere := ruleIn(p.Only(slices.DeleteFunc(Live(p), func(r *settings.Rule) bool { return !allows(r) })...).Decide(result.Call, nil))
	switch wildcard.Misses = misses; {
	case matching != nil && misses == nil:
		return wildcard.with(Passed, "matches", matching.Text), otherPart
	case matching != nil:
		return wildcard.with(Failed, "missesPart", matching.Text), otherPart
	case !slices.ContainsFunc(own.Steps, lacksRule):
		return wildcard.with(Unchecked, "notCompared"), otherPart
	case elsewhere != nil && asks == nil:
		wildcard.Other = elsewhere.File.Scope
		return wildcard.with(Failed, "elsewhere", elsewhere.Text), otherPart
	}
	return wildcard.with(Failed, "missesInFile"), otherPart
}

// ruleIn returns the first rule that had a say in a result, or nil.
func ruleIn(result *engine.Result) *settings.Rule {
	for _, step := range result.Steps {
		if step.Rule != nil {
			return step.Rule
		}
	}
	return nil
}

// alone returns the policy with no other settings than one file, in the default mode.
func alone(p *engine.Policy, file *settings.Source) *engine.Policy {
	s := p.Scenario.Clone()
	s.Settings, s.Mode = map[scenario.Scope]string{file.Scope: file.Text}, scenario.Default
	return p.With(s)
}

// prompts returns the steps that keep a call from running, less those that only follow from a rule being overruled.
func prompts(p *engine.Policy, result *engine.Result) (asks []engine.Step) {
	if Verdict(result) == scenario.Allow {
		return nil
	}
	heeding := p.InMode(scenario.Default).Decide(result.Call, nil) // there, no allow rule is set aside
	for _, step := range result.Steps {
		same := func(other engine.Step) bool {
			return other.Effect == step.Effect && other.Span == step.Span && !overrules(other)
		}
		if step.Effect == scenario.Ask && !overrules(step) && step.Stage != engine.StageMode && slices.ContainsFunc(heeding.Steps, same) {
			asks = append(asks, step)
		}
	}
	return asks
}

// blame returns the parts of a call that the file's rules were meant for and miss, and why they do. That is each
// part with a near miss. Failing that, and any match, it is the part with the closest rule, or else every part.
func blame(file *engine.Policy, own *engine.Result, asks []engine.Step, matches bool) (parts map[int]bool, misses []NearMiss) {
	parts = map[int]bool{}
	all, closestPart := map[int]bool{}, 0
	var closest []NearMiss
	for _, step := range own.Steps {
		asked := asks == nil && !matches || slices.ContainsFunc(asks, func(ask engine.Step) bool { return ask.Part == step.Part })
		if !lacksRule(step) || !asked || all[step.Part] {
			continue
		}
		if all[step.Part] = true; len(all) > maxParts {
			continue
		}
		call := own.Call
		if step.Part != engine.WholeCall {
			call = scenario.NewCall(call.Tool, own.Parts[step.Part].Span.In(call.Subject()))
		}
		for _, miss := range NearMisses(file, file.Decide(call, nil)) {
			switch {
			case miss.Rule.List != scenario.Allow:
			case miss.Code != "advice.miss.closest":
				parts[step.Part], misses = true, append(misses, miss)
			case closest == nil || len(miss.Args[0]) > len(closest[0].Args[0]):
				closestPart, closest = step.Part, []NearMiss{miss}
			}
		}
	}
	switch {
	case matches || misses != nil:
		return parts, misses[:min(len(misses), maxMisses)]
	case closest != nil:
		return map[int]bool{closestPart: true}, closest
	}
	return all, nil
}
