package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/span"
)

// Notes on a deny or ask rule that matches, and that Claude Code never tries.
const (
	LineRuleSkipped Reason = "rule.lineSkipped"
	PartUnseen      Reason = "rule.partUnseen"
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
	if c.Unseen {
		for _, m := range b.ask.matching(denies, readings, (*rule.Rule).MatchesCommand) {
			b.add(noted, StageAllow, PartUnseen, c.Span).Rule = m.rule
		}
		return
	}
	outranked := len(denies) > 0 && b.exactAskOutranksDeny(readings)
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

func (b *bashTrial) matchedPart(m match, c *shell.Command) {
	b.matched(m.rule, RuleMatches, c.Span)
	if part := &b.Parts[b.part]; !m.reading.Skipped.Empty() && len(part.Skipped) == 0 {
		skipped := m.reading.Skipped
		skipped.End = skipped.Start + len(strings.TrimRight(skipped.In(b.line.Text), " \t"))
		part.Skipped = []span.Span{skipped}
	}
}

// restrictLine applies the deny and ask rules to the line as a whole.
func (b *bashTrial) restrictLine(facts lineFacts) {
	if !b.restrictsCommands() {
		return
	}
	if at := b.line.HereCat; b.denySeesHereCat() {
		for _, m := range b.deny.matching(nil, []shell.Reading{{Text: at.In(b.line.Text)}}, (*rule.Rule).MatchesCommand) {
			b.matched(m.rule, RuleMatches, at)
		}
	}
	readings := b.line.Readings(make([]shell.Reading, 0, 4))
	spans, inPieces := b.wildcardsSpanParts(facts), b.approvedInPieces(facts)
	var joined []shell.Reading
	if spans || inPieces {
		joined = b.line.WildcardReadings()
	}
	for _, rules := range [...]*ruleIndex{&b.deny, &b.ask} {
		spelt := rules.matching(nil, readings, (*rule.Rule).Spells)
		for i, m := range rules.matching(spelt, joined, (*rule.Rule).MatchesCommand) {
			switch {
			case slices.ContainsFunc(b.Steps, func(s Step) bool { return s.Rule == m.rule }):
			case inPieces && (i >= len(spelt) || rules == &b.ask):
				b.add(noted, StageAllow, LineRuleSkipped, b.subject()).Rule = m.rule
			default:
				b.matched(m.rule, LineMatches, b.subject())
			}
		}
	}
}
