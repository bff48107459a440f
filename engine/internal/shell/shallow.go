package shell

import (
	"errors"
	"io"
	"runtime"
)

// maxFrames bounds the parser's recursion, which would otherwise overflow a browser's stack.
const maxFrames = 400

var errTooDeep = errors.New("nested too deeply")

// ShallowReader feeds a parser in small pieces, and stops it once its stack has grown too deep.
func ShallowReader(text string) io.Reader { return &shallowReader{text: text} }

type shallowReader struct {
	text    string
	started bool
	base    int
}

// pieceLength is how far the parser reads between two looks at the stack.
const pieceLength = 128

func (r *shallowReader) Read(buffer []byte) (int, error) {
	if r.text == "" {
		return 0, io.EOF
	}
	if !r.started && len(r.text) > pieceLength {
		r.base = stackDepth()
	}
	if r.started && runtime.Callers(r.base+maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	n := copy(buffer, r.text[:min(len(r.text), pieceLength)])
	r.text, r.started = r.text[n:], true
	return n, nil
}

func stackDepth() int {
	var frames [maxFrames]uintptr
	return runtime.Callers(0, frames[:])
}
