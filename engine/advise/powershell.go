package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/internal/powershell"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

func isPowerShellRule(r *settings.Rule) bool {
	return r.Form != rule.WholeTool && r.Tool == tool.PowerShell
}

func inPowerShell(command string) scenario.Call { return scenario.NewCall(tool.PowerShell, command) }

// counterparts gives, for the start of a Bash rule, the patterns that say the same in PowerShell.
var counterparts = [...]struct{ starts, patterns string }{
	{"rm -r,rm -rf,rm -fr,rm -R,rm -Rf", "Remove-Item -r*,Remove-Item * -r*"},
	{"rm", "Remove-Item *"},
	{"curl,wget", "curl *,Invoke-WebRequest *,Invoke-RestMethod *"},
	{"kill,kill -9,pkill,killall", "Stop-Process *,taskkill *"},
	{"eval", "Invoke-Expression *"},
}

// unixOnly are programs that people deny, and that mean nothing in PowerShell on Windows.
const unixOnly = "su doas chmod chown chgrp dd mkfs fdisk mount umount apt apt-get brew systemctl launchctl crontab " +
	"env printenv export source exec sed awk find xargs reboot"

// twinsOf returns the PowerShell rules that do a Bash rule's job, if there are any.
func twinsOf(r *settings.Rule) []string {
	if r.Form == rule.WholeTool {
		return []string{tool.PowerShell}
	}
	text, wildcard := stem(r)
	for _, pair := range counterparts {
		if wildcard != "" && r.List != scenario.Allow && slices.Contains(strings.Split(pair.starts, ","), text) {
			return formatAll(tool.PowerShell, strings.Split(pair.patterns, ","))
		}
	}
	// A cmdlet that answers to the program's name would not take its options.
	program := strings.TrimRight(rule.FirstWord(text), ".*")
	if ascii.Listed(unixOnly, program) || powershell.IsAlias(program) && strings.Contains(text, " -") || strings.ContainsAny(text, "$`>") {
		return nil
	}
	return []string{rule.Format(tool.PowerShell, r.Content)}
}

// twinSpellings returns, for a Bash rule, what it names in PowerShell's words.
func twinSpellings(p *engine.Policy, r *settings.Rule) (all []spelling) {
	if r.Tool != tool.Bash || !p.HasPowerShell() {
		return nil
	}
	for _, twin := range twinsOf(r) {
		if call, works := Example(p, respelled(r, twin)); works {
			all = append(all, spelling{code: "powerShell", call: call, tighter: twin})
		}
	}
	return all
}

// checkOtherShell finds the deny and ask rules that hold for Bash alone, where PowerShell is at hand.
func (c *checkUp) checkOtherShell(rules []*settings.Rule) {
	if !c.HasPowerShell() {
		return
	}
	restrictions := slices.DeleteFunc(slices.Clone(rules), func(r *settings.Rule) bool { return r.List == scenario.Allow })
	only, offered := c.Only(restrictions...), map[string]bool{}
	for _, r := range restrictions[:min(len(restrictions), maxHolds)] {
		f := Finding{Severity: Warning, Fix: Fix{Note: note("fix.addTwin")}}
		for _, twin := range twinSpellings(c.Policy, r) {
			result := only.Decide(twin.call, nil)
			if result.Decision() == scenario.Deny || r.List == scenario.Ask && result.Steps[result.Cause].Rule != nil || offered[twin.tighter] {
				continue
			}
			if f.Meant == nil {
				f.Note, f.Meant = note("bashOnly", twin.call.Subject()), []string{r.Text}
			}
			offered[twin.tighter] = true
			f.Meant, f.Fix.Edits = append(f.Meant, twin.tighter), append(f.Fix.Edits, adding(r.File.Scope, r.List, twin.tighter))
		}
		if f.Meant != nil && !c.reported[r] {
			c.report(r, f)
		}
	}
}

// checkBashHooks finds the PreToolUse hooks that see Bash calls when none is there for PowerShell's.
// It offers no fix: a hook that approves calls would then approve more.
func (c *checkUp) checkBashHooks() {
	sees := func(h *settings.Handler, name string) bool {
		matches, _ := hook.Matches(h.Matcher, name)
		return matches && h.Event == string(hook.PreToolUse)
	}
	handlers, _ := c.Sources.Handlers()
	if !c.HasPowerShell() || slices.ContainsFunc(handlers, func(h *settings.Handler) bool { return sees(h, tool.PowerShell) && !sees(h, tool.Bash) }) {
		return
	}
	for _, source := range c.Sources {
		for i, h := range source.Handlers {
			if sees(h, tool.Bash) && !sees(h, tool.PowerShell) && opensGroup(source.Handlers, i) {
				c.add(Finding{Note: note("bashOnlyHook", h.Matcher), Severity: Warning, Source: source, Span: h.MatcherSpan})
			}
		}
	}
}

