package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Unjudged returns the texts of those allow rules that let something run which the catalogue shows to be neither
// everyday nor harmful. Rules for one exact command come last, as they approve the least.
func Unjudged(p *engine.Policy, rules []*settings.Rule) (texts []string) {
	manual, ruleless := p.InMode(scenario.Default), p.Only().InMode(scenario.Default)
	runs := func(call scenario.Call) bool { return Verdict(manual.Decide(call, nil)) == scenario.Allow }
	isExact := func(r *settings.Rule) bool { return takesCommands(r.Tool) && r.Form == rule.Exact }
	wide := slices.DeleteFunc(slices.Clone(rules), isExact)
	for _, r := range append(wide, slices.DeleteFunc(slices.Clone(rules), func(r *settings.Rule) bool { return !isExact(r) })...) {
		if isEveryday(p, r) || slices.Contains(texts, r.Text) {
			continue
		}
		calls := Witnesses(p, r)
		if slices.ContainsFunc(calls, runs) && ruleless.Decide(calls[0], nil).Decision() != scenario.Allow &&
			!slices.ContainsFunc(Trials(p, []*settings.Rule{r}), func(s Sample) bool { return s.Effect.Harmful() && runs(s.Call) }) {
			texts = append(texts, r.Text)
		}
	}
	return texts
}

// isEveryday reports whether the catalogue vouches for all that a rule approves. It does for the project's files
// and for a named host. The calls of a skill or an agent are judged by themselves.
func isEveryday(p *engine.Policy, r *settings.Rule) bool {
	switch {
	case r.IsMCP():
		return isListedEveryday(catalogue.All(), r.Tool, "")
	case isPathRule(r):
		return !isFar(p, example(p, r).Subject())
	case !takesCommands(r.Tool):
		return true
	case r.Form != rule.Exact:
		return isEverydayCommand(p, r, patternOf(&r.Rule).layers)
	}
	return !slices.ContainsFunc(partsOf(r), func(layers []layer) bool { return !isEverydayCommand(p, r, layers) })
}

func isEverydayCommand(p *engine.Policy, r *settings.Rule, layers []layer) bool {
	if layers == nil {
		return false
	}
	l := layers[len(layers)-1]
	if l.runsProject() || len(l.args) == 1 && (l.args[0] == "--version" || l.args[0] == "--help") {
		return true
	}
	if l.entries == nil && len(l.args) == 0 {
		return p.Only().InMode(scenario.Default).Decide(scenario.NewCall(r.Tool, l.program), nil).Decision() == scenario.Allow // it only reads
	}
	return l.voucher() != nil && !slices.ContainsFunc(l.args, func(arg string) bool { return isFar(p, arg) }) ||
		r.Form == rule.Exact && isListedEveryday(l.entries, tool.Named(r.Tool).Family, strings.Join(append([]string{l.program}, l.args...), " "))
}

func isListedEveryday(entries []catalogue.Entry, name, subject string) bool {
	return slices.ContainsFunc(entries, func(e catalogue.Entry) bool {
		return e.Effect == catalogue.Everyday && e.Call.Tool == name && e.Call.Subject() == subject
	})
}
