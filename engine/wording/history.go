package wording

import (
	"strconv"
	"strings"

	"permplay/engine/advise"
	"permplay/engine/history"
	"permplay/engine/scenario"
)

// HistoryRead says what was read, and what became of the calls that do not ask.
func (c Catalogue) HistoryRead(r *history.Report) []Message {
	sentences := []Message{c.Count("history.read", r.Files, strconv.Itoa(r.Total))}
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
			sentences = append(sentences, c.Count(extra.key, extra.count))
		}
	}
	return sentences
}

// HistoryCause names a cause of prompts in a few words.
func (c Catalogue) HistoryCause(r *history.Report, cause *history.Cause) Message {
	key := "history.cause." + string(cause.Reason)
	switch {
	case c.Has(key):
		return c.Say(key, Clip(cause.About, QuoteLength))
	case strings.HasPrefix(string(cause.Reason), "rule."):
		return c.Say("history.cause.rule", Clip(cause.About, QuoteLength))
	}
	return c.Cause(r.Explain(cause.Calls[0]))
}

// HistoryHelp says what would remove the prompts of a cause that the proposal leaves.
func (c Catalogue) HistoryHelp(r *history.Report, cause *history.Cause) (sentences []Message) {
	for _, note := range r.Help(cause) {
		sentences = append(sentences, c.Note(note))
	}
	return sentences
}

// AlsoRuns says what else a proposed rule lets run.
func (c Catalogue) AlsoRuns(reach advise.Reach) (sentences []Message) {
	var calls []string
	for _, sample := range reach.Everyday {
		calls = append(calls, CallLine(sample.Call))
	}
	if calls != nil {
		sentences = append(sentences, c.Say("history.also", strings.Join(calls, ", ")))
	}
	if reach.RunsProject {
		sentences = append(sentences, c.Say("history.runsProject"))
	}
	for _, program := range reach.Unknown {
		sentences = append(sentences, c.Say("advice.reach.unknown", Clip(program, QuoteLength)))
	}
	return sentences
}

// HistoryComparison says how often the engine agrees with what the transcripts record.
func (c Catalogue) HistoryComparison(comparison history.Comparison) []Message {
	compared := comparison.Agreed + comparison.Differed
	if compared+comparison.Excused == 0 {
		return []Message{c.Say("history.notCompared")}
	}
	sentences := []Message{c.Say("history.agrees", strconv.Itoa(comparison.Agreed), strconv.Itoa(compared))}
	return append(sentences, when(comparison.Excused > 0, []Message{c.Count("history.excused", comparison.Excused)})...)
}

// Difference words one call on which they disagree.
func (c Catalogue) Difference(d history.Difference) Message {
	return c.Say("history.difference", Clip(CallLine(d.Call.Call), QuoteLength), c.Verdict(d.Ours), c.Verdict(d.Real), Clip(d.Version, QuoteLength))
}
