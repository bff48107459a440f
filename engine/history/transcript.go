// Package history reads Claude Code's transcripts, judges their calls, and proposes the rules that would
// have saved the most prompts. Of a transcript it keeps the tool calls, and nothing else.
//
// Write each file to a [Transcript], pass them all to [Merge], and give the [Log] to [Review].
package history

import (
	"bytes"
	"hash/maphash"

	"permplay/engine/scenario"
)

// Transcript takes in one file, in pieces of any size. The zero value is ready.
type Transcript struct {
	// Lines counts the lines that are not blank, and Broken those among them that are not whole JSON objects.
	Lines, Broken int

	reader  lineReader
	line    line
	partial []byte
	// now is the state of the session at the present line.
	now      moment
	start    moment
	modes    []moment
	uses     []*use
	awaiting map[string]*use
}

// standing is where and how a session stood. The calls between two changes share one.
type standing struct {
	session, folder, entrypoint, version string
	mode                                 scenario.Mode
}

// moment is a standing at some time.
type moment struct {
	standing
	time string
}

// use is one call, as a transcript has it.
type use struct {
	*standing
	// time is kept only where it must tell the mode.
	time string
	// identity tells a call from its copies, which resumed sessions and progress lines hold.
	identity uint64
	input
	outcome outcome
}

// Write reads the lines that a piece completes. It never fails.
func (t *Transcript) Write(piece []byte) (int, error) {
	for rest := piece; len(rest) > 0; {
		text, after, ended := bytes.Cut(rest, []byte{'\n'})
		if rest = after; !ended || len(t.partial) > 0 {
			t.partial = append(t.partial, text...)
			text = t.partial
		}
		if ended {
			t.take(text)
			t.partial = t.partial[:0]
		}
	}
	return len(piece), nil
}

// Close reads the last line, and lets go of everything but the calls. It never fails.
func (t *Transcript) Close() error {
	t.take(t.partial)
	t.partial, t.awaiting, t.reader, t.line = nil, nil, lineReader{}, line{}
	return nil
}

func (t *Transcript) take(text []byte) {
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff"))); len(text) == 0 {
		return
	}
	l := &t.line
	if t.Lines++; text[0] != '{' || !t.reader.read(text, l) {
		t.Broken++
		return
	}
	t.advance(l)
	for _, it := range l.items {
		switch {
		case it.kind == "tool_use" && it.name != "":
			t.addUse(it)
		case it.kind == "tool_result" && t.awaiting[it.id] != nil:
			t.awaiting[it.id].outcome = outcomeOf(l, it)
			delete(t.awaiting, it.id)
		}
	}
}

func (t *Transcript) advance(l *line) {
	// Keeping the old string where the new one equals it lets all the calls share one.
	update := func(field *string, value string) {
		if value != "" && value != *field {
			*field = value
		}
	}
	now := &t.now
	update(&now.session, l.session)
	update(&now.time, l.time)
	update(&now.folder, l.folder)
	update(&now.entrypoint, l.entrypoint)
	update(&now.version, l.version)
	if t.start.folder == "" {
		t.start = *now
	}
	if mode, known := scenario.ParseMode(l.mode); known && mode != now.mode {
		now.mode = mode
		t.modes = append(t.modes, *now)
	}
}

var seed = maphash.MakeSeed()

func (t *Transcript) addUse(it item) {
	u := &use{input: readInput(it.name, it.input)}
	if last := len(t.uses) - 1; last >= 0 && *t.uses[last].standing == t.now.standing {
		u.standing = t.uses[last].standing
	} else {
		u.standing = new(t.now.standing)
	}
	if u.mode == "" {
		u.time = t.now.time
	}
	if it.id != "" {
		u.identity = maphash.Comparable(seed, [...]string{it.id, u.tool, u.subject, u.others})
	}
	if t.awaiting == nil {
		t.awaiting = map[string]*use{}
	}
	t.uses, t.awaiting[it.id] = append(t.uses, u), u
}
