package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/span"
)

func (b *bashTrial) restrictsCommands() bool {
	return b.deny.hasCommandRules() || b.ask.hasCommandRules()
}

// restrictPart applies the deny and ask rules to one command.
func (b *bashTrial) restrictPart(c *shell.Command) {
	if len(c.Words) == 0 && b.line.Compound || !b.restrictsCommands() {
		return
	}
	var space [4]shell.Reading
	readings := c.DenyReadings(space[:0])
	denies := b.deny.matching(nil, readings, (*rule.Rule).MatchesCommand)
	outranked := len(denies) > 0 && b.asksFirst(readings)
	for _, m := range denies {
		if outranked {
			b.add(noted, StageDeny, DenyOutranked, c.Span).Rule = m.rule
		} else {
			b.matchedPart(m, c)
		}
	}
	for _, m := range b.ask.matching(nil, readings, (*rule.Rule).MatchesCommand) {
		b.matchedPart(m, c)
	}
}

// asksFirst is the one exception to "deny, then ask". Rules that spell a command out are tried before
// open-ended ones, so such an ask rule outranks a deny rule that matches only by its wildcard.
func (b *bashTrial) asksFirst(readings []shell.Reading) bool {
	spells := func(rules *ruleIndex) bool { return len(rules.matching(nil, readings, (*rule.Rule).Spells)) > 0 }
	return b.line.Level < shell.Unsafe && len(b.walk.changes) < 2 && spells(&b.ask) && !spells(&b.deny)
}

func (b *bashTrial) matchedPart(m match, c *shell.Command) {
	b.matched(m.rule, RuleMatches, c.Span)
	if part := &b.Parts[b.part]; !m.reading.Skipped.Empty() && len(part.Skipped) == 0 {
		skipped := m.reading.Skipped
		skipped.End = skipped.Start + len(strings.TrimRight(skipped.In(b.line.Text), " \t"))
		part.Skipped = []span.Span{skipped}
	}
}

// restrictLine applies the deny and ask rules to the line as a whole. Wildcards reach across its
// parts only where it has a pipe, writes files, trips a path check, or cannot be analysed.
func (b *bashTrial) restrictLine() {
	if !b.restrictsCommands() {
		return
	}
	readings := b.line.Readings(make([]shell.Reading, 0, 4))
	tangled := len(b.line.Pipes) > 0 || b.line.Level >= shell.Grouped
	var joined []shell.Reading
	if tangled || b.writes || b.linePrompt || b.pathPrompts > 0 {
		joined = []shell.Reading{{Text: b.line.Joined(false)}, {Text: b.line.Joined(true)}}
	}
	for _, rules := range [...]*ruleIndex{&b.deny, &b.ask} {
		matches := rules.matching(nil, readings, (*rule.Rule).Spells)
		matches = rules.matching(matches, joined, (*rule.Rule).MatchesCommand)
		if at := b.line.HereCat; !at.Empty() && rules == &b.deny && tangled {
			for _, m := range rules.matching(nil, []shell.Reading{{Text: at.In(b.line.Text)}}, (*rule.Rule).MatchesCommand) {
				b.matched(m.rule, RuleMatches, at)
			}
		}
		for _, m := range matches {
			if !slices.ContainsFunc(b.Steps, func(s Step) bool { return s.Rule == m.rule }) {
				b.matched(m.rule, LineMatches, b.subject())
			}
		}
	}
}
