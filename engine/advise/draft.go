package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// draft is some rules to add. They are wide if they are meant for calls like this one too.
type draft struct {
	wide  bool
	rules []string
}

// drafts proposes rules for just this call, and for calls like it.
func (m remedy) drafts(result *engine.Result, scope scenario.Scope) []draft {
	exact, similar := draft{}, draft{wide: true}
	add := func(narrow, wide string) {
		if len(exact.rules) < 2*maxParts && !slices.Contains(exact.rules, narrow) {
			exact.rules, similar.rules = append(exact.rules, narrow), append(similar.rules, wide)
		}
	}
	call, named := result.Call, tool.Named(result.Call.Tool)
	switch {
	case named.Class == tool.Command:
		for _, c := range m.commandsToName(result) {
			add(exactRule(tool.Bash, c.Text()), similarRule(c, m.want))
		}
	case named.Class == tool.Cmdlets:
		for _, pair := range m.powerShellDrafts(result) {
			add(pair[0], pair[1])
		}
	case named.TakesPath():
		add(m.pathRules(named.Family, m.Disk.Abs(call.Subject()), scope))
	case call.Tool == tool.WebFetch:
	case named.Family == tool.Skill || named.Family == tool.Agent:
		add(rule.Format(call.Tool, call.Subject()), call.Tool)
	case m.want != scenario.Allow || result.Decision() != scenario.Unknown || result.Provisional != "":
		add(call.Tool, call.Tool)
	}
	for _, step := range result.Steps {
		switch step.Reason {
		case engine.NoDomainRule, engine.DomainMatches, engine.PreapprovedDomain:
			text := rule.Format(tool.WebFetch, "domain:"+step.Args[0])
			add(text, text)
		case engine.OutsideFolders, engine.NoEditRule, engine.LinkLeadsOutside:
			for _, absolute := range step.Args {
				if m.want == scenario.Allow {
					add(m.pathRules(m.needs(result, step), absolute, scope))
				}
			}
		}
	}
	if named.RunsLine() {
		line := strings.TrimPrefix(strings.TrimSpace(call.Subject()), "cd "+m.Disk.Cwd+" && ")
		return []draft{exact, {rules: []string{exactRule(named.Family, line)}}, similar}
	}
	return []draft{exact, similar}
}

// needs returns the tool whose rule says what the call does with the path of a step. Claude Code wants an
// Edit rule even for what `cp` only reads, and that is not ours to grant.
func (m remedy) needs(result *engine.Result, step engine.Step) string {
	if family := pathTool(result.Call.Tool); family != "" {
		return family
	}
	if result.Call.Tool == tool.PowerShell {
		return powerShellNeeds(result.Call.Subject(), step)
	}
	for _, c := range shell.Parse(result.Call.Subject(), m.Disk.Home).Commands {
		if slices.ContainsFunc(c.Files().Paths, func(a shell.Access) bool { return a.Span == step.Span && a.Use&shell.Changes != 0 }) ||
			slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Target.Span == step.Span && r.Writes }) {
			return tool.Edit
		}
	}
	return tool.Read
}

// commandsToName chooses the commands that have no allow rule, or the one that a restriction is
// about: the last that does more than read.
func (m remedy) commandsToName(result *engine.Result) []*shell.Command {
	var commands []*shell.Command
	for i, part := range result.Parts[:min(len(result.Parts), 2*maxParts)] {
		switch c := commandIn(part.Span.In(result.Call.Subject())); {
		case c == nil:
		case m.want != scenario.Allow:
			if commands == nil || !c.ReadOnly(c.SelfApprovable(), false).ReadOnly {
				commands = []*shell.Command{c}
			}
		case !hasRule(result, i):
			commands = append(commands, c)
		}
	}
	return commands
}

// hasRule reports whether a rule matches one part of a line.
func hasRule(result *engine.Result, part int) bool {
	return slices.ContainsFunc(result.Steps, func(s engine.Step) bool { return s.Part == part && s.Reason == engine.RuleMatches })
}

// exactRule names one command. A star in it is literal only before `:*`.
func exactRule(shellTool, command string) string {
	if strings.Contains(command, "*") {
		command += ":*"
	}
	return rule.Format(shellTool, command)
}

// similarRule names a command's launchers, program and subcommands, with any arguments. It is the exact
// rule where those words are not plain.
func similarRule(c *shell.Command, want scenario.Decision) string {
	words := typed(c, c.Inner(shell.SeenByDeny))
	if want == scenario.Allow {
		words = typed(c, c.Inner(shell.SeenByAllow))
		if c.SetsUnsafeVariable() {
			words = typed(c, slices.Concat(c.Assigns, c.Words))
		}
	}
	return openRule(tool.Bash, words, c.Text(), want)
}

// openRule is similarRule for the words of a command in either shell.
func openRule(shellTool string, words []string, command string, want scenario.Decision) string {
	layers := layersOf(shellTool, words)
	if layers == nil {
		return exactRule(shellTool, command)
	}
	inner := layers[len(layers)-1]
	listed, end := inner.longestOpen(func(e *catalogue.Entry) bool { return !e.Launcher })
	if listed == nil {
		end = inner.verbsEnd()
	}
	if want == scenario.Allow {
		end = max(end, slices.IndexFunc(inner.args, func(arg string) bool { return strings.HasPrefix(arg, "--dry-run") })+1)
	}
	if strings.ContainsAny(strings.Join(inner.args[:end], ""), " \n(") {
		return exactRule(shellTool, command)
	}
	text := strings.Join(words[:inner.at+1+end], " ")
	if strings.ContainsAny(text, "*$`") {
		return exactRule(shellTool, command)
	}
	return rule.Format(shellTool, text+" *")
}
