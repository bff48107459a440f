package main

import (
	"html"
	"regexp"
	"strings"
)

// searchEntry is one section of a page, as src/chrome/rank.ts reads it.
type searchEntry struct {
	// Address is relative to the language's root.
	Address string `json:"address"`
	Page    string `json:"page"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// Keywords are what people type when they look for the section.
	Keywords string `json:"keywords,omitempty"`
}

var (
	headingTag = regexp.MustCompile(`(?s)<h[23] id="([^"]+)">(.*?)</h[23]>`)
	inlineTag  = regexp.MustCompile(`</?(a|code|em|strong)\b[^>]*>`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
)

func searchIndex(pages []page, keywords map[string]string) []searchEntry {
	var index []searchEntry
	for _, p := range pages {
		if p.Frame == frameBare {
			continue
		}
		sections := headingTag.Split(p.searchable, -1)
		index = append(index, searchEntry{Address: p.Path, Page: p.Title, Text: p.Description + " " + plainText(sections[0])})
		for i, heading := range headingTag.FindAllStringSubmatch(p.searchable, -1) {
			index = append(index, searchEntry{Address: p.Path + "#" + heading[1], Page: p.Title, Heading: plainText(heading[2]), Text: plainText(sections[i+1])})
		}
	}
	for i := range index {
		index[i].Keywords = keywords[index[i].Address]
	}
	return index
}

// plainText takes the words out of the generator's own HTML, in which every < starts a tag.
func plainText(markup string) string {
	text := html.UnescapeString(anyTag.ReplaceAllString(inlineTag.ReplaceAllString(markup, ""), " "))
	return strings.Join(strings.Fields(text), " ")
}
