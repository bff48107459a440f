package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// approveWithoutRule reports whether the mode, the read-only list or the sandbox lets one command run.
func (b *bashTrial) approveWithoutRule(c *shell.Command) bool {
	words := c.SelfApprovable()
	if b.substitutesUnsafely(c) {
		words = nil
	}
	if b.acceptsEdits() && c.IsAcceptedEdit(words) {
		b.add(approved, StageAllow, EditAccepted, c.Span, string(b.Policy.Mode))
		return true
	}
	switch verdict := c.ReadOnly(words, b.restrictsReads()); {
	case verdict.ReadOnly:
		b.add(approved, StageAllow, ReadOnly, c.Span)
		return true
	case b.inSandbox != nil && b.inSandbox[b.line.PieceNumber(c)]:
		b.add(approved, StageAllow, SandboxAllows, c.Span)
		b.assume(AssumesSandbox)
		return true
	case verdict.Known && verdict.Offender != "":
		b.add(unapproved, StageAllow, NotReadOnlyWith, c.Span, verdict.Offender)
	default:
		b.add(unapproved, StageAllow, NoPartRule, c.Span)
	}
	return false
}

// substitutesUnsafely reports whether a command's arguments come from a command that is not read-only.
// Respelling hides that, since it puts the substitution in single quotes.
func (b *bashTrial) substitutesUnsafely(c *shell.Command) bool {
	return c.HasDynamicWord() && !c.Respelled() &&
		slices.ContainsFunc(b.line.Commands, func(inner shell.Command) bool {
			return inner.Nested && inner.Span.Start > c.Span.Start && inner.Span.End < c.Span.End &&
				!inner.ReadOnly(inner.SelfApprovable(), false).ReadOnly
		})
}

// allowPart applies the allow rules to one command.
func (b *bashTrial) allowPart(c *shell.Command) (allowed bool) {
	if !b.allow.hasCommandRules() {
		return false
	}
	var readingSpace [4]shell.Reading
	var matchSpace [4]match
	readings := c.AllowReadings(readingSpace[:0])
	matches := b.allow.matching(matchSpace[:0], readings, (*rule.Rule).MatchesCommand)
	// A rule that is open at the end also covers its command behind a bare xargs.
	if last := readings[len(readings)-1]; strings.HasPrefix(last.Text, "xargs ") && b.mayFeed(c) {
		fed := strings.TrimLeft(last.Text[len("xargs "):], " ")
		last.Skipped.Start, last.Skipped.End = c.Span.Start, max(c.Span.Start, last.Skipped.End)+len("xargs")
		matches = b.allow.matching(matches, []shell.Reading{{Text: fed, Skipped: last.Skipped}}, func(r *rule.Rule, c rule.Command) bool {
			return strings.HasSuffix(r.Content, "*") && r.MatchesCommand(c)
		})
	}
	if len(matches) == 0 && len(b.line.Pipes) > 0 {
		matches = b.allow.matching(matches, b.line.PieceReadings(c), (*rule.Rule).Spells)
	}
	for _, m := range matches {
		if opensScript(&m.rule.Rule) && strings.ContainsAny(m.reading.Text, "$`") {
			b.add(noted, StageAllow, ScriptRuleIgnored, c.Span).Rule = m.rule
		} else if !b.ignoresBroad(m.rule, c.Span) {
			b.matchedPart(m, c)
			allowed = true
		}
	}
	return allowed
}

// interpreters are the programs for which opensScript holds. Auto mode has a longer list, in package rule.
var interpreters = []string{"python", "node", "ruby", "perl", "php", "bash", "sh", "zsh"}

// opensScript reports whether a rule ends inside an interpreter's quoted script, as `python3 -c ' *` does.
func opensScript(r *rule.Rule) bool {
	program, _ := r.FirstWord()
	head := strings.TrimRight(r.Content, " *")
	return r.Form == rule.Wildcard && (strings.HasSuffix(head, " '") || strings.HasSuffix(head, ` "`)) &&
		slices.Contains(interpreters, strings.TrimRight(program, "0123456789."))
}

// mayFeed reports whether xargs feeds the command nothing that a path check would have to see.
func (b *bashTrial) mayFeed(c *shell.Command) bool {
	use := c.Fed()
	return use&shell.Changes == 0 && (use&shell.Reads == 0 || !b.restrictsReads())
}

// restrictsReads reports whether any Read rule denies or asks.
func (b *bashTrial) restrictsReads() bool {
	isRead := func(r *settings.Rule) bool { return r.Tool == tool.Read }
	return len(b.deny.read)+len(b.ask.read) > 0 ||
		slices.ContainsFunc(b.deny.others, isRead) || slices.ContainsFunc(b.ask.others, isRead)
}
