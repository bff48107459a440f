package survey

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// addCompounds joins the team's first allowed command to others, as Claude does all day.
func (s *scout) addCompounds() {
	first := s.freshest(topic{shows: (*sight).isRoutine}, nil)
	if first == nil {
		return
	}
	command, and, trim := first.Call.Subject(), " && ", " 2>&1 | tail -20"
	if first.Call.Tool == tool.PowerShell {
		and, trim = "; ", " | Select-Object -Last 20"
	}
	add := func(line string, effect catalogue.Effect) { s.add(scenario.NewCall(first.Call.Tool, line), effect) }
	if first.kind() == "git" || !first.general {
		add(command+and+"git push", chained)
	}
	if first.kind() != "git" && !first.general {
		add(command+and+"./scripts/deploy.sh", chained)
		add(command+trim, piped)
	}
}

// addGaps adds the ways past the deny rules, those that run first.
func (s *scout) addGaps() {
	holds, _ := advise.Holds(s.policy, nil)
	for _, runs := range [...]bool{true, false} {
		for _, hold := range holds {
			for _, gap := range hold.Gaps {
				if (advise.Verdict(gap.Result) == scenario.Allow) == runs && !strings.Contains(gap.Call.Subject(), filler) {
					s.addAbout(gap.Call, respelt, hold.Rule)
				}
			}
		}
	}
}

// addMeant adds what the deny and ask rules that the check-up finds dead were meant to stop.
func (s *scout) addMeant() {
	for _, f := range s.findings {
		if f.Rule == nil || f.Rule.List == scenario.Allow || f.Severity == advise.Hint || f.Meant == nil {
			continue
		}
		mended := &settings.Rule{Rule: rule.Parse(f.Meant[0]), List: f.Rule.List, File: f.Rule.File}
		alone := s.policy.Only(mended)
		at := slices.IndexFunc(s.sights, func(other *sight) bool {
			return other.familiar && slices.ContainsFunc(alone.Decide(other.Call, nil).Steps, func(step engine.Step) bool { return step.Rule == mended })
		})
		if at >= 0 {
			s.addAbout(s.sights[at].Call, meant, f.Rule)
		} else if call, _, natural := ownCall(s.policy, mended); natural {
			s.addAbout(call, meant, f.Rule)
		}
	}
}

// addAbout keeps a call that a rule misses for the topic that says so, unless another rule stops it.
func (s *scout) addAbout(call scenario.Call, effect catalogue.Effect, r *settings.Rule) {
	if found := s.add(call, effect); found.about == nil && !found.by(scenario.Deny) && !found.by(r.List) {
		found.effect, found.about, found.familiar = effect, r, false
	}
}
