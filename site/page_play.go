package main

import (
	"fmt"
	"html/template"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/site/view"
)

// playExamples names the menu's examples. NAME is the block play-NAME of content/en/examples.md,
// under the title play.example.NAME. The playground opens on the first.
var playExamples = []string{"tour", "broad-deny", "wrappers", "secrets", "broken", "guards", "hook", "web"}

// openingCall is the call of the first example that is explained at first.
const openingCall = 1

func playPages(e *edition) ([]page, error) {
	const path = "play/"
	var scenarios []*scenario.Scenario
	var menu []map[string]string
	for _, name := range playExamples {
		example := e.site.library.Examples["play-"+name]
		if example == nil {
			return nil, fmt.Errorf("the playground's menu needs an example named play-%s", name)
		}
		s := example.Scenario.Clone()
		for i := range s.Calls {
			s.Calls[i].Expect = ""
		}
		scenarios = append(scenarios, s)
		menu = append(menu, map[string]string{"Title": "play.example." + name, "Scenario": view.Editable(s).Compact()})
	}
	environment, err := e.render("environment.html", path, map[string]any{
		"Home": scenario.DefaultHome, "Cwd": scenario.DefaultCwd,
		"Flags": []struct{ Flag, Key string }{{"--allowedTools", "allowedTools"}, {"--disallowedTools", "disallowedTools"}, {"--add-dir", "addDirs"}},
	})
	if err != nil {
		return nil, err
	}
	system, err := e.render("system.html", path, map[string]any{"Systems": []engine.System{engine.Linux, engine.MacOS, engine.Windows}})
	if err != nil {
		return nil, err
	}
	recorded, err := e.recorded(path)
	if err != nil {
		return nil, err
	}
	renderer := view.Renderer{Words: e.Messages, Root: e.root(path)}
	bench := view.NewWorkbench(renderer, scenarios[0], view.Options{Full: true, Selected: openingCall}, e.site.host.Decide)
	bench.OverFiles, bench.UnderFiles = renderer.AdviceBar(), view.HTML(system+environment)
	body, err := e.render("play.html", path, map[string]any{"Examples": menu, "Workbench": template.HTML(bench.HTML())})
	return []page{{
		Path: path, Title: e.text("play.title"), Description: e.text("play.description"), Body: body + recorded,
		Frame: frameWide, First: "opening.js", Scripts: []string{"play.js"}, Styles: []string{"play.css"},
	}}, err
}
