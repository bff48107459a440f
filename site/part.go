package main

import (
	"html/template"

	"permplay/site/view"
)

// part is a generated piece of a Markdown page.
type part struct {
	HTML template.HTML
	// Scripts and Styles name the entries that it needs, as in page.
	Scripts, Styles []string
	// searchable is the HTML whose words the site search finds.
	searchable string
}

// plainPart is a part that needs no script, and all of whose words can be searched.
func plainPart(pieces ...view.HTML) part {
	html := view.Join(pieces...)
	return part{HTML: template.HTML(html), searchable: string(html)}
}

func codeWords(words ...string) view.HTML {
	var html view.HTML
	for _, word := range words {
		html += view.Tag("code", "").Text(word) + " "
	}
	return html
}

// table draws rows under headings that are given by their keys.
func (e *edition) table(class string, headings []string, rows [][]view.HTML) view.HTML {
	var head, body view.HTML
	for _, key := range headings {
		head += view.Tag("th", "").Of(e.phrase(key))
	}
	for _, row := range rows {
		var cells view.HTML
		for _, cell := range row {
			cells += view.Tag("td", "").Of(cell)
		}
		body += view.Tag("tr", "").Of(cells)
	}
	return view.Tag("table", class).Attr("tabindex", "0").Of(view.Tag("thead", "").Of(view.Tag("tr", "").Of(head)), view.Tag("tbody", "").Of(body))
}
