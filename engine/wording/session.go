package wording

import (
	"cmp"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
)

// ModeName returns a mode's name as Claude Code shows it, which for "default" is Manual.
func (c Catalogue) ModeName(mode scenario.Mode) string {
	return cmp.Or(c["mode.name."+string(mode)], string(mode))
}

// ModeNotice explains a session's mode, if that is not plainly what a flag or a setting chose.
func (c Catalogue) ModeNotice(p *engine.Policy) (notice Message, needed bool) {
	asked, model := p.Scenario.Mode, p.Sources.ModelWithoutAuto()
	wantsAuto := asked == scenario.Auto || asked == "" && p.Scenario.StartedBy() == scenario.Terminal
	switch {
	case model != "" && wantsAuto && p.Mode == scenario.Default:
		return c.Say("notice.modelLacksAuto", Clip(model, QuoteLength)), true
	case asked != "" && asked != p.Mode && p.Scenario.Subagent != "":
		return c.Say("notice.subagentMode", c.ModeName(p.Mode)), true
	case asked != "" && asked != p.Mode:
		return c.Say("notice.modeDisabled", c.ModeName(asked), c.ModeName(p.Mode)), true
	}
	return c.Say("notice.builtInAuto"), p.ModeIsBuiltIn && p.Mode == scenario.Auto
}

// Headless says, for a run of `claude -p`, what becomes of a prompt that nobody can answer.
func (c Catalogue) Headless(r *engine.Result) []Message {
	return when(r.Client == scenario.Print && r.Decision() == scenario.Ask, []Message{c.Say("headless.ask")})
}

// SandboxLimits says what the sandbox still keeps from a command that runs in it.
func (c Catalogue) SandboxLimits(r *engine.Result) (sentences []Message) {
	for _, step := range when(r.Decision() == scenario.Allow, r.Steps) {
		if step.Stage == engine.StageMode && strings.HasPrefix(string(step.Reason), "sandbox.") {
			sentences = append(sentences, c.Step(r, step))
		}
	}
	return sentences
}
