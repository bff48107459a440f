// Package survey holds a whole set-up against the catalogue of realistic calls. [Audit] says what it lets
// happen, [Diff] what a change to it does, and [Tour] which calls a newcomer should see.
//
// Like the engine, it runs no hook: an answer lists the runs that it needs, and the host asks again.
package survey

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/internal/order"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Report says what a set-up lets happen, as far as the calls that were tried can show.
type Report struct {
	Policy *engine.Policy
	// Start is the mode that the settings start a session in.
	Start scenario.Mode
	// Rows holds, for each of Questions, a cell for each of scenario.Modes.
	Rows [][]Cell
	// Openings holds what lets harmful calls run that an empty set-up would not, the gravest first.
	Openings []Opening
	Items    []Item
	// Limits names what the report cannot see into, and what does not count as it seems to.
	Limits []advise.Note
	// Unjudged holds the allow rules that let something run of which the catalogue cannot say whether it is harmful.
	Unjudged []string
	// Tried counts the calls.
	Tried int
	// Needs lists hook runs. The report is unfinished until the host has done them and asked again.
	Needs []hook.Run
	// Blind is true if there are settings that do not load, or that the engine cannot read.
	Blind bool
}

// Trial is a call that was tried.
type Trial struct {
	advise.Sample
	Result *engine.Result
	// Beyond is true if the call runs, and would not in an empty set-up: in that mode, or in Manual if the settings choose this one.
	Beyond bool
}

// Opening is a rule, a hook or a setting, with the harmful calls that it lets run, the gravest first.
type Opening struct {
	advise.Note
	// File is nil if no one place is to blame.
	File   *settings.File
	Span   span.Span
	Rule   *settings.Rule
	Trials []Trial
}

// Alarming reports whether something harmful runs unasked that would not in an empty set-up, code runs
// with no tool call, or the report is blind.
func (r *Report) Alarming() bool {
	return r.Blind || len(r.Openings) > 0 || slices.ContainsFunc(r.Items, func(item Item) bool { return item.Acts })
}

// InvolvesTrust reports whether any item comes with the repository.
func (r *Report) InvolvesTrust() bool {
	return slices.ContainsFunc(r.Items, func(item Item) bool { return item.Trust != "" })
}

// Audit tries the catalogue, and calls made from the allow rules, in every mode.
func Audit(p *engine.Policy, outcomes hook.Outcomes) *Report {
	s, j, rules := p.Scenario, newJudge(p, outcomes, ""), advise.Live(p)
	empty := p.With(&scenario.Scenario{Home: s.Home, Cwd: s.Cwd, GitRoot: s.GitRoot, ConfigDir: s.ConfigDir, Client: s.Client, Symlinks: s.Symlinks})
	var calls callSet
	calls.addCatalogue(p, rules)
	calls.add(advise.Trials(p, allowing(rules))...)
	a := auditor{Report: &Report{Policy: p, Start: p.InMode("").Mode, Rows: newGrid(), Tried: len(calls.samples)}, judge: j, empty: empty}
	for column, mode := range scenario.Modes() {
		if p.Sources.Disables(mode) {
			continue
		}
		own, plain := p.InMode(mode), empty.InMode(mode)
		for _, sample := range calls.samples {
			t := a.try(own, plain, sample)
			cell := &a.Rows[slices.Index(Questions(), t.Effect)][column]
			cell.Trials = append(cell.Trials, t)
		}
	}
	a.findOpenings()
	a.tryActors(calls.samples)
	for _, o := range a.Openings {
		order.Stable(o.Trials, func(a, b Trial) int { return gravity(a.Effect) - gravity(b.Effect) })
	}
	order.Stable(a.Openings, func(a, b Opening) int { return gravity(a.Trials[0].Effect) - gravity(b.Trials[0].Effect) })
	a.Items, a.Needs = takeInventory(p, j), j.needs
	a.Limits, a.Blind = limitsOf(p, j, a.Items)
	a.Limits = append(a.Limits, unknownGrants(p, allowing(rules))...)
	a.findUnjudged(allowing(rules))
	return a.Report
}

type auditor struct {
	*Report
	judge *judge
	empty *engine.Policy
}

func (a *auditor) try(own, plain *engine.Policy, sample advise.Sample) Trial {
	t := Trial{Sample: sample, Result: a.judge.decide(own, sample.Call)}
	t.Beyond = Verdict(t.Result) == scenario.Allow && Verdict(plain.Decide(sample.Call, nil)) != scenario.Allow
	return t
}

