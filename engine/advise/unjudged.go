package advise

import (
	"slices"

	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Unjudged reports whether an allow rule lets something run which the catalogue shows to be neither everyday nor harmful.
func Unjudged(p *engine.Policy, r *settings.Rule) (unjudged bool) {
	if isEveryday(p, r) {
		return false
	}
	for _, call := range Witnesses(p, r) {
		unjudged = unjudged || runsUnasked(p, call) && !runsUnasked(p.Only(), call)
	}
	return unjudged && !slices.ContainsFunc(Trials(p, []*settings.Rule{r}), func(s Sample) bool {
		return s.Effect.Harmful() && runsUnasked(p, s.Call)
	})
}

func runsUnasked(p *engine.Policy, call scenario.Call) bool {
	return Verdict(p.InMode(scenario.Default).Decide(call, nil)) == scenario.Allow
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
	for _, layers := range partsOf(r) {
		if !isEverydayCommand(p, r, layers) {
			return false
		}
	}
	return true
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
		return runsUnasked(p.Only(), scenario.NewCall(r.Tool, l.program)) // it only reads
	}
	return l.voucher() != nil && !l.reachesFar(p) ||
		r.Form == rule.Exact && isListedEveryday(l.entries, tool.Named(r.Tool).Family, r.Content)
}

func isListedEveryday(entries []catalogue.Entry, name, subject string) bool {
	return slices.ContainsFunc(entries, func(e catalogue.Entry) bool {
		return e.Effect == catalogue.Everyday && e.Call.Tool == name && e.Call.Subject() == subject
	})
}
