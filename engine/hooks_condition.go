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

// meetsCondition evaluates a handler's `if`, which is one rule for exactly this tool. Only commands,
// paths and search patterns can be matched: a domain, a skill or a parameter never is.
func (t *trial) meetsCondition(called, text string) bool {
	r := rule.Parse(text)
	switch {
	case r.Tool != called:
		return false
	case r.Form == rule.WholeTool:
		return true
	case t.tool.Class == tool.Command:
		return len(t.Call.Subject()) > MaxCommandBytes || commandMeets(&r, shell.Parse(t.Call.Subject(), t.Disk.Home))
	case t.tool.Class == tool.Cmdlets:
		return len(t.Call.Subject()) > MaxCommandBytes || powerShellMeets(&r, t.Call.Subject())
	case t.tool.Class == tool.Searches:
		return r.MatchesText(t.Call.Input.Get("pattern").Str())
	case t.tool.TakesPath():
		var rules pathRules
		rules.add(&settings.Rule{Rule: r, List: scenario.Allow}, rule.Anchors{Home: t.Disk.Home, Cwd: t.Disk.Cwd, Source: t.Disk.Cwd, Windows: t.Disk.Windows})
		return len(rules.matching(t.Disk.Abs(t.Call.Subject()))) > 0
	}
	return false
}

// unknownArguments are the obstacles that leave every program's name in plain view.
var unknownArguments = []string{"shell.variable", "shell.substitution", "shell.quotedExpansion"}

// commandMeets errs towards running the hook: a line that cannot be analysed meets any condition,
// unless only arguments are unknown and the condition asks for no more than a program's name.
func commandMeets(r *rule.Rule, line *shell.Line) bool {
	program, fixed := r.FirstWord()
	namesProgramOnly := fixed && strings.Trim(strings.TrimPrefix(r.Content, program), " :*") == ""
	hides := func(o shell.Obstacle) bool {
		return !namesProgramOnly || !slices.Contains(unknownArguments, o.Code) || strings.HasPrefix(o.Span.In(line.Text), "$?")
	}
	if line.Level == shell.Opaque && slices.ContainsFunc(line.Obstacles, hides) {
		return true
	}
	return slices.ContainsFunc(line.Commands, func(c shell.Command) bool {
		matches := func(words []shell.Word) bool {
			return r.MatchesCommand(rule.NewCommand(strings.Join(shell.Values(words), " ")))
		}
		return matches(c.Words) || matches(c.Inner(shell.SeenByDeny))
	})
}