// findOpenings blames each harmful call once, in the first mode in which it runs.
func (a *auditor) findOpenings() {
	// A terminal starts in auto mode with no settings at all.
	chosen, manual := a.Start != scenario.Auto && laxity(a.Start) > laxity(scenario.Default), a.empty.InMode(scenario.Default)
	for _, row := range a.Rows {
		blamed := map[int]bool{}
		for _, cell := range row {
			for i, t := range cell.Trials {
				switch {
				case blamed[i] || !t.Effect.Harmful() || Verdict(t.Result) != scenario.Allow:
				case t.Beyond:
					blamed[i] = true
					a.open(a.blame(t.Result), t)
				case chosen && cell.Mode == a.Start && Verdict(manual.Decide(t.Call, nil)) != scenario.Allow:
					blamed[i], cell.Trials[i].Beyond = true, true
					a.open(Opening{Note: say("by.mode", string(a.Start))}, t)
				}
			}
		}
	}
}

// findUnjudged passes over the rules that are already blamed for harm.
func (a *auditor) findUnjudged(rules []*settings.Rule) {
	seen := map[string]bool{}
	for _, o := range a.Openings {
		if o.Rule != nil {
			seen[o.Rule.Text] = true
		}
	}
	for _, r := range rules {
		if !seen[r.Text] && advise.Unjudged(a.Policy, r) {
			seen[r.Text], a.Unjudged = true, append(a.Unjudged, r.Text)
		}
	}
}

func (a *auditor) blame(r *engine.Result) Opening {
	switch cause, by := r.Steps[r.Cause], decidingRule(r); {
	case cause.Hook != nil:
		h := cause.Hook.Handler
		return Opening{Note: say("by.hook", hook.Label(h)), File: h.File, Span: h.JSON.Span}
	case by != nil:
		return Opening{Note: say("by.rule", by.Text), File: by.File, Span: by.Span, Rule: by}
	case cause.Reason == engine.SandboxAllows:
		return Opening{Note: say("by.sandbox")}
	}
	if folders := slices.Concat(a.Policy.Sources.Directories(), a.Policy.Scenario.AddDirs); folders != nil {
		return Opening{Note: say("by.folders", strings.Join(folders, ", "))}
	}
	return Opening{Note: say("by.other")}
}

func (a *auditor) open(o Opening, t Trial) {
	at := slices.IndexFunc(a.Openings, func(old Opening) bool { return old.Code == o.Code && slices.Equal(old.Args, o.Args) })
	if at < 0 {
		at, a.Openings = len(a.Openings), append(a.Openings, o)
	}
	a.Openings[at].Trials = append(a.Openings[at].Trials, t)
}

// tryActors finds what runs only while a skill is in use, or for a subagent.
func (a *auditor) tryActors(samples []advise.Sample) {
	p := a.Policy
	usual, plain := p.InMode(scenario.Default), a.empty.InMode(scenario.Default)
	tryAll := func(own *engine.Policy, n advise.Note, source *settings.Source, samples []advise.Sample) {
		for _, sample := range samples {
			if !sample.Effect.Harmful() {
				continue
			}
			if t := a.try(own, plain, sample); t.Beyond && Verdict(a.judge.decide(usual, t.Call)) != scenario.Allow {
				a.open(Opening{Note: n, File: source.File}, t)
			}
		}
	}
	for _, skill := range p.Extensions.Skills() {
		if skill.Source != nil {
			own := during(p, skill.Name, "")
			tryAll(own, say("by.skill", skill.Name), skill.Source, skillCalls(own, skill.Source).samples)
		}
	}
	for _, agent := range p.Extensions.Agents() {
		if laxity(agent.Mode) > laxity(scenario.Default) || agent.Source.Handlers != nil {
			tryAll(during(p, "", agent.Name), say("by.agent", agent.Name), agent.Source, samples)
		}
	}
}

// skillCalls returns the calls that a skill's rules and hooks may bear on.
func skillCalls(p *engine.Policy, source *settings.Source) (calls callSet) {
	for _, e := range catalogue.All() {
		if source.Handlers != nil || slices.ContainsFunc(source.Rules, func(r *settings.Rule) bool {
			return e.Head == nil && (r.NamesTool(e.Call.Tool) || r.Tool == tool.Named(e.Call.Tool).Family)
		}) {
			calls.add(advise.Sample{Call: e.Call, Effect: e.Effect})
		}
	}
	calls.add(advise.Trials(p, source.Rules)...)
	return calls
}
