package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
	"permplay/engine/span"
	"permplay/engine/survey/catalogue"
)

// folderOptions gives the programs that can be told where to work, and the option that the folder follows.
var folderOptions = [...][2]string{
	{"git make go pnpm poetry", "-C "}, {"npm", "--prefix "}, {"yarn", "--cwd "}, {"uv", "--directory "}, {"terraform", "-chdir="},
}

// inPlace drops each `cd`, and has the commands after it name the folder instead.
func (m remedy) inPlace(r Rewrite) Rewrite {
	line := m.parse(r)
	var changes []change
	folder := "."
	for i := range line.Commands {
		c := &line.Commands[i]
		if c.ChangesFolder() {
			if !leadsOn(line, i) {
				return Rewrite{}
			}
			folder = under(folder, c.Words[1].Value)
			changes = append(changes, change{span.Span{Start: c.Span.Start, End: line.Commands[i+1].Span.Start}, ""})
		} else if folder != "." {
			moved, possible := movedTo(c, folder)
			if !possible {
				return Rewrite{}
			}
			changes = append(changes, moved...)
		}
	}
	if changes == nil {
		return Rewrite{}
	}
	return r.to(note("habit.folder"), changed(line.Text, changes))
}

// followable spells a leading `cd` in the way that Claude Code follows.
func (m remedy) followable(r Rewrite) Rewrite {
	line := m.parse(r)
	if len(line.Commands) == 0 || !leadsOn(line, 0) {
		return Rewrite{}
	}
	folder := line.Commands[0].Words[1]
	if strings.ContainsAny(folder.Value[:1], "/~.") {
		return Rewrite{}
	}
	return r.to(note("habit.dotSlash"), changed(line.Text, []change{{folder.Span, quoted("./" + folder.Value)}}))
}

// leadsOn reports whether a command is a plain `cd` that the next one simply follows.
func leadsOn(line *shell.Line, i int) bool {
	c := &line.Commands[i]
	return len(c.Words) == 2 && c.Words[0].Value == "cd" && isLiteral(c.Words[1]) && c.Redirects == nil &&
		i+1 < len(line.Commands) && follows(&line.Commands[i+1]) && (i == 0 || follows(c))
}

// follows reports whether a command starts when the one before it is done.
func follows(c *shell.Command) bool { return c.Operator == "&&" || c.Operator == ";" }

// under returns a path as it is spelled from outside a folder.
func under(folder, name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return name
	}
	return path.Join(folder, name)
}

// movedTo returns the changes with which a command does from outside a folder what it did inside.
func movedTo(c *shell.Command, folder string) (changes []change, possible bool) {
	var paths []shell.Word
	for _, r := range c.Redirects {
		paths = append(paths, r.Target)
	}
	words := c.Inner(shell.SeenByPaths)
	program := catalogue.Program(words[0].Value)
	switch i := slices.IndexFunc(folderOptions[:], func(entry [2]string) bool { return ascii.Listed(entry[0], program) }); {
	case i >= 0:
		changes = append(changes, change{words[0].Span, c.Typed(words[0]) + " " + folderOptions[i][1] + quoted(folder)})
	case len(c.Files().Paths) > 0:
		for _, a := range c.Files().Paths {
			paths = append(paths, a.Word)
		}
	case program != "echo" && (c.Operator != "|" || !c.ReadOnly(c.SelfApprovable(), false).ReadOnly):
		return nil, false
	}
	for _, w := range paths {
		if !isLiteral(w) || strings.Trim(c.Typed(w), `"'`) != w.Value {
			return nil, false
		}
		changes = append(changes, change{w.Span, quoted(under(folder, w.Value))})
	}
	return changes, true
}

// oneByOne makes each step of a line a call of its own. The shell stays in a folder of the project from
// call to call, but the engine judges each from the top, so none may need a rule for a path after a `cd`.
func (m remedy) oneByOne(r Rewrite) Rewrite {
	line := m.parse(r)
	var commands []string
	start, moved := 0, false
	for i := range line.Commands {
		c := &line.Commands[i]
		if c.ChangesFolder() {
			if moved = true; !leadsOn(line, i) || !m.Disk.Holds(m.Disk.Cwd, m.Disk.Abs(c.Words[1].Value)) {
				return Rewrite{}
			}
		} else if moved && dependsOnFolder(c) {
			return Rewrite{}
		}
		if i > 0 && follows(c) {
			commands = append(commands, strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line.Text[start:c.Span.Start]), c.Operator)))
			start = c.Span.Start
		}
	}
	if commands == nil || !line.Assigned.Empty() || slices.ContainsFunc(line.Commands, func(c shell.Command) bool { return c.Operator == "||" }) {
		return Rewrite{}
	}
	return r.to(note("habit.steps"), append(commands, line.Text[start:])...)
}

// dependsOnFolder reports whether a command's verdict could turn on the folder that it runs in.
func dependsOnFolder(c *shell.Command) bool {
	return slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Writes && !path.IsAbs(r.Target.Value) }) ||
		slices.ContainsFunc(c.Files().Paths, func(a shell.Access) bool { return strings.Contains(a.Value, "..") })
}
