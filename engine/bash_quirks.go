package engine

import (
	"cmp"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// partFacts is what the checks of one command came to.
type partFacts struct {
	// unapproved is true if nothing approves the command, or one of its operands prompts.
	unapproved bool
	// needsNoRule is true if it passed as read-only, or as an accepted edit.
	needsNoRule bool
	// writes is true for a program that changes files, with no rule or mode to say that it may.
	writes                          bool
	operandPrompts, redirectPrompts bool
	// plantsRepository marks a write that could make the folder look like a git repository.
	plantsRepository span.Span
}

// lineFacts sums up a line's parts. It is complete before anything is said of the line as a whole.
type lineFacts struct {
	// These count parts. A faulty one is unapproved, or has a redirection that prompts.
	unapproved, operandPrompts, faulty int
	// needsNoRule and writes hold if they do for any part.
	needsNoRule, writes bool
	// prompts is true if a redirection or a change of folder does, and folderPrompts if the latter.
	prompts, folderPrompts bool
	plantsRepository       span.Span
}

func (f *lineFacts) add(part partFacts) {
	if part.unapproved {
		f.unapproved++
	}
	if part.unapproved || part.redirectPrompts {
		f.faulty++
	}
	if part.operandPrompts {
		f.operandPrompts++
	}
	f.needsNoRule, f.writes, f.prompts = f.needsNoRule || part.needsNoRule, f.writes || part.writes, f.prompts || part.redirectPrompts
	f.plantsRepository = cmp.Or(part.plantsRepository, f.plantsRepository)
}

func (b *bashTrial) passes(facts lineFacts) bool {
	return facts.unapproved == 0 && !facts.prompts && b.line.Level == shell.Clear
}

// The rest of this file is where Claude Code departs from "deny, then ask, then allow, part by part".
// Each quirk names a recorded case that fails without it.

// exactAskOutranksDeny: rules that spell a command out are tried before open-ended ones, so such an ask
// rule outranks a deny rule that matches only by its wildcard. Case: shell-map/ask-before-deny-16.
func (b *bashTrial) exactAskOutranksDeny(readings []shell.Reading) bool {
	spells := func(rules *ruleIndex) bool { return len(rules.matching(nil, readings, (*rule.Rule).Spells)) > 0 }
	return b.line.Level < shell.Unsafe && len(b.walk.changes) < 2 && spells(&b.ask) && !spells(&b.deny)
}

// wildcardsSpanParts: the wildcards of deny and ask rules reach across a line's parts only on the way to a prompt
// about a pipe, a group, a path or a lone `&`, or if the line cannot be analysed. Case: compound/whole-line-deny.
func (b *bashTrial) wildcardsSpanParts(facts lineFacts) bool {
	promptsForBackground := !b.line.Background.Empty() && b.passes(facts)
	return b.isTangled() && !b.approvedInPieces(facts) || promptsForBackground || facts.writes || facts.prompts || facts.operandPrompts > 0
}

// approvedInPieces: a pipeline whose every part is approved runs, whatever wildcard or ask rule matches the
// whole of it. Case: shell/pipe-deny-approved.
func (b *bashTrial) approvedInPieces(facts lineFacts) bool {
	return len(b.line.Pipes) > 0 && b.passes(facts) && b.line.Background.Empty() && !b.found(ruleAsked)
}

func (b *bashTrial) isTangled() bool { return len(b.line.Pipes) > 0 || b.line.Level >= shell.Grouped }

// denySeesHereCat: the `cat` of "$(cat <<'EOF' …)" is no command, except to the deny rules on a line
// with a pipe or a group. Case: shell-map/cat-denied-15.
func (b *bashTrial) denySeesHereCat() bool {
	return !b.line.HereCat.Empty() && b.isTangled()
}

// backgroundIsSafetyCheck: on a line that would otherwise run, a lone `&` prompts even under a rule for
// the whole tool or the whole line. Case: compound/allow-prefix.
func (b *bashTrial) backgroundIsSafetyCheck(facts lineFacts) bool {
	return b.passes(facts) && b.autoAcceptedEdit() < 0 || len(b.exactAllows(facts)) > 0
}

// mustBePlain: under the SDK, a part passes without a rule only on a line with no comment, expansion or
// keyword, unless the sandbox holds it. Case: compound/allow-prefix.
func (b *bashTrial) mustBePlain(facts lineFacts) bool {
	return b.Client == scenario.SDK && b.passes(facts) && facts.needsNoRule && !b.sandboxed()
}

// promptsPastExactRule: a rule for the whole line does not answer a prompt about a change of folder, nor one about a
// redirection in the only faulty part. Case: compound/whole-line-allow.
func (f lineFacts) promptsPastExactRule() bool {
	return f.folderPrompts || f.prompts && f.faulty == 1
}

// lonePathPrompts: nor does it answer a prompt about an operand, or about one part's write, if that is the line's
// only fault. Case: shell/exact-line-and-paths.
func (b *bashTrial) lonePathPrompts(facts lineFacts) bool {
	if len(b.Parts) == 1 {
		return facts.operandPrompts == 1
	}
	return facts.faulty == 1 && (facts.operandPrompts == 1 || facts.writes)
}

// exactRuleLiftsProtection: with a second fault, it answers even the prompt about a protected path.
// Case: shell/exact-line-and-protection.
func (b *bashTrial) exactRuleLiftsProtection(facts lineFacts) bool {
	return facts.faulty > 1 && b.hasStep(LineAllowed)
}

// judgedInPieces: nor does it count for a pipeline, whose pieces are each judged as a line of their own.
// Case: shell-map/complex-exact-3.
func (b *bashTrial) judgedInPieces() bool {
	return b.line.Level < shell.Unsafe && len(b.line.Pipes) > 0
}
