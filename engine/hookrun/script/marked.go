package script

import (
	"path"
	"strings"

	"permplay/engine/hookrun/script/gap"
	"permplay/engine/hookrun/script/tools"
)

// byteOrderMark is text to the system and to a shell: it hides a #! line, and joins the script's first word.
const byteOrderMark = "\ufeff"

// execMarked runs a script that starts with the mark. The system refuses it, and a shell then reads it itself.
func (m *machine) execMarked(p *tools.Process, source, file string) int {
	if m.current == nil {
		return p.Fail(statusCannotRun, "Exec format error")
	}
	firstLine, _, _ := strings.Cut(source, "\n")
	hidesShebang := strings.HasPrefix(firstLine, byteOrderMark+"#!")
	defer func() {
		// Where the wrong interpreter stops the simulation, the mark is the cause to name.
		cause := recover()
		if stop, is := cause.(gap.Gap); is && hidesShebang && (stop.Code == gap.BashSyntax || !strings.Contains(firstLine, "sh")) {
			gap.Raise(gap.HiddenShebang, path.Clean(p.Abs(file)))
		}
		if cause != nil {
			panic(cause)
		}
	}()
	return m.exec(withArgs(p, append(m.interpreter(source, file), file)...))
}
