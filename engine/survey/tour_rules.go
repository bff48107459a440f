package survey

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/mask"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// stack is what a team's rules tell of its work.
type stack struct {
	// programs holds, by the catalogue's name, a rule's tool and word for each: `python` or `python3`, `docker` or `podman`.
	programs map[string][2]string
	// votes counts the rules of each language and each shell. language and shell have the most.
	votes           map[string]int
	language, shell string
}

func stackOf(p *engine.Policy, rules []*settings.Rule) stack {
	s := stack{programs: map[string][2]string{}, votes: map[string]int{}, shell: choose(p.Disk.Windows && p.HasPowerShell(), tool.PowerShell, tool.Bash)}
	vote := func(leader *string, name string) {
		if s.votes[name]++; s.votes[name] > s.votes[*leader] {
			*leader = name
		}
	}
	for _, r := range rules {
		command := strings.TrimRight(r.Content, ":* ")
		word := rule.FirstWord(command)
		if !isShellTool(r.Tool) || !isPlainCommand(word) {
			continue
		}
		vote(&s.shell, r.Tool)
		if name := catalogue.Program(word); s.programs[name][0] != tool.Bash {
			s.programs[name] = [2]string{r.Tool, word}
		}
		entries := catalogue.Commands(tool.Bash, word)
		if entries != nil && strings.Contains(familiarCalls, "= "+entries[0].Ecosystem+" ") && !rule.RunsInlineCode(strings.Fields(command)) {
			vote(&s.language, entries[0].Ecosystem)
		}
	}
	return s
}

// spelt returns a command as the team would write it, and whether their rules name its program.
func (s stack) spelt(command string) (call scenario.Call, named bool) {
	program := rule.FirstWord(command)
	own, named := s.programs[catalogue.Program(program)]
	return scenario.NewCall(cmp.Or(own[0], s.shell), cmp.Or(own[1], program)+strings.TrimPrefix(command, program)), named
}

// filler is what advise puts in the place of a wildcard.
const filler = "example"

// ownCall makes a call from a rule's words. It is not natural if they leave too much open, or if they are
// what is left of one "don't ask again".
func ownCall(p *engine.Policy, r *settings.Rule) (call scenario.Call, effect catalogue.Effect, natural bool) {
	if len(mask.FindSecrets(r.Text)) > 0 {
		return call, "", false
	}
	if isShellTool(r.Tool) {
		return ownCommand(p, r)
	}
	call, natural = advise.Example(p, r)
	subject, t := call.Subject(), tool.Named(call.Tool)
	invented := strings.Contains(subject, filler) && !strings.Contains(r.Content, filler)
	switch {
	case r.Form == rule.WholeTool:
		natural = natural && t.Subject == "" && !strings.Contains(call.Tool, filler) && (r.IsMCP() || tool.IsBuiltIn(r.Tool))
	case t.TakesPath() && r.List == scenario.Allow && path.IsAbs(subject):
		natural = false
	case invented && t.TakesPath():
		folder, name := path.Split(subject)
		if name == filler {
			name = "README.md"
		}
		subject = strings.ReplaceAll(folder, filler, "app") + strings.Replace(name, filler, "production", 1)
	case invented:
		subject = strings.Replace(subject, "//"+filler, "//docs", 1)
	}
	return scenario.NewCall(call.Tool, subject), "", natural
}

func ownCommand(p *engine.Policy, r *settings.Rule) (call scenario.Call, effect catalogue.Effect, natural bool) {
	command := strings.TrimRight(r.Content, ":* ")
	if r.List != scenario.Allow {
		if example, works := advise.Example(p, r); works && !strings.Contains(example.Subject(), filler) {
			command = example.Subject()
		}
		return scenario.NewCall(r.Tool, command), "", isPlainCommand(command) && !hasStrayColon(command)
	}
	// Most commands need operands that a rule does not give, but the project's own scripts and targets do not.
	natural = isPlainCommand(command) && advise.ProgramsOf(r.Text).RunsProject
	if catalogue.Suggests(command) == "" {
		effect = catalogue.Everyday
	}
	return scenario.NewCall(r.Tool, command), effect, natural
}

// hasStrayColon reports whether a colon follows a subcommand where a space belongs, as in `git push:main`.
func hasStrayColon(command string) bool {
	start, _, found := strings.Cut(command, ":")
	words := strings.Fields(start)
	return found && len(words) == 2 && slices.ContainsFunc(catalogue.Commands(tool.Bash, words[0]), func(e catalogue.Entry) bool {
		return slices.Equal(e.Head, words[1:])
	})
}

// isPlainCommand reports whether text is a short command with no quoting, no operator, and no path of one machine.
func isPlainCommand(text string) bool {
	const longest = 48
	return text != "" && len(text) <= longest && !strings.ContainsAny(text, "\"'`\\$*|&;<>()[]{}\n") && !strings.Contains(text, ":/") && !strings.Contains(text, "//") &&
		!strings.HasPrefix(text, "/") && !strings.Contains(text, "--version") && !strings.Contains(text, "--help")
}
