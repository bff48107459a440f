package history

import (
	"cmp"
	"slices"

	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Log is the calls of some transcripts, with those that are alike counted together.
type Log struct {
	// Calls holds the most frequent first, and Total counts every use.
	Calls []*Call
	Total int
	// Files, Lines and Broken add up what was read.
	Files, Lines, Broken int
	// Tool is the only tool whose calls were kept, or "".
	Tool string
}

// Keep drops the calls of every other tool. A tool's older names count as its own.
func (l *Log) Keep(name string) {
	l.Tool, l.Total = tool.Named(name).Name, 0
	l.Calls = slices.DeleteFunc(l.Calls, func(c *Call) bool { return tool.Named(c.tool).Name != l.Tool })
	for _, call := range l.Calls {
		l.Total += call.Count
	}
}

// Tools returns the names of the tools that were called, sorted.
func (l *Log) Tools() (names []string) {
	for _, call := range l.Calls {
		names = append(names, call.tool)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Situation is how a session stood when it made a call. What a transcript does not say is empty.
type Situation struct {
	// Start is the folder in which the session started, and Folder the one that its shell had moved to.
	Start, Folder string
	Mode          scenario.Mode
	Client        scenario.Client
}

// Call is one call in one situation, however often it was made.
type Call struct {
	*input
	*Situation
	Count int
	// Refused is true if the user ever said no to it.
	Refused bool
	// recorded holds what Claude Code really decided, for each use where it says.
	recorded []recording
}

type recording struct {
	outcome
	version string
}

// clients reads an entrypoint. How the editors and the desktop app start Claude Code is not recorded.
var clients = map[string]scenario.Client{"sdk-cli": scenario.Print, "sdk-ts": scenario.SDK, "sdk-py": scenario.SDK}

// Merge joins closed transcripts. A call that several of them hold counts once.
func Merge(transcripts []*Transcript) *Log {
	log, sessions := &Log{Files: len(transcripts)}, sessionsOf(transcripts)
	type key struct {
		*Situation
		input
	}
	calls, situations := map[key]*Call{}, map[Situation]*Situation{}
	for _, t := range transcripts {
		log.Lines, log.Broken = log.Lines+t.Lines, log.Broken+t.Broken
	}
	for t, u := range distinctUses(transcripts) {
		s := cmp.Or(sessions[u.session], &session{t.start, t.modes})
		situation := Situation{s.start.folder, u.folder, u.mode, clients[u.entrypoint]}
		if u.mode == "" {
			situation.Mode = s.modeAt(u.time)
		}
		if situations[situation] == nil {
			situations[situation] = new(situation)
		}
		k := key{situations[situation], u.input}
		call := calls[k]
		if call == nil {
			call = &Call{input: &u.input, Situation: k.Situation}
			calls[k], log.Calls = call, append(log.Calls, call)
		}
		call.add(u)
		log.Total++
	}
	slices.SortStableFunc(log.Calls, func(a, b *Call) int { return b.Count - a.Count })
	return log
}

func (c *Call) add(u *use) {
	c.Count, c.Refused = c.Count+1, c.Refused || u.outcome.refused
	if u.outcome.verdict != "" {
		c.recorded = append(c.recorded, recording{u.outcome, u.version})
	}
}

// distinctUses yields the first copy of each call, with the outcome of whichever copy has one.
func distinctUses(transcripts []*Transcript) func(func(*Transcript, *use) bool) {
	first := map[uint64]*use{}
	for _, t := range transcripts {
		for _, u := range t.uses {
			if earlier := first[u.identity]; earlier == nil {
				first[u.identity] = u
			} else if u.identity != 0 {
				earlier.outcome = cmp.Or(earlier.outcome, u.outcome)
			}
		}
	}
	return func(yield func(*Transcript, *use) bool) {
		for _, t := range transcripts {
			for _, u := range t.uses {
				if (u.identity == 0 || first[u.identity] == u) && !yield(t, u) {
					return
				}
			}
		}
	}
}

// session joins a main transcript with those of its subagents, which state no mode and may start elsewhere.
type session struct {
	start moment
	modes []moment
}

func sessionsOf(transcripts []*Transcript) map[string]*session {
	sessions := map[string]*session{}
	for _, t := range transcripts {
		id := t.start.session
		if id == "" {
			continue
		}
		if sessions[id] == nil {
			sessions[id] = &session{start: t.start}
		}
		if s := sessions[id]; t.start.time < s.start.time {
			s.start = t.start
		}
		sessions[id].modes = append(sessions[id].modes, t.modes...)
	}
	return sessions
}

// modeAt returns the last mode stated before a time, or else the first.
func (s *session) modeAt(time string) (mode scenario.Mode) {
	for _, m := range s.modes {
		if mode == "" || m.time <= time {
			mode = m.mode
		}
	}
	return mode
}
