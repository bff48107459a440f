package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/powershell"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// MaxCommandBytes is the longest command that is read, some 25 times what Claude Code analyses.
const MaxCommandBytes = 256 << 10

// bashTrial is a trial of a shell line.
type bashTrial struct {
	*trial
	line *shell.Line
	walk folderWalk
	// stance says what the sandbox makes of the line. It is empty if the sandbox is off.
	stance Reason
	// inSandbox tells which pieces of a pipeline the sandbox answers for. It is nil if they are not judged apart.
	inSandbox []bool
}

// readLine parses the call's command and sees where it will run. It returns nil for a call with no
// command that can be read.
func (t *trial) readLine() *bashTrial {
	if t.class() != tool.Command || !t.hasCommand() {
		return nil
	}
	t.bash = bashTrial{trial: t, line: t.parse(t.subjectText())}
	b := &t.bash
	b.walk = b.followFolders()
	b.stance = b.sandboxStance()
	t.sandboxAnswers, b.inSandbox = b.stance == SandboxAllows, b.sandboxedPieces()
	return b
}

// hasCommand reports whether the call has a command that can be read, and says why if it has not.
func (t *trial) hasCommand() bool {
	switch text := t.subjectText(); {
	case strings.TrimSpace(text) == "":
		t.add(unmodelled, StageSetup, BadInput, span.Span{}, t.tool.Subject)
	case len(text) > MaxCommandBytes:
		t.add(unmodelled, StageSetup, CommandPastLimits, span.Span{})
	default:
		return true
	}
	return false
}

// parse analyses the line. Claude Code first drops a leading `cd` to the folder it is already in.
func (t *trial) parse(text string) *shell.Line {
	if rest, found := strings.CutPrefix(text, "cd "); found {
		if rest, found = strings.CutPrefix(rest, t.Disk.Cwd); found && strings.HasPrefix(rest, " && ") {
			rest = rest[len(" && "):]
			skipped := len(text) - len(rest)
			t.add(noted, StageSetup, StaysInFolder, span.Span{End: skipped - len(" && ")})
			text = strings.Repeat(" ", skipped) + rest // blanks keep the spans
			if strings.HasPrefix(rest, "\\\n") {
				text = text[:skipped-1] + "\n" + rest // a continuation that now starts a line
			}
		}
	}
	return t.lines.Borrow(text, t.Disk.Home)
}

// check judges each part, and then the line as a whole from what they came to.
func (b *bashTrial) check() {
	var facts lineFacts
	b.Parts = append(b.Parts, make([]Part, len(b.line.Commands))...)
	for i := range b.line.Commands {
		facts.add(b.checkPart(i))
	}
	b.part = WholeCall
	if b.line.Level < shell.Unsafe && !b.checkFolderChanges(facts.plantsRepository) {
		facts.prompts, facts.folderPrompts = true, true
	}
	b.restrictLine(facts)
	b.guardLine(facts)
	b.allowLine(facts)
	if b.exactRuleLiftsProtection(facts) {
		b.liftProtection()
	}
	b.noteSandbox()
	b.fenceCommands()
	b.line.Return()
	*b = bashTrial{}
}

func (b *bashTrial) checkPart(i int) (facts partFacts) {
	c := &b.line.Commands[i]
	b.part, b.Parts[i] = i, Part{Span: c.Span, Nested: c.Nested}
	if b.line.Level < shell.Grouped && b.staysPut(c) {
		b.add(approved, StageAllow, StaysInFolder, c.Span)
		return facts
	}
	b.restrictPart(c)
	b.guardRemovals(b.line, c, c.Span, 0)
	if b.line.Level < shell.Opaque {
		facts = b.checkPaths(c)
	}
	if b.line.Level < shell.Unsafe {
		ruled := b.allowPart(c)
		facts.needsNoRule = !ruled && b.approveWithoutRule(c)
		facts.writes = facts.writes && !ruled
		facts.unapproved = facts.operandPrompts || !ruled && (!facts.needsNoRule || b.reachesNetwork(c))
	}
	return facts
}

