package main

import (
	"path"

	"permplay/site/bundle"
	"permplay/site/library"
)

// linkPages makes the pages that show what a link holds. Without a link, each says how to make one.
func linkPages(e *edition) ([]page, error) {
	var pages []page
	for _, name := range []string{"puzzle", "tour", "embed"} {
		p := page{
			Path: name + "/", Title: e.text(name + ".title"), Description: e.text(name + ".description"),
			Scripts: []string{name + ".js"}, Styles: []string{"linked.css"},
		}
		var err error
		if p.Body, err = e.render("linked.html", p.Path, name); err != nil {
			return nil, err
		}
		if name == "embed" {
			recorded, err := e.recorded(p.Path)
			if err != nil {
				return nil, err
			}
			p.Frame, p.Body = frameBare, p.Body+recorded
		}
		pages = append(pages, p)
	}
	return pages, nil
}

// progress marks what the reader has done, in the folders that keep count. Their index pages also get
// a meter, and the way to make a tour or a puzzle.
func (e *edition) progress(source *library.Page) (part, error) {
	made, counted := map[string]string{"start/": "tour", "puzzles/": "puzzle"}[source.Folder()]
	if !counted {
		return part{}, nil
	}
	var listed []*library.Page
	if source.IsIndex() {
		listed = e.site.library.Within(source.Folder())
	}
	html, err := e.render("progress.html", source.Path(), map[string]any{"Pages": listed, "Made": made})
	return part{HTML: html, Scripts: []string{"progress.js"}, Styles: []string{"progress.css"}}, err
}

// addKit puts the script for other people's pages at an address that never changes.
func (s *site) addKit(files output) {
	const script = "kit.host.js"
	delete(files, path.Join(bundle.Dir, s.assets.Names[script]))
	files["embed.js"] = s.assets.Content(script)
}
