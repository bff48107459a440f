package script

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permplay/engine/hookrun/script/tools"
)

// redirect applies redirections until one fails, and returns the descriptors that it changed.
func (sh *shell) redirect(redirections []*syntax.Redirect) (changed []int, ok bool) {
	for _, r := range redirections {
		stream, descriptors, target := sh.open(r)
		if stream == nil {
			sh.complain(0, target+": cannot open")
			return changed, false
		}
		for _, fd := range descriptors {
			sh.streams[fd] = stream
		}
		changed = append(changed, descriptors...)
	}
	return changed, true
}

// restore undoes a statement's redirections, and closes what <(...) opened for it.
func (sh *shell) restore(before tools.Streams, changed []int) {
	for _, fd := range changed {
		sh.streams[fd] = before[fd]
	}
	for fd := range sh.streams {
		if fd >= firstHiddenDescriptor && before[fd] == nil {
			delete(sh.streams, fd)
		}
	}
}

func (sh *shell) open(r *syntax.Redirect) (stream *tools.Stream, descriptors []int, target string) {
	descriptors = []int{1}
	if strings.HasPrefix(r.Op.String(), "<") {
		descriptors[0] = 0
	}
	if r.N != nil {
		descriptors[0] = descriptorNumber(r.N.Value)
	}
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		return &tools.Stream{Unread: sh.document(r)}, descriptors, ""
	}
	p, target := sh.process(), sh.literal(r.Word)
	switch r.Op {
	case syntax.WordHdoc:
		stream = &tools.Stream{Unread: target + "\n"}
	case syntax.RdrIn:
		stream = p.OpenInput(target)
	case syntax.RdrOut, syntax.RdrClob, syntax.AppOut:
		stream = p.OpenOutput(target, r.Op == syntax.AppOut)
	case syntax.RdrAll, syntax.AppAll:
		sh.needBash(r.Op.String())
		stream, descriptors = p.OpenOutput(target, r.Op == syntax.AppAll), []int{1, 2}
	case syntax.DplIn, syntax.DplOut:
		stream = (&tools.Stream{})
		if target != "-" {
			stream = sh.streams[descriptorNumber(target)]
		}
	default:
		unsupported(r.Op.String())
	}
	return stream, descriptors, target
}

func descriptorNumber(text string) int {
	fd, err := strconv.Atoi(text)
	if err != nil {
		unsupported(">&" + text)
	}
	return fd
}

// document expands a here-document.
func (sh *shell) document(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	delimiter := r.Word.Lit()
	verbatim := delimiter == "" || strings.Contains(delimiter, `\`)
	var out strings.Builder
	for i, part := range r.Hdoc.Parts {
		literal, isLiteral := part.(*syntax.Lit)
		if !isLiteral {
			out.WriteString(sh.expand(part))
			continue
		}
		text := literal.Value
		if r.Op == syntax.DashHdoc {
			lines := strings.Split(text, "\n")
			for n := min(i, 1); n < len(lines); n++ { // after an expansion, the first piece is in mid-line
				lines[n] = strings.TrimLeft(lines[n], "\t")
			}
			text = strings.Join(lines, "\n")
		}
		if !verbatim {
			text = strings.NewReplacer(`\\`, `\`, `\$`, "$", "\\`", "`").Replace(text)
		}
		out.WriteString(text)
	}
	return out.String()
}
