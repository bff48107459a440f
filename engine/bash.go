package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// MaxCommandBytes is the longest command that is read, some 25 times what Claude Code analyses.
const MaxCommandBytes = 256 << 10

// bashTrial is a trial of a shell line.
type bashTrial struct {
	*trial
	line *shell.Line
	walk folderWalk
	// unapprovedParts counts the parts that nothing approves, and pathPrompts those that a path stops.
	unapprovedParts, pathPrompts int
	// linePrompt is true when the line as a whole prompts, whatever rule spells it out.
	linePrompt bool
	// writes is true when some part is a program that changes files.
	writes bool
	// selfApproved is true when some part passed as read-only or as an accepted edit.
	selfApproved bool
	// plantsRepository marks a write that could make the folder look like a git repository.
	plantsRepository span.Span
}

// checkBash judges a Bash call.
func (t *trial) checkBash() {
	text := t.Call.Subject()
	if strings.TrimSpace(text) == "" {
		t.add(unmodelled, StageSetup, BadInput, span.Span{}, "command")
		return
	}
	if len(text) > MaxCommandBytes {
		t.add(unmodelled, StageSetup, CommandPastLimits, span.Span{})
		return
	}
	b := bashTrial{trial: t, line: t.parse(text)}
	b.walk = b.followFolders()
	t.Parts = make([]Part, len(b.line.Commands))
	for i := range b.line.Commands {
		b.checkPart(i)
	}
	t.part = WholeCall
	if b.line.Level < shell.Unsafe {
		b.checkFolderChanges()
	}
	b.restrictLine()
	b.checkLine()
	b.checkSandbox()
	b.fenceCommands()
	b.creditPlanHook()
	if b.strongest == approvedWhole {
		// That no rule covers a part by itself would only puzzle, once one covers the whole line.
		b.Steps = slices.DeleteFunc(b.Steps, func(s Step) bool { return s.Reason == NoPartRule || s.Reason == NotReadOnlyWith })
	}
}

// parse analyses the line. Claude Code first drops a leading `cd` to the folder it is already in.
func (t *trial) parse(text string) *shell.Line {
	if rest, found := strings.CutPrefix(text, "cd "); found {
		if rest, found = strings.CutPrefix(rest, t.Disk.Cwd); found && strings.HasPrefix(rest, " && ") {
			rest = rest[len(" && "):]
			skipped := len(text) - len(rest)
			t.add(noted, StageSetup, StaysInFolder, span.Span{End: skipped - len(" && ")})
			text = strings.Repeat(" ", skipped) + rest // blanks keep the spans
		}
	}
	return t.lines.Parse(text, t.Disk.Home)
}

func (b *bashTrial) checkPart(i int) {
	c := &b.line.Commands[i]
	b.part, b.Parts[i] = i, Part{Span: c.Span, Nested: c.Nested}
	if b.line.Level < shell.Grouped && b.staysPut(c) {
		b.add(approved, StageAllow, StaysInFolder, c.Span)
		return
	}
	b.restrictPart(c)
	b.guardRemovals(b.line, c, c.Span, 0)
	pathsPass := b.line.Level == shell.Opaque || b.checkPaths(c)
	if b.line.Level >= shell.Unsafe {
		return
	}
	if !b.approve(c) || !pathsPass {
		b.unapprovedParts++
	}
}

// checkLine weighs what holds for the line as a whole, once its parts have been judged.
func (b *bashTrial) checkLine() {
	if b.line.Garbled {
		b.add(critical, StageGuards, Garbled, b.subject())
	}
	for _, obstacle := range b.line.Obstacles {
		b.add(unapproved, StageGuards, Reason(obstacle.Code), obstacle.Span, obstacle.Name).Part = b.partAt(obstacle.Span)
	}
	passes := b.unapprovedParts == 0 && b.line.Level == shell.Clear && !b.linePrompt
	if at := b.line.Background; !at.Empty() {
		// Where all else passes, this is a safety check, which not even a whole-tool rule overrides.
		if passes && b.autoAcceptedEdit() < 0 || len(b.spellings()) > 0 {
			b.add(protected, StageGuards, Background, at)
		} else {
			b.add(unapproved, StageGuards, Background, at)
		}
	} else if passes && b.selfApproved && !b.sandboxed() && b.Client == scenario.SDK {
		if at := b.line.NotPlain(); !at.Empty() {
			b.add(unapproved, StageGuards, NotPlain, at)
		}
	}
	if b.strongest != approved || len(b.Parts) != 1 {
		b.allowLine()
	}
	switch {
	case len(b.Parts) == 0 && b.line.Level == shell.Clear:
		b.checkEmptyLine()
	case b.strongest == approved && len(b.Parts) > 1:
		b.add(approved, StageAllow, EveryPartApproved, b.subject())
	}
}

func (b *bashTrial) promptLine(reason Reason, at span.Span, args ...string) {
	b.linePrompt = true
	b.add(unapproved, StageGuards, reason, at, args...)
}

// partAt returns the innermost part that holds a span.
func (b *bashTrial) partAt(at span.Span) int {
	return slices.IndexFunc(b.Parts, func(p Part) bool { return p.Span.Start <= at.Start && at.End <= p.Span.End })
}

// checkEmptyLine judges a line that runs no program: one assignment is harmless.
func (b *bashTrial) checkEmptyLine() {
	if b.line.Assigned.In(b.line.Text) == strings.TrimSpace(b.line.Text) {
		b.add(approved, StageAllow, OnlyAssigns, b.line.Assigned)
		return
	}
	b.add(unapproved, StageAllow, NoRule, b.subject())
}

// allowLine applies the allow rules that spell out the whole line, which is the one way past an obstacle.
func (b *bashTrial) allowLine() {
	for _, m := range b.spellings() {
		if !b.ignoresBroad(m.rule, b.subject()) {
			b.add(approvedWhole, StageAllow, LineAllowed, b.subject()).Rule = m.rule
		}
	}
}

// spellings returns the allow rules that spell out the whole line, where such a rule counts.
func (b *bashTrial) spellings() []match {
	lonePath := b.pathPrompts == 1 && (b.unapprovedParts == 1 || len(b.Parts) == 1)
	judgedInPieces := b.line.Level < shell.Unsafe && len(b.line.Pipes) > 0
	switch {
	case b.linePrompt || lonePath || judgedInPieces || !b.allow.hasCommandRules():
		return nil
	case b.line.Level == shell.Clear:
		return b.allow.matching(nil, b.line.Readings(make([]shell.Reading, 0, 4)), (*rule.Rule).Spells)
	}
	return b.allow.matching(nil, []shell.Reading{{Text: strings.TrimSpace(b.line.Text)}}, spellsExactly)
}

func spellsExactly(r *rule.Rule, c rule.Command) bool { return r.Form == rule.Exact && r.Spells(c) }
