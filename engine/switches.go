package engine

import (
	"cmp"
	"path"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// switches are the settings, apart from rules, hooks and the sandbox, that bear on decisions.
type switches struct {
	blockReads, blockWrites, denyPrompts bool
	classifiesPlans, classifiesShell     bool
	simple                               bool
	// powerShell is the value that the settings give powerShellSwitch, or "".
	powerShell string
	// memory is the folder of Claude's notes, where the settings move it.
	memory string
	// temporary is the folder of the session's temporary files.
	temporary string
}

const powerShellSwitch = "CLAUDE_CODE_USE_POWERSHELL_TOOL"

func loadSwitches(sources settings.Sources) switches {
	personal, memory := sources.Personal(), sources.Setting("autoMemoryDirectory").Str()
	if !strings.HasPrefix(memory, "/") && !strings.HasPrefix(memory, "~/") && !disk.HasDrive(memory) {
		memory = ""
	}
	return switches{
		blockReads:      sources.Enforces(blockReads),
		blockWrites:     sources.Enforces(blockWrites),
		denyPrompts:     personal.Enforces("denyInsteadOfPrompting"),
		classifiesPlans: sources.ClassifiesPlans(),
		classifiesShell: personal.Setting("autoMode", "classifyAllShell").True(),
		simple:          sources.SwitchesOn(settings.SimpleMode),
		memory:          memory,
		temporary:       path.Join(cmp.Or(sources.Variable("CLAUDE_CODE_TMPDIR"), sources.Variable("TMPDIR"), "/tmp"), "claude-1000"),
		powerShell:      sources.Setting("env", powerShellSwitch).Str(),
	}
}

func (s *switches) turnsOffPowerShell() bool { return s.powerShell == "0" || s.powerShell == "false" }

// refusePrompt denies what would still prompt, if the settings say that nobody is there to answer.
func (t *trial) refusePrompt() {
	if t.switches.denyPrompts && t.Decision() == scenario.Ask {
		t.overrule(scenario.Deny, PromptRefused)
	}
}
