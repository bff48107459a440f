package engine

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// checkSkill judges a Skill call. Ask rules with content do not reach skills.
func (t *trial) checkSkill() {
	name, at := strings.TrimPrefix(strings.TrimSpace(t.Call.Subject()), "/"), t.subject()
	names := []string{name}
	if t.skill = t.Extensions.Skill(name); t.skill != nil {
		names = append(names, t.skill.Name, cmp.Or(t.skill.Title, name))
	}
	// A deny rule also reaches a plugin's skill by the name that it gives itself, without the plugin's.
	_, bare, inPlugin := strings.Cut(names[len(names)-1], ":")
	inPlugin = inPlugin && t.skill != nil && t.skill.Title != "" && bare != ""
	ruled := t.strongest == approvedWhole || t.strongest == hookAllowed
	for _, r := range slices.Concat(t.deny.others, t.allow.others) {
		if r.Tool == tool.Skill && r.Form != rule.WholeTool && (slices.ContainsFunc(names, r.MatchesSkill) || inPlugin && r.List == scenario.Deny && r.MatchesSkill(bare)) {
			t.matched(r, RuleMatches, at)
			ruled = true
		}
	}
	switch {
	case t.skill != nil && t.skill.HiddenBy != "":
		t.add(settled, StageSetup, SkillHidden, at, name, t.skill.HiddenBy)
	case ruled:
	case t.skill == nil:
		t.add(unmodelled, StageSetup, SkillUnseen, at, ".claude/skills/"+name+"/SKILL.md")
	case t.skill.Grants:
		t.add(unapproved, StageAllow, SkillGrants, at, name)
	default:
		t.add(approved, StageAllow, PlainSkill, at, name)
	}
}
