package engine

import (
	"slices"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/settings"
)

// The switches that fence the file tools in.
const (
	blockReads  = "blockReadsOutsideWorkingDirectories"
	blockWrites = "blockWritesOutsideWorkingDirectories"
)

// beyondFence reports whether a path or its target lies outside the folders that the user chose.
// Additional directories that could have come with the repository do not widen the fence.
func (t *trial) beyondFence(p place) bool {
	own := slices.DeleteFunc(slices.Clone(t.Sources), func(s *settings.Source) bool { return settings.NeedsTrust(t.Scenario, t.Disk, s.Level) })
	folders := slices.Concat([]string{t.Disk.Cwd}, own.Directories(), t.Scenario.AddDirs)
	within := func(path string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool {
			return t.Disk.Holds(t.Disk.Abs(folder), path)
		})
	}
	return !t.inside(p) || !within(p.named) || !within(p.real)
}

// instructions are the user's own texts for Claude, which the fence leaves to the ordinary rules.
var instructions = []string{"CLAUDE.md", "skills", "agents", "commands", "rules", "plugins"}

func (t *trial) fencesRead(p place) bool {
	if !t.switches.blockReads || !t.beyondFence(p) || t.inConfig(p.real, instructions) {
		return false
	}
	return !t.ownsRecord(p) || t.inConfig(p.real, recordFolders)
}

// fenceCommands makes a line prompt if it reads beyond the fence, or if nobody can tell that it does not.
// The sandbox holds a command in by itself.
func (t *trial) fenceCommands() {
	if !t.switches.blockReads || t.strongest == unmodelled || t.sandboxAnswers {
		return
	}
	line := shell.Parse(t.Call.Subject(), t.Disk.Home)
	if line.Level >= shell.Unsafe {
		t.add(ruleAsked, StageGuards, FencedCommand, t.subject(), blockReads)
		return
	}
	for _, c := range line.Commands {
		if slices.ContainsFunc(readPaths(&c), func(name string) bool { return t.fencesRead(t.place(t.Disk.Abs(name), c.Span)) }) ||
			rule.RunsInlineCode(shell.Values(c.Inner(shell.SeenByDeny))) {
			t.add(ruleAsked, StageGuards, FencedCommand, c.Span, blockReads)
		}
	}
}

// readPaths lists the files that a command reads, and the folder that git is sent to.
func readPaths(c *shell.Command) []string {
	var names []string
	if words := shell.Values(c.Words); c.Program() == "git" {
		if i := slices.Index(words, "-C"); i >= 0 && i+1 < len(words) {
			names = append(names, words[i+1])
		}
	}
	for _, access := range c.Files().Paths {
		if access.Use&shell.Reads != 0 {
			names = append(names, access.Value)
		}
	}
	for _, r := range c.Redirects {
		if !r.Writes && r.Target.Value != "/dev/null" {
			names = append(names, r.Target.Value)
		}
	}
	return names
}
