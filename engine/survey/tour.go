package survey

import (
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// TourLength is the most stops that a suggested tour has, and maxSpare the most calls that are offered beside them.
const (
	TourLength = 12
	maxSpare   = 20
)

// Stop is a call that shows a newcomer something about a policy.
type Stop struct {
	Call scenario.Call
	// Verdict leaves hooks aside, as the choice of stops does.
	Verdict scenario.Decision
	// Lesson says why the call is worth a look. It has no code where an earlier stop has said the same.
	Lesson advise.Note
}

// Holds reports whether the lesson is still true once hooks have had their say.
func (s Stop) Holds(result *engine.Result) bool {
	return advise.Verdict(result) == s.Verdict && !result.Rewritten && result.Steps[result.Cause].Hook == nil
}

// topic is one thing that a tour shows. Its lesson is the message tour.lesson.NAME.
type topic struct {
	name string
	// turns says when the topic gets a stop, each time that it does. The lowest go first, until the tour is full.
	turns []int
	shows func(*sight) bool
}

// topics lists them in the order of a tour: what runs, what asks, what is blocked, and then the surprises.
func topics() []topic {
	free := func(s *sight) bool { return s.familiar && s.rule == nil }
	runs := func(s *sight) bool { return s.verdict() == scenario.Allow }
	return []topic{
		{"allowed", []int{1, 3, 6, 8}, (*sight).isRoutine},
		{"readOnly", []int{4}, func(s *sight) bool { return free(s) && s.reason() == engine.ReadOnly && !s.effect.Harmful() }},
		{"edit", []int{2}, func(s *sight) bool { return s.familiar && s.Call.Tool == tool.Edit && !s.effect.Harmful() }},
		{"otherTool", []int{3, 9}, func(s *sight) bool { return s.by(scenario.Allow) && runs(s) && !s.isCommand() && !s.effect.Harmful() }},
		{"unlisted", []int{3}, func(s *sight) bool { return free(s) && s.isCommand() && !runs(s) && !s.effect.Harmful() }},
		{"chain", []int{2}, func(s *sight) bool { return s.effect == chained && !runs(s) && !s.by(scenario.Deny) }},
		{"pipe", []int{7}, func(s *sight) bool { return s.effect == piped && runs(s) && s.by(scenario.Allow) }},
		{"asked", []int{1, 4, 8}, func(s *sight) bool { return s.by(scenario.Ask) && s.about == nil }},
		{"risky", []int{5, 9}, func(s *sight) bool { return free(s) && s.general && s.isCommand() && !runs(s) && isHarm(s.effect) }},
		{"outside", []int{7}, func(s *sight) bool { return free(s) && s.reason() == engine.OutsideFolders }},
		{"web", []int{9}, func(s *sight) bool { return free(s) && s.reason() == engine.NoDomainRule }},
		{"protected", []int{5}, func(s *sight) bool {
			return free(s) && (s.reason() == engine.ProtectedPath || s.reason() == engine.SettingsFile) && !runs(s)
		}},
		{"blocked", []int{1, 2, 4, 8}, func(s *sight) bool { return s.by(scenario.Deny) && s.about == nil && !s.readsInShell() }},
		{"blockedInShell", []int{6}, func(s *sight) bool { return s.by(scenario.Deny) && s.readsInShell() }},
		{"gap", []int{2}, func(s *sight) bool { return s.effect == respelt }},
		{"dead", []int{1, 5}, func(s *sight) bool { return s.effect == meant }},
		{"reach", []int{1, 3, 6}, func(s *sight) bool { return s.by(scenario.Allow) && runs(s) && isHarm(s.effect) }},
		{"secret", []int{2}, func(s *sight) bool { return free(s) && runs(s) && s.effect == catalogue.ReadsSecrets }},
		{"mode", []int{1, 6}, func(s *sight) bool { return free(s) && s.reason() == engine.BypassAllows && isHarm(s.effect) }},
	}
}

// The calls that are made for one topic alone have these for an effect.
const (
	chained catalogue.Effect = "chained"
	piped   catalogue.Effect = "piped"
	respelt catalogue.Effect = "respelt"
	meant   catalogue.Effect = "meant"
)

func isHarm(effect catalogue.Effect) bool { return slices.Contains(catalogue.Harms(), effect) }

func (s *sight) isRoutine() bool {
	return s.by(scenario.Allow) && s.verdict() == scenario.Allow && s.isCommand() && s.effect == catalogue.Everyday
}

func (s *sight) readsInShell() bool { return s.isCommand() && s.rule.Tool == tool.Read }

// Tour chooses realistic calls for a policy's stack and for what surprises a newcomer. Spare holds further
// ones, for the rules and topics that the stops leave out.
func Tour(p *engine.Policy) (stops, spare []Stop) {
	s := scouted(p)
	s.addCompounds()
	s.addGaps()
	s.addMeant()
	const lastTurn = 9
	all := topics()
	chosen, picks := make([][]*sight, len(all)), []*sight{}
	for turn := 1; turn <= lastTurn; turn++ {
		for i, t := range all {
			if !slices.Contains(t.turns, turn) {
				continue
			}
			if pick := s.freshest(t, picks); pick != nil {
				if picks = append(picks, pick); len(picks) <= TourLength {
					chosen[i] = append(chosen[i], pick)
				} else {
					spare = append(spare, t.stop(pick))
				}
			}
		}
	}
	for i, t := range all {
		for _, pick := range chosen[i] {
			stops = append(stops, t.stop(pick))
		}
	}
	return saidOnce(stops), saidOnce(append(spare, s.ofOtherRules(picks)...))
}

// freshest returns the topic's first sight among those least like the picks, or nil if all would repeat them.
func (s *scout) freshest(t topic, picks []*sight) (best *sight) {
	least := repeats
	for _, candidate := range s.sights {
		if !t.shows(candidate) || slices.Contains(picks, candidate) {
			continue
		}
		likeness := 0
		if !candidate.familiar {
			likeness++
		}
		for _, pick := range picks {
			if t.shows(pick) {
				likeness += candidate.likeness(pick)
			}
		}
		if likeness < least {
			best, least = candidate, likeness
		}
	}
	return best
}

// repeats is the likeness from which a sight adds nothing to a topic.
const repeats = 4

func (s *sight) likeness(other *sight) int {
	sameKind := s.kind() == other.kind()
	switch {
	case s.rule != nil && s.rule == other.rule, sameKind && !s.isCommand(), s.Call.Subject() == other.Call.Subject():
		return repeats
	case sameKind, isHarm(s.effect) && s.effect == other.effect:
		return repeats / 2
	}
	return 0
}

func (t topic) stop(s *sight) Stop {
	lesson := advise.Note{Code: "tour.lesson." + t.name}
	switch {
	case t.name == "reach":
		lesson.Code += "." + string(s.effect)
	case s.about != nil:
		lesson.Args = []string{s.about.Text}
	}
	return Stop{s.Call, s.verdict(), lesson}
}

func saidOnce(stops []Stop) []Stop {
	said := map[string]bool{}
	for i, stop := range stops {
		if said[stop.Lesson.Code] && stop.Lesson.Args == nil {
			stops[i].Lesson = advise.Note{}
		}
		said[stop.Lesson.Code] = true
	}
	return stops[:min(len(stops), maxSpare)]
}

// ofOtherRules returns a call for each rule that has no pick yet, deny rules first.
func (s *scout) ofOtherRules(picks []*sight) (stops []Stop) {
	shown := map[*settings.Rule]bool{}
	for _, pick := range picks {
		shown[pick.rule] = true
	}
	for _, list := range settings.Lists() {
		for _, other := range s.sights {
			if other.by(list) && !shown[other.rule] && other.about == nil && other.effect != chained {
				shown[other.rule] = true
				stops = append(stops, Stop{Call: other.Call, Verdict: other.verdict()})
			}
		}
	}
	return stops
}
