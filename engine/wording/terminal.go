package wording

import (
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// CallLine returns a call on one line: a Bash command as it is, any other as Tool(main input).
func CallLine(call scenario.Call) string {
	switch {
	case call.Tool == tool.Bash:
		return OneLine(call.Subject())
	case tool.Named(call.Tool).Subject == "":
		return OneLine(call.Tool)
	}
	return OneLine(call.Tool + "(" + call.Subject() + ")")
}

// ExplainText returns a result's explanation for a terminal.
func (c Catalogue) ExplainText(r *engine.Result) string {
	lines := []string{CallLine(r.Call), "", Sentences([]Message{c.Outcome(r), c.Cause(r)}, Message.Terminal), ""}
	for _, line := range c.account(r, Message.Terminal, OneLine) {
		lines = append(lines, "  "+line)
	}
	for _, sentence := range c.Headless(r) {
		lines = append(lines, "", sentence.Terminal())
	}
	return strings.Join(lines, "\n") + "\n"
}

// ExplainMarkdown returns a result's verdict, cause and steps as Markdown. The call is left to the caller.
func (c Catalogue) ExplainMarkdown(r *engine.Result) string {
	lines := []string{"**" + c.Outcome(r).Markdown() + "** " + c.Cause(r).Markdown(), ""}
	for _, line := range c.account(r, Message.Markdown, MarkdownText) {
		lines = append(lines, "- "+line)
	}
	return strings.Join(lines, "\n") + "\n"
}

// account returns a line for each step, and for each hook that ran or seems to be wrong.
func (c Catalogue) account(r *engine.Result, format func(Message) string, escape func(string) string) []string {
	var lines []string
	if r.Rewritten {
		lines = append(lines, format(c.Say("why.rewritten")))
	}
	for _, i := range ShownSteps(r) {
		step := r.Steps[i]
		var about []string
		if origin := OriginOf(step); origin.File != nil {
			about = append(about, c.Place(origin))
		}
		if key := StepTag(r, i); key != "" {
			about = append(about, c.Text(key))
		}
		lines = append(lines, c.StageName(step.Stage)+": "+format(c.Step(r, step))+when(about != nil, " ("+escape(strings.Join(about, ", "))+")"))
	}
	for _, report := range r.Hooks {
		if sentences := c.hookAccount(report); sentences != nil {
			lines = append(lines, format(c.Say("hookCard.name", hook.Label(report.Handler)))+" "+Sentences(sentences, format))
		}
	}
	return lines
}

func (c Catalogue) hookAccount(report *hook.Report) []Message {
	var sentences []Message
	if o := report.Outcome; o != nil && o.Gap.Code != "" {
		sentences = append(sentences, c.Remark(o.Gap))
	} else if o != nil && !o.TimedOut {
		sentences = append(sentences, c.Say("hookCard.account",
			strconv.Itoa(o.Exit), strconv.Quote(Clip(o.Stdout, 3*QuoteLength)), strconv.Quote(Clip(o.Stderr, 3*QuoteLength))))
	}
	for _, mistake := range Mistakes(report) {
		sentences = append(sentences, c.Remark(mistake))
	}
	return sentences
}
