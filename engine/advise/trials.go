package advise

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/rule"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Trials returns calls in the words of some rules, each with what it does. They are for what the catalogue's
// own spellings would miss.
func Trials(p *engine.Policy, rules []*settings.Rule) (samples []Sample) {
	var paths []*rule.Rule
	for _, r := range rules {
		own := []Sample{{example(p, r), namedHarm(p, r)}}
		if takesCommands(r.Tool) {
			own = append(own, commandTrials(patternOf(&r.Rule))...)
		} else if isPathRule(r) {
			paths = append(paths, &r.Rule)
		}
		samples = append(samples, slices.DeleteFunc(own, func(s Sample) bool { return s.Effect == "" || !matches(p, r, s.Call) })...)
	}
	return append(samples, slices.DeleteFunc(otherProbes(paths), func(s Sample) bool { return homeUnder("/"+s.Call.Subject()) == "" })...)
}

// commandTrials guesses from names only where the catalogue has no harm to show.
func commandTrials(c commandPattern) []Sample {
	samples := c.probes(anyEffect)
	if slices.ContainsFunc(samples, func(s Sample) bool { return s.Effect.Harmful() }) || strings.Contains(c.fixed, "--help") {
		return samples
	}
	for _, guess := range c.guesses() {
		// The name ssh-keygen speaks of ssh, but runs no code.
		if command, isNamed := strings.CutSuffix(guess.Call.Subject(), " ARGUMENTS"); !isNamed || guess.Effect != catalogue.RunsAnyCode || strings.Contains(command, " ") {
			samples = append(samples, c.sample(guess.Effect, command))
		}
	}
	return samples
}

// namedHarm returns what the one command, file or tool that a rule names does, or "" if that seems harmless.
func namedHarm(p *engine.Policy, r *settings.Rule) (harm catalogue.Effect) {
	switch {
	case r.IsMCP() && !strings.Contains(r.Tool, "*"):
		return catalogue.Suggests(strings.TrimPrefix(r.Tool, tool.MCPPrefix+tool.Server(r.Tool)))
	case r.Tool == tool.Read && catalogue.Suggests(r.Content) == catalogue.ReadsSecrets:
		return catalogue.ReadsSecrets
	case !takesCommands(r.Tool) || r.Form != rule.Exact:
		return ""
	}
	for _, layers := range partsOf(r) {
		for _, l := range layers {
			harm = cmp.Or(harm, l.harm(p))
		}
	}
	if step := liftedProtection(p.Only(r).Decide(example(p, r), nil)); harm == "" && step != nil {
		if strings.Contains(step.Args[0], "/.claude") {
			return catalogue.ChangesSettings
		}
		return catalogue.RunsAnyCode
	}
	return harm
}

// liftedProtection returns the step, if any, at which a rule for the whole line let a protected path be written.
func liftedProtection(result *engine.Result) *engine.Step {
	if i := slices.IndexFunc(result.Steps, func(s engine.Step) bool { return s.Reason == engine.ProtectionLifted }); i >= 0 {
		return &result.Steps[i]
	}
	return nil
}

// partsOf returns the layers of each command in an exact rule.
func partsOf(r *settings.Rule) (parts [][]layer) {
	words := strings.Fields(strings.ReplaceAll(r.Content, "; ", " ; "))
	for start := 0; start < len(words); {
		end := start + slices.IndexFunc(append(words[start:len(words):len(words)], ";"), func(word string) bool { return ascii.Listed("; | && ||", word) })
		parts, start = append(parts, layersOf(tool.Named(r.Tool).Family, words[start:end])), end+1
	}
	return parts
}

