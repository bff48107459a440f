package rule

import (
	"slices"
	"strings"

	"permplay/engine/internal/powershell"
	"permplay/engine/tool"
)

// cmdletRunners are the cmdlets, and the dot operator, whose open-ended rules could approve any code.
var cmdletRunners = []string{
	".", "invoke-expression", "invoke-command", "start-process", "start-job", "start-threadjob", "add-type", "new-object",
	"enter-pssession", "new-pssession", "register-engineevent", "register-objectevent",
}

// opensCmdlet reports whether a PowerShell rule leaves open what one of cmdletRunners runs.
func (r *Rule) opensCmdlet() bool {
	stem, _, wild := strings.Cut(FirstWord(r.pattern), "*")
	return r.Form != Exact && slices.ContainsFunc(cmdletRunners, func(name string) bool {
		return name == stem || wild && strings.HasPrefix(name, stem)
	})
}

// Covers reports whether a rule for either shell matches the text of one command. PowerShell's rules
// ignore letter case, and know aliases.
func (r *Rule) Covers(command string) bool {
	if r.Tool != tool.PowerShell {
		return r.MatchesCommand(NewCommand(command))
	}
	return slices.ContainsFunc(powershell.Readings(command), func(text string) bool { return r.MatchesCommand(NewCommand(text)) })
}
