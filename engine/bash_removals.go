package engine

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/guard"
	"permplay/engine/internal/shell"
	"permplay/engine/rule"
	"permplay/engine/span"
)

// maxScripts bounds how many `sh -c` layers are searched for a removal.
const maxScripts = 3

// guardRemovals looks for an rm or rmdir of a critical path in a command of the line. Inside a
// script given to `sh -c`, findings mark the script as a whole.
func (b *bashTrial) guardRemovals(line *shell.Line, c *shell.Command, at span.Span, scripts int) {
	if c.InFunction || c.Unseen || !strings.Contains(c.Span.In(line.Text), "rm") && !strings.Contains(c.Program(), "rm") {
		return
	}
	if script, found := c.Script(); found && scripts < maxScripts {
		if scripts == 0 {
			at = script.Span
		}
		b.guardScript(shell.Parse(script.Value, b.Disk.Home), at, scripts+1)
	}
	if scripts == 0 {
		b.guardEvaluated(c)
	}
	words := c.Inner(shell.SeenByPaths)
	if line.Level >= shell.Grouped && len(words) > 0 && words[0].Value == "sudo" {
		words = c.Inner(shell.SeenByDeny)
	}
	if !removes(words) {
		return
	}
	recursive, optionsEnded := shell.Recursive(words), false
	for _, word := range words[1:] {
		if !optionsEnded && strings.HasPrefix(word.Value, "-") {
			optionsEnded = word.Value == "--"
			continue
		}
		if danger := b.danger(word, recursive); danger != "" {
			if scripts == 0 {
				at = word.Span
			}
			b.add(critical, StageGuards, Reason(danger), at, word.Value)
			if b.Disk.MacOS() && strings.HasPrefix(word.Value, "/private/") {
				b.assume(OnlyDocumented)
			}
		}
	}
}

// removes reports whether the words are an rm or rmdir.
func removes(words []shell.Word) bool {
	return len(words) > 0 && (path.Base(words[0].Value) == "rm" || path.Base(words[0].Value) == "rmdir")
}

// guardScript looks into a script given to `sh -c`. Deny rules do not block there, but in a script
// that removes something, a match forces a prompt.
func (b *bashTrial) guardScript(script *shell.Line, at span.Span, depth int) {
	removing := slices.ContainsFunc(script.Commands, func(c shell.Command) bool { return removes(c.Inner(shell.SeenByDeny)) })
	for i := range script.Commands {
		c := &script.Commands[i]
		b.guardRemovals(script, c, at, depth)
		if !removing {
			continue
		}
		for _, m := range b.deny.matching(nil, c.DenyReadings(nil), (*rule.Rule).MatchesCommand) {
			b.add(critical, StageGuards, DeniedInScript, at, c.Span.In(script.Text)).Rule = m.rule
		}
	}
}

// guardEvaluated looks into the text given to eval or trap, where only a removal under a variable is found.
func (b *bashTrial) guardEvaluated(c *shell.Command) {
	if program := c.Program(); program != "eval" && program != "trap" {
		return
	}
	for _, text := range c.Words[1:] {
		for _, inner := range shell.Parse(text.Value, b.Disk.Home).Commands {
			for i := 1; removes(inner.Words) && i < len(inner.Words); i++ {
				operand := inner.Words[i]
				if danger := guard.AfterVariable(operand.Value[operand.LeadEnd:]); operand.Lead == shell.Variable && danger != "" {
					b.add(critical, StageGuards, Reason(danger), text.Span, operand.Value)
				}
			}
		}
	}
}

// namedFolders are the expansions that the guard resolves although the rest of the analysis does not.
var namedFolders = map[string]string{"$PWD": ".", "${PWD}": ".", "${HOME}": "~"}

func (b *bashTrial) danger(operand shell.Word, recursive bool) guard.Danger {
	here := guard.Place{Disk: b.Disk, Folder: b.walk.folder, Lost: b.walk.lost, Added: b.added}
	lead, rest := operand.Value[:operand.LeadEnd], operand.Value[operand.LeadEnd:]
	switch {
	case !operand.Dynamic:
		return here.Removal(operand.Value)
	case operand.Lead == shell.Variable && rest == "" && namedFolders[lead] != "":
		return here.Removal(namedFolders[lead])
	case operand.Lead == shell.Variable:
		return guard.AfterVariable(rest)
	case operand.Lead == shell.Substitution && recursive && strings.Trim(rest, "/*") == "":
		return guard.Unresolvable
	}
	return ""
}