// reachesNetwork adds the finding for a network path among a command's words, which on Windows keeps it
// from running without a rule.
func (b *bashTrial) reachesNetwork(c *shell.Command) bool {
	i := slices.IndexFunc(c.Words, func(w shell.Word) bool {
		return b.Disk.Windows && (powershell.IsNetworkPath(w.Value) || powershell.IsNetworkPath(w.Span.In(b.line.Text)))
	})
	if i >= 0 {
		b.assume(WindowsDocumented)
		b.add(unapproved, StageGuards, powershell.NetworkPath, c.Words[i].Span)
	}
	return i >= 0
}

// guardLine finds what makes a line prompt even if each part is approved.
func (b *bashTrial) guardLine(facts lineFacts) {
	if b.line.Garbled {
		b.add(critical, StageGuards, Garbled, b.subject())
	}
	for _, obstacle := range b.line.Obstacles {
		b.add(unapproved, StageGuards, Reason(obstacle.Code), obstacle.Span, obstacle.Name).Part = b.partAt(obstacle.Span)
	}
	switch background := b.line.Background; {
	case !background.Empty() && b.backgroundIsSafetyCheck(facts):
		b.add(protected, StageGuards, Background, background)
	case !background.Empty():
		b.add(unapproved, StageGuards, Background, background)
	case b.mustBePlain(facts):
		if at := b.line.NotPlain(); !at.Empty() {
			b.add(unapproved, StageGuards, NotPlain, at)
		}
	}
}

// partAt returns the innermost part that holds a span.
func (b *bashTrial) partAt(at span.Span) int {
	return slices.IndexFunc(b.Parts, func(p Part) bool { return p.Span.Start <= at.Start && at.End <= p.Span.End })
}

// allowLine approves the line by a rule that spells it out, which is the one way past an obstacle, or
// else because every part is approved.
func (b *bashTrial) allowLine(facts lineFacts) {
	if b.strongest != approved || len(b.Parts) != 1 {
		for _, m := range b.exactAllows(facts) {
			if !b.ignoresBroad(m.rule, b.subject()) {
				b.add(approvedWhole, StageAllow, LineAllowed, b.subject()).Rule = m.rule
			}
		}
	}
	switch {
	case len(b.Parts) == 0 && b.line.Level == shell.Clear:
		b.checkEmptyLine()
	case b.strongest == approved && len(b.Parts) > 1:
		b.add(approved, StageAllow, EveryPartApproved, b.subject())
	}
}

// liftProtection makes mere notes of the writes to protected paths.
func (b *bashTrial) liftProtection() {
	b.strongest = noted
	for i := range b.Steps {
		step := &b.Steps[i]
		if step.force == protected && step.Reason != Background {
			step.force, step.Effect, step.Reason = noted, "", ProtectionLifted
		}
		b.strongest = max(b.strongest, step.force)
	}
}

// exactAllows returns the allow rules that spell out the whole line, where such a rule counts.
func (b *bashTrial) exactAllows(facts lineFacts) []match {
	switch {
	case !b.allow.hasCommandRules(), facts.promptsPastExactRule(), b.lonePathPrompts(facts), b.judgedInPieces():
		return nil
	case b.line.Level == shell.Clear:
		return b.allow.matching(nil, b.line.Readings(make([]shell.Reading, 0, 4)), (*rule.Rule).Spells)
	}
	return b.allow.matching(nil, []shell.Reading{{Text: strings.TrimSpace(b.line.Text)}}, spellsExactly)
}

func spellsExactly(r *rule.Rule, c rule.Command) bool { return r.Form == rule.Exact && r.Spells(c) }

// checkEmptyLine judges a line that runs no program: one assignment is harmless, and so are those in a block.
func (b *bashTrial) checkEmptyLine() {
	if b.line.Assigned.In(b.line.Text) == strings.TrimSpace(b.line.Text) || b.line.Compound && !b.line.Assigned.Empty() {
		b.add(approved, StageAllow, OnlyAssigns, b.line.Assigned)
		return
	}
	b.add(unapproved, StageAllow, NoRule, b.subject())
}
