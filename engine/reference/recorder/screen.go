package recorder

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const columns, rows = 120, 50

// screen is a terminal with the CLI in it.
type screen struct {
	keyboard *os.File
	// closed is closed when the CLI has ended.
	closed chan struct{}

	lock     sync.Mutex
	emulator *vt.Emulator
	drawn    time.Time
}

func openScreen(cli *exec.Cmd) (*screen, error) {
	terminal, err := pty.StartWithSize(cli, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		return nil, err
	}
	s := &screen{keyboard: terminal, closed: make(chan struct{}), emulator: vt.NewEmulator(columns, rows)}
	// Both copies end when the CLI does.
	go func() { _, _ = io.Copy(terminal, s.emulator) }() // the terminal's replies to queries
	go func() {
		_, _ = io.Copy(s, terminal)
		close(s.closed)
	}()
	return s, nil
}

func (s *screen) Write(output []byte) (int, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.drawn = time.Now()
	return s.emulator.Write(output)
}

// view is the lines of a screen that hold text, in lower case and with single blanks.
type view []string

// since returns what the screen shows, if anything was drawn after a given time.
func (s *screen) since(last time.Time) (shown view, drawn time.Time) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.drawn.After(last) {
		return nil, last
	}
	for line := range strings.Lines(s.emulator.String()) {
		if words := strings.Fields(strings.ToLower(line)); len(words) > 0 {
			shown = append(shown, strings.Join(words, " "))
		}
	}
	return shown, s.drawn
}

// endsWith reports whether one of the last lines holds the text. Dialogs and the input box stand at the
// bottom, below anything that a call's own text could put on the screen.
func (v view) endsWith(lines int, text string) bool {
	return slices.ContainsFunc(v[max(0, len(v)-lines):], func(line string) bool { return strings.Contains(line, text) })
}
