package survey

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/internal/powershell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// limitsOf lists what keeps a survey from being whole. blind is true if there are settings that do not load, or that it cannot read.
func limitsOf(p *engine.Policy, j *judge, items []Item) (limits []advise.Note, blind bool) {
	for _, source := range p.Sources {
		costs := func(cost settings.Cost) bool {
			return slices.ContainsFunc(source.Problems, func(problem settings.Problem) bool { return problem.Cost == cost })
		}
		switch mode := scenario.Mode(source.Setting("permissions", "defaultMode").Str()); {
		case costs(settings.CostUnknown):
			limits, blind = append(limits, say("limit.unreadable", source.Path)), true
		case costs(settings.CostStart):
			limits, blind = append(limits, say("limit.noStart", source.Path)), true
		case !source.Loaded:
			limits, blind = append(limits, say("limit.notLoaded", source.Path)), true
		case source.Untrusted:
			limits = append(limits, say("limit.untrusted", source.Path))
		case mode == scenario.Bypass && (source.Level == scenario.Project || source.Level == scenario.Local) && p.InMode("").Mode != mode:
			limits = append(limits, say("limit.bypassIgnored", source.Path))
		}
	}
	for _, item := range items {
		if item.Gap.Code != "" {
			limits = withNote(limits, say("limit.hook", hook.Label(item.handler), item.Gap.Code, item.Gap.Subject))
		} else if item.Kind == Link {
			limits = append(limits, say("limit.link", item.Name))
		}
	}
	return append(limits, j.doubts...), blind
}

// unknownGrants names the programs and MCP servers that may do anything they offer, and that the catalogue does not know,
// and the cmdlets that only a check of Claude Code's own holds back.
func unknownGrants(p *engine.Policy, rules []*settings.Rule) (limits []advise.Note) {
	var commands, servers []string
	for _, r := range rules {
		if server := tool.Server(r.Tool); r.NamesTool(tool.MCPPrefix+server+"__any") && !slices.Contains(servers, server) {
			servers = append(servers, server)
		} else if name := rule.FirstWord(strings.TrimSuffix(r.Content, ":*")); r.Tool == tool.PowerShell && powershell.AlwaysPrompts(name) {
			limits = withNote(limits, advise.Note{Code: "advice.runsAnyCmdlet", Args: []string{name}})
		} else if r.Form == rule.Prefix || r.Form == rule.Wildcard {
			commands = append(commands, r.Text)
		}
	}
	onlyReads := func(program string) bool {
		return slices.ContainsFunc([]string{program, program + " a"}, func(line string) bool { return p.Only().Decide(scenario.Bash(line), nil).Decision() == scenario.Allow })
	}
	if programs := slices.DeleteFunc(advise.ProgramsOf(commands...).Unknown, onlyReads); len(programs) > 0 {
		limits = append(limits, say("limit.programs", strings.Join(programs, ", ")))
	}
	if servers != nil {
		limits = append(limits, say("limit.servers", strings.Join(servers, ", ")))
	}
	return limits
}
