package script

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
)

// The statuses with which a shell reports a command that did not start.
const (
	statusCannotRun = 126
	statusNotFound  = 127
)

// find returns the path of a program, or "" if there is certainly none. Whether the user has
// installed a program that we do not provide cannot be known.
func (m *machine) find(p *tools.Process, name string) string {
	if strings.Contains(name, "/") {
		if m.provided(name) != nil || m.Files.Stat(p.Abs(name)) != nil {
			return name
		}
		return ""
	}
	if name == "" {
		return ""
	}
	for dir := range strings.SplitSeq(p.Env["PATH"], ":") {
		file := path.Join(p.Abs(dir), name)
		if m.provided(file) != nil || !m.Files.Unknown(file) && p.UnaryTest("-f", file) {
			return file
		}
	}
	gap.Raise(gap.Program, name)
	return ""
}

// provided returns our program at a path, unless the scenario has a file there.
func (m *machine) provided(file string) tools.Tool {
	if !slices.Contains(systemPath, path.Dir(file)) || !m.Files.Unknown(file) {
		return nil
	}
	return m.programs[path.Base(file)]
}

// exec runs a program: one of ours, or a script among the files.
func (m *machine) exec(p *tools.Process) int {
	defer m.enter()()
	file := p.Args[0]
	if strings.HasPrefix(file, byteOrderMark) {
		return p.Fail(statusNotFound, "not found")
	}
	if !strings.Contains(file, "/") {
		if file = m.find(p, file); file == "" {
			return p.Fail(statusNotFound, "command not found")
		}
	}
	if tool := m.provided(file); tool != nil {
		return tool(withArgs(p, path.Base(file)))
	}
	if full := p.Abs(file); m.Files.Unknown(full) && !mayBeScript(full) {
		gap.Raise(gap.Program, path.Base(file))
	}
	source, found := m.readScript(p, file)
	switch {
	case p.UnaryTest("-d", file):
		return p.Fail(statusCannotRun, "Is a directory")
	case !found:
		return p.Fail(statusNotFound, "not found")
	case strings.HasPrefix(source, byteOrderMark):
		return m.execMarked(p, source, file)
	}
	return m.exec(withArgs(p, append(m.interpreter(source, file), file)...))
}

// withArgs returns the process with its program replaced by the given words.
func withArgs(p *tools.Process, words ...string) *tools.Process {
	changed := *p
	changed.Args = slices.Concat(words, p.Args[1:])
	return &changed
}

// scriptEndings are those of the languages that run here.
var scriptEndings = strings.Fields(".sh .bash .py .js .mjs .cjs .ts .mts .cts")

// mayBeScript judges by the name whether pasting the file would help.
func mayBeScript(file string) bool {
	extension := path.Ext(file)
	return slices.Contains(scriptEndings, extension) || extension == "" && path.Base(path.Dir(file)) != "bin"
}

// interpreter returns the command that runs a script, from its first line.
func (m *machine) interpreter(source, file string) []string {
	firstLine, _, _ := strings.Cut(source, "\n")
	command, hasShebang := strings.CutPrefix(firstLine, "#!")
	program, argument, _ := strings.Cut(strings.TrimSpace(command), " ")
	switch argument = strings.TrimSpace(argument); {
	case hasShebang && argument != "":
		return []string{program, argument}
	case hasShebang:
		return []string{program}
	case m.current == nil:
		gap.Raise(gap.Program, file) // only a shell falls back to reading such a file itself
	case m.current.bash:
		return []string{"/bin/bash"}
	}
	return []string{"/bin/sh"}
}

func (m *machine) readScript(p *tools.Process, name string) (source string, found bool) {
	file := p.Abs(name)
	if m.Files.Unknown(file) {
		gap.Raise(gap.MissingScript, m.Files.Resolve(file))
	}
	if source, found = m.Files.Read(file); !found {
		m.remark(tools.RemarkWrongPath, path.Clean(file))
	}
	if strings.HasPrefix(source, byteOrderMark) {
		m.remark(remarkMarked, path.Clean(file))
	}
	if strings.Contains(source, "\x00") {
		gap.Raise(gap.ZeroBytes, path.Clean(file)) // bash refuses the file, and dash reads past them
	}
	if strings.Contains(source, "\r\n") {
		gap.Raise(gap.LineEndings, path.Clean(file)) // the parser would overlook what breaks a real shell
	}
	return source, found
}

// startShell is the programs sh, dash and bash.
func (m *machine) startShell(p *tools.Process) int {
	options, operands := p.Parse("+c s e u f x o= noprofile norc")
	sh := m.newShell(p)
	for _, letter := range []string{"e", "u", "f"} {
		if options.Has(letter) {
			sh.setOption(optionLetters[letter], true)
		}
	}
	for _, name := range options["o"] {
		sh.setOption(name, true)
	}
	var source string
	switch {
	case options.Has("s") || len(operands) == 0:
		p.Refuse("-s") // script and commands would share one input
	case options.Has("c"):
		source, operands, sh.inline = operands[0], operands[1:], true
	default:
		var found bool
		if source, found = m.readScript(p, operands[0]); !found {
			return p.Fail(sh.bashOrDash(statusNotFound, 2), "cannot open %s: No such file", operands[0])
		}
		sh.sources = operands[:1:1]
	}
	if len(operands) > 0 {
		sh.name, sh.runner.Params = operands[0], operands[1:]
	}
	return sh.runToEnd(func() {
		if !sh.runSource(source) {
			sh.exit(2)
		}
	})
}
