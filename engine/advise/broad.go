package advise

import (
	"cmp"
	"slices"

	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// overbroad finds the allow rules that let a harmful call from the catalogue run, although the deny and
// ask rules count too. Each gets the gravest such call.
func overbroad(p *engine.Policy, rules []*settings.Rule) map[*settings.Rule]Note {
	return overbroadKnowing(p, rules, nil)
}

// overbroadKnowing is overbroad, and keeps each rule's probes among its facts, if it has any.
func overbroadKnowing(p *engine.Policy, rules []*settings.Rule, known map[*settings.Rule]*facts) map[*settings.Rule]Note {
	var counted, commands []*settings.Rule
	var others []*rule.Rule
	for _, r := range rules {
		switch {
		case r.List != scenario.Allow:
		case !takesCommands(r.Tool):
			others = append(others, &r.Rule)
		case r.Form == rule.Exact:
			continue
		default:
			commands = append(commands, r)
		}
		counted = append(counted, r)
	}
	found, rulesOnly := map[*settings.Rule]Note{}, p.Only(counted...)
	for _, r := range commands {
		for _, s := range cmp.Or(known[r], &facts{}).harmfulProbes(r) {
			if slices.Contains(approvers(rulesOnly, s.Call), r) {
				found[r] = tooBroad(r, s)
				break
			}
		}
	}
	if others == nil {
		return found
	}
	for _, s := range slices.DeleteFunc(otherProbes(others), func(s Sample) bool { return !s.Effect.Harmful() }) {
		for _, r := range approvers(rulesOnly, s.Call) {
			if found[r].Code == "" {
				found[r] = tooBroad(r, s)
			}
		}
	}
	return found
}

func (f *facts) harmfulProbes(r *settings.Rule) []Sample {
	if !f.probed {
		f.probes, f.probed = patternOf(&r.Rule).probes(catalogue.Effect.Harmful), true
	}
	return f.probes
}

func tooBroad(r *settings.Rule, s Sample) Note {
	switch pathTool(s.Call.Tool) {
	case tool.Read:
		return note("broad.read", r.Text, s.Call.Subject())
	case tool.Edit:
		return note("broad.write", r.Text, s.Call.Subject())
	}
	if s.Call.Subject() == "" {
		return note("broad."+string(s.Effect), r.Text, s.Call.Tool)
	}
	return note("broad."+string(s.Effect), r.Text, s.Call.Subject())
}
