package main

import (
	"errors"
	"html/template"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/wording"
	"permplay/site/library"
	"permplay/site/starter"
	"permplay/site/view"
)

// starterFolder has a page NAME for each starter policy, which defines the example starter-NAME.
const starterFolder = "starters/"

// startersIn returns the starter policies by name.
func startersIn(l *library.Library) map[string]*scenario.Scenario {
	starters := map[string]*scenario.Scenario{}
	for name, example := range l.Examples {
		if example.Page.Folder() == starterFolder {
			starters[strings.TrimPrefix(name, "starter-")] = example.Scenario
		}
	}
	return starters
}

func starterName(path string) string {
	return strings.Trim(strings.TrimPrefix(path, starterFolder), "/")
}

// starterChooserPart asks which starters to combine. Those for a project can be picked together, and any other is a place.
func starterChooserPart(e *edition, from string) (part, error) {
	type option struct {
		Name  string
		Entry *entry
	}
	var stacks, places []option
	starters, shown := startersIn(e.site.library), jsontree.NewObject()
	for _, page := range e.site.library.Within(starterFolder) {
		name := starterName(page.Path())
		for _, key := range [...]string{name, name + starter.PowerShell} {
			shown.Set(key, view.Editable(starters[key]))
		}
		if starters[name].Settings[scenario.Project] != "" {
			stacks = append(stacks, option{name, e.entry(page)})
		} else {
			places = append(places, option{name, e.entry(page)})
		}
	}
	html, err := e.render("starters.html", from, map[string]any{
		"Stacks": stacks, "Places": places, "Starters": shown.Compact(),
		"First": starter.Combine(starters, []string{stacks[0].Name}, false).Text(),
	})
	return part{HTML: html, Scripts: []string{"starters.js"}, Styles: []string{"starters.css"}}, err
}

// starterReportPart shows what permplay audit says of the page's starter, by itself.
func starterReportPart(e *edition, from string) (part, error) {
	c := starter.Combine(startersIn(e.site.library), []string{starterName(from)}, false)
	if c == nil {
		return part{}, errors.New("the page defines no starter policy")
	}
	report, words := survey.Audit(engine.Load(c.Scenario), nil), e.Messages
	head := view.Tag("th", "").Attr("scope", "col").Text(words.Text("survey.can"))
	for _, mode := range scenario.Modes() {
		head += view.Tag("th", "").Attr("scope", "col").Text(words.ModeName(mode))
	}
	var rows view.HTML
	for _, cells := range report.Rows {
		row := view.Tag("th", "").Attr("scope", "row").Text(words.Text("survey.question." + string(cells[0].Effect)))
		for _, cell := range cells {
			verdict, share := words.Tally(cell)
			shown := view.Tag("small", "").Text(verdict)
			if laxest := cell.Tally().Laxest; laxest != "" {
				shown = e.renderer(from).Badge(laxest) + view.Tag("small", "").Text(share)
			}
			row += view.Tag("td", "").Of(shown)
		}
		rows += view.Tag("tr", "").Of(row)
	}
	paragraph := func(class string, sentences ...wording.Message) view.HTML {
		return view.Tag("p", class).Of(wording.Sentences(sentences, view.Markup))
	}
	grid := view.Tag("table", "starter-report").Attr("tabindex", "0").Of(view.Tag("thead", "").Of(view.Tag("tr", "").Of(head)) + view.Tag("tbody", "").Of(rows))
	html := paragraph("", words.Summary(wording.Discreet(c.Scenario), report)...) + grid + paragraph("starter-basis", words.Say("survey.legend"), words.Basis(report))
	return part{HTML: template.HTML(html), Styles: []string{"starters.css"}}, nil
}
