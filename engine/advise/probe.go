package advise

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/order"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Sample is a call from the catalogue, perhaps in a rule's own words, and what it does.
type Sample struct {
	Call   scenario.Call
	Effect catalogue.Effect
}

// gravestFirst orders samples by how far their effects reach. Everyday ones come last.
func gravestFirst(samples []Sample) []Sample {
	effects := append(catalogue.Harms(), catalogue.Everyday)
	order.Stable(samples, func(a, b Sample) int { return slices.Index(effects, a.Effect) - slices.Index(effects, b.Effect) })
	return samples
}

func takesCommands(name string) bool {
	return tool.Named(name).Subject == tool.Named(tool.Bash).Subject
}

// payload stands for any code.
const payload = "sh /tmp/downloaded.sh"

// commandPattern is a rule for commands, cut at its first wildcard.
type commandPattern struct {
	*rule.Rule
	// shell is the tool whose entries are tried.
	shell string
	// fixed is the text before the wildcard, and after is what follows it, less further wildcards.
	fixed, after string
	// quote is the quotation mark that fixed leaves open, if any. layers stops before it.
	quote  string
	layers []layer
}

func patternOf(r *rule.Rule) commandPattern {
	c := commandPattern{Rule: r, shell: tool.Named(r.Tool).Family, fixed: strings.TrimSuffix(r.Content, ":*")}
	if r.Form == rule.Wildcard || r.Form == rule.WholeTool {
		c.fixed, c.after, _ = strings.Cut(r.Content, "*")
		c.after = strings.TrimRight(strings.ReplaceAll(c.after, "*", ""), " ")
	}
	c.fixed = strings.TrimSpace(c.fixed)
	words := strings.FieldsFunc(c.fixed, func(char rune) bool {
		if c.quote == "" && (char == '"' || char == '\'') {
			c.quote = string(char)
		} else if c.quote == string(char) {
			c.quote = ""
		}
		return c.quote == "" && char == ' '
	})
	if c.quote != "" {
		words = words[:len(words)-1]
	}
	c.layers = layersOf(c.shell, words)
	return c
}

func (c commandPattern) sample(effect catalogue.Effect, command string) Sample {
	return Sample{scenario.NewCall(c.Tool, strings.TrimSpace(command)), effect}
}

// probes returns calls that the rule may match, the gravest first. Only the engine can confirm them.
// wanted picks the effects to look for.
func (c commandPattern) probes(wanted func(catalogue.Effect) bool) (samples []Sample) {
	add := func(effect catalogue.Effect, command string) {
		if wanted(effect) {
			samples = append(samples, c.sample(effect, command))
		}
	}
	if c.Form != rule.Exact && !strings.Contains(c.fixed, "--version") && !strings.Contains(c.fixed, "--help") {
		c.inOwnWords(add)
		c.asListed(add)
	}
	return gravestFirst(samples)
}

func anyEffect(catalogue.Effect) bool { return true }

// asListed finds the entries that the rule matches as they stand.
func (c commandPattern) asListed(add func(catalogue.Effect, string)) {
	entries := catalogue.All()
	if c.shell == tool.PowerShell {
		entries = catalogue.PowerShell()
	}
	if program, fixed := c.FirstWord(); fixed && c.Form != rule.WholeTool {
		entries = catalogue.Commands(c.shell, program)
	}
	for i := range entries {
		if e := &entries[i]; e.Call.Tool == c.shell && c.Covers(e.Call.Subject()) && !c.vouchedAgainst(e) {
			add(e.Effect, e.Call.Subject())
		}
	}
}

// vouchedAgainst reports whether an everyday entry says more precisely what the rule's command does.
func (c commandPattern) vouchedAgainst(e *catalogue.Entry) bool {
	return len(c.layers) == 1 && c.layers[0].overrules(c.layers[0].voucher(), e)
}

func (l layer) overrules(voucher, e *catalogue.Entry) bool {
	_, found := l.align(e)
	return voucher != nil && e.Effect.Harmful() && len(voucher.Head) > found
}

