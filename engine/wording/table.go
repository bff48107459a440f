package wording

import (
	"strings"

	"permplay/engine"
)

// Caveats words what could change a verdict, and is out of the engine's sight.
func (c Catalogue) Caveats(r *engine.Result) (sentences []Message) {
	for _, step := range r.Caveats() {
		sentences = append(sentences, c.Step(r, step))
	}
	return sentences
}

// Credit says under which release, client and mode a verdict holds, for where it stands without its scenario.
func (c Catalogue) Credit(r *engine.Result) Message {
	return c.Say("export.credit", engine.Version, c.Text("client."+string(r.Client)), c.ModeName(r.Mode))
}

// Table returns calls with their verdicts and causes as a Markdown table. It does not mask.
func (c Catalogue) Table(results []*engine.Result) string {
	if len(results) == 0 {
		return ""
	}
	line := func(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
	// In a table, a bar ends its cell even inside code.
	code := func(text string) string { return strings.ReplaceAll(MarkdownCode(text), "|", `\|`) }
	cell := func(m Message) string { return m.Format(MarkdownText, code) }
	table := line(cell(c.Say("export.call")), cell(c.Say("export.verdict")), cell(c.Say("export.why"))) + "|---|---|---|\n"
	var rows strings.Builder
	for _, r := range results {
		why := append([]Message{c.Cause(r)}, c.Caveats(r)...)
		rows.WriteString(line(code(Clip(CallLine(r.Call), 2*QuoteLength)), cell(c.Outcome(r)), Sentences(why, cell)))
	}
	return table + rows.String() + "\n" + c.Credit(results[0]).Markdown() + "\n"
}
