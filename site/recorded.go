package main

import (
	"html/template"

	"permplay/engine/scenario"
	"permplay/site/view"
)

// recorded returns what a page needs to show a link's calls and verdicts before the engine has come.
func (e *edition) recorded(path string) (template.HTML, error) {
	return e.render("recorded.html", path, map[string]any{"Subjects": view.Subjects(), "Decisions": scenario.Decisions()})
}
