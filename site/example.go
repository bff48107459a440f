package main

import (
	"html/template"

	"permplay/engine/puzzle"
	"permplay/site/library"
	"permplay/site/view"
)

// example prerenders an example or a puzzle for the page at a path. Each call shows its cause. The
// diagram comes when a call is pressed, and on the home page from the start.
func (e *edition) example(from string, example *library.Example) part {
	s := example.In(e.Language)
	options := view.Options{Modes: example.InModes != nil, Selected: -1}
	if from == "" {
		options.Selected = 0
	}
	bench := view.NewExhibit(e.renderer(from), s, options, e.site.host.Decide)
	frame := bench.Frame()
	if puzzle.Of(s) != nil {
		frame = frame.Attr("data-solves", example.Page.Path())
	}
	return exhibitPart(frame, example.Name, bench)
}

func checklistPart(e *edition, from string) (part, error) {
	bench := view.NewChecklist(e.renderer(from), e.site.host.Decide)
	return exhibitPart(bench.Frame(), "checklist", bench), nil
}

func exhibitPart(frame view.Element, name string, bench *view.Workbench) part {
	html := frame.Attr("id", "example-"+name).Of(bench.HTML())
	return part{HTML: template.HTML(html), Scripts: []string{"example.js"}, Styles: []string{"example.css"}}
}
