package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/powershell"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/span"
)

// The steps that only PowerShell or Windows has. Package powershell brings the codes of its obstacles.
const (
	NoSandbox           Reason = "powershell.noSandbox"
	AssumesPowerShell   Reason = "powershell.assumed"
	PowerShellTooDeep   Reason = "powershell.tooDeep"
	FileNotNamed        Reason = "powershell.fileNotNamed"
	FileTakenForModule  Reason = "powershell.fileTakenForModule"
	FileCalled          Reason = "powershell.fileCalled"
	FolderChangeInLine  Reason = "powershell.folderChange"
	ExtractsInLine      Reason = "powershell.extracts"
	RedirectsToFile     Reason = "powershell.redirect"
	PlantsRepository    Reason = "powershell.plants"
	RemovesWorkingTree  Reason = "powershell.removesFolder"
	ProgramMayRead      Reason = "powershell.programReads"
	ProgramGetsWildcard Reason = "powershell.programWildcard"
	QuoteMaySplit       Reason = "powershell.quoteSplits"
)

// powerShellTrial is a trial of a PowerShell line.
type powerShellTrial struct {
	*trial
	script *powershell.Script
	// linePrompts is true once the line prompts before any path is looked at, structured once it prompts
	// for a chain or a block, and stopped holds the statements that prompt for their paths. Each of them
	// also stops a rule that spells out the line.
	linePrompts, structured bool
	stopped                 map[int]bool
	// explained holds the spans that have a prompt already. One reason for each is enough.
	explained map[span.Span]bool
}

// checkPowerShell judges a PowerShell call: first the line as a whole, then each command.
func (t *trial) checkPowerShell() {
	if !t.hasCommand() {
		return
	}
	p := powerShellTrial{trial: t, script: powershell.Parse(t.Call.Subject()), stopped: map[int]bool{}, explained: map[span.Span]bool{}}
	if p.script.TooDeep {
		t.add(unmodelled, StageSetup, PowerShellTooDeep, span.Span{})
		return
	}
	p.script.OnWindows = t.Disk.Windows
	if !t.Disk.Windows && t.switches.powerShell == "" {
		t.add(noted, StageSetup, AssumesPowerShell, span.Span{}, powerShellSwitch)
	}
	t.Parts = make([]Part, len(p.script.Commands))
	for i, c := range p.script.Commands {
		t.Parts[i] = Part{Span: c.Span, Nested: c.Nested}
	}
	p.guardLine()
	for i := range p.script.Commands {
		c := &p.script.Commands[i]
		t.part = i
		p.restrictCommand(c)
		if !p.script.Malformed {
			p.guardRemovals(c)
			p.checkFiles(c)
			p.approve(c)
		}
	}
	p.checkRedirects()
	t.part = WholeCall
	p.guardRoughRemovals()
	p.restrictLine()
	p.allowLine()
	p.fenceLine()
}

// guardLine finds what makes the line prompt even if each command is approved.
func (p *powerShellTrial) guardLine() {
	for _, obstacle := range p.script.Obstacles {
		p.obstruct(obstacle)
	}
	for i := range p.script.Commands {
		c := &p.script.Commands[i]
		for _, obstacle := range c.Obstacles() {
			p.obstruct(obstacle)
		}
		if p.Disk.Windows {
			p.guardOnWindows(c)
		}
		switch {
		case len(p.script.Commands) == 1 || p.script.Malformed:
		case c.ChangesFolder():
			p.promptLine(FolderChangeInLine, c.Span)
		case c.Entry().Is(powershell.Extracts):
			p.promptLine(ExtractsInLine, c.Span)
		}
	}
	p.guardRepository()
}

// guardOnWindows holds the checks that the documentation and the changelog give for Windows alone.
func (p *powerShellTrial) guardOnWindows(c *powershell.Command) {
	for _, arg := range c.Args {
		if powershell.IsNetworkPath(arg.Value) {
			p.assume(WindowsDocumented)
			p.promptLine(powershell.NetworkPath, arg.Span)
		} else if !c.IsCmdlet() && arg.Kind == powershell.Literal && strings.Contains(arg.Value, `"`) && strings.ContainsAny(arg.Value, " \t\n") {
			p.assume(WindowsDocumented)
			p.promptLine(QuoteMaySplit, arg.Span)
		}
	}
}

func (p *powerShellTrial) obstruct(o powershell.Obstacle) {
	switch {
	case o.Mild:
	case o.IsStructure():
		p.structured = true
	default:
		p.linePrompts = true
	}
	if o.Grave {
		p.add(protected, StageGuards, Reason(o.Code), o.Span).Part = WholeCall
	} else {
		p.prompt(Reason(o.Code), o.Span, o.Name)
	}
}

func (p *powerShellTrial) prompt(reason Reason, at span.Span, args ...string) {
	if !p.explained[at] {
		p.explained[at] = true
		p.add(unapproved, StageGuards, reason, at, args...).Part = p.partHolding(at)
	}
}

