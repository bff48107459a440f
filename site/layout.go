package main

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"permplay/content"
	"permplay/site/release"
)

// anchor is an entry of a menu.
type anchor struct {
	Address, Label string
	// Tag is the language of the page that it leads to, if that is the point of the link.
	Tag     string
	Current bool
}

// layOut returns the whole document of a page.
func (e *edition) layOut(p page) (template.HTML, error) {
	p.Frame = cmp.Or(p.Frame, frameText)
	if p.Frame != frameBare {
		p.Scripts = slices.Concat(p.Scripts, []string{"site.js"})
	}
	var chunks []string
	for _, script := range p.Scripts {
		chunks = append(chunks, e.site.assets.Imports(script)...)
	}
	// The first script's chunks are asked for ahead of the others, which are far larger.
	firstChunks := e.site.assets.Imports(p.First)
	chunks = slices.DeleteFunc(chunks, func(chunk string) bool { return slices.Contains(firstChunks, chunk) })
	return e.render("layout.html", p.Path, map[string]any{
		"Page":        p,
		"Edition":     e,
		"Translated":  e.Code != content.English,
		"Policy":      e.site.policy(),
		"SiteURL":     e.site.url,
		"Root":        e.siteRoot(p.Path),
		"Release":     e.site.release(),
		"Search":      e.searchAsset(),
		"Chunks":      slices.Compact(slices.Sorted(slices.Values(chunks))),
		"FirstChunks": firstChunks,
		"Guides":      guides,
		"Notices":     release.NoticesFile,
		"Menu":        e.menu(p.Path),
		"Languages":   e.translations(e.siteRoot(p.Path), p.Path),
		"Alternates":  e.translations(cmp.Or(e.site.url, e.siteRoot(p.Path)), p.Path),
	})
}

// menu lists the parts of the site.
func (e *edition) menu(from string) []anchor {
	var links []anchor
	for _, part := range []string{"play", "learn", "puzzles", "start", "reference"} {
		if slices.ContainsFunc(e.pages, func(p page) bool { return p.Path == part+"/" }) {
			links = append(links, anchor{Address: part + "/", Label: e.text("site.nav." + part), Current: strings.HasPrefix(from, part+"/")})
		}
	}
	return links
}

// translations lists a page in every language, English first.
func (e *edition) translations(root, path string) []anchor {
	var links []anchor
	for _, other := range e.site.editions {
		links = append(links, anchor{root + other.Prefix() + path, other.text("site.language"), other.Tag, other == e})
	}
	return links
}
