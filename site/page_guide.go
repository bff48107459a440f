package main

import (
	"html/template"
	"os"
	"regexp"
	"slices"
	"strings"

	"permplay/content"
	"permplay/site/markdown"
)

// guides names the pages of docs/ that the site shows too, under guide/.
var guides = []string{"embedding", "cli", "review"}

func guidePages(e *edition) ([]page, error) {
	var pages []page
	for _, name := range guides {
		p := page{Path: "guide/" + name + "/", Title: e.text("guide." + name), Description: e.text("guide." + name + ".about")}
		prose, err := guideProse(name, e.site.url)
		if err != nil {
			return nil, err
		}
		// The downloads go at the end of the section that says how to install them.
		if before, after, found := strings.Cut(prose, `<h2 id="commands">`); found && name == "cli" {
			prose = before + string(e.drawDownloads(p.Path)) + `<h2 id="commands">` + after
		}
		p.searchable = prose
		data := map[string]any{"Title": p.Title, "Description": p.Description, "Prose": template.HTML(prose), "Translated": e.Code != content.English}
		if p.Body, err = e.render("guide.html", p.Path, data); err != nil {
			return nil, err
		}
		pages = append(pages, p)
	}
	return pages, nil
}

// manualLink finds a link to another page of docs/.
var manualLink = regexp.MustCompile(`\[([^\]]+)\]\(([\w./-]+)\.md(#[\w-]+)?\)`)

// guideProse renders a page of docs/ without its title. A link to a page that is no guide becomes plain words,
// and the site's address, if it is known, takes the place of its stand-in.
func guideProse(name, siteURL string) (string, error) {
	file := "docs/" + name + ".md"
	text, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	_, body, _ := strings.Cut(string(text), "\n")
	if siteURL != "" {
		body = strings.ReplaceAll(body, "https://SITE/", siteURL)
	}
	body = manualLink.ReplaceAllStringFunc(body, func(link string) string {
		parts := manualLink.FindStringSubmatch(link)
		if !slices.Contains(guides, parts[2]) {
			return parts[1]
		}
		return "[" + parts[1] + "](../" + parts[2] + "/" + parts[3] + ")"
	})
	doc, err := markdown.Parse(file, "---\n---\n"+body, false)
	if err != nil {
		return "", err
	}
	return doc.Render(func(address string) string { return address }, func(fence *markdown.Fence) (string, error) {
		return "", doc.Errorf(fence.Line, "a guide takes no example block")
	})
}
