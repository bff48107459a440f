package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/disk"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// draft is some rules to add, and the code that says how far they reach.
type draft struct {
	code  string
	rules []string
}

// drafts proposes rules for just this call, and for calls like it.
func (m remedy) drafts(result *engine.Result, scope scenario.Scope) []draft {
	exact, similar := draft{code: "fix.exact"}, draft{code: "fix.similar"}
	add := func(narrow, wide string) {
		if len(exact.rules) < 2*maxParts && !slices.Contains(exact.rules, narrow) {
			exact.rules, similar.rules = append(exact.rules, narrow), append(similar.rules, wide)
		}
	}
	addPath := func(family, absolute string) {
		narrow := m.pattern(absolute, scope)
		wide := narrow
		if folder := path.Dir(absolute); !disk.Within(folder, m.Disk.Cwd) && !disk.Within(folder, m.Disk.Home) {
			wide = m.pattern(folder, scope) + "/**"
		}
		add(rule.Format(family, narrow), rule.Format(family, wide))
	}
	call := result.Call
	switch family := pathTool(call.Tool); {
	case call.Tool == tool.Bash:
		for _, c := range m.commandsToName(result) {
			add(exactRule(c.Text()), similarRule(c, m.want))
		}
	case family != "":
		addPath(family, m.Disk.Abs(call.Subject()))
	case call.Tool == tool.WebFetch:
	case among("Skill Agent Task", call.Tool):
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
					addPath(tool.Read, absolute)
					addPath(tool.Edit, absolute)
				}
			}
		}
	}
	if call.Tool == tool.Bash {
		line := strings.TrimPrefix(strings.TrimSpace(call.Subject()), "cd "+m.Disk.Cwd+" && ")
		return []draft{exact, {exact.code, []string{exactRule(line)}}, similar}
	}
	return []draft{exact, similar}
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
		case !slices.ContainsFunc(result.Steps, func(s engine.Step) bool { return s.Part == i && s.Reason == engine.RuleMatches }):
			commands = append(commands, c)
		}
	}
	return commands
}

// exactRule names one command. A star in it is literal only before `:*`.
func exactRule(command string) string {
	if strings.Contains(command, "*") {
		command += ":*"
	}
	return rule.Format(tool.Bash, command)
}

// destructive lists the programs for which one call is no reason to allow any arguments.
const destructive = "rm shred dd truncate chown kill pkill killall"

// similarRule names a command's program and subcommands, with any arguments.
func similarRule(c *shell.Command, want scenario.Decision) string {
	words := typed(c, c.Inner(shell.SeenByDeny))
	var lead []string
	if want == scenario.Allow {
		words = typed(c, c.Inner(shell.SeenByAllow))
		if c.SetsUnsafeVariable() {
			lead, words = typed(c, c.Assigns), typed(c, c.Words)
		}
	}
	if want == scenario.Allow && among(destructive, words[0]) {
		return exactRule(c.Text())
	}
	end := 1
	switch {
	case len(words) < 2 || !isName(words[1]) || !among(hasSubcommands+" make pnpm yarn bun npx sudo", words[0]):
	case len(words) > 2 && words[2][0] != '-' && (among("run compose exec", words[1]) || isName(words[2]) && among("gh aws gcloud az", words[0])):
		end = 3
	default:
		end = 2
	}
	return rule.Format(tool.Bash, strings.Join(append(lead, words[:end]...), " ")+" *")
}

// pattern returns the path pattern that, in a file of the scope, names one path and no other.
func (m remedy) pattern(absolute string, scope scenario.Scope) string {
	if name, inside := strings.CutPrefix(absolute, m.Disk.Cwd+"/"); inside && scope != scenario.User {
		if top, _, nested := strings.Cut(name, "/"); nested && among(topFolders, top) {
			return "./" + escapePath(name) // `/tmp/a` would look absolute
		}
		return "/" + escapePath(name) // `./name` would match at any depth
	}
	if name, inside := strings.CutPrefix(absolute, m.Disk.Home+"/"); inside {
		return "~/" + escapePath(name)
	}
	return "/" + escapePath(absolute)
}

func escapePath(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace(name)
}
