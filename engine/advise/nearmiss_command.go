package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// inCommands looks for sound rules that miss because of how a command is spelled.
func (s *search) inCommands() {
	for i, part := range s.result.Parts[:min(len(s.result.Parts), maxParts)] {
		c := commandIn(part.Span.In(s.result.Call.Subject()))
		if c == nil {
			continue
		}
		var rules []*settings.Rule
		for _, r := range s.rules {
			if isCommandRule(r) && s.wants(r, i) {
				rules = append(rules, r)
			}
		}
		before := len(s.misses)
		found := func(r *settings.Rule, n Note) {
			if s.wants(r, i) {
				s.misses = append(s.misses, NearMiss{Note: n, Rule: r})
			}
		}
		for _, plain := range unwrappings(c) {
			s.eachMatch(rules, scenario.Bash(plain.command), func(r *settings.Rule, _ int) { found(r, plain.Note) })
		}
		for _, r := range rules {
			if code := looseMatch(r, c); code != "" {
				found(r, note(code))
			}
		}
		if r, shared := closest(rules, c.Text()); r != nil && before == 0 && len(s.misses) == 0 {
			found(r, note("miss.closest", shared))
		}
	}
}

// commandIn reads one part of a line. It returns nil if that runs no program.
func commandIn(text string) *shell.Command {
	line := shell.Parse(text, "~")
	for i := range line.Commands {
		if c := &line.Commands[i]; !c.Nested && len(c.Words) > 0 {
			return c
		}
	}
	return nil
}

// plain is a command with something taken off, which its Note names.
type plain struct {
	Note
	command string
}

// unwrappings takes off, one after the other, what may stand between a rule and the command.
func unwrappings(c *shell.Command) []plain {
	var steps []plain
	inner := c.Inner(shell.SeenByDeny)
	words := typed(c, inner)
	add := func(code, what string, words []string) {
		steps = append(steps, plain{note(code, what), strings.Join(words, " ")})
	}
	if len(c.Assigns) > 0 {
		add("miss.variable", strings.Join(typed(c, c.Assigns), " "), typed(c, c.Words))
	}
	if len(inner) < len(c.Words) {
		add("miss.wrapper", strings.Join(typed(c, c.Words[:len(c.Words)-len(inner)]), " "), words)
	}
	for _, other := range renamed(strings.Join(words, " ")) {
		steps = append(steps, plain{note("miss.alias", other.from, other.to), other.command})
	}
	if i := slices.IndexFunc(words, isRelativePath); i >= 0 {
		other := slices.Clone(words)
		if other[i] = strings.TrimPrefix(words[i], "./"); other[i] == words[i] {
			other[i] = "./" + words[i]
		}
		steps = append(steps, plain{note("miss.alias", words[i], other[i]), strings.Join(other, " ")})
	}
	if program := words[0]; strings.Contains(program, "/") {
		words[0] = path.Base(program)
		add("miss.folder", program, words)
	}
	verb := 1
	for ; verb < len(words) && strings.HasPrefix(words[verb], "-"); verb++ {
		if ascii.Listed(valuedOptions, words[verb]) {
			verb++
		}
	}
	if verb > 1 && verb < len(words) && ascii.Listed(hasSubcommands+" make pnpm yarn", words[0]) {
		add("miss.optionFirst", strings.Join(words[1:verb], " "), append(words[:1:1], words[verb:]...))
	}
	if script, found := c.Script(); found {
		add("miss.script", words[0], []string{script.Value})
	}
	return steps
}

func isRelativePath(word string) bool {
	return strings.Contains(word, "/") && !strings.Contains(word, ":") && !strings.ContainsAny(word[:1], `/~-$"'`)
}

// aliases pairs two names for one command.
var aliases = [...][2]string{
	{"python", "python3"}, {"pip", "pip3"}, {"docker compose", "docker-compose"}, {"npm install", "npm i"}, {"npm test", "npm run test"},
}

// renaming is a command whose start, from, has been replaced by to.
type renaming struct{ from, to, command string }

// renamed returns a command under each of its other names.
func renamed(command string) (all []renaming) {
	for _, pair := range aliases {
		for i, from := range pair {
			if strings.HasPrefix(command+" ", from+" ") {
				all = append(all, renaming{from, pair[1-i], pair[1-i] + command[len(from):]})
			}
		}
	}
	return all
}

func typed(c *shell.Command, words []shell.Word) []string {
	texts := make([]string, len(words))
	for i := range words {
		texts[i] = c.Typed(words[i])
	}
	return texts
}

// looseMatch names the one thing but for which a rule would match, or returns "".
func looseMatch(r *settings.Rule, c *shell.Command) string {
	text, wildcard := stem(r)
	command := c.Text()
	if text == "" || text[0]|0x20 != command[0]|0x20 {
		return ""
	}
	near := startsLoosely(command, text)
	same := func(change func(string) string) bool {
		if !near {
			return false
		}
		loose := rule.Parse(rule.Format(tool.Bash, change(text+strings.Replace(wildcard, ":", " ", 1))))
		return loose.MatchesCommand(rule.NewCommand(change(command)))
	}
	switch {
	case r.MatchesCommand(rule.NewCommand(command)):
	case same(strings.ToLower):
		return "miss.case"
	case same(func(text string) string { return without(text, `"'`) }):
		return "miss.quotes"
	case same(func(text string) string { return without(text, " ") }):
		return "miss.spacing"
	case r.List != scenario.Allow:
		has, wanted := options(shell.Values(c.Words)), options(strings.Fields(text))
		if len(wanted) > 1 && !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(has, word) }) {
			return "miss.order"
		}
	}
	return ""
}

// startsLoosely reports whether a command starts as a pattern does, but for case, quotes and spaces.
func startsLoosely(command, pattern string) bool {
	for {
		command, pattern = strings.TrimLeft(command, ` "'`), strings.TrimLeft(pattern, ` "'`)
		if pattern == "" || pattern[0] == '*' {
			return true
		}
		if command == "" || command[0]|0x20 != pattern[0]|0x20 {
			return false
		}
		command, pattern = command[1:], pattern[1:]
	}
}

// synonyms pairs a short option with its long name.
var synonyms = [...][2]string{{"-f", "--force"}, {"-r", "--recursive"}}

// options splits clusters such as -rf, and gives each option its short name.
func options(words []string) []string {
	var split []string
	for _, word := range words {
		for _, pair := range synonyms {
			if word == pair[1] {
				word = pair[0]
			}
		}
		if !isCluster(word) {
			split = append(split, word)
			continue
		}
		for _, letter := range strings.ReplaceAll(word[1:], "R", "r") {
			split = append(split, "-"+string(letter))
		}
	}
	return split
}

// isCluster reports whether a word is a few short options. `-delete` is not.
func isCluster(word string) bool {
	return len(word) > 1 && len(word) <= 4 && word[0] == '-' && strings.Trim(strings.ToLower(word[1:]), "abcdefghijklmnopqrstuvwxyz") == ""
}

// closest returns the allow rule that shares the most leading words with a command, and those words.
func closest(rules []*settings.Rule, command string) (best *settings.Rule, shared string) {
	command += " "
	for _, r := range rules {
		text, _ := stem(r)
		text, end := text+" ", 0
		for i := 0; i < len(text) && i < len(command) && text[i] == command[i]; i++ {
			if text[i] == ' ' {
				end = i
			}
		}
		// A saved line that shares only its program is not close.
		if r.List == scenario.Allow && end > len(shared) && (r.Form != rule.Exact || strings.Contains(command[:end], " ")) {
			best, shared = r, command[:end]
		}
	}
	return best, shared
}
