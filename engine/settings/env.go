package settings

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

// personalVariables are Claude Code's own variables that a project or local file cannot set.
const personalVariables = "CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_SIMPLE CLAUDE_CODE_SUBPROCESS_ENV_SCRUB CLAUDE_CODE_PLUGIN_CACHE_DIR CLAUDE_CONFIG_DIR " +
	"CLAUDE_CODE_TMPDIR TMPDIR"

// Variable returns the value that the settings' env gives to one of Claude Code's own variables.
func (all Sources) Variable(name string) string {
	for _, source := range all {
		if value := source.Setting("env", name); value != nil && (!source.inRepository || !ascii.Listed(personalVariables, name)) {
			return value.Text
		}
	}
	return ""
}

// IsOn reports whether Claude Code takes a word for yes.
func IsOn(word string) bool {
	return word != "" && ascii.Listed("1 true yes on", strings.ToLower(strings.TrimSpace(word)))
}

// SwitchesOn reports whether the settings' env turns one of Claude Code's own variables on.
func (all Sources) SwitchesOn(name string) bool { return IsOn(all.Variable(name)) }

// The variables that start a session without its extensions and the user's hooks.
const (
	SafeMode   = "CLAUDE_CODE_SAFE_MODE"
	SimpleMode = "CLAUDE_CODE_SIMPLE"
	// ScrubMode keeps credentials from commands, and with that turns off the modes and the sandbox's approval.
	ScrubMode = "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB"
)

// Bare reports whether the session starts without plugins, skills and agents.
func (all Sources) Bare() bool { return all.SwitchesOn(SafeMode) || all.SwitchesOn(SimpleMode) }

// modelsWithoutAuto holds a piece of the name of each model that has no auto mode.
var modelsWithoutAuto = []string{"claude-3-", "haiku-4-5", "opus-4-5", "sonnet-4-0", "sonnet-4-2025", "sonnet-4-5"}

// ModelWithoutAuto returns the model that the settings choose, if it has no auto mode.
func (all Sources) ModelWithoutAuto() string {
	model := strings.ToLower(cmp.Or(all.Variable("ANTHROPIC_MODEL"), all.Setting("model").Str()))
	if available := all.List("availableModels"); len(available) > 0 && !holdsAny(model, available) {
		model = ""
	}
	switch family, _, _ := strings.Cut(model, "["); family {
	case "", "default", "opus":
		model = strings.ToLower(all.Variable("ANTHROPIC_DEFAULT_OPUS_MODEL"))
	case "sonnet", "opusplan":
		model = strings.ToLower(all.Variable("ANTHROPIC_DEFAULT_SONNET_MODEL"))
	case "haiku":
		model = strings.ToLower(all.Variable("ANTHROPIC_DEFAULT_HAIKU_MODEL"))
	}
	if model == "" || !holdsAny(model, modelsWithoutAuto) {
		return ""
	}
	return model
}

func holdsAny(text string, pieces []string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}
