// Package historyview draws the report on a history. It stands apart from package view so that the engine's
// WebAssembly does not link it.
package historyview

import (
	"strconv"
	"strings"

	"permplay/engine/history"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/site/view"
)

// maxListed bounds the unused rules and the differences.
const maxListed = 200

// Page is a report, ready to be drawn.
type Page struct {
	view.Renderer
	report *history.Report
	words  history.Words
	base   *scenario.Scenario
}

// State is what the reader has ticked and unfolded.
type State struct {
	history.Choice
	// Unfolded counts the presses of each "more" button, by its value.
	Unfolded map[string]int
}

// New takes a report and the scenario that it was made under.
func New(v view.Renderer, report *history.Report, base *scenario.Scenario) *Page {
	return &Page{v, report, history.Words{Catalogue: v.Words, Report: report}, base}
}

// HTML draws what stays the same whatever is ticked, with an empty element for each of the Parts.
func (p *Page) HTML() view.HTML {
	return view.Join(
		view.Tag("p", "aside").Of(sentences(append(p.words.Read(), p.judgedUnder()))), p.unloaded(),
		view.Tag("div", "history-columns").Of(
			view.Tag("div", "").Of(p.section("history.rules", p.choices()), part("edit")),
			part("causes")),
		p.unused(), p.comparison(),
		view.Tag("div", "history-foot").Of(
			view.Tag("p", "history-count").Attr("data-part", "count").Attr("role", "status").Of(),
			view.Action("apply", "button primary").Flag("disabled", true).Of(p.Phrase("history.apply"))))
}

// Parts draws what depends on the state, by the name in data-part.
func (p *Page) Parts(s State) view.Slots {
	left := p.report.Take(s.Choice)
	diff := p.Diffs(p.base, s.Apply(p.base))
	if diff != "" {
		diff = view.Tag("details", "").Attr("data-key", "edit").Of(view.Tag("summary", "").Of(p.Phrase("history.edit")), diff)
	}
	return view.Slots{"count": p.count(left), "edit": diff, "causes": p.section("history.causes", p.chart(s))}
}

func part(name string) view.HTML { return view.Tag("div", "").Attr("data-part", name).Of() }

func sentences(messages []wording.Message) view.HTML { return wording.Sentences(messages, view.Markup) }

func code(text string) view.HTML { return view.Tag("code", "").Text(text) }

// section titles some content, if there is any.
func (p *Page) section(key string, content ...view.HTML) view.HTML {
	if view.Join(content...) == "" {
		return ""
	}
	return view.Tag("section", "").Of(view.Tag("h3", "").Of(p.Phrase(key)), view.Join(content...))
}

func (p *Page) judgedUnder() wording.Message {
	var names []string
	for _, source := range p.report.Sources() {
		if source.Loaded {
			names = append(names, p.Words.FileName(source.Scope))
		}
	}
	if names == nil {
		return p.Words.Say("history.underNothing")
	}
	return p.Words.Say("history.under", strings.Join(names, ", "))
}

func (p *Page) unloaded() (notices view.HTML) {
	for _, source := range p.report.Sources() {
		if !source.Loaded {
			notices += view.Tag("p", "notice grave").Of(view.Tag("span", "").Of(p.Phrase("why.unloaded", p.Words.FileName(source.Scope))))
		}
	}
	return notices
}

func (p *Page) count(left int) view.HTML {
	before, after := strconv.Itoa(p.report.Prompts()), strconv.Itoa(left)
	figures := view.Tag("b", "").Text(after)
	if before != after {
		figures = view.Tag("span", "").Text(before+" \u2192 ") + figures
	}
	return figures + " " + view.Markup(p.Words.Count("history.prompts", left))
}

// choices draws the proposal ticked, and beside it acceptEdits mode and the further rules.
func (p *Page) choices() view.HTML {
	var proposed, further view.HTML
	for _, rule := range p.report.Rules {
		box := view.Tag("input", "").Attr("name", "rule").Attr("value", rule.Text).Flag("checked", rule.Chosen)
		drawn := p.choice(box, code(rule.Text), rule.Saves, p.words.AlsoRuns(rule.Reach))
		if rule.Chosen {
			proposed += drawn
		} else {
			further += drawn
		}
	}
	choice := p.report.Proposal()
	if saves := p.report.Take(choice) - p.report.Take(history.Choice{Rules: choice.Rules, AcceptEdits: true}); saves > 0 {
		proposed += p.choice(view.Tag("input", "").Attr("name", "acceptEdits"), p.Phrase("history.acceptEdits"), saves,
			[]wording.Message{p.Words.Say("history.acceptEdits.about")})
	}
	if further != "" {
		further = view.Tag("details", "").Of(view.Tag("summary", "").Of(p.Phrase("history.moreRules")), further)
	}
	return view.Tag("p", "").Around(sentences(p.words.NoProposal())) + proposed + further
}

func (p *Page) choice(box view.Element, name view.HTML, saves int, also []wording.Message) view.HTML {
	return view.Tag("label", "history-choice").Of(box.Attr("type", "checkbox").Void(), view.Tag("span", "").Of(name),
		view.Tag("span", "tag met").Of(p.Phrase("history.saves", strconv.Itoa(saves))), view.Tag("small", "").Around(sentences(also)))
}

func (p *Page) unused() view.HTML {
	var items []view.HTML
	unused := p.report.Unused
	for _, saved := range unused[:min(len(unused), maxListed)] {
		items = append(items, view.Tag("li", "").Of(code(wording.Clip(saved.Text, 2*wording.QuoteLength)), " ",
			view.Tag("span", "place").Text(p.Words.Place(wording.Origin{File: saved.File, Span: saved.Span}))))
	}
	if items == nil {
		return ""
	}
	return view.Tag("details", "history-unused").Of(
		view.Tag("summary", "").Of(p.Phrase("history.unused"), " ", view.Tag("span", "tag").Text(strconv.Itoa(len(unused)))),
		view.Tag("ul", "").Of(items...), p.beyond(len(unused), maxListed))
}

func (p *Page) beyond(count, listed int) view.HTML {
	if count <= listed {
		return ""
	}
	return view.Tag("p", "aside").Of(view.Markup(p.Words.Count("advice.more", count-listed)))
}

// maxReports bounds the differences, each of which is masked.
const maxReports = 25

func (p *Page) comparison() view.HTML {
	drawn := view.Tag("p", "").Of(sentences(p.words.Comparison()))
	differences := p.report.Comparison.Differences
	for _, d := range differences[:min(len(differences), maxReports)] {
		drawn += view.Tag("details", "history-difference").Of(view.Tag("summary", "").Of(view.Markup(p.words.Difference(d))),
			view.Tag("p", "aside").Of(p.Phrase("history.report")),
			view.Tag("pre", "share-preview").Attr("tabindex", "0").Text(p.report.Reproduction(d).JSON().Indented()))
	}
	return p.section("history.comparison", drawn, p.beyond(len(differences), maxReports))
}
