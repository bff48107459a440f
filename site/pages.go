package main

import (
	"html/template"

	"permplay/site/library"
)

// pageSources lists what makes pages. Each runs once for every language.
func pageSources() []func(*edition) ([]page, error) {
	return []func(*edition) ([]page, error){
		documentPages,
		playPages,
		linkPages,
		guidePages,
	}
}

// page is one page in one language.
type page struct {
	// Path is the page's folder below its language's root, such as "play/".
	Path               string
	Title, Description string
	// Body goes inside <main>, and holds the page's one <h1>.
	Body  template.HTML
	Frame frame
	// Scripts and Styles name entries of site/web/src/entry, such as "play.js" and "play.css".
	Scripts, Styles []string
	// First names a small script that runs before the page is first drawn.
	First string

	// source is the page's Markdown, if it has any.
	source *library.Page
	// searchable is the HTML whose words the site search finds.
	searchable string
}

// frame says what surrounds a page's body.
type frame string

const (
	// frameText is a centred column between the site's header and footer.
	frameText frame = "text"
	// frameWide gives the body the width of the window.
	frameWide frame = "wide"
	// frameBare has no header, footer or site script, for pages shown inside other sites.
	frameBare frame = "bare"
)
