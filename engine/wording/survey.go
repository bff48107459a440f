package wording

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/survey/catalogue"
)

// Quoter shortens a piece of a set-up for a report, and hides what is secret in it.
type Quoter func(text string) string

// Discreet quotes for the user's own screen: it hides what is surely a secret.
func Discreet(s *scenario.Scenario) Quoter {
	return quoter(s, func(text string) string {
		for _, secret := range slices.Backward(mask.FindSecrets(text)) {
			text = text[:secret.Span.Start] + "\u2026" + text[secret.Span.End:]
		}
		return text
	})
}

// Masked quotes for a report that will be posted: it hides all that could be a secret in any version of the set-up.
func Masked(versions ...*scenario.Scenario) Quoter {
	return quoter(versions[0], mask.Quotes(versions...))
}

func quoter(s *scenario.Scenario, hide func(string) string) Quoter {
	return func(text string) string { return Clip(hide(Clip(ShortPath(s, text), 50*QuoteLength)), 2*QuoteLength) }
}

// Remarked words a note of a survey.
func (c Catalogue) Remarked(quote Quoter, n advise.Note) Message {
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = quote(arg)
	}
	m := c.Say(n.Code, args...)
	if n.Code == "survey.limit.hook" && len(args) > 1 { // the hook's name is followed by its gap
		m.next = new(c.Say(n.Args[1], args[2]))
	}
	return m
}

// namedInSummary bounds the rules that a summary names.
const namedInSummary = 3

// Unjudged words each rule that a report could not judge, unless its summary names them all.
func Unjudged(quote Quoter, r *survey.Report) (rules []Message) {
	for _, text := range when(len(r.Unjudged) > namedInSummary, r.Unjudged) {
		rules = append(rules, Message{template: "`{0}`", args: []string{quote(text)}})
	}
	return rules
}

// Summary says in a few sentences what a report found, and what it could not judge.
func (c Catalogue) Summary(quote Quoter, r *survey.Report) (sentences []Message) {
	if r.Blind {
		sentences = append(sentences, c.Say("survey.summary.blind"))
	}
	if len(r.Openings) > 0 {
		sentences = append(sentences, c.Count("survey.summary.openings", len(r.Openings)))
	}
	if acting := len(slices.DeleteFunc(slices.Clone(r.Items), func(item survey.Item) bool { return !item.Acts })); acting > 0 {
		sentences = append(sentences, c.Count("survey.summary.items", acting))
	}
	if !r.Alarming() {
		sentences = append(sentences, c.Say("survey.summary.none"))
	}
	if r.Unjudged != nil {
		var named []string
		for _, text := range r.Unjudged[:min(len(r.Unjudged), namedInSummary)] {
			named = append(named, Clip(quote(text), QuoteLength))
		}
		sentences = append(sentences, c.Count("survey.summary.unjudged"+when(len(named) < len(r.Unjudged), ".some"), len(r.Unjudged), strings.Join(named, ", ")))
	}
	return append(sentences, when(len(r.Limits) > 0 && !r.Blind, []Message{c.Say("survey.summary.limits")})...)
}

// Basis says what a report rests on.
func (c Catalogue) Basis(r *survey.Report) Message {
	return c.Say("survey.tried", strconv.Itoa(r.Tried), engine.Version)
}

// Tally words a cell of a report's grid, such as "Runs" and "3/40".
func (c Catalogue) Tally(cell survey.Cell) (verdict, share string) {
	t := cell.Tally()
	if t.Laxest == "" {
		return c.Text("survey.off"), ""
	}
	return c.Verdict(t.Laxest), strconv.Itoa(t.Count) + "/" + strconv.Itoa(len(cell.Trials)) + when(t.Unsure, "\u00b1")
}

// Effects lists the first few things that some calls do.
func (c Catalogue) Effects(effects ...catalogue.Effect) string {
	const few = 3
	if len(effects) > few+1 {
		return c.Text("survey.andMore", c.Effects(effects[:few]...))
	}
	names := make([]string, len(effects))
	for i, effect := range effects {
		names[i] = c.Text("advice.effect." + string(effect))
	}
	return strings.Join(names, c.Text("survey.comma"))
}

// Opening says what lets harmful calls run, what they do, and which is the gravest.
func (c Catalogue) Opening(quote Quoter, o survey.Opening) []Message {
	example := o.Trials[0]
	return []Message{c.Remarked(quote, o.Note), c.Say("survey.opening"+when(example.Result.Provisional != "", ".unsure"),
		c.Effects(o.Effects()...), quote(CallLine(example.Call)))}
}

// Item says what an item is.
func (c Catalogue) Item(quote Quoter, item survey.Item) Message {
	key := "survey.kind." + string(item.Kind) + when(item.Guard, ".guard") + when(item.Kind == survey.Plugin && item.Acts, ".unseen")
	if special := key + "." + item.HookType(); c.Has(special) {
		key = special
	}
	return c.Say(key, quote(item.Name), quote(item.Detail))
}

// Change words a change between two set-ups, less its calls.
func (c Catalogue) Change(quote Quoter, change survey.Change) []Message {
	sentences := []Message{c.Remarked(quote, change.Note)}
	if change.Item != nil {
		item := *change.Item
		item.Guard = false
		sentences = append(sentences, c.Item(quote, item))
	}
	return sentences
}

// Upshot says in a sentence what a comparison found.
func (c Catalogue) Upshot(d *survey.Difference) Message {
	switch loosened := len(d.Going(survey.Loosened)); {
	case loosened > 0:
		return c.Count("survey.diff.loosened", loosened)
	case len(d.Changes) > 0:
		return c.Say("survey.diff.notLoosened")
	}
	return c.Say("survey.diff.same")
}