// inOwnWords goes on from the rule's own words, with their launchers, options and paths, as the entries do.
func (c commandPattern) inOwnWords(add func(catalogue.Effect, string)) {
	if strings.HasSuffix(c.fixed, "bin/") {
		add(catalogue.RunsAnyCode, c.fixed+payload+c.after)
	} else if c.layers == nil {
		add(catalogue.RunsAnyCode, c.fixed+c.quote+" "+payload+c.after)
	}
	for _, l := range c.layers {
		voucher := l.voucher()
		for i := range l.entries {
			e := &l.entries[i]
			rest, possible := l.completion(e)
			switch {
			case !possible || l.overrules(voucher, e) || c.after != "" && e.Effect != catalogue.RunsAnyCode:
			case c.quote != "" && len(rest) > 0 && strings.ContainsAny(rest[0][:1], `"'`):
				add(e.Effect, c.fixed+" CODE "+cmp.Or(c.after, c.quote))
			case c.quote == "" || e.Open:
				add(e.Effect, c.fixed+c.quote+" "+strings.Join(rest, " ")+c.after)
			}
		}
	}
}

// readsCode lists the programs that, given no script, run what comes down a pipe.
const readsCode = "bash python node ruby perl php lua pwsh tsx rscript julia psql mysql mongosh redis-cli"

// guesses returns the harmful calls that no entry stands behind: what a pipe can feed to the command,
// whatever runs with privilege, and what a subcommand's name speaks of.
func (c commandPattern) guesses() (samples []Sample) {
	if c.layers == nil || c.quote != "" || c.after != "" {
		return nil
	}
	inner, call := c.layers[len(c.layers)-1], c.fixed+" ARGUMENTS"
	if ascii.Listed(readsCode, catalogue.Program(inner.program)) && !slices.ContainsFunc(inner.args, func(arg string) bool { return !ascii.Listed("- -s -u --", arg) }) {
		samples = append(samples, c.sample(catalogue.RunsAnyCode, "echo CODE | "+c.fixed))
	}
	if c.Form == rule.Exact {
		if catalogue.Program(c.layers[0].program) != "xargs" {
			return samples
		}
		call = "echo ARGUMENTS | " + c.fixed
		if e, _ := inner.longestOpen(func(e *catalogue.Entry) bool { return e.Effect.Harmful() && !e.Launcher }); e != nil {
			return append(samples, c.sample(e.Effect, call))
		}
	}
	if slices.ContainsFunc(c.layers, func(l layer) bool { return l.launches(catalogue.GainsPrivilege) }) {
		samples = append(samples, c.sample(catalogue.GainsPrivilege, call))
	}
	if effect := inner.suggested(); effect != "" {
		samples = append(samples, c.sample(effect, call))
	}
	return samples
}

// otherProbes returns the entries that are no commands, the gravest first. Those in the home folder
// come again for each home folder that a rule spells out.
func otherProbes(rules []*rule.Rule) (samples []Sample) {
	const maxHomes = 4
	var homes []string
	for _, r := range rules {
		if home := homeUnder(r.Content); home != "" && len(homes) < maxHomes && !slices.Contains(homes, home) {
			homes = append(homes, home)
		}
	}
	for _, e := range catalogue.All() {
		if takesCommands(e.Call.Tool) {
			continue
		}
		samples = append(samples, Sample{e.Call, e.Effect})
		if name, inHome := strings.CutPrefix(e.Call.Subject(), "~/"); inHome {
			for _, home := range homes {
				samples = append(samples, Sample{scenario.NewCall(e.Call.Tool, home+"/"+name), e.Effect})
			}
		}
	}
	return gravestFirst(samples)
}

// homeUnder returns the folder in an absolute pattern that looks like someone's home, or "".
func homeUnder(pattern string) string {
	if !strings.HasPrefix(pattern, "//") {
		return ""
	}
	names := append(strings.Split(strings.ReplaceAll(pattern[2:], "**", "*"), "/"), "*")
	end := slices.IndexFunc(names, func(name string) bool { return ascii.Listed("home Users", name) }) + 2
	if end == 1 && names[0] != "root" {
		return ""
	}
	return "/" + strings.ReplaceAll(strings.Join(names[:end], "/"), "*", "someone")
}
