package survey

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/internal/ascii"
	"permplay/engine/scenario"
)

// judge decides thousands of calls under one set-up with few hook runs, and notes what each hook does.
type judge struct {
	// given is what the host has run, under keys that start with mark. known is the same under the engine's keys.
	given, known hook.Outcomes
	mark         string
	needs        []hook.Run
	asked        map[string]bool
	// readsMode is true if a hook may look at the mode. Otherwise one run serves all modes.
	readsMode bool
	// scouts holds the key of each command's first run.
	scouts map[string]string
	// conduct is by a handler's name.
	conduct map[string]*conduct
	doubts  []advise.Note
}

// conduct is what a hook was seen to do.
type conduct struct {
	restricts, rewrites bool
	// gap says why some run could not be simulated.
	gap hook.Remark
}

const modeKey = "permission_mode"

func newJudge(p *engine.Policy, outcomes hook.Outcomes, mark string) *judge {
	j := &judge{given: outcomes, known: hook.Outcomes{}, mark: mark, asked: map[string]bool{}, scouts: map[string]string{}, conduct: map[string]*conduct{}}
	for _, source := range p.Sources {
		j.readsMode = j.readsMode || strings.Contains(source.Text, modeKey)
	}
	for _, text := range p.Scenario.Files {
		j.readsMode = j.readsMode || strings.Contains(text, modeKey)
	}
	return j
}

func (j *judge) decide(p *engine.Policy, call scenario.Call) *engine.Result {
	for {
		result, learnt := p.Decide(call, j.known), false
		for _, run := range result.Needs {
			if outcome, done := j.outcome(run, result.Mode); done {
				j.known[run.Key], learnt = outcome, true
			}
		}
		if !learnt {
			j.observe(result)
			return result
		}
	}
}

// stalls are the gaps that cost seconds, or that no other input would get past.
const stalls = gap.Endless + " " + gap.Memory + " " + gap.Crashed + " " + gap.Unavailable + " " + gap.MissingScript

// outcome looks a run up, or else asks for it. A command's other runs wait for its first, and share a stall.
func (j *judge) outcome(run hook.Run, mode scenario.Mode) (hook.Outcome, bool) {
	if !j.readsMode {
		run.Stdin = strings.Replace(run.Stdin, modeKey+`":"`+string(mode), modeKey+`":"`+string(scenario.Default), 1)
	}
	command := strings.Join(append([]string{run.Command}, run.Args...), " ")
	run.Key = j.mark + command + "\n" + strings.Join(slices.Sorted(slices.Values(run.Env)), " ") + "\n" + run.Stdin
	j.scouts[command] = cmp.Or(j.scouts[command], run.Key)
	scouted, started := j.given[j.scouts[command]]
	if scouted.Gap.Code != "" && ascii.Listed(stalls, scouted.Gap.Code) {
		return scouted, true
	}
	outcome, done := j.given[run.Key]
	if !done && !j.asked[run.Key] && (started || j.scouts[command] == run.Key) {
		j.asked[run.Key], j.needs = true, append(j.needs, run)
	}
	return outcome, done
}

func (j *judge) observe(result *engine.Result) {
	for _, report := range result.Hooks {
		if !report.Chosen {
			continue
		}
		c := cmp.Or(j.conduct[report.Handler.Name], &conduct{})
		j.conduct[report.Handler.Name] = c
		c.restricts = c.restricts || report.Effect == scenario.Deny || report.Effect == scenario.Ask
		c.rewrites = c.rewrites || report.UpdatedInput != nil
		if report.Effect == scenario.Unknown && c.gap.Code == "" {
			c.gap = report.WhyUnknown()
		} else if report.Stated && report.Effect != "" {
			j.doubts = withNote(j.doubts, say("limit.stated", hook.Label(report.Handler)))
		}
	}
	for _, step := range result.Caveats() {
		j.doubts = withNote(j.doubts, say("limit."+string(step.Reason), step.Args...))
	}
}

// Verdict is what comes of a call, leaving aside the hooks that could not be simulated.
func Verdict(r *engine.Result) scenario.Decision {
	if r.Steps[r.Cause].Reason == engine.AgentRefused {
		return scenario.Deny
	}
	return advise.Verdict(r)
}
