// Package paste tells what a pasted text is, and takes the calls or settings out of it.
package paste

import (
	"slices"
	"strings"

	"permplay/engine/link"
	"permplay/engine/scenario"
)

// Kind is what a text can be taken for.
type Kind string

// The kinds. Those before Settings are only named, since each has a reader of its own.
const (
	Link       Kind = "link"
	Scenario   Kind = "scenario"
	Transcript Kind = "transcript"
	Script     Kind = "script"
	Settings   Kind = "settings"
	// Fragment is a piece of a settings file.
	Fragment Kind = "fragment"
	// Prompt is a permission prompt, and Session a terminal's list of what was called.
	Prompt  Kind = "prompt"
	Session Kind = "session"
	// Denials is the result of `claude -p`.
	Denials   Kind = "denials"
	HookInput Kind = "hookInput"
	// Command is one call, and Lines a call for each line.
	Command Kind = "command"
	Lines   Kind = "lines"
)

// Kinds lists the kinds.
func Kinds() []Kind {
	return []Kind{Link, Scenario, Transcript, Script, Settings, Fragment, Prompt, Session, Denials, HookInput, Command, Lines}
}

// Reading is one way to take a text.
type Reading struct {
	Kind Kind
	// Text is the text outside any code block. A Fragment's is made a whole settings file.
	Text string
	// Shown holds the calls, and what the text shows of their session: folders, mode and client.
	Shown *scenario.Scenario
	// Doubts holds catalogue keys for what had to be guessed.
	Doubts []string
}

func (r *Reading) doubt(key string) {
	if !slices.Contains(r.Doubts, key) {
		r.Doubts = append(r.Doubts, key)
	}
}

func (r *Reading) add(call scenario.Call) {
	if len(r.Shown.Calls) < scenario.MaxCalls {
		r.Shown.Calls = append(r.Shown.Calls, call)
	} else {
		r.doubt("paste.doubt.tooMany")
	}
}

// readers holds the test for each kind, the most telling first. One that says yes has filled in the reading.
var readers = []struct {
	kind Kind
	read func(r *Reading, text string) bool
}{
	{Link, func(_ *Reading, text string) bool { return isLink(text) }},
	{Denials, (*Reading).readDenials},
	{Transcript, func(_ *Reading, text string) bool { return isTranscript(text) }},
	{HookInput, (*Reading).readHookInput},
	{Scenario, func(_ *Reading, text string) bool { return startsAsJSON(text) && IsScenario(text) }},
	// A whole file stays as it is, since a slip in it may be what the user is looking for.
	{Settings, func(_ *Reading, text string) bool { return startsAsJSON(text) }},
	{Fragment, (*Reading).readFragment},
	{Script, func(_ *Reading, text string) bool { return strings.HasPrefix(text, "#!") }},
	{Prompt, (*Reading).readPrompts},
	{Session, (*Reading).readSession},
}

// Read returns the ways to take a text, the likeliest first. Any text can be a command or a settings file.
func Read(text string) (readings []Reading) {
	if text = unfenced(text); strings.TrimSpace(text) == "" {
		return nil
	}
	unmarked := strings.TrimPrefix(text, "\ufeff")
	for _, reader := range readers {
		if r := (Reading{Kind: reader.kind, Text: text, Shown: &scenario.Scenario{}}); reader.read(&r, unmarked) {
			readings = append(readings, r)
		}
	}
	readings = append(readings, asCalls(unmarked)...)
	for i := range readings {
		readings[i].findFolders()
	}
	if !slices.ContainsFunc(readings, func(r Reading) bool { return r.Kind == Settings }) {
		readings = append(readings, Reading{Kind: Settings, Text: text, Shown: &scenario.Scenario{}})
	}
	return readings
}

// unfenced takes a text out of a Markdown code block.
func unfenced(text string) string {
	inner, opens := strings.CutPrefix(strings.TrimSpace(text), "```")
	inner, closes := strings.CutSuffix(inner, "```")
	if _, inner, hasLines := strings.Cut(inner, "\n"); opens && closes && hasLines {
		return inner
	}
	return text
}

// isLink is also true for a damaged link to the playground, so that opening it says what is wrong.
func isLink(text string) bool {
	text = strings.TrimLeft(text, "< \t\r\n")
	if !strings.HasPrefix(text, "http") && !strings.HasPrefix(text, "#v") {
		return false
	}
	_, err := link.Decode(text)
	return err == nil || strings.Contains(text, "/play/#v") || strings.Contains(text, "/embed/#v")
}

// asCalls reads a text as one call and, if it has several lines, as a call for each.
func asCalls(text string) []Reading {
	whole, each := Reading{Kind: Command, Shown: &scenario.Scenario{}}, Reading{Kind: Lines, Shown: &scenario.Scenario{}}
	whole.add(whole.typed(strings.ReplaceAll(text, "\r\n", "\n")))
	isList := true
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			call := each.typed(line)
			each.add(call)
			isList = isList && call.Subject() != line
		}
	}
	switch {
	case len(each.Shown.Calls) == 1:
		return []Reading{whole}
	case isList:
		return []Reading{each, whole}
	}
	return []Reading{whole, each}
}
