package engine

import (
	"slices"
	"strings"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// System is an operating system. A scenario has no key for it: its folders tell.
type System struct {
	Name string
	// Home and Cwd are typical folders, and Shell is the tool that Claude prefers there.
	Home, Cwd, Shell string
}

// The systems.
var (
	Linux   = System{"Linux", scenario.DefaultHome, scenario.DefaultCwd, tool.Bash}
	MacOS   = System{"macOS", "/Users/dev", "/Users/dev/project", tool.Bash}
	Windows = System{"Windows", `C:\Users\dev`, `C:\Users\dev\project`, tool.PowerShell}
)

// SystemOf returns the system that a scenario's folders belong to.
func SystemOf(s *scenario.Scenario) System {
	switch home, cwd, _ := s.Folders(); {
	case disk.HasDrive(home) || disk.HasDrive(cwd):
		return Windows
	case strings.HasPrefix(home, "/Users/"):
		return MacOS
	}
	return Linux
}

// HasPowerShell reports whether Claude has the PowerShell tool: on Windows, where the settings turn it on,
// or where the scenario's own calls use it.
func (p *Policy) HasPowerShell() bool {
	calls := slices.ContainsFunc(p.Scenario.Calls, func(c scenario.Call) bool { return c.Tool == tool.PowerShell })
	return !p.switches.turnsOffPowerShell() && (p.Disk.Windows || p.switches.powerShell != "" || calls)
}
