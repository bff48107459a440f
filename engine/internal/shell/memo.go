package shell

import "sync"

// Memo remembers the lines that come again: in an editor, which judges the same commands after every
// keystroke, and in a batch or a history. A nil Memo remembers nothing. It is safe for concurrent use.
type Memo struct {
	mutex sync.Mutex
	// lines holds nil for a text that has come once, as most only do.
	lines map[string]*Line
	bytes int
}

// Past either bound, the memo starts again.
const (
	memoLines = 256
	memoBytes = 32 << 10
)

// Borrow is Parse for a caller that is soon done with the line, and then calls its Return.
func (m *Memo) Borrow(text, home string) *Line {
	if line := m.recall(text, home); line != nil {
		return line
	}
	l, _ := loans.Get().(*loan)
	l.line = Line{Text: text, Home: home, Commands: l.line.Commands[:0], Pipes: l.line.Pipes[:0], Obstacles: l.line.Obstacles[:0], loan: l}
	l.line.read(l.words[:])
	return &l.line
}

// Return lets a borrowed line's memory serve another. Its strings and spans stay good.
func (l *Line) Return() {
	if l.loan != nil {
		loans.Put(l.loan)
	}
}

// loan is the memory of a borrowed line.
type loan struct {
	line  Line
	words [64]Word
}

var loans = sync.Pool{New: func() any { return new(loan) }}

// recall returns nil for a text that has not come before.
func (m *Memo) recall(text, home string) *Line {
	if m == nil {
		return nil
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	line, came := m.lines[text]
	switch {
	case line != nil && line.Home == home:
		return line
	case came:
		line = Parse(text, home)
	case m.lines == nil:
		m.lines, m.bytes = map[string]*Line{}, len(text)
	case len(m.lines) == memoLines || m.bytes > memoBytes:
		clear(m.lines)
		m.bytes = len(text)
	default:
		m.bytes += len(text)
	}
	m.lines[text] = line
	return line
}
