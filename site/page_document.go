package main

import (
	"errors"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"permplay/engine/wording"
	"permplay/site/library"
	"permplay/site/markdown"
	"permplay/site/view"
)

// documentPages makes a page of each Markdown file.
func documentPages(e *edition) ([]page, error) {
	var pages []page
	var problems []error
	for _, source := range e.site.library.Pages {
		p, err := e.documentPage(source)
		pages, problems = append(pages, p), append(problems, err)
	}
	return pages, errors.Join(problems...)
}

func (e *edition) documentPage(source *library.Page) (page, error) {
	doc := source.In(e.Language)
	p := page{Path: source.Path(), Title: marked(doc, "title").Text(), Description: marked(doc, "description").Text(), source: source}
	resolve := func(address string) string { return e.resolve(p.Path, address) }
	// The search finds an example by its calls, and not by its explanations.
	words := map[*markdown.Fence]string{}
	prose, err := doc.Render(resolve, func(fence *markdown.Fence) (string, error) {
		part, err := e.fill(p.Path, fence)
		if err != nil {
			return "", doc.Errorf(fence.Line, "%v", err)
		}
		p.Scripts, p.Styles = addNew(p.Scripts, part.Scripts), addNew(p.Styles, part.Styles)
		words[fence] = part.searchable
		return string(part.HTML), nil
	})
	if err != nil {
		return p, err
	}
	if p.searchable, err = doc.Render(resolve, func(fence *markdown.Fence) (string, error) { return words[fence], nil }); err != nil {
		return p, err
	}
	progress, err := e.progress(source)
	if err != nil {
		return p, err
	}
	p.Scripts, p.Styles, prose = addNew(p.Scripts, progress.Scripts), addNew(p.Styles, progress.Styles), prose+string(progress.HTML)
	p.Body, err = e.render("document.html", p.Path, e.documentData(source, template.HTML(prose)))
	return p, err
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

// resolve makes an address that starts at the site's root relative, within the language.
func (e *edition) resolve(from, address string) string {
	if path, internal := strings.CutPrefix(address, "/"); internal {
		return e.root(from) + path
	}
	return address
}

func (e *edition) fill(from string, fence *markdown.Fence) (part, error) {
	if fence.Word == markdown.Insert {
		return e.insert(from, fence.Name)
	}
	example := e.site.library.Examples[fence.Name]
	rendered := e.example(from, example)
	for _, call := range example.Scenario.Calls {
		rendered.searchable += string(view.Tag("p", "").Text(wording.Subject(call) + " ·"))
	}
	return rendered, nil
}

func addNew(names, more []string) []string {
	return append(names, slices.DeleteFunc(slices.Clone(more), func(name string) bool { return slices.Contains(names, name) })...)
}

// marked returns a value of the front matter, in which backticks mark code as in a catalogue.
func marked(doc *markdown.Document, key string) wording.Message {
	return wording.Marked(apostrophe.ReplaceAllString(doc.Meta[key], "$1’$2"))
}

// apostrophe finds the mark that goldmark curls in the text below.
var apostrophe = regexp.MustCompile(`(\pL)'(\pL)`)
