package main

import (
	"cmp"
	"html"
	"html/template"
	"strings"
)

// addSitemap lists the pages for search engines, which take only whole addresses.
func (s *site) addSitemap(files output) {
	if s.url == "" {
		return
	}
	var urls strings.Builder
	for _, e := range s.editions {
		for _, p := range e.pages {
			if p.Frame != frameBare {
				urls.WriteString("<url><loc>" + html.EscapeString(s.url+e.Prefix()+p.Path) + "</loc></url>\n")
			}
		}
	}
	files["sitemap.xml"] = []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n" + urls.String() + "</urlset>\n")
	files["robots.txt"] = []byte("User-agent: *\nAllow: /\nSitemap: " + s.url + "sitemap.xml\n")
}

// addNotFound writes 404.html. A host sends it for an address of any depth and any language, so it
// speaks them all, and carries its stylesheet inside.
func (s *site) addNotFound(files output) error {
	type version struct {
		Tag, Title, Text, Home string
		Menu                   []anchor
	}
	var versions []version
	for _, e := range s.editions {
		home := cmp.Or(s.url, "/") + e.Prefix()
		versions = append(versions, version{e.Tag, e.text("site.notFound.title"), e.text("site.notFound.text"), home, e.menu("")})
	}
	document, err := s.editions[0].render("404.html", "", map[string]any{
		"Policy": s.policy(), "Style": template.CSS(s.assets.Content("site.css")), "Versions": versions,
	})
	files["404.html"] = []byte(document)
	return err
}
