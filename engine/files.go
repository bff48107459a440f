package engine

import (
	"path"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/guard"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/tool"
)

// filePlace returns the path that a file tool works on.
func (t *trial) filePlace() place {
	name := t.Disk.Abs(strings.TrimSpace(t.Call.Subject()))
	if t.Call.Tool == tool.Glob {
		pattern := t.Disk.Posix(t.Call.Input.Get("pattern").Str())
		if wildcard := strings.IndexAny(pattern, "*?[{"); wildcard >= 0 {
			pattern = pattern[:wildcard]
		}
		if folder, _ := path.Split(pattern); path.IsAbs(folder) {
			name = path.Clean(folder)
		} else {
			name = path.Join(name, folder)
		}
	}
	return t.place(name, t.subject())
}

// reaches reports whether a whole-tool allow rule covers this call: `Read(*)`, unlike `Read`, stops
// at the working folders.
func (t *trial) reaches(r *settings.Rule) bool {
	return r.Content == "" || !tool.Named(r.Tool).TakesPath() || t.inside(t.filePlace())
}

// checkFile judges a call of one of the tools that read or write a path.
func (t *trial) checkFile() {
	if t.Call.Subject() == "" && t.tool.Class != tool.Searches {
		t.add(unmodelled, StageSetup, BadInput, span.Span{}, t.tool.Subject)
		return
	}
	p := t.filePlace()
	if t.tool.Class == tool.Edits {
		t.checkWrite(p)
	} else {
		t.checkRead(p)
	}
	if t.Disk.Loops(p.named) {
		t.add(ruleDenied, StageGuards, LinkLoops, p.at, p.named)
	}
}

// deniesBeforeHooks reports whether a file tool refuses the path itself, so that no hook gets to rewrite it.
func (t *trial) deniesBeforeHooks() bool {
	if len(t.handlers) == 0 || t.subjectText() == "" || !ascii.Listed("Read Edit Write", t.tool.Name) {
		return false
	}
	named := t.filePlace().named
	return len(t.deny.read.matching(named)) > 0 || t.tool.Class == tool.Edits && len(t.deny.edit.matching(named)) > 0
}

func (t *trial) checkRead(p place) {
	t.restrict(t.deny.read, p)
	t.restrict(t.ask.read, p)
	if t.fencesRead(p) {
		t.add(ruleDenied, StageGuards, Fenced, p.at, p.named, blockReads)
	}
	switch {
	case !t.classifies() && t.distrustName(unapproved, p):
	case len(t.allow.edit) > 0 && !t.guardsWrite(p) && t.permit(t.allow.edit, p):
	case t.inside(p):
		t.add(approved, StageAllow, ReadInside, p.at)
	case t.permit(t.allow.read, p):
	case t.ownsRecord(p):
		t.add(approved, StageAllow, OwnFile, p.at, p.named)
	case t.classifies():
		t.add(approved, StageMode, ModeAllowsReads, p.at, string(t.Policy.Mode))
	default:
		t.outside(p, StageAllow)
	}
}

// guardsWrite reports whether something would stop a write to the path. Leave to edit then gives
// no leave to read.
func (t *trial) guardsWrite(p place) bool {
	return guard.Protected(p.real) != "" || t.isSettingsFile(p.real) || len(t.deny.edit.matching(p.named))+len(t.ask.edit.matching(p.named)) > 0
}

func (t *trial) checkWrite(p place) {
	t.restrictWrite(p)
	t.refuseWrite(p)
	t.protect(p)
	if !t.ownsFile(p) {
		t.holdForPlan()
	}
	inside := t.inside(p)
	switch {
	case inside && t.Policy.Mode == scenario.AcceptEdits:
		t.add(approved, StageAllow, EditAccepted, p.at, string(t.Policy.Mode))
	case t.permit(t.allow.edit, p):
	case !inside && t.workingFolder(p.named) != "":
		t.add(protected, StageGuards, LinkLeadsOutside, p.at, p.named, p.real)
	case !inside:
		t.outside(p, StageAllow)
	case t.acceptsEdits():
		t.add(approved, StageAllow, EditAccepted, p.at, string(t.Policy.Mode))
	default:
		t.add(unapproved, StageAllow, NoEditRule, p.at, p.named)
	}
}

// restrictWrite applies the deny and ask rules. What may not be read may not be changed either.
func (t *trial) restrictWrite(p place) {
	t.restrict(t.deny.edit, p)
	if t.tool.Name != tool.Notebook {
		t.restrict(t.deny.read, p)
		for _, r := range t.deny.others {
			if r.Tool == tool.Read && r.Form == rule.WholeTool && r.File.Level != scenario.CommandLine {
				t.matched(r, PathMatches, p.at, p.named)
			}
		}
	}
	t.restrict(t.ask.edit, p)
}

// refuseWrite adds the finding for a write that the file tools make in no mode.
func (t *trial) refuseWrite(p place) {
	switch {
	case t.switches.blockWrites && t.beyondFence(p) && !t.ownsFile(p):
		t.add(ruleDenied, StageGuards, Fenced, p.at, p.named, blockWrites)
	case t.inConfig(p.real, sealedFolders):
		t.add(ruleDenied, StageGuards, Sealed, p.at, p.real)
	case t.Disk.IsLink(p.named):
		t.add(ruleDenied, StageGuards, WritesLink, p.at, p.named, p.real)
	}
}
