// Package engine decides tool calls the way Claude Code does. Load a Policy from a scenario once,
// then Decide each call. It does no I/O and holds no prose: a Result is a list of coded steps.
package engine

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/extension"
	"permplay/engine/internal/disk"
	"permplay/engine/internal/shell"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Policy is a scenario's settings and environment, ready to decide calls. It is safe for concurrent use.
type Policy struct {
	Scenario *scenario.Scenario
	// Sources are the settings files and flags.
	Sources settings.Sources
	Disk    *disk.Disk
	// Extensions are the plugins, skills and agents.
	Extensions *extension.Set
	// Mode is the mode that the session runs in.
	Mode scenario.Mode
	// ModeIsBuiltIn is true if no flag or setting chose the mode, which is then the client's own default.
	ModeIsBuiltIn bool

	// active is Sources, with those of the plugins, the agent and the skills in use.
	active settings.Sources
	actors actors
	// project is nil until the shell leaves the folder in which the session started.
	project *disk.Disk
	// flag is the --permission-mode flag.
	flag             scenario.Mode
	deny, ask, allow ruleIndex
	// added lists the additional directories that exist, and assumedAdded those only taken to.
	added, assumedAdded []string
	handlers            []*settings.Handler
	switchedOff         map[*settings.Handler]string
	sandbox             sandbox
	switches            switches
	doubts              []doubt
	helper              *policyHelper
	lines               *shell.Memo
}

// Load reads a scenario's settings.
func Load(s *scenario.Scenario) *Policy { return load(s, nil, nil) }

// With returns the policy of a changed scenario. It equals Load(s), but shares with p, which may be nil,
// the work on files and commands that have not changed.
func (p *Policy) With(s *scenario.Scenario) *Policy {
	if p == nil {
		return load(s, nil, &shell.Memo{})
	}
	return load(s, p.Sources, cmp.Or(p.lines, &shell.Memo{}))
}

func load(s *scenario.Scenario, known settings.Sources, lines *shell.Memo) *Policy {
	d := disk.New(s)
	p := assemble(s, d, settings.Load(s, d, known), lines)
	p.helper = p.findHelper()
	return p
}

func assemble(s *scenario.Scenario, d *disk.Disk, sources settings.Sources, lines *shell.Memo) *Policy {
	p := &Policy{Scenario: s, Disk: d, Sources: sources, Extensions: extension.Find(s, sources, nil), lines: lines}
	p.actors = p.findActors()
	p.activate(s.Mode)
	p.sandbox = p.loadSandbox()
	p.switches = loadSwitches(p.active)
	p.doubts = p.findDoubts()
	for _, written := range slices.Concat(sources.Directories(), s.AddDirs) {
		p.addDirectory(written)
	}
	return p
}

// activate gathers the rules and hooks that are in force.
func (p *Policy) activate(flag scenario.Mode) {
	p.active = p.actors.around(p.Sources, p.Extensions)
	p.start(flag)
	p.handlers, p.switchedOff = p.active.Handlers()
	p.deny, p.ask, p.allow = ruleIndex{}, ruleIndex{}, ruleIndex{}
	p.indexRules()
}

func (p *Policy) start(flag scenario.Mode) {
	p.flag = flag
	p.Mode, p.ModeIsBuiltIn = p.active.StartingMode(flag, p.Scenario.StartedBy())
	if own := p.subagentMode(); own != "" {
		p.Mode, p.ModeIsBuiltIn = own, false
	}
}

func (p *Policy) addDirectory(written string) {
	written = strings.TrimSpace(written)
	if strings.HasPrefix(written, "//") {
		return // Claude Code takes this for a network path
	}
	folder := p.Disk.Abs(written)
	exists, assumed := p.Disk.HasFolder(folder)
	if !exists || strings.Contains(folder, "*") && assumed {
		return
	}
	if disk.Within(p.Disk.Cwd, folder) && !p.Disk.Holds(p.Disk.Cwd, p.Disk.Real(folder)) {
		return // Claude Code takes it to be covered already, and does not see that it is a symlink
	}
	p.added = append(p.added, folder)
	if assumed {
		p.assumedAdded = append(p.assumedAdded, folder)
	}
}

// InMode returns the same policy, started with another --permission-mode.
func (p *Policy) InMode(mode scenario.Mode) *Policy {
	other := *p
	other.start(mode)
	return &other
}

// InFolder returns the same policy, after the session's shell has moved to an absolute folder in the project.
// Relative paths then start there, while the rules and hooks stay with the project.
func (p *Policy) InFolder(folder string) *Policy {
	other, moved := *p, *p.Disk
	moved.Cwd = folder
	other.Disk, other.project, other.added = &moved, p.atStart(), append(slices.Clip(p.added), p.atStart().Cwd)
	return &other
}

// atStart is Disk, with the folder in which the session started as its working folder.
func (p *Policy) atStart() *disk.Disk { return cmp.Or(p.project, p.Disk) }

// classifies reports whether a model, not the user, answers most prompts.
func (p *Policy) classifies() bool {
	return p.Mode == scenario.Auto || p.Mode == scenario.Plan && p.switches.classifiesPlans && !p.bypasses()
}

// bypasses reports whether ordinary prompts are skipped. By the documentation, plan mode does that too
// in a session that could switch to bypassPermissions.
func (p *Policy) bypasses() bool {
	return p.Mode == scenario.Bypass || p.Mode == scenario.Plan && p.Scenario.AllowBypass && !p.active.Disables(scenario.Bypass)
}

// acceptsEdits reports whether edits inside the working folders need no approval.
func (p *Policy) acceptsEdits() bool {
	return p.Mode == scenario.AcceptEdits || p.Mode == scenario.Auto
}

// workingFolder returns the working or additional folder that holds an absolute path, or "".
func (p *Policy) workingFolder(path string) string {
	holds := func(folder string) bool { return p.holds(folder, path) }
	if holds(p.Disk.Cwd) {
		return p.Disk.Cwd
	}
	if i := slices.IndexFunc(p.added, holds); i >= 0 {
		return p.added[i]
	}
	return ""
}

// holds reports whether a path lies in a folder. On every system, Claude Code takes /private/tmp and
// /private/var, which is where macOS keeps them, for /tmp and /var.
func (p *Policy) holds(folder, path string) bool {
	public := func(path string) string {
		if strings.HasPrefix(path, "/private/tmp") || strings.HasPrefix(path, "/private/var") {
			return path[len("/private"):]
		}
		return path
	}
	return p.Disk.Holds(folder, path) || (public(folder) != folder || public(path) != path) && p.Disk.Holds(public(folder), public(path))
}

// Only returns a policy with the same folders and these rules alone: in the default mode, and without
// hooks, the sandbox or additional directories. It shows what a rule does by itself, even one that
// does not count.
func (p *Policy) Only(rules ...*settings.Rule) *Policy {
	only := &Policy{Scenario: p.Scenario, Disk: p.Disk, Extensions: p.Extensions, Mode: scenario.Default, lines: p.lines}
	for _, r := range rules {
		only.list(r.List).add(r, p.anchors(cmp.Or(p.Sources.In(r.File.Scope), &settings.Source{File: r.File})))
	}
	return only
}

// HasHooks reports whether any hook could meet a call.
func (p *Policy) HasHooks() bool { return len(p.handlers) > 0 }
