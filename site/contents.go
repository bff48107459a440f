package main

import (
	"html/template"
	"slices"

	"permplay/site/library"
	"permplay/site/view"
)

// entry is a page as lists show it.
type entry struct {
	Path               string
	Title, Description template.HTML
	Number, Minutes    int
	Current            bool
}

// group is a run of pages with the same group in their front matter.
type group struct {
	Name    string
	Entries []*entry
}

// documentData is what templates/document.html shows.
type documentData struct {
	Page  *entry
	Prose template.HTML
	// Kind is "home", "index" for a folder's introduction, "member" for a page in a folder, or "single".
	Kind  string
	State library.State
	// EnglishAddress leads to the same page in English.
	EnglishAddress string
	// Folder is the introduction of the page's folder, and Groups are that folder's pages. On the home
	// page they are the folders.
	Folder         *entry
	Groups         []group
	Minutes        int
	Previous, Next *entry
}

func (e *edition) documentData(source *library.Page, prose template.HTML) documentData {
	data := documentData{
		Page: e.entry(source), Prose: prose, Kind: "single", State: source.State(e.Language),
		EnglishAddress: e.siteRoot(source.Path()) + source.Path(),
	}
	pages := e.site.library
	switch {
	case source.Path() == "":
		folders := slices.DeleteFunc(slices.Clone(pages.Pages), func(p *library.Page) bool { return !p.IsIndex() || p == source })
		data.Kind, data.Groups = "home", []group{{}}
		for _, folder := range folders {
			data.Groups[0].Entries = append(data.Groups[0].Entries, e.entry(folder))
		}
	case source.IsIndex():
		data.Kind = "index"
		e.listFolder(&data, source)
	case source.Folder() != "":
		data.Kind = "member"
		e.listFolder(&data, source)
		if index := pages.Find(source.Folder()); index != nil {
			data.Folder = e.entry(index)
		}
	}
	return data
}

func (e *edition) listFolder(data *documentData, source *library.Page) {
	var previous *entry
	for i, member := range e.site.library.Within(source.Folder()) {
		listed := e.entry(member)
		listed.Number, listed.Current = i+1, member == source
		if listed.Current {
			data.Previous = previous
		} else if previous != nil && previous.Current {
			data.Next = listed
		}
		if name := member.In(e.Language).Meta["group"]; i == 0 || name != "" && name != data.Groups[len(data.Groups)-1].Name {
			data.Groups = append(data.Groups, group{Name: name})
		}
		last := &data.Groups[len(data.Groups)-1]
		last.Entries, data.Minutes, previous = append(last.Entries, listed), data.Minutes+member.Minutes, listed
	}
}

func (e *edition) entry(source *library.Page) *entry {
	doc := source.In(e.Language)
	return &entry{
		Path:        source.Path(),
		Title:       template.HTML(view.Markup(marked(doc, "title"))),
		Description: template.HTML(view.Markup(marked(doc, "description"))),
		Minutes:     source.Minutes,
	}
}
