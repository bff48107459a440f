package recorder

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Keys. Escape is sent in its unambiguous form, so that the CLI need not wait to see what follows.
const escapeKey, enterKey = "\x1b[27u", "\r"

// carryOn is what the user types after declining a prompt, which interrupts the session.
const carryOn = "carry on"

const (
	glance = 15 * time.Millisecond
	// patience is how long a key may take to show its effect before it is pressed again.
	patience = 4 * time.Second
	// stall is how long a session may stay at one call.
	stall = 40 * time.Second
)

// notices are the dialogs that decide no call, by a text that each shows, and the key that goes on.
var notices = []struct{ text, key string }{
	{"enter to stay in auto mode", enterKey}, // the stand-in has no classifier
	{"continue without these settings", "3"}, // a file does not load
}

// noClassifier is our type of reason for a prompt that stands in for the classifier.
const noClassifier = "noClassifier"

// user sits at the terminal, declines each prompt, and tells the session to carry on.
type user struct {
	// delay is how long to leave a prompt open.
	delay time.Duration
	// prompts holds a type of reason, or "", for each call that prompted.
	prompts map[string]string

	call      int
	callBegan time.Time
	promptAt  time.Time
	lastKey   string
	lastKeyAt time.Time
}

// runInTerminal runs the CLI interactively, and prints the events that its transcript amounts to.
func runInTerminal(cli *exec.Cmd, api *model, delay time.Duration) error {
	// The emulator would print the end of a title that is not ASCII.
	cli.Env = append(cli.Env, "TERM=xterm-256color", "CLAUDE_CODE_DISABLE_TERMINAL_TITLE=1", "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION=false")
	terminal, err := openScreen(cli)
	if err != nil {
		return err
	}
	u := user{delay: delay, prompts: map[string]string{}, callBegan: time.Now()}
	var shown view
	var drawn time.Time
	for u.call < len(api.calls) {
		select {
		case <-terminal.closed:
			return printTranscript(os.Stdout, u.prompts, 0)
		case <-time.After(glance):
		}
		if fresh, at := terminal.since(drawn); fresh != nil {
			shown, drawn = fresh, at
			continue // a frame may be half drawn
		}
		if time.Since(u.callBegan) > stall {
			return fmt.Errorf("the terminal stopped at call %d, showing:\n%s", u.call+1, strings.Join(shown, "\n"))
		}
		if _, err := terminal.keyboard.WriteString(u.react(shown, int(api.finished.Load()), time.Now())); err != nil {
			return err
		}
	}
	return printTranscript(os.Stdout, u.prompts, len(api.calls))
}

// react returns the keys to press, if any, while a call is under way.
func (u *user) react(shown view, call int, now time.Time) string {
	if call != u.call {
		u.call, u.callBegan, u.promptAt, u.lastKey = call, now, time.Time{}, ""
	}
	key := u.choose(shown, now)
	if key == "" || key == u.lastKey && now.Sub(u.lastKeyAt) < patience {
		return ""
	}
	u.lastKey, u.lastKeyAt = key, now
	return key
}

func (u *user) choose(shown view, now time.Time) string {
	for _, notice := range notices {
		if shown.endsWith(4, notice.text) {
			return notice.key
		}
	}
	_, wasDeclined := u.prompts[callID(u.call)]
	switch {
	case shown.endsWith(2, "esc to cancel") || shown.endsWith(2, "(esc)"):
		return u.decline(shown, now)
	case !wasDeclined:
		return ""
	case shown.endsWith(4, "❯ "+carryOn) && u.lastKey != escapeKey:
		return enterKey
	case u.lastKey == escapeKey:
		return carryOn
	}
	return ""
}

func (u *user) decline(shown view, now time.Time) string {
	if u.promptAt.IsZero() {
		u.promptAt = now
	}
	if now.Sub(u.promptAt) < u.delay {
		return ""
	}
	u.prompts[callID(u.call)] = ""
	// Such a prompt says so, unless a safety check has more to say. It always offers No first, and unnumbered.
	if shown.endsWith(4, "❯ no") {
		u.prompts[callID(u.call)] = noClassifier
	}
	return escapeKey
}
