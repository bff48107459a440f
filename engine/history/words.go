package history

import (
	"strconv"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/wording"
)

// Words puts a report into sentences. It is not part of package wording, which the engine's WebAssembly links.
type Words struct {
	wording.Catalogue
	Report *Report
}

// Read says what was read, and what became of the calls that do not ask.
func (w Words) Read() []wording.Message {
	r := w.Report
	sentences := []wording.Message{w.Count("history.read", r.Files, strconv.Itoa(r.Total))}
	for _, extra := range [...]struct {
		key   string
		count int
	}{
		{"history.broken", r.Broken},
		{"history.classified", r.Verdicts[scenario.Classifier]},
		{"history.unsure", r.Unsure},
		{"history.unknown", r.Verdicts[scenario.Unknown]},
	} {
		if extra.count > 0 {
			sentences = append(sentences, w.Count(extra.key, extra.count))
		}
	}
	return sentences
}

// NoProposal says why there are no rules to choose from, if there are none.
func (w Words) NoProposal() []wording.Message {
	switch r := w.Report; {
	case r.Prompts() == 0:
		return []wording.Message{w.Say("history.noPrompts")}
	case r.Rules == nil:
		return []wording.Message{w.Say("history.noRules", strconv.Itoa(r.Prompts()))}
	}
	return nil
}

// Cause names a cause of prompts in a few words.
func (w Words) Cause(cause *Cause) wording.Message {
	return w.Ground(cause.Ground, w.Report.Explain(cause.Calls[0]))
}

// Left says how many of a cause's prompts are left, and what would remove them.
func (w Words) Left(cause *Cause) []wording.Message {
	if cause.Left == 0 {
		return nil
	}
	return append([]wording.Message{w.Count("history.left", cause.Left)}, w.Help(cause)...)
}

// Help says what would remove the prompts of a cause that are left.
func (w Words) Help(cause *Cause) (sentences []wording.Message) {
	for _, note := range w.Report.Help(cause) {
		sentences = append(sentences, w.Note(note))
	}
	return sentences
}

// AlsoRuns says what else a proposed rule lets run.
func (w Words) AlsoRuns(reach advise.Reach) (sentences []wording.Message) {
	var calls []string
	for _, sample := range reach.Everyday {
		calls = append(calls, wording.CallLine(sample.Call))
	}
	if calls != nil {
		sentences = append(sentences, w.Say("history.also", strings.Join(calls, ", ")))
	}
	if reach.RunsProject {
		sentences = append(sentences, w.Say("history.runsProject"))
	}
	if reach.RunsOther {
		sentences = append(sentences, w.Say("history.runsOther"))
	}
	return append(sentences, w.ReachCaveats(reach)...)
}

// Comparison says how often the engine agrees with what the transcripts record.
func (w Words) Comparison() []wording.Message {
	c := w.Report.Comparison
	compared := c.Agreed + c.Differed
	switch {
	case w.Report.base.Mode != "":
		return []wording.Message{w.Say("history.notComparedInMode")}
	case compared+c.Excused == 0:
		return []wording.Message{w.Say("history.notCompared")}
	}
	sentences := []wording.Message{w.Say("history.agrees", strconv.Itoa(c.Agreed), strconv.Itoa(compared))}
	if c.Excused > 0 {
		sentences = append(sentences, w.Count("history.excused", c.Excused))
	}
	return sentences
}

// Difference words one call on which they disagree.
func (w Words) Difference(d Difference) wording.Message {
	return w.Say("history.difference", clip(wording.CallLine(d.Made())), w.Verdict(d.Ours), w.Verdict(d.Real), clip(d.Version))
}

func clip(text string) string { return wording.Clip(text, wording.QuoteLength) }
