package engine

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/internal/guard"
	"permplay/engine/internal/powershell"
	"permplay/engine/rule"
	"permplay/engine/span"
)

// guardRemovals denies the removals that no mode lets through.
func (p *powerShellTrial) guardRemovals(c *powershell.Command) {
	for _, operand := range c.Removed() {
		folder := strings.TrimSuffix(powershell.Slashed(operand), "*")
		if guard.RemovedItem(p.Disk, folder) == guard.SystemPath {
			p.add(ruleDenied, StageGuards, Reason(guard.SystemPath), c.Span, operand)
		}
	}
	if c.Canonical() != removeItem {
		return
	}
	files := p.script.Files(c)
	for _, operand := range files.Paths {
		removed := strings.ToLower(p.Disk.Abs(powershell.Slashed(operand.Value)))
		if !p.denyRemoval(operand) && files.Has("recurse") && disk.Within(removed, strings.ToLower(p.Disk.Cwd)) {
			p.stop(c.Statement, RemovesWorkingTree, operand.Span)
		}
	}
}

const removeItem = "remove-item"

func (p *powerShellTrial) denyRemoval(operand powershell.Word) bool {
	danger := guard.RemovedItem(p.Disk, powershell.WithoutProvider(powershell.Slashed(operand.Value)))
	if danger != "" {
		p.add(ruleDenied, StageGuards, Reason(danger), operand.Span, operand.Value).Part = p.partHolding(operand.Span)
	}
	return danger != ""
}

// guardRoughRemovals stands in for guardRemovals in a line that does not parse. If any word is
// Remove-Item, any other could be its operand, and is taken as written.
func (p *powerShellTrial) guardRoughRemovals() {
	if !p.script.Malformed {
		return
	}
	var words []powershell.Word
	for _, c := range p.script.Commands {
		words = append(append(words, c.Name), c.Args...)
	}
	if slices.ContainsFunc(words, func(w powershell.Word) bool { return powershell.Canonical(strings.Trim(w.Value, `'"`)) == removeItem }) {
		for _, word := range words {
			if !strings.HasPrefix(word.Value, "..") && p.denyRemoval(word) {
				return
			}
		}
	}
}

// stop adds a prompt about a statement's paths.
func (p *powerShellTrial) stop(statement int, reason Reason, at span.Span, args ...string) {
	p.stopped[statement] = true
	p.prompt(reason, at, args...)
}

// checkFiles judges the paths that a command names, or that are piped into it.
func (p *powerShellTrial) checkFiles(c *powershell.Command) {
	entry, files := c.Entry(), p.script.Files(c)
	writes := entry.Is(powershell.Writes)
	if c.Source != nil {
		p.denyPath(*c.Source, writes)
	}
	for _, obstacle := range files.Obstacles {
		p.stop(c.Statement, Reason(obstacle.Code), obstacle.Span, obstacle.Name)
	}
	for _, operand := range files.Paths {
		p.checkPath(c.Statement, operand, writes)
	}
	for _, operand := range files.Paths {
		if entry.Creates() && strings.EqualFold(path.Base(powershell.Slashed(operand.Value)), "HEAD") {
			p.stop(c.Statement, PlantsRepository, operand.Span)
		}
	}
	p.checkProgram(c)
	if p.structured {
		p.stopped[c.Statement] = true
	}
}

// checkProgram judges the files that a read-only program may open. A deny rule only makes it prompt.
func (p *powerShellTrial) checkProgram(c *powershell.Command) {
	if wildcard := c.Wildcard(); wildcard != nil && c.ReadOnly().ReadOnly {
		if p.Disk.Windows {
			p.assume(WindowsDocumented)
		} else {
			p.stop(c.Statement, ProgramGetsWildcard, wildcard.Span, c.Name.Value)
		}
	}
	for _, operand := range c.Opened() {
		if !p.mayBeFile(operand.Value) {
			continue
		}
		file := p.place(p.Disk.Abs(operand.Value), operand.Span)
		if denied := p.deny.read.matching(file.named); len(denied) > 0 || !p.inside(file) && !p.permit(p.allow.read, file) {
			p.stop(c.Statement, ProgramMayRead, operand.Span, c.Name.Value)
		}
	}
}