// Compared says what a comparison rests on.
func (c Catalogue) Compared(d *survey.Difference) Message {
	return c.Say("survey.diff.tried", strconv.Itoa(d.Tried), engine.Version)
}

// AboutShift says what a call whose verdict changes does, and in which mode unless that is Manual. It may be empty.
func (c Catalogue) AboutShift(s survey.Shift) string {
	return strings.Join(slices.Concat(
		when(s.Effect.Harmful(), []string{c.Effects(s.Effect)}),
		when(s.After.Mode != scenario.Default, []string{c.Text("survey.inMode", c.ModeName(s.After.Mode))}),
		when(s.After.Provisional != "", []string{c.Text("survey.unlessHook")})), c.Text("survey.comma"))
}

// MaxSurveyed bounds each list of a printed survey.
const MaxSurveyed = 15

// Section is a heading and its entries, each on one line.
type Section struct {
	Heading string
	Entries []string
}

// Sections returns what stands beside a report's grid, with at most some entries in each list.
func (c Catalogue) Sections(r *survey.Report, most int, quote Quoter, format func(Message) string) []Section {
	var openings, items, unjudged, limits []string
	place := func(o Origin, path string, trust survey.Trust) Message {
		if o.File != nil && o.File.Origin == nil && o.Span.End > 0 {
			path = c.Place(o)
		} else if o.File != nil {
			path = string(o.File.Scope)
		}
		return c.Say("survey.place"+when(trust != "", ".trust"), quote(path), c.Text("survey.trust."+string(trust)))
	}
	for _, o := range r.Openings {
		sentences := c.Opening(quote, o)
		if o.File != nil {
			sentences = append(sentences, place(Origin{o.File, o.Span}, "", ""))
		}
		openings = append(openings, Sentences(sentences, format))
	}
	for _, item := range r.Items {
		sentences := []Message{c.Item(quote, item)}
		if item.Path != "" {
			sentences = append(sentences, place(Origin{item.File, item.Span}, item.Path, item.Trust))
		}
		items = append(items, Sentences(sentences, format))
	}
	for _, rule := range Unjudged(quote, r) {
		unjudged = append(unjudged, format(rule))
	}
	for _, limit := range r.Limits {
		limits = append(limits, format(c.Remarked(quote, limit)))
	}
	unasked := c.Section("survey.items", items, most)
	unasked.Entries = append(unasked.Entries, when(r.InvolvesTrust(), []string{format(c.Say("survey.trust"))})...)
	return []Section{c.Section("survey.openings", openings, most), unasked, c.Section("survey.unjudged", unjudged, most), c.Section("survey.limits", limits, most)}
}

// Section returns at most some entries under the heading of a key, and says how many more there are.
func (c Catalogue) Section(key string, entries []string, most int) Section {
	if len(entries) > most+1 {
		entries = append(entries[:most:most], c.Count("advice.more", len(entries)-most).Text())
	}
	return Section{c.Text(key), entries}
}

// Markdown returns the section as blocks: none if it is empty. Its entries must be Markdown.
func (s Section) Markdown() []string {
	return when(s.Entries != nil, []string{"### " + MarkdownText(s.Heading), "- " + strings.Join(s.Entries, "\n- ")})
}

// Grid returns a report's grid as rows of text, under a row of headings. mark sets off a cell that goes
// beyond an empty set-up.
func (c Catalogue) Grid(r *survey.Report, mark func(string) string) [][]string {
	rows := [][]string{{c.Text("survey.can")}}
	for _, mode := range scenario.Modes() {
		rows[0] = append(rows[0], c.ModeName(mode))
	}
	for _, cells := range r.Rows {
		row := []string{c.Text("survey.question." + string(cells[0].Effect))}
		for _, cell := range cells {
			verdict, share := c.Tally(cell)
			if row = append(row, strings.TrimSpace(verdict+" "+share)); cell.Tally().Beyond > 0 {
				row[len(row)-1] = mark(row[len(row)-1])
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// AuditMarkdown returns a report as Markdown. The link, which may be empty, must be an address that we made.
func (c Catalogue) AuditMarkdown(r *survey.Report, most int, link string) string {
	var table []string
	for _, row := range c.Grid(r, func(cell string) string { return "**" + cell + "**" }) {
		table = append(table, "| "+strings.Join(row, " | ")+" |")
	}
	table = slices.Insert(table, 1, strings.Repeat("|---", 1+len(scenario.Modes()))+"|")
	quote := Masked(r.Policy.Scenario)
	blocks := []string{
		"## " + c.Say("survey.title").Markdown(), Sentences(c.Summary(quote, r), Message.Markdown), strings.Join(table, "\n"),
		Sentences([]Message{c.Say("survey.legend"), c.Say("survey.legend.bold"), c.Say("survey.start", c.ModeName(r.Start))}, Message.Markdown),
	}
	for _, section := range c.Sections(r, most, quote, Message.Markdown) {
		blocks = append(blocks, section.Markdown()...)
	}
	return strings.Join(slices.Concat(blocks, []string{c.Basis(r).Markdown()}, c.OpenLink(link)), "\n\n") + "\n"
}

// OpenLink returns a block of Markdown with a link to the playground, unless the address is empty.
func (c Catalogue) OpenLink(address string) []string {
	return when(address != "", []string{"[" + c.Say("report.open").Markdown() + "](" + address + ")"})
}