// partHolding returns the innermost part that holds a span. It looks back over only a few that start
// before it, so that a line of thousands of parts does not cost its square.
func (p *powerShellTrial) partHolding(at span.Span) int {
	const lookBack = 16
	after, _ := slices.BinarySearchFunc(p.Parts, at.Start+1, func(part Part, start int) int { return part.Span.Start - start })
	for i := after - 1; i >= max(0, after-lookBack); i-- {
		if at.End <= p.Parts[i].Span.End {
			return i
		}
	}
	return WholeCall
}

func (p *powerShellTrial) promptLine(reason Reason, at span.Span) {
	p.obstruct(powershell.Obstacle{Code: string(reason), Span: at})
}

func asReadings(texts []string) []shell.Reading {
	readings := make([]shell.Reading, len(texts))
	for i, text := range texts {
		readings[i].Text = text
	}
	return readings
}

// restrictCommand applies the deny and ask rules to one command.
func (p *powerShellTrial) restrictCommand(c *powershell.Command) {
	for _, rules := range [...]*commandRules{&p.deny.powerShell, &p.ask.powerShell} {
		if !rules.hasCommandRules() {
			continue
		}
		for _, m := range rules.matching(nil, asReadings(c.DenyReadings()), (*rule.Rule).MatchesCommand) {
			p.matched(m.rule, RuleMatches, c.Span)
		}
	}
}

func (p *powerShellTrial) lineReadings() []shell.Reading {
	return asReadings(powershell.Readings(strings.TrimSpace(p.script.Text)))
}

// restrictLine applies the deny and ask rules to the whole text, comments and all.
func (p *powerShellTrial) restrictLine() {
	for _, rules := range [...]*commandRules{&p.deny.powerShell, &p.ask.powerShell} {
		for _, m := range rules.matching(nil, p.lineReadings(), (*rule.Rule).MatchesCommand) {
			if !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Rule == m.rule }) {
				p.matched(m.rule, LineMatches, p.subject())
			}
		}
	}
}

// approve looks for what lets one command run: an allow rule, the mode, or the read-only list.
func (p *powerShellTrial) approve(c *powershell.Command) {
	if p.allowCommand(c) {
		return
	}
	switch verdict := c.ReadOnly(); {
	case p.acceptsEdits() && c.Entry().Is(powershell.Edit) && !c.NamesFile():
		p.add(approved, StageAllow, EditAccepted, c.Span, string(p.Policy.Mode))
	case verdict.ReadOnly:
		p.add(approved, StageAllow, ReadOnly, c.Span)
	case verdict.Offender != "":
		p.add(unapproved, StageAllow, NotReadOnlyWith, c.Span, verdict.Offender)
	default:
		p.add(unapproved, StageAllow, NoPartRule, c.Span)
	}
}

func (p *powerShellTrial) allowCommand(c *powershell.Command) (allowed bool) {
	for _, m := range p.allow.powerShell.matching(nil, asReadings(powershell.Readings(c.Text)), (*rule.Rule).MatchesCommand) {
		if !c.AllowedBy(rule.FirstWord(strings.TrimSuffix(m.rule.Content, ":*"))) {
			p.add(noted, StageAllow, whyNotNamed(c), c.Span, c.Name.Value).Rule = m.rule
		} else if !p.ignoresBroad(m.rule, c.Span) {
			p.matched(m.rule, RuleMatches, c.Span)
			allowed = true
		}
	}
	return allowed
}

// whyNotNamed says why a rule that matches a command's text does not cover the file that it names.
func whyNotNamed(c *powershell.Command) Reason {
	switch {
	case powershell.WithoutModule(c.Name.Value) != c.Name.Value:
		return FileTakenForModule
	case c.Name.Span.Start > c.Span.Start:
		return FileCalled
	}
	return FileNotNamed
}

// allowLine approves the line by a rule that spells it out, or else because every command is approved.
func (p *powerShellTrial) allowLine() {
	if (p.strongest != approved || len(p.Parts) > 1) && !p.linePrompts && !p.structured && len(p.stopped) == 0 {
		for _, m := range p.allow.powerShell.matching(nil, p.lineReadings(), spellsExactly) {
			renamesFile := len(p.Parts) > 0 && p.script.Commands[0].NamesFile() && !strings.EqualFold(m.rule.Content, strings.TrimSpace(p.script.Text))
			if !renamesFile && !p.ignoresBroad(m.rule, p.subject()) {
				p.add(approvedWhole, StageAllow, LineAllowed, p.subject()).Rule = m.rule
			}
		}
	}
	switch {
	case len(p.Parts) == 0 && len(p.script.Obstacles) == 0:
		p.add(unapproved, StageAllow, NoRule, p.subject())
	case p.strongest == approved && len(p.Parts) > 1:
		p.add(approved, StageAllow, EveryPartApproved, p.subject())
	}
}

// powerShellMeets evaluates a hook's condition as a deny rule would be. A line that does not parse meets any.
func powerShellMeets(r *rule.Rule, text string) bool {
	script := powershell.Parse(text)
	return script.Malformed || script.TooDeep || slices.ContainsFunc(script.Commands, func(c powershell.Command) bool {
		return slices.ContainsFunc(c.DenyReadings(), func(reading string) bool { return r.MatchesCommand(rule.NewCommand(reading)) })
	})
}
