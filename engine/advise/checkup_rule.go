package advise

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
	"permplay/engine/mask"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// checkRule examines a rule by itself.
func (c *checkUp) checkRule(r *settings.Rule) {
	if c.reportSecret(r) {
		return
	}
	switch s := c.confirmedSlip(r); {
	case s.Code != "":
		c.reportDead(r, s)
	case isCommandRule(r) && c.isFragment(r):
		c.report(r, Finding{Note: note("fragment"), Fix: removalIfAllow(r)})
	case isCommandRule(r) && c.spansParts(r):
		c.reportDead(r, slipped("compound"))
	case isPowerShellRule(r):
		c.checkPowerShellRule(r)
	case isPathRule(r) && c.Disk.Windows && inWindowsSpelling(r):
		c.checkWindowsSpelling(r)
	}
}

// confirmedSlip returns a rule's slip, unless the rule does match what it was meant to.
func (m mender) confirmedSlip(r *settings.Rule) slip {
	s := m.mend(r)
	if start, dotted := dottedStart(r); dotted && s.Code == "advice.slip.regex" {
		if isFamily(start) {
			return slip{}
		} else if !ascii.Listed(hasSubcommands+undotted, start) && !slices.Contains(shell.FilePrograms(), start) {
			s.Note = note("slip.dotted", start+".")
		}
	}
	for _, text := range s.meant {
		meant := respelled(r, text)
		call, works := Example(m.Policy, meant)
		switch {
		case works && !matches(m.Policy, r, call):
			return s
		case meant.Skipped, !works && meant.Tool == tool.Bash && r.Tool != tool.Bash:
			s.meant = nil
			return s
		case !works && r.Tool != meant.Tool:
			return s // the engine models no such call, but the tool's name is wrong all the same
		}
	}
	if s.meant != nil {
		return slip{}
	}
	return s
}

// dottedStart returns what stands before the `.*` in a rule for a program, such as `Bash(mkfs.*)`.
func dottedStart(r *settings.Rule) (string, bool) {
	start, found := strings.CutSuffix(strings.TrimLeft(rule.FirstWord(r.Content), "*"), ".*")
	return start, found && isCommandRule(r) && start != "" && !strings.ContainsAny(start, `^\(`) && strings.Count(r.Content, ".*") == 1
}

const (
	// dottedFamilies start the names of programs such as mkfs.ext4 and cmd.exe.
	dottedFamilies = "mkfs fsck mount umount dump resize tune ld cmd powershell pwsh wsl gradlew mvnw"
	// undotted are programs that people deny, and that have no such relatives.
	undotted = " sudo su doas curl wget ssh scp nc dd chmod chown kill killall pkill eval exec sh bash node python pnpm yarn make shutdown reboot"
)

// isFamily reports whether programs' names go on with a dot after this: a family, a version or a script's path.
func isFamily(start string) bool {
	return ascii.Listed(dottedFamilies, start) || strings.Contains(start, "/") || strings.TrimRight(start, "0123456789") != start
}

// reportDead reports a rule that does not do its job. A deny or ask rule is repaired or left, never removed.
func (c *checkUp) reportDead(r *settings.Rule, s slip) {
	f := Finding{Note: s.Note, Severity: Error, Meant: s.meant}
	if r.List == scenario.Allow {
		f.Severity = Warning
	}
	if r.Skipped {
		f.Cost = settings.CostEntry
	}
	switch missing := slices.ContainsFunc(s.meant, func(text string) bool { return c.memo.sibling(r, text) == nil }); {
	case missing:
		if f.Fix = repairing(r, s.meant...); s.Code == "advice.slip.dotted" {
			f.Severity = Warning
		}
	case s.meant != nil:
		f.Related, f.Meant = c.memo.sibling(r, s.meant[len(s.meant)-1]), nil
		f.Note, f.Severity, f.Tidy = note("needless", f.Related.Text), Hint, r.List == scenario.Allow && s.inert
	case r.List == scenario.Allow && s.inert:
		f.Tidy = true
	case s.Code == "advice.slip.unknownTool":
		// It may be a tool of another release, so this is one step less certain.
		f.Severity, f.Fix = f.Severity-1, removalIfAllow(r)
	}
	c.report(r, f)
}

// isFragment reports whether a rule is a piece of a loop or a condition that was saved by itself.
func (c *checkUp) isFragment(r *settings.Rule) bool {
	text, _ := stem(r)
	word, _, _ := strings.Cut(text, " ")
	if !ascii.Listed("if then elif else fi for while until do done case esac { }", word) {
		return false
	}
	return slices.ContainsFunc(shell.Parse(text, c.Disk.Home).Obstacles, func(o shell.Obstacle) bool { return o.Code == "shell.syntaxError" })
}

// spansParts reports whether a rule puts a wildcard over several commands or a redirection, and so
// misses its own example.
func (c *checkUp) spansParts(r *settings.Rule) bool {
	operators := ">" // deny and ask rules are also tried on some lines as a whole
	if r.List == scenario.Allow {
		operators = ";&|>"
	}
	if r.Form != rule.Wildcard || !strings.ContainsAny(r.Content, operators) || strings.ContainsAny(r.Content, `"'(\$`+"`") {
		return false
	}
	call := example(c.Policy, r)
	return shell.Parse(call.Subject(), c.Disk.Home).Level == 0 && !matches(c.Policy, r, call)
}

func (c *checkUp) reportSkipped(r *settings.Rule, code string) {
	var s slip
	if !c.reportSecret(r) {
		s = c.confirmedSlip(r)
	}
	if s.inert = true; !ascii.Listed("advice.slip.colonForm advice.slip.lookalike", s.Code) {
		s.Note = Note{Code: code}
	}
	c.reportDead(r, s)
}

// reportSecret comes before other checks, whose findings would repeat the secret.
func (c *checkUp) reportSecret(r *settings.Rule) bool {
	found := holdsSecret(r)
	if found {
		c.report(r, Finding{Note: note("secret"), Severity: Warning, Fix: removalIfAllow(r)})
	}
	return found
}

func holdsSecret(r *settings.Rule) bool { return len(mask.FindSecrets(cmp.Or(r.Content, r.Text))) > 0 }
