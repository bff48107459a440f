package shell

import (
	"errors"
	"io"
	"runtime"

	"permplay/engine/internal/ascii"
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

// pieceMarks is how many blanks and signs the parser reads between two looks at the stack, which are
// costly. Letters alone open nothing.
const pieceMarks = 128

func (r *shallowReader) Read(buffer []byte) (int, error) {
	if r.text == "" {
		return 0, io.EOF
	}
	n := pieceLength(r.text[:min(len(r.text), len(buffer))])
	if !r.started && n < len(r.text) {
		r.base = stackDepth()
	}
	if r.started && runtime.Callers(r.base+maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	copy(buffer, r.text[:n])
	r.text, r.started = r.text[n:], true
	return n, nil
}

func pieceLength(text string) int {
	for i, marks := 0, 0; len(text) > pieceMarks && i < len(text); i++ {
		if !ascii.IsLetter(text[i]) {
			marks++
		}
		if marks > pieceMarks {
			return i
		}
	}
	return len(text)
}

func stackDepth() int {
	var frames [maxFrames]uintptr
	return runtime.Callers(0, frames[:])
}
