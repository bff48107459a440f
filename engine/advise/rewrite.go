package advise

import (
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/order"
	"permplay/engine/internal/shell"
	"permplay/engine/scenario"
	"permplay/engine/span"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Rewrite is another way to do the job of a line that no rule can approve.
type Rewrite struct {
	// Commands run one after the other, each as a call of its own.
	Commands []string
	// Caveats say how that differs from the line, and Habits are the sentences for CLAUDE.md that ask for it.
	Caveats, Habits []Note
}

// to returns the rewrite with other commands, and one more habit.
func (r Rewrite) to(habit Note, commands ...string) Rewrite {
	r.Commands = commands
	if !slices.ContainsFunc(r.Habits, func(n Note) bool { return n.Code == habit.Code }) {
		r.Habits = append(slices.Clip(r.Habits), habit)
	}
	return r
}

// rewrites returns a plainer line, or a script, or both, each with the rules that let it run. A line that
// a rule, a hook or a safety check stops gets none: that is not ours to get around.
func (m remedy) rewrites() (fixes []Fix) {
	result := m.decide(nil)
	if m.want != scenario.Allow || m.call.Tool != tool.Bash || result.Rewritten || len(result.Parts) > maxParts || slices.ContainsFunc(result.Steps, forbids) {
		return nil
	}
	line := strings.TrimSpace(m.call.Subject())
	plain := m.nameFiles(m.readToCopy(m.foreground(Rewrite{Commands: []string{line}})))
	for _, r := range []Rewrite{plain, m.inPlace(plain), m.followable(plain), m.oneByOne(plain)} {
		if fix, confirmed := m.confirm(r); confirmed {
			fixes = append(fixes, fix)
			break
		}
	}
	if (fixes == nil || plain.Caveats != nil) && m.staysInProject(result) {
		if fix, confirmed := m.confirm(asScript(line)); confirmed {
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// forbids reports whether a step is about what a line does, and not about how it is written.
func forbids(s engine.Step) bool {
	restricts := s.Effect != "" && s.Effect != scenario.Allow
	return restricts && (s.Rule != nil || s.Hook != nil && s.Effect != scenario.Unknown || isCriticalRemoval(s) ||
		slices.Contains([]engine.Reason{engine.ProtectedPath, engine.SettingsFile, engine.Sealed, engine.Fenced, engine.FencedCommand, engine.Garbled}, s.Reason))
}

// staysInProject reports whether a line can at worst destroy the project's files. No other is to be
// hidden in a script.
func (m remedy) staysInProject(result *engine.Result) bool {
	var rules []string
	for _, c := range m.commandsToName(result) {
		rules = append(rules, similarRule(c, scenario.Allow))
	}
	return !slices.ContainsFunc(result.Steps, func(s engine.Step) bool { return s.Reason == engine.OutsideFolders }) &&
		!slices.ContainsFunc(harmOf(m.Policy, rules...), func(s Sample) bool { return s.Effect != catalogue.DestroysFiles })
}

// confirm finds the rules with which every command of a rewrite runs.
func (m remedy) confirm(r Rewrite) (fix Fix, confirmed bool) {
	if r.Habits == nil {
		return Fix{}, false
	}
	fix = Fix{Note: note("rewrite.title"), Rewrite: &r}
	for _, command := range r.Commands {
		next := remedy{m.With(fix.Apply(m.Scenario)), scenario.Bash(command), scenario.Allow, m.outcomes}
		if result := next.decide(nil); Verdict(result) != scenario.Allow {
			found := next.byRules(lifting{result: result}).Fixes
			if found == nil {
				return Fix{}, false
			}
			fix.Edits, fix.Does = append(fix.Edits, found[0].Edits...), append(fix.Does, found[0].Does...)
		}
	}
	return fix, true
}

// change is new text for a part of a line.
type change struct {
	at   span.Span
	text string
}

func changed(line string, changes []change) string {
	order.Stable(changes, func(a, b change) int { return b.at.Start - a.at.Start })
	for _, c := range changes {
		line = line[:c.at.Start] + c.text + line[c.at.End:]
	}
	return strings.TrimSpace(line)
}

// parse reads a rewrite that is still one line. The line has no commands unless all of it is understood.
func (m remedy) parse(r Rewrite) *shell.Line {
	line := shell.Parse(r.Commands[0], m.Disk.Home)
	if line.Level >= shell.Unsafe || line.Compound || slices.ContainsFunc(line.Commands, func(c shell.Command) bool { return c.Nested || len(c.Words) == 0 }) {
		return &shell.Line{Text: line.Text}
	}
	return line
}

// foreground drops a final `&`, for which the tool has a parameter.
func (m remedy) foreground(r Rewrite) Rewrite {
	line := shell.Parse(r.Commands[0], m.Disk.Home)
	if at := line.Background; !at.Empty() && at.End == len(line.Text) {
		return r.to(note("habit.background"), changed(line.Text, []change{{at, ""}}))
	}
	return r
}

// readToCopy turns a copy from outside the project into `cat`, which needs leave only to read.
func (m remedy) readToCopy(r Rewrite) Rewrite {
	line := m.parse(r)
	var changes []change
	for i := range line.Commands {
		c := &line.Commands[i]
		if len(c.Words) != 3 || c.Words[0].Value != "cp" || !isLiteral(c.Words[1]) || !isLiteral(c.Words[2]) || m.Disk.Holds(m.Disk.Cwd, m.Disk.Abs(c.Words[1].Value)) {
			continue
		}
		from, to := c.Words[1].Value, c.Words[2].Value
		if exists, assumed := m.Disk.HasFolder(m.Disk.Abs(to)); to == "." || strings.HasSuffix(to, "/") || exists && !assumed {
			to = path.Join(to, path.Base(from))
		}
		changes = append(changes, change{c.Span, "cat " + c.Typed(c.Words[1]) + " > " + quoted(to)})
	}
	if changes == nil {
		return r
	}
	return r.to(note("habit.copy"), changed(line.Text, changes))
}

// nameFiles writes out the patterns among the paths that a command changes.
func (m remedy) nameFiles(r Rewrite) Rewrite {
	line := m.parse(r)
	var changes []change
	for i := range line.Commands {
		for _, a := range line.Commands[i].Files().Paths {
			if !a.Glob || a.Dynamic || a.Use&shell.Guarded == 0 {
				continue
			}
			names := m.filesLike(a.Value)
			if names == nil {
				names = []string{quoted(fill(strings.ReplaceAll(a.Value, "?", "1")))}
				r.Caveats = append(r.Caveats, note("caveat.standIn", names[0], a.Value))
			}
			changes = append(changes, change{a.Span, strings.Join(names, " ")})
		}
	}
	if changes == nil {
		return r
	}
	return r.to(note("habit.names"), changed(line.Text, changes))
}

// filesLike lists the scenario's files that a pattern matches, as the pattern spells them.
func (m remedy) filesLike(pattern string) (names []string) {
	folder, last := path.Split(pattern)
	for _, file := range m.Disk.FilesIn(m.Disk.Abs(folder + ".")) {
		name := path.Base(file)
		if like, _ := path.Match(last, name); like && (name[0] != '.' || last[0] == '.') {
			names = append(names, quoted(folder+name))
		}
	}
	return names
}

// scriptName is where a line goes that has no plainer form.
const scriptName = "scripts/task.sh"

func asScript(line string) Rewrite {
	return Rewrite{Caveats: []Note{note("caveat.script", scriptName, line)}}.to(note("habit.script", scriptName, line), "bash "+scriptName)
}

func isLiteral(w shell.Word) bool {
	return !w.Glob && !w.Dynamic && w.Value != "" && !isOption(w.Value)
}

// quoted spells a path for the shell.
func quoted(name string) string {
	if !strings.ContainsAny(name, " \t\n'\"$`\\&|;<>()#!*?[{") {
		return name
	}
	return shell.SingleQuoted(name)
}
