package advise

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/survey/catalogue"
)

// Programs says what kind of programs some allow rules are for.
type Programs struct {
	// RunsProject is true if a rule is for the project's tests, builds or scripts, and so runs its code.
	RunsProject bool
	// RunsOther is true in its place for such a rule that names a path which may lie outside the project.
	RunsOther bool
	// Unknown names the programs that may take any arguments, and that the catalogue does not know.
	Unknown []string
}

// ProgramsOf looks the rules' programs up in the catalogue. It decides no call, so it is far cheaper than [ReachOf].
func ProgramsOf(rules ...string) (programs Programs) {
	for _, text := range rules {
		r := rule.Parse(text)
		if !takesCommands(r.Tool) {
			continue
		}
		layers := patternOf(&r).layers
		if layers == nil {
			continue
		}
		switch inner := layers[len(layers)-1]; {
		case inner.runsProject() && (mayLeaveProject(inner.program) || slices.ContainsFunc(inner.args, mayLeaveProject)):
			programs.RunsOther = true
		case inner.runsProject():
			programs.RunsProject = true
		case inner.entries == nil && r.Form != rule.Exact && !slices.Contains(programs.Unknown, inner.program):
			programs.Unknown = append(programs.Unknown, inner.program)
		}
	}
	return programs
}

// runsProject reports whether the command is a test, a build or a script.
func (l layer) runsProject() bool {
	if voucher := l.voucher(); voucher != nil {
		return voucher.RunsProject
	}
	if l.entries == nil {
		return isRelativePath(l.program)
	}
	return len(l.args) > 0 && !rule.RunsInlineCode(append([]string{l.program}, l.args...)) && slices.ContainsFunc(l.entries, func(e catalogue.Entry) bool {
		// An entry's last word is only one of the scripts or targets that there may be.
		_, found := l.align(&e)
		return e.RunsProject && found >= len(e.Head)-1 && (found > 0 || !isVerb(l.args[0]) || !l.knows(l.args[0]) && ascii.Listed(taskRunners, catalogue.Program(l.program)))
	})
}

// mayLeaveProject reports whether a word is a path from a root, a home, a variable or the folder above.
func mayLeaveProject(word string) bool {
	word = strings.ReplaceAll(strings.TrimLeft(word, `"'`), `\`, "/")
	return strings.IndexAny(word, "/~$") == 0 || strings.Index(word, ":/") == 1 || strings.Contains("/"+word+"/", "/../")
}

// RunsCode reports whether a rule is for tests, builds or scripts, wherever they lie.
func (p Programs) RunsCode() bool { return p.RunsProject || p.RunsOther }

// taskRunners take the name of one of the project's scripts for a subcommand.
const taskRunners = "make just rake gradle mvn yarn pnpm"
