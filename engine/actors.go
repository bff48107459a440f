package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permplay/engine/extension"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// actors are the agents and skills whose definitions bear on a session's calls.
type actors struct {
	// main is the agent that the session runs as, and subagent the one that makes the calls. Either may be nil.
	main, subagent *extension.Agent
	skills         []*extension.Skill
	// unseen names those that the scenario speaks of, and has no file for.
	unseen []string
}

func (p *Policy) findActors() (a actors) {
	agent := func(name string) *extension.Agent {
		if name == "" {
			return nil
		}
		found := p.Extensions.Agent(name)
		if found == nil && !p.Disk.Complete() {
			a.unseen = append(a.unseen, name)
		}
		return found
	}
	main, subagent := agent(p.Extensions.MainAgent()), agent(p.Scenario.Subagent)
	a.main, a.subagent = main, subagent
	if name := p.Scenario.Skill; name != "" {
		if skill := p.Extensions.Skill(name); skill != nil {
			a.skills = append(a.skills, skill)
		} else {
			a.unseen = append(a.unseen, name)
		}
	}
	return a
}

// agent returns the agent that makes the calls, or nil.
func (a *actors) agent() *extension.Agent { return cmp.Or(a.subagent, a.main) }

// around adds the sources of the actors and the plugins to those of the settings files.
func (a *actors) around(sources settings.Sources, extensions *extension.Set) settings.Sources {
	active := slices.Clip(sources)
	if agent := a.agent(); agent != nil && agent.Source != nil {
		active = slices.Insert(active, 0, agent.Source) // its model outranks the files'
	}
	for _, skill := range a.skills {
		if skill.Source != nil {
			active = append(active, skill.Source)
		}
	}
	for _, plugin := range extensions.Plugins {
		active = append(active, plugin.Hooks...)
	}
	return active
}

// subagentMode returns the subagent's own mode, where it counts. This follows the documentation.
func (p *Policy) subagentMode() scenario.Mode {
	agent := p.actors.subagent
	if agent == nil || p.acceptsEdits() || p.Mode == scenario.Bypass || p.active.Disables(agent.Mode) {
		return ""
	}
	return agent.Mode
}

// After returns the policy for the calls that follow some results. That is p, unless one of them lets a
// skill run, whose allowed-tools and hooks then count too.
func (p *Policy) After(results ...*Result) *Policy {
	for _, r := range results {
		if r.skill == nil || r.skill.Source == nil || r.skill.Forks || r.Decision() != scenario.Allow {
			continue
		}
		if !slices.ContainsFunc(p.actors.skills, func(s *extension.Skill) bool { return s.Path == r.skill.Path }) {
			if next := p.withSkills(r.skill); next.letsStart(r.skill, r.Call.Input.Get("args").Str()) {
				p = next
			}
		}
	}
	return p
}

// letsStart reports whether the lines in a skill's text may all run. They meet no hook, and nobody is asked.
func (p *Policy) letsStart(skill *extension.Skill, arguments string) bool {
	unhooked, anyClient := *p, *p.Scenario
	anyClient.Client = scenario.Print // the SDK is no stricter with these lines
	unhooked.Scenario, unhooked.handlers = &anyClient, nil
	placeholders := []string{"$ARGUMENTS", arguments}
	for i, argument := range strings.Fields(arguments) {
		placeholders = append(placeholders, "$"+strconv.Itoa(i), argument)
	}
	return !slices.ContainsFunc(skill.Commands, func(command string) bool {
		decision := unhooked.Decide(scenario.NewCall(tool.Bash, strings.NewReplacer(placeholders...).Replace(command)), nil).Decision()
		return decision == scenario.Deny || p.Mode != scenario.Auto && decision != scenario.Allow
	})
}

// WithSkillsOf returns a fresh policy as it is once the skills have started that calls started under another.
func (p *Policy) WithSkillsOf(other *Policy) *Policy {
	if have := len(p.actors.skills); have < len(other.actors.skills) {
		return p.withSkills(other.actors.skills[have:]...)
	}
	return p
}

func (p *Policy) withSkills(skills ...*extension.Skill) *Policy {
	next := *p
	next.actors.skills = slices.Concat(p.actors.skills, skills)
	next.activate(p.flag)
	return &next
}

func (p *Policy) agentName() string {
	if p.Scenario.Subagent == "" && p.actors.main != nil {
		return p.actors.main.Name
	}
	return p.Scenario.Subagent
}
