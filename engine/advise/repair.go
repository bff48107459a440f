package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// neverLooser makes the repair of a deny or ask rule one that lets nothing new through. The rule stays
// beside it unless it matches nothing, or nothing more. What would weaken another rule is not offered.
func (m mender) neverLooser(r *settings.Rule, s slip) slip {
	if r.List == scenario.Allow || s.meant == nil {
		return s
	}
	covered := false
	for _, text := range s.meant {
		meant := respelled(r, text)
		if _, denies := outrankedBy(m.withAlso(meant), meant); isException(meant) || denies != nil {
			return s.withheld()
		}
		covered = covered || text == r.Text || m.standsIn(meant, r)
	}
	if !covered && !s.inert && !matchesNothing(r) {
		s.meant = append([]string{r.Text}, s.meant...)
	}
	return s
}

// withAlso returns the deny rules' policy with one more ask rule. Other rules need no more than m's own.
func (m mender) withAlso(ask *settings.Rule) *engine.Policy {
	if ask.List != scenario.Ask {
		return m.Policy
	}
	return m.Only(append(slices.DeleteFunc(Live(m.Policy), func(r *settings.Rule) bool { return r.List != scenario.Deny }), ask)...)
}

// standsIn reports whether a rule stops all that another does. A wildcard does not stand in for a deny
// rule that spells out what an ask rule spells out too, since it would yield to that.
func (m mender) standsIn(meant, r *settings.Rule) bool {
	if meant.Skipped || !isCommandRule(r) || !covers(m.Policy, meant, r) {
		return false
	}
	text, _ := stem(r)
	command := rule.NewCommand(text)
	return r.List != scenario.Deny || !r.Spells(command) ||
		!slices.ContainsFunc(Live(m.Policy), func(ask *settings.Rule) bool { return ask.List == scenario.Ask && ask.Spells(command) })
}

// matchesNothing reports whether a rule's text rules out every call.
func matchesNothing(r *settings.Rule) bool {
	text, _ := stem(r)
	switch {
	case r.Skipped, r.Malformed:
		return true
	case isCommandRule(r):
		return r.Form != rule.Wildcard && strings.TrimSpace(text) != text
	case isPathRule(r):
		return strings.HasPrefix(r.Content, "../")
	case r.Tool == tool.WebFetch:
		return r.Form != rule.WholeTool && (!strings.HasPrefix(r.Content, "domain:") || strings.Contains(r.Content, "/"))
	}
	return !r.IsMCP() && !slices.ContainsFunc(tool.All(), func(t tool.Tool) bool { return r.NamesTool(t.Name) || r.Tool == t.Name })
}

// withheld returns the slip without an offer.
func (s slip) withheld() slip {
	s.meant, s.unsaid = nil, s.meant
	return s
}

// offered returns what a near miss was meant to say, unless that would let something through that its
// rule stops, or let something harmful run that its rule does not.
func (m mender) offered(miss NearMiss) []string {
	if miss.Rule.List != scenario.Allow {
		return m.neverLooser(miss.Rule, slip{meant: miss.Meant, inert: m.slipIn(miss.Rule).inert}).meant
	}
	had := harmOf(m.Policy, miss.Rule.Text)
	if slices.ContainsFunc(harmOf(m.Policy, miss.Meant...), func(s Sample) bool { return !s.among(had) }) {
		return nil
	}
	return miss.Meant
}
