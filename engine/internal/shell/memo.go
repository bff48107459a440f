package shell

import "sync"

// Memo remembers parsed lines, for an editor that judges the same commands after every keystroke.
// A nil Memo remembers nothing. It is safe for concurrent use.
type Memo struct {
	mutex sync.Mutex
	lines map[string]*Line
	bytes int
}

// Past either bound, the memo starts again.
const (
	memoLines = 256
	memoBytes = 32 << 10
)

// Parse is the package's Parse.
func (m *Memo) Parse(text, home string) *Line {
	if m == nil {
		return Parse(text, home)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if line := m.lines[text]; line != nil && line.Home == home {
		return line
	}
	if m.bytes += len(text); m.lines == nil || len(m.lines) == memoLines || m.bytes > memoBytes {
		m.lines, m.bytes = map[string]*Line{}, len(text)
	}
	m.lines[text] = Parse(text, home)
	return m.lines[text]
}
