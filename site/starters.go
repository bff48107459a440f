package main

import (
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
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
