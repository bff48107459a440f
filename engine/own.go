package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/internal/guard"
	"permplay/engine/scenario"
)

// Folders under ~/.claude that Claude Code treats apart.
var (
	// recordFolders may be read without a rule.
	recordFolders = []string{"tasks", "teams", "agent-memory"}
	// sealedFolders may never be written by a file tool.
	sealedFolders = []string{"jobs", "shell-snapshots", "session-env", "daemon"}
)

// inConfig reports whether a file is, or lies in, one of the named entries of ~/.claude.
func (p *Policy) inConfig(file string, names []string) bool {
	rest, found := strings.CutPrefix(file, p.Disk.Config)
	name, _, _ := strings.Cut(strings.TrimPrefix(rest, "/"), "/")
	return found && strings.HasPrefix(rest, "/") && slices.Contains(names, name)
}

// memoryFolders lists where Claude and its subagents keep their notes.
func (p *Policy) memoryFolders() []string {
	d := p.atStart()
	folders := []string{d.Config + "/agent-memory", d.Cwd + "/.claude/agent-memory", d.Cwd + "/.claude/agent-memory-local"}
	if p.switches.memory != "" && !disk.Within(d.Abs(p.switches.memory), d.Home) {
		return append(folders, d.Abs(p.switches.memory))
	}
	return append(folders, d.Records(d.Cwd)+"/memory", d.Records(cmp.Or(d.GitRoot, d.Cwd))+"/memory")
}

// ownsFile reports whether Claude may write the file without leave: one of its notes, or its launch
// configuration.
func (p *Policy) ownsFile(file place) bool {
	mayOwn := p.switches.memory != "" || strings.Contains(file.named, "/.claude/") || disk.Within(p.Disk.Config, file.named)
	if !mayOwn || file.real != file.named {
		return false
	}
	if path.Ext(file.named) != ".md" {
		return file.named == p.Disk.Cwd+"/.claude/launch.json" && p.Mode != scenario.Plan
	}
	return slices.ContainsFunc(p.memoryFolders(), func(folder string) bool {
		return disk.Within(folder, file.named) && guard.Protected(file.named[len(folder):]) == ""
	})
}

// ownsRecord reports whether Claude may read the file without leave, as one of this project's records.
func (p *Policy) ownsRecord(file place) bool {
	records := p.Disk.Records(p.atStart().Cwd)
	folders := append(p.memoryFolders(), records, p.switches.temporary+"/"+path.Base(records))
	holds := func(folder string) bool { return disk.Within(folder, file.named) }
	return file.real == file.named && (p.inConfig(file.named, recordFolders) || slices.ContainsFunc(folders, holds))
}
