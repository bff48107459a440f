// Package engine decides tool calls the way Claude Code does. Load a Policy from a scenario once,
// then Decide each call. It does no I/O and holds no prose: a Result is a list of coded steps.
package engine

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/internal/shell"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Policy is a scenario's settings and environment, ready to decide calls. It is safe for concurrent use.
type Policy struct {
	Scenario *scenario.Scenario
	Sources  settings.Sources
	Disk     *disk.Disk
	// Mode is the mode that the session runs in.
	Mode scenario.Mode
	// ModeIsBuiltIn is true if no flag or setting chose the mode, which is then the client's own default.
	ModeIsBuiltIn bool

	deny, ask, allow ruleIndex
	// added lists the additional directories that exist, and assumedAdded those only taken to.
	added, assumedAdded []string
	handlers            []*settings.Handler
	switchedOff         map[*settings.Handler]string
	sandbox             sandbox
	switches            switches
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
	p := &Policy{Scenario: s, Disk: disk.New(s), lines: lines}
	p.Sources = settings.Load(s, p.Disk, known)
	p.Mode, p.ModeIsBuiltIn = p.Sources.StartingMode(s.Mode, s.StartedBy())
	p.handlers, p.switchedOff = p.Sources.Handlers()
	p.sandbox = loadSandbox(p.Sources)
	p.switches = loadSwitches(p.Sources)
	p.indexRules()
	for _, written := range slices.Concat(p.Sources.Directories(), s.AddDirs) {
		p.addDirectory(written)
	}
	return p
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
	p.added = append(p.added, folder)
	if assumed {
		p.assumedAdded = append(p.assumedAdded, folder)
	}
}

// InMode returns the same policy, started with another --permission-mode.
func (p *Policy) InMode(mode scenario.Mode) *Policy {
	other := *p
	other.Mode, other.ModeIsBuiltIn = p.Sources.StartingMode(mode, p.Scenario.StartedBy())
	return &other
}

// classifies reports whether a model, not the user, answers most prompts.
func (p *Policy) classifies() bool {
	return p.Mode == scenario.Auto || p.Mode == scenario.Plan && p.switches.classifiesPlans
}

// acceptsEdits reports whether edits inside the working folders need no approval.
func (p *Policy) acceptsEdits() bool {
	return p.Mode == scenario.AcceptEdits || p.Mode == scenario.Auto
}

// workingFolder returns the working or additional folder that holds an absolute path, or "".
func (p *Policy) workingFolder(path string) string {
	holds := func(folder string) bool { return p.Disk.Holds(folder, path) }
	if holds(p.Disk.Cwd) {
		return p.Disk.Cwd
	}
	if i := slices.IndexFunc(p.added, holds); i >= 0 {
		return p.added[i]
	}
	return ""
}

// Only returns a policy with the same folders and these rules alone: in the default mode, and without
// hooks, the sandbox or additional directories. It shows what a rule does by itself, even one that
// does not count. Each rule's File must have the scope of one of the policy's sources.
func (p *Policy) Only(rules ...*settings.Rule) *Policy {
	only := &Policy{Scenario: p.Scenario, Disk: p.Disk, Mode: scenario.Default, lines: p.lines}
	for _, r := range rules {
		only.list(r.List).add(r, p.anchors(p.Sources.In(r.File.Scope)))
	}
	return only
}
