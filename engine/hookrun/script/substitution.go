package script

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/tools"
)

// output runs body in a subshell, and returns what it printed.
func (sh *shell) output(body func(*shell)) (text string, status int) {
	var out strings.Builder
	status = sh.subshell(func(sub *shell) {
		sub.streams[1] = &tools.Stream{Sink: &out}
		body(sub)
	})
	return out.String(), status
}

// substitute expands $(...).
func (sh *shell) substitute(s *syntax.CmdSubst) string {
	text, status := sh.output(func(sub *shell) {
		if sub.bash && !sub.options["inherit_errexit"] {
			sub.options["errexit"] = false
		}
		if len(s.Stmts) == 1 && s.Stmts[0].Cmd == nil && s.Stmts[0].Redirs[0].Op == syntax.RdrIn {
			sub.needBash("$(<file)")
			sub.statement(&syntax.Stmt{Cmd: call("/bin/cat"), Redirs: s.Stmts[0].Redirs})
			return
		}
		sub.statements(s.Stmts)
	})
	sh.substitutionStatus = status
	if sh.bash {
		sh.status = status
	}
	return strings.TrimRight(strings.ReplaceAll(text, "\x00", ""), "\n")
}

// firstHiddenDescriptor is above those that scripts name.
const firstHiddenDescriptor = 63

// substituteProcess expands <(...) to the name of a descriptor that holds the output.
func (sh *shell) substituteProcess(s *syntax.ProcSubst) string {
	if s.Op != syntax.CmdIn {
		unsupported(">(...)")
	}
	text, _ := sh.output(func(sub *shell) { sub.statements(s.Stmts) })
	fd := firstHiddenDescriptor
	for sh.streams[fd] != nil {
		fd++
	}
	sh.streams[fd] = &tools.Stream{Unread: text}
	return "/dev/fd/" + strconv.Itoa(fd)
}
