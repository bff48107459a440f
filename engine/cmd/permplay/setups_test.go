package main

import "testing"

func TestExplainIsForATerminalUnlessToldOtherwise(t *testing.T) {
	inProject(t, map[string]string{})
	permplay(t, args("explain make"), 0, "A classifier decides", "a terminal starts in `auto`", "In Manual mode: Asks first")
	permplay(t, args("explain --client print make"), 0, "Asks first", "has nobody to ask")
	permplay(t, args("explain --client sdk", "echo $HOME"), 0, "only on a plain line")
	permplay(t, args("explain --client desktop make"), exitMisuse, "the clients are")
}

func TestExplainFindsPluginsSkillsAndAgents(t *testing.T) {
	inProject(t, map[string]string{
		personalFile: `{"enabledPlugins": {"guard@team": true, "gone@team": true}}`,
		"../.claude/plugins/installed_plugins.json": `{"plugins": {"guard@team": [{"installPath": "~/cache/guard"}]}}`,
		"../cache/guard/hooks/hooks.json":           `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/g.sh"}]}]}}`,
		"../cache/guard/g.sh":                       "#!/bin/sh\ngrep -q deploy && exit 2\nexit 0\n",
		"../.claude/commands/ops/build.md":          "---\nargument-hint: [a] [b]\nallowed-tools: Bash(make *)\n---\nBuild.\n",
		".claude/agents/team/any.md":                "---\nname: reviewer\ndescription: Reads.\ntools:\n  - Read\n---\n",
	})
	permplay(t, args("explain --json", "make deploy"), 0, `"decision": "deny"`, "g.sh")
	permplay(t, args("explain --mode default --skill ops:build make"), 0, "Runs without asking", `build\.md`)
	permplay(t, args("explain --mode default --tool Skill ops:build"), 0, "Asks first")
	permplay(t, args("explain --subagent reviewer ls"), 0, "The agent `reviewer` does not have the tool `Bash`")
	permplay(t, args("explain --subagent writer ls"), 0, "The file of `writer` is not here")
}

func TestExplainRunsThePolicyHelperInMemory(t *testing.T) {
	inProject(t, map[string]string{
		"managed.json": `{"policyHelper": {"path": "~/helper"}}`,
		"../helper":    "#!/bin/sh\necho '{\"managedSettings\": {\"permissions\": {\"deny\": [\"Bash(ls)\"]}}}'\n",
	})
	permplay(t, args("explain --settings managed=managed.json ls"), 0, "Blocked", "helper")
}
