package paste

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// findFolders takes the home from a working folder that lies in one. Calls from Windows get folders there even if
// they show none: elsewhere `C:\a` would pass for a file in the project.
func (r *Reading) findFolders() {
	s := r.Shown
	if s.Cwd != "" {
		s.Home = cmp.Or(s.Home, homeIn(scenario.NewCall(tool.Read, s.Cwd+"/")))
	}
	home := cmp.Or(s.Home, homeIn(s.Calls...))
	if disk.HasDrive(s.Cwd) || s.Cwd == "" && (disk.HasDrive(home) || slices.ContainsFunc(s.Calls, isFromWindows)) {
		if s.Home = home; !disk.HasDrive(home) {
			s.Home = engine.Windows.Home
		}
		if s.Cwd == "" {
			s.Cwd = s.Home + `\project`
			r.doubt("paste.doubt.windows")
		}
	}
}

func homeIn(calls ...scenario.Call) string {
	return advise.SuggestFolders(&scenario.Scenario{Calls: calls}).Home
}

func isFromWindows(call scenario.Call) bool {
	path := call.Subject()
	return call.Tool == tool.PowerShell ||
		tool.Named(call.Tool).TakesPath() && (disk.HasDrive(path) || strings.Contains(path, `\`) && !strings.Contains(path, "/"))
}

// typed reads a line as someone typed it, perhaps behind a shell's prompt. PowerShell's names the working folder.
func (r *Reading) typed(line string) scenario.Call {
	line = strings.TrimPrefix(strings.TrimSpace(line), "$ ")
	if call, found := deniedCall(line); found {
		return call
	}
	if folder, command, found := strings.Cut(line, "> "); found && strings.HasPrefix(folder, "PS ") && isAbsolute(folder[3:]) {
		r.Shown.Cwd = cmp.Or(r.Shown.Cwd, folder[3:])
		return scenario.NewCall(tool.PowerShell, command)
	}
	if verb, noun, _ := strings.Cut(line, "-"); strings.HasPrefix(line, "$env:") || isCapitalised(verb) && noun != "" && isCapital(noun[0]) {
		return scenario.NewCall(tool.PowerShell, line)
	}
	return scenario.ReadCall(line)
}

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

func isCapitalised(word string) bool {
	return ascii.ConsistsOf(word, ascii.Letters) && isCapital(word[0])
}
