package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/guard"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// place is a path as it was named, and where its symlinks lead.
type place struct {
	named, real string
	at          span.Span
}

func (t *trial) place(absolute string, at span.Span) place {
	if t.Disk.Windows {
		t.assume(WindowsDocumented)
	}
	return place{absolute, t.Disk.Real(absolute), at}
}

// restrict reports each deny or ask rule that covers the path or its target, and whether there was one.
func (t *trial) restrict(rules pathRules, p place) bool {
	if len(rules) == 0 {
		return false
	}
	named := rules.matching(p.named)
	for _, r := range named {
		t.matched(r, PathMatches, p.at, p.named)
	}
	if p.real == p.named || len(named) > 0 {
		return len(named) > 0
	}
	targets := rules.matching(p.real)
	for _, r := range targets {
		t.matched(r, LinkTargetMatches, p.at, p.named, p.real)
	}
	return len(targets) > 0
}

// permit reports the allow rules that cover the path, provided that its target is covered too.
// The files that Claude keeps for itself need none.
func (t *trial) permit(rules pathRules, p place) bool {
	if t.ownsFile(p) {
		t.add(approved, StageAllow, OwnFile, p.at, p.named)
		return true
	}
	named := rules.matching(p.named)
	if len(named) == 0 || p.real != p.named && len(rules.matching(p.real)) == 0 {
		return false
	}
	for _, r := range named {
		t.matched(r, PathMatches, p.at, p.named)
	}
	return true
}

// inside reports whether the path and its target both lie in working folders.
func (t *trial) inside(p place) bool {
	folder := t.workingFolder(p.named)
	if slices.Contains(t.assumedAdded, folder) {
		t.assume(AssumesFolder, folder)
	}
	return folder != "" && (p.real == p.named || t.workingFolder(p.real) != "")
}

// outside adds the finding for a path that no working folder or rule covers.
func (t *trial) outside(p place, stage Stage) {
	if t.workingFolder(p.named) != "" {
		t.add(unapproved, stage, LinkLeadsOutside, p.at, p.named, p.real)
		return
	}
	t.add(unapproved, stage, OutsideFolders, p.at, p.named)
}

// protect adds the finding for a write to a protected path, and reports whether it is one.
func (t *trial) protect(p place) bool { return t.protectWith(protected, p) }

func (t *trial) protectWith(f force, p place) bool {
	for _, name := range [...]string{p.named, p.real} {
		if entry := guard.Protected(name); entry != "" && !t.ownsFile(p) {
			t.add(f, StageGuards, ProtectedPath, p.at, name, entry)
			return true
		}
	}
	if t.isSettingsFile(p.real) {
		t.add(f, StageGuards, SettingsFile, p.at, p.real)
		return true
	}
	return t.distrustName(f, p)
}

// isSettingsFile reports whether the session takes settings from a path, wherever it lies.
func (p *Policy) isSettingsFile(file string) bool {
	return strings.HasSuffix(file, ".json") && slices.ContainsFunc(scenario.Scopes(), func(scope scenario.Scope) bool {
		return (scope != scenario.Flag || p.Sources.In(scope) != nil) && p.Disk.Real(p.Disk.Abs(settings.Path(p.Scenario, scope))) == file
	})
}

// distrustName adds the finding for a path that Windows could take for another, if it is one.
func (t *trial) distrustName(f force, p place) bool {
	name := guard.OddName(p.named)
	if name != "" {
		t.add(f, StageGuards, OddName, p.at, name)
	}
	return name != ""
}
