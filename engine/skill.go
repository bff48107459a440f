package engine

import (
	"slices"
	"strings"

	"permplay/engine/rule"
	"permplay/engine/tool"
)

// bundledSkills tells, for each skill that comes with Claude Code, whether it needs approval.
var bundledSkills = map[string]bool{
	"claude-api": true, "fewer-permission-prompts": true, "loop": true, "security-review": true, "update-config": true,
	"code-review": false, "dataviz": false, "init": false, "plugin-authoring": false, "run": false, "simplify": false,
	"workflow-authoring": false,
}

// checkSkill judges a Skill call. Ask rules with content do not reach skills.
func (t *trial) checkSkill() {
	skill, at := strings.TrimPrefix(strings.TrimSpace(t.Call.Subject()), "/"), t.subject()
	ruled := t.strongest == approvedWhole || t.strongest == hookAllowed
	for _, r := range slices.Concat(t.deny.others, t.allow.others) {
		if r.Tool == tool.Skill && r.Form != rule.WholeTool && r.MatchesSkill(skill) {
			t.matched(r, RuleMatches, at)
			ruled = true
		}
	}
	switch grants, known := t.skillGrants(skill); {
	case ruled:
	case !known:
		t.add(unmodelled, StageSetup, SkillUnseen, at, SkillFiles(skill)[1])
	case grants:
		t.add(unapproved, StageAllow, SkillGrants, at, skill)
	default:
		t.add(approved, StageAllow, PlainSkill, at, skill)
	}
}

// SkillFiles lists the files that may define a skill, in the order in which they count.
func SkillFiles(skill string) []string {
	file, command := ".claude/skills/"+skill+"/SKILL.md", ".claude/commands/"+strings.ReplaceAll(skill, ":", "/")+".md"
	return []string{"~/" + file, file, "~/" + command, command}
}

func (p *Policy) skillGrants(skill string) (grants, known bool) {
	for _, file := range SkillFiles(skill) {
		if text, exists := p.Disk.Text(p.Disk.Abs(file)); exists {
			return frontMatterGrants(text), true
		}
	}
	grants, known = bundledSkills[skill]
	return grants, known
}

// frontMatterGrants reports whether a skill's front matter gives a value to a key that changes what may run.
func frontMatterGrants(text string) bool {
	text, found := strings.CutPrefix(strings.TrimPrefix(text, "\ufeff"), "---")
	if !found {
		return false
	}
	text, _, _ = strings.Cut(text, "\n---")
	granting := false
	for line := range strings.Lines(text) {
		value := line
		if !strings.ContainsAny(line[:1], " \t\r\n-#") {
			var key string
			key, value, _ = strings.Cut(line, ":")
			granting = key == "allowed-tools" || key == "disallowed-tools" || key == "hooks"
		}
		if value = strings.Trim(value, " \t\r\n[]{}\"'"); granting && value != "" && value[0] != '#' {
			return true
		}
	}
	return false
}