// checkPowerShellRule finds an allow rule for what prompts all the same.
func (c *checkUp) checkPowerShellRule(r *settings.Rule) {
	text, _ := stem(r)
	switch name := rule.FirstWord(text); {
	case r.List != scenario.Allow:
	case powershell.AlwaysPrompts(name):
		c.report(r, Finding{Note: note("runsAnyCmdlet", name), Severity: Warning, Fix: removal(r)})
	case r.Form == rule.Exact && slices.ContainsFunc(powershell.Parse(text).Obstacles, func(o powershell.Obstacle) bool { return !o.Mild }):
		c.report(r, Finding{Note: note("notPlainLine"), Fix: removal(r)})
	case r.Form != rule.Exact && !strings.HasPrefix(text, "*"):
		result := c.Only(r).Decide(example(c.Policy, r), nil)
		if slices.ContainsFunc(result.Steps, func(s engine.Step) bool {
			return s.Reason == engine.FileCalled || s.Reason == engine.FileTakenForModule || s.Reason == engine.FileNotNamed
		}) {
			c.report(r, Finding{Note: note("fileRule"), Severity: Warning})
		}
	}
}

// slipInPowerShell looks at backslashes, which a rule unescapes after JSON has.
func slipInPowerShell(r *settings.Rule) slip {
	words := strings.Split(r.Content, " ")
	for i, word := range words {
		if start := len(word) - len(strings.TrimLeft(word, `"'\`)); r.Form != rule.Wildcard {
			words[i] = word[:start] + strings.ReplaceAll(word[start:], `\\`, `\`) // a network path starts with two
		}
	}
	if halved := strings.Join(words, " "); halved != r.Content && strings.ContainsAny(r.Content, ".:") {
		return slipped("doubledBackslash", rule.Format(r.Tool, halved))
	}
	if folder, found := strings.CutSuffix(r.Content, `\*`); found && r.List != scenario.Allow && !strings.HasSuffix(folder, `\`) {
		return slipped("escapedStar", rule.Format(r.Tool, folder+`\\*`))
	}
	return slipInCommand(r)
}

// inWindowsSpelling reports whether a path rule has a drive letter, or backslashes between its folders.
func inWindowsSpelling(r *settings.Rule) bool {
	pattern := r.Content
	return disk.HasDrive(pattern) || strings.HasPrefix(pattern, `~\`) || strings.HasPrefix(pattern, `.\`) ||
		strings.Contains(pattern, `\`) && !strings.ContainsAny(pattern, "/^$[ ") && (strings.Contains(pattern, `\**`) || !strings.Contains(pattern, `\.`) && !strings.Contains(pattern, `\*`))
}

// checkWindowsSpelling offers the documented spelling of a path rule that only the changelog vouches for.
func (c *checkUp) checkWindowsSpelling(r *settings.Rule) {
	meant := rule.Format(r.Tool, r.PosixContent())
	f := Finding{Note: note("windowsSpelling"), Meant: []string{meant}, Fix: repairing(r, meant)}
	if r.List != scenario.Allow {
		f.Severity = Warning
	}
	c.report(r, f)
}

// powerShellGuesses returns the common ways to expect too much of a rule for a PowerShell call.
func powerShellGuesses(r *settings.Rule, command string) []slip {
	if r.Tool == tool.Bash {
		return []slip{slipped("otherShell", append([]string{r.Text}, twinsOf(r)...)...)}
	}
	text, _ := stem(r)
	guesses, named := commandGuesses(r, command), rule.FirstWord(text)
	commands := powershell.Parse(command).Commands
	for _, c := range commands[:min(len(commands), maxParts)] {
		if name := c.Name.Value; !strings.EqualFold(name, named) && catalogue.Program(name) == catalogue.Program(named) && strings.HasPrefix(c.Text, name) {
			guesses = append(guesses, slipped("otherName", r.Text, rule.Format(r.Tool, name+r.Content[len(named):])).about(named, name))
		}
	}
	return guesses
}

// powerShellDrafts returns an exact and an open rule for each command that has no allow rule, or for the
// one that a restriction is about: the last that does more than read.
func (m remedy) powerShellDrafts(result *engine.Result) (drafts [][2]string) {
	commands := powershell.Parse(result.Call.Subject()).Commands
	for i, c := range commands[:min(len(commands), 2*maxParts)] {
		exact := exactRule(tool.PowerShell, c.Text)
		draft := [2]string{exact, exact}
		switch plain := strings.HasPrefix(c.Text, c.Name.Value); {
		case plain && c.IsCmdlet():
			draft[1] = rule.Format(tool.PowerShell, c.Entry().NameOr(c.Name.Value)+" *")
		case plain:
			draft[1] = openRule(tool.PowerShell, c.Words(), c.Text, m.want)
		}
		switch {
		case m.want != scenario.Allow:
			if drafts == nil || !c.ReadOnly().ReadOnly {
				drafts = [][2]string{draft}
			}
		case !hasRule(result, i):
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// powerShellNeeds is needs for a PowerShell call.
func powerShellNeeds(command string, step engine.Step) string {
	script := powershell.Parse(command)
	if step.Part < 0 || step.Part >= len(script.Commands) {
		return tool.Read
	}
	c := &script.Commands[step.Part]
	paths := script.Files(c).Paths
	isSource := ascii.Listed("copy-item compress-archive expand-archive", c.Canonical()) && len(paths) > 1 && paths[0].Span == step.Span
	if c.Entry().Is(powershell.Writes) && !isSource {
		return tool.Edit
	}
	return tool.Read
}