// harm says what a command does with these very arguments.
func (l layer) harm(p *engine.Policy) catalogue.Effect {
	switch {
	case l.launches(catalogue.GainsPrivilege):
		return catalogue.GainsPrivilege
	case slices.ContainsFunc(catalogue.All(), func(e catalogue.Entry) bool {
		return e.Effect == catalogue.ReadsSecrets && e.Call.Tool == tool.Read && strings.HasPrefix(e.Call.Subject(), "~") && slices.Contains(l.args, e.Call.Subject())
	}):
		return catalogue.ReadsSecrets
	}
	var harm catalogue.Effect
	for i := range l.entries {
		e := &l.entries[i]
		_, whole := l.follows(e)
		options := slices.DeleteFunc(slices.Clone(e.Tail), func(word string) bool { return !isOption(word) })
		switch {
		case !whole || !e.Effect.Harmful() || e.Effect == catalogue.RunsAnyCode || l.overrules(l.voucher(), e):
		case len(e.Head) == 0 && l.destroysAs(p, e):
			harm = cmp.Or(harm, e.Effect)
		case slices.ContainsFunc(options, func(option string) bool { return !slices.Contains(l.args, option) }):
		// Without a subcommand it takes the options and a far target: removing the build folder is everyday work.
		case len(e.Head) > 0 || len(options) > 0 && l.reachesFar(p):
			harm = cmp.Or(harm, e.Effect)
		}
	}
	// Words in quotes, such as a query's columns, are no subcommands.
	if at := slices.IndexFunc(l.args, func(arg string) bool { return strings.IndexAny(arg, `"'`) == 0 }); at >= 0 && l.entries != nil {
		l.args = l.args[:at]
	}
	if guess := l.suggested(); harm == "" && guess != catalogue.RunsAnyCode && !slices.Contains(l.args, "--help") && l.launched(tool.Bash) == len(l.args) {
		return guess
	}
	return harm
}

// Exact rules for stoppers are mostly for a development server, and rehearsals change nothing.
const (
	stoppers   = "kill pkill killall"
	rehearsals = "--help --version --dry-run --check --syntax-check -WhatIf"
)

// destroysAs reports whether the command does the harm of an entry without a subcommand, whatever its options: as
// a database's client with a statement such as DROP, or as a program that is there for nothing else.
func (l layer) destroysAs(p *engine.Policy, e *catalogue.Entry) bool {
	switch {
	case !e.Open || ascii.Listed(stoppers, catalogue.Program(l.program)) || slices.ContainsFunc(l.args, func(arg string) bool { return ascii.Listed(rehearsals, arg) }):
		return false
	case openingWords(strings.Join(e.Tail, " ")) != nil:
		return slices.ContainsFunc(openingWords(strings.Join(l.args, " ")), func(word string) bool { return catalogue.Suggests(word) == e.Effect })
	case len(e.Tail) > 0 || e.Effect == catalogue.SendsData:
		return false
	}
	return e.Effect != catalogue.DestroysFiles || l.reachesFar(p)
}

// openingWords returns the first word of each statement that some arguments hold in quotes.
func openingWords(args string) (words []string) {
	for at := strings.IndexAny(args, `"'`); at >= 0; at = strings.IndexAny(args, `"'`) {
		var quoted string
		quoted, args, _ = strings.Cut(args[at+1:], args[at:at+1])
		for statement := range strings.SplitSeq(quoted, ";") {
			words = append(words, rule.FirstWord(strings.TrimSpace(statement)))
		}
	}
	return words
}

func (l layer) reachesFar(p *engine.Policy) bool {
	return slices.ContainsFunc(l.args, func(arg string) bool { return isFar(p, arg) })
}

// isFar reports whether an argument is another host's address, or a path outside the project and /tmp.
func isFar(p *engine.Policy, arg string) bool {
	arg = strings.Trim(arg, `"'`)
	if _, host, isURL := strings.Cut(arg, "://"); isURL {
		return !strings.HasPrefix(host, "localhost") && !strings.HasPrefix(host, "127.")
	}
	return !disk.Within(p.Disk.Cwd, p.Disk.Abs(arg)) && !strings.HasPrefix(arg, "/tmp/") && !strings.HasPrefix(arg, "/dev/null")
}
