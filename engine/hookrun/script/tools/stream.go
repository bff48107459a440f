package tools

import (
	"io"
	"path"
	"strconv"
	"strings"

	"permplay/engine/hookrun/script/gap"
)

// Stream is an open file or a pipe. Programs run one after another, so input is complete when it is read.
type Stream struct {
	// Unread is the input that is left.
	Unread string
	// Sink takes output. It is nil for an input.
	Sink io.Writer
	// OnReread, if set, is called when a program reads the whole of an input that is used up.
	OnReread func()
	// Socket marks the streams that Claude Code gives a hook, which Linux cannot open again by name.
	Socket bool
}

// ReadAll uses up the input.
func (s *Stream) ReadAll() string {
	if s.Unread == "" && s.OnReread != nil {
		s.OnReread()
	}
	text := s.Unread
	s.Unread = ""
	return text
}

func (s *Stream) Write(data []byte) (int, error) {
	if s == nil || s.Sink == nil {
		gap.Raise(gap.Shell, ">&-")
	}
	return s.Sink.Write(data)
}

// Streams maps file descriptors to what they are open on.
type Streams map[int]*Stream

func (s Streams) write(fd int, text string) {
	_, _ = io.WriteString(s[fd], text) // memory takes every write
}

// descriptor returns the file descriptor that a path such as /dev/stdin names.
func descriptor(name string) (fd int, ok bool) {
	for fd, standard := range []string{"/dev/stdin", "/dev/stdout", "/dev/stderr"} {
		if name == standard {
			return fd, true
		}
	}
	number, found := strings.CutPrefix(name, "/dev/fd/")
	fd, err := strconv.Atoi(number)
	return fd, found && err == nil
}

// RemarkDevice is about a standard stream that is opened by its name in /dev.
const RemarkDevice = "script.devStream"

func (p *Process) reopen(fd int, name string) *Stream {
	stream := p.Streams[fd]
	if stream != nil && stream.Socket {
		p.Remark(RemarkDevice, name)
		return nil
	}
	return stream
}

// OpenInput opens a file for reading, or returns nil.
func (p *Process) OpenInput(name string) *Stream {
	if fd, ok := descriptor(name); ok {
		return p.reopen(fd, name)
	}
	if text, ok := p.Files.Read(p.Abs(name)); ok && name != "" {
		return &Stream{Unread: text}
	}
	return nil
}

// OpenOutput opens a file for writing, at its end if keep is set, or returns nil.
func (p *Process) OpenOutput(name string, keep bool) *Stream {
	if fd, ok := descriptor(name); ok {
		return p.reopen(fd, name)
	}
	resolved := p.Files.Resolve(p.Abs(name))
	if strings.HasPrefix(resolved, "/dev/") && path.Base(resolved) != "null" {
		gap.Raise(gap.Shell, resolved) // a terminal or a network address
	}
	if node := p.Files.Create(resolved, keep); node != nil {
		return &Stream{Sink: node}
	}
	return nil
}
