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
	case b.stance == "":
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

// excludedFromSandbox reports whether excludedCommands names every command of the line.
func (b *bashTrial) excludedFromSandbox() bool {
	included := func(c shell.Command) bool {
		return len(c.Redirects) > 0 || !slices.ContainsFunc(c.AllowReadings(nil), func(reading shell.Reading) bool {
			return slices.ContainsFunc(b.sandbox.excluded, func(r rule.Rule) bool { return r.MatchesCommand(rule.NewCommand(reading.Text)) })
		})
	}
	return len(b.line.Commands) > 0 && b.line.Level != shell.Grouped && !slices.ContainsFunc(b.line.Commands, included)
}

// sandboxable are the obstacles that the sandbox can answer for: values, not programs, are unknown.
var sandboxable = []string{
	"shell.variable", "shell.bracedVariable", "shell.substitution", "shell.quotedExpansion", "shell.arithmetic",
	"shell.braces", "shell.escapeCodes", "shell.unknownOption", "shell.subshell", "shell.hereDocument",
	"shell.pipedHereDocument", "shell.innerList", "shell.zshModifier", "shell.hiddenComment", "shell.innerPipe", "shell.brokenPipe",
}

// fitsSandbox reports whether the line is plain enough for the sandbox to answer for it.
func (b *bashTrial) fitsSandbox() bool {
	line := b.line
	if line.Risky && line.Level != shell.Unsafe ||
		slices.ContainsFunc(line.Obstacles, func(o shell.Obstacle) bool { return !slices.Contains(sandboxable, o.Code) }) {
		return false
	}
	return !slices.ContainsFunc(line.Commands, func(c shell.Command) bool {
		program := c.Program()
		if line.Level == shell.Opaque {
			return ascii.Listed("rm rmdir [ [[", program) && c.HasDynamicWord()
		}
		return c.SetsUnsafeVariable() || (program == "rm" || program == "rmdir") && len(b.walk.changes) > 0
	})
}
