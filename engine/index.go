package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// ruleIndex holds one list's rules from all files, arranged so that a call meets only those it could match.
type ruleIndex struct {
	// commandRules are Bash's.
	commandRules
	powerShell commandRules
	// parameters holds the rules of either shell that may also read as `name:value`.
	parameters []*settings.Rule
	read, edit pathRules
	hosts, mcp sievedRules
	// others holds the remaining whole-tool rules, and those with content for any other tool.
	others []*settings.Rule
}

// commandRules holds one shell's rules with content.
type commandRules struct {
	// byProgram holds them by their first word, and anyProgram those that have none.
	byProgram  map[string]*sievedRules
	anyProgram sievedRules
}

type sievedRules struct {
	rules []*settings.Rule
	sieve sieve
}

func (s *sievedRules) add(r *settings.Rule, clue func(*rule.Rule) string) {
	s.rules = append(s.rules, r)
	s.sieve.add(func(i int) string { return clue(&s.rules[i].Rule) })
}

func (s *sievedRules) candidates(text string) (rules []*settings.Rule) {
	for _, i := range s.sieve.candidates(text) {
		rules = append(rules, s.rules[i])
	}
	return rules
}

func (p *Policy) list(list scenario.Decision) *ruleIndex {
	switch list {
	case scenario.Deny:
		return &p.deny
	case scenario.Ask:
		return &p.ask
	default:
		return &p.allow
	}
}

func (p *Policy) indexRules() {
	for _, source := range p.active {
		p.indexSource(source, false)
	}
	// An exception among the allow rules reaches those of weaker files, so these are read first.
	for _, source := range slices.Backward(p.active) {
		p.indexSource(source, true)
	}
}

// indexSource adds either a source's allow rules for paths, or all its others.
func (p *Policy) indexSource(source *settings.Source, allowedPaths bool) {
	anchors := p.anchors(source)
	for _, r := range source.Rules {
		allowsPath := r.List == scenario.Allow && r.IsForPaths()
		if allowsPath == allowedPaths && source.Counts(r) && !r.Repeats {
			p.list(r.List).add(r, anchors)
			p.indexTarget(r, anchors)
		}
	}
}

// indexTarget makes a deny or ask rule whose path leads through a symlink cover the target too.
func (p *Policy) indexTarget(r *settings.Rule, anchors rule.Anchors) {
	if len(p.Scenario.Symlinks) == 0 || r.List == scenario.Allow || !r.IsForPaths() {
		return
	}
	if target, moved := r.Relocated(anchors, p.Disk.Real); moved {
		rules := &p.list(r.List).read
		if r.Tool == tool.Edit {
			rules = &p.list(r.List).edit
		}
		rules.addPattern(r, target.PathPattern(anchors, true))
	}
}

func (p *Policy) anchors(source *settings.Source) rule.Anchors {
	return rule.Anchors{Home: p.Disk.Home, Cwd: p.Disk.Cwd, Source: source.Anchor(p.Disk), Windows: p.Disk.Windows}
}

func (x *ruleIndex) add(r *settings.Rule, anchors rule.Anchors) {
	switch {
	case r.IsMCP():
		x.mcp.add(r, (*rule.Rule).ToolClue)
	case r.Form == rule.WholeTool:
		x.others = append(x.others, r)
	case r.Tool == tool.Bash:
		x.addParameterRule(r)
		x.addCommandRule(r)
	case r.Tool == tool.PowerShell:
		x.addParameterRule(r)
		x.powerShell.addCommandRule(r)
	case r.Tool == tool.Read:
		x.read.add(r, anchors)
	case r.Tool == tool.Edit:
		x.edit.add(r, anchors)
	case r.NamesHosts():
		x.hosts.add(r, (*rule.Rule).HostClue)
	default:
		x.others = append(x.others, r)
	}
}

func (x *ruleIndex) addParameterRule(r *settings.Rule) {
	if name, _, found := strings.Cut(r.Content, ":"); found && r.List != scenario.Allow && !strings.Contains(strings.TrimSpace(name), " ") {
		x.parameters = append(x.parameters, r)
	}
}

func (x *commandRules) addCommandRule(r *settings.Rule) {
	group := &x.anyProgram
	if program, fixed := r.FirstWord(); fixed {
		if x.byProgram == nil {
			x.byProgram = map[string]*sievedRules{}
		}
		if group = x.byProgram[program]; group == nil {
			group = &sievedRules{}
			x.byProgram[program] = group
		}
	}
	group.add(r, (*rule.Rule).Clue)
}

// forTool returns the rules that could be about a tool, apart from those for commands, paths and hosts.
func (x *ruleIndex) forTool(name string) []*settings.Rule {
	if !tool.IsMCP(name) {
		return x.others
	}
	return append(x.mcp.candidates(name), x.others...)
}

func (x *commandRules) hasCommandRules() bool { return len(x.byProgram)+len(x.anyProgram.rules) > 0 }

// match is a rule, and the reading of a command that it matched.
type match struct {
	rule    *settings.Rule
	reading shell.Reading
}

// matching gathers every rule that matches any of the readings, not only the first, so that an
// explanation can show the ones that lost.
func (x *commandRules) matching(matches []match, readings []shell.Reading, test func(*rule.Rule, rule.Command) bool) []match {
	if !x.hasCommandRules() {
		return matches
	}
	for _, reading := range readings {
		for _, group := range [...]*sievedRules{x.byProgram[rule.FirstWord(reading.Text)], &x.anyProgram} {
			if group == nil || group.rules == nil {
				continue
			}
			command := rule.NewCommand(reading.Text)
			for _, i := range group.sieve.candidates(command.Squeezed()) {
				if len(matches) == maxMatches {
					return matches
				}
				if r := group.rules[i]; test(&r.Rule, command) && !slices.ContainsFunc(matches, func(m match) bool { return m.rule == r }) {
					matches = append(matches, match{r, reading})
				}
			}
		}
	}
	return matches
}

// maxMatches bounds the rules shown for one command, which keeps a file of look-alikes linear.
const maxMatches = 32
