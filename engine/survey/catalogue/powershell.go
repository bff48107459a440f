package catalogue

import (
	_ "embed" // the cmdlets
	"strings"
	"sync"

	"permplay/engine/internal/powershell"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

//go:embed powershell.txt
var powerShellText string

// PowerShell returns the calls for a session that has that tool: cmdlets, Windows' programs, and the
// commands of All that mean the same in both shells. Callers share the list, and must not change it.
func PowerShell() []Entry { return inPowerShell() }

var inPowerShell = sync.OnceValue(func() []Entry {
	entries := read(tool.PowerShell, powerShellText)
	for _, e := range All() {
		command := e.Call.Subject()
		if program, _, _ := strings.Cut(command, " "); e.Call.Tool == tool.Bash && !powershell.IsAlias(program) && !strings.ContainsAny(command, "$<&\\`{@") {
			e.Call = scenario.NewCall(tool.PowerShell, command)
			entries = append(entries, e)
		}
	}
	return entries
})

// keyOf is how a program's entries are filed. In PowerShell, an alias stands for its cmdlet.
func keyOf(shell, program string) [2]string {
	if shell == tool.PowerShell {
		program = powershell.Canonical(program)
	}
	return [2]string{shell, Program(program)}
}
