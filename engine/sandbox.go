package engine

import (
	"slices"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/span"
)

// sandboxStance says whether the line will run inside the sandbox, and whether that spares it a prompt.
func (b *bashTrial) sandboxStance() Reason {
	switch s := &b.sandbox; {
	case !s.enabled:
		return ""
	case b.Disk.Windows:
		return NoSandbox
	case s.escapable && b.Call.Input.Get("dangerouslyDisableSandbox").True():
		return SandboxEscaped
	case b.excludedFromSandbox():
		return SandboxExcludes
	case b.setsUnsafeVariable():
		return SandboxCannotVouch
	case !s.autoAllow || b.Policy.Mode == scenario.Plan || b.Policy.Mode == scenario.Auto:
		return SandboxStillPrompts
	case !b.fitsSandbox():
		return SandboxCannotVouch
	}
	return SandboxAllows
}

func (b *bashTrial) setsUnsafeVariable() bool { return b.line.SetsUnsafe && len(b.line.Commands) > 0 }

// sandboxed reports whether the line will run inside the sandbox.
func (b *bashTrial) sandboxed() bool {
	return b.stance != "" && b.stance != SandboxEscaped && b.stance != SandboxExcludes && b.stance != NoSandbox
}

// noteSandbox adds the sandbox's stance as a finding.
func (b *bashTrial) noteSandbox() {
	switch {
	case b.stance == "", b.inSandbox != nil && b.strongest == approved:
	case b.stance == SandboxAllows:
		b.add(approvedWhole, StageAllow, SandboxAllows, b.subject())
		b.assume(AssumesSandbox)
	case b.stance == SandboxCannotVouch && b.setsUnsafeVariable():
		b.add(unapproved, StageGuards, SandboxCannotVouch, b.line.Assigned)
	default:
		b.add(noted, StageAllow, b.stance, b.subject())
	}
	if b.sandboxed() {
		for _, limit := range b.sandbox.limits {
			b.add(noted, StageMode, limit.Reason, span.Span{}, limit.Args...)
		}
	}
}

// excludedFromSandbox reports whether excludedCommands names every command of a plain list or pipeline.
func (b *bashTrial) excludedFromSandbox() bool {
	included := func(c shell.Command) bool {
		return !c.MayLeaveSandbox() || !slices.ContainsFunc(c.AllowReadings(nil), func(reading shell.Reading) bool {
			return slices.ContainsFunc(b.sandbox.excluded, func(r rule.Rule) bool { return r.MatchesCommand(rule.NewCommand(reading.Text)) })
		})
	}
	return len(b.line.Commands) > 0 && !b.line.Compound && b.line.HereCat.Empty() && !slices.ContainsFunc(b.line.Commands, included)
}

// sandboxable are the obstacles that the sandbox can answer for: values, not programs, are unknown.
var sandboxable = append([]string{
	"shell.variable", "shell.bracedVariable", "shell.substitution", "shell.quotedExpansion", "shell.arithmetic",
	"shell.braces", "shell.escapeCodes", "shell.unknownOption", "shell.subshell",
	"shell.innerList", "shell.zshModifier", "shell.hiddenComment", "shell.innerPipe", "shell.brokenPipe",
}, hereObstacles...)

// hereObstacles leave no value unknown.
var hereObstacles = []string{"shell.hereDocument", "shell.pipedHereDocument"}

// fitsSandbox reports whether the line is plain enough for the sandbox to answer for it.
func (b *bashTrial) fitsSandbox() bool {
	line := b.line
	switch {
	case line.Risky && line.Level != shell.Unsafe || !b.onlyObstacles(sandboxable):
		return false
	case line.Level < shell.Opaque:
		return !slices.ContainsFunc(line.Commands, func(c shell.Command) bool { return b.keepsOutOfSandbox(&c) })
	}
	return b.onlyObstacles(hereObstacles) || !line.HasSubshell && line.HereCat.Empty() &&
		!slices.ContainsFunc(line.Commands, func(c shell.Command) bool { return !c.BearsUnknownValues() })
}

func (b *bashTrial) onlyObstacles(codes []string) bool {
	return !slices.ContainsFunc(b.line.Obstacles, func(o shell.Obstacle) bool { return !slices.Contains(codes, o.Code) })
}

func (b *bashTrial) keepsOutOfSandbox(c *shell.Command) bool {
	return c.SetsUnsafeVariable() || ascii.Listed("rm rmdir", c.Program()) && len(b.walk.changes) > 0
}

// sandboxedPieces judges each piece of a pipeline for which the sandbox does not answer as a whole.
func (b *bashTrial) sandboxedPieces() []bool {
	if b.stance != SandboxCannotVouch || b.setsUnsafeVariable() || b.line.Level != shell.Clear || len(b.line.Pipes) == 0 {
		return nil
	}
	pieces := slices.Repeat([]bool{true}, len(b.line.Pipes)+1)
	for i := range b.line.Commands {
		if c := &b.line.Commands[i]; b.keepsOutOfSandbox(c) {
			pieces[b.line.PieceNumber(c)] = false
		}
	}
	return pieces
}