// mayBeFile tells a path from a branch's name or a flag such as /s, which count only if there is such a file.
func (p *powerShellTrial) mayBeFile(operand string) bool {
	if strings.LastIndexByte(p.Disk.Posix(operand), '/') > 0 {
		return true
	}
	isFolder, assumed := p.Disk.HasFolder(p.Disk.Abs(operand))
	_, isFile := p.Disk.Text(p.Disk.Abs(operand))
	return isFile || isFolder && (!assumed || !strings.HasPrefix(operand, "/"))
}

// denyPath applies the Read deny rules to what is read, and the Edit ones to what is written. Ask rules
// do not reach into commands.
func (p *powerShellTrial) denyPath(operand powershell.Word, writes bool) {
	rules := p.deny.read
	if writes {
		rules = p.deny.edit
	}
	if name := powershell.ReadPath(operand.Value, p.Disk.Windows).Name; name != "" {
		p.restrict(rules, p.place(p.Disk.Abs(name), operand.Span))
	}
}

// checkPath judges one path. Unlike in Bash, a write needs leave to edit even if a rule allows its command.
func (p *powerShellTrial) checkPath(statement int, operand powershell.Word, writes bool) {
	p.denyPath(operand, writes)
	written := powershell.ReadPath(operand.Value, p.Disk.Windows)
	if written.Doubt != "" {
		p.stop(statement, Reason(written.Doubt), operand.Span)
		return
	}
	file, rules := p.place(p.Disk.Abs(written.Name), operand.Span), p.allow.read
	if writes {
		rules = p.allow.edit
		strength := protected
		if p.linePrompts || p.stopped[statement] {
			strength = unapproved // only a statement's first prompt counts, and that one is ordinary
		}
		if p.protectWith(strength, file) {
			p.stopped[statement] = true
			return
		}
	}
	switch inside := p.inside(file); {
	case climbsBack(written.Name):
		p.stop(statement, ClimbingPath, operand.Span)
	case inside && !writes, p.permit(rules, file):
	case inside && p.acceptsEdits():
		p.add(approved, StageAllow, EditAccepted, operand.Span, string(p.Policy.Mode))
	case inside:
		p.stop(statement, NoEditRule, operand.Span, file.named)
	default:
		p.stopped[statement] = true
		p.outside(file, StageGuards)
	}
}

// checkRedirects judges the files that output is sent to. Even one that may be edited prompts.
func (p *powerShellTrial) checkRedirects() {
	for _, r := range p.script.Redirects {
		p.part = p.partHolding(r.Target.Span)
		p.stop(-1, RedirectsToFile, r.Target.Span)
		p.checkPath(r.Statement, r.Target, true)
	}
}

// guardRepository finds the writes that could make git run hooks: any into .git, and, on a line that
// runs git, those that make the folder look like a bare repository.
func (p *powerShellTrial) guardRepository() {
	var targets []powershell.Word
	names := ".git"
	for _, c := range p.script.Commands {
		if c.Entry().Creates() {
			targets = append(targets, c.Args...)
		} else if c.Canonical() == "git" {
			names = ".git head objects refs hooks"
		}
	}
	for _, r := range p.script.Redirects {
		targets = append(targets, r.Target)
	}
	for _, target := range targets {
		below := rule.Below(strings.ToLower(p.Disk.Cwd), strings.ToLower(p.Disk.Abs(powershell.Slashed(target.Value))))
		if len(below) > 0 && ascii.Listed(names, below[0]) {
			p.promptLine(PlantsRepository, target.Span)
		}
	}
}

// fenceLine makes the line prompt if it reads beyond the fence, or if nobody can tell that it does not.
func (p *powerShellTrial) fenceLine() {
	if !p.switches.blockReads {
		return
	}
	beyond := func(operand powershell.Word) bool {
		name := powershell.Slashed(operand.Value)
		return operand.Kind == powershell.Computed || p.fencesRead(p.place(p.Disk.Abs(name), operand.Span))
	}
	for i := range p.script.Commands {
		c := &p.script.Commands[i]
		if p.script.Malformed || rule.RunsInlineCode(c.Values()) || c.Entry().Is(powershell.Reads) && slices.ContainsFunc(p.script.Files(c).Paths, beyond) {
			p.add(ruleAsked, StageGuards, FencedCommand, c.Span, blockReads)
		}
	}
}
