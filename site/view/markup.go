// Package view draws the engine's results as HTML, for the generator and the browser alike.
//
// Users' text becomes markup in this file alone. Everything else passes HTML values around, and
// gets one only from Escape, Tag or Markup.
package view

import (
	"strings"

	"permplay/engine/wording"
)

// HTML is markup in which all outside text has been escaped.
type HTML string

// Escape returns markup that shows the text, in an element or in a quoted attribute.
func Escape(text string) HTML {
	const special = "&<>\"'\r"
	var out strings.Builder
	for {
		at := strings.IndexAny(text, special)
		if at < 0 {
			return HTML(out.String() + text)
		}
		out.WriteString(text[:at])
		out.WriteString([...]string{"&amp;", "&lt;", "&gt;", "&#34;", "&#39;", "&#13;"}[strings.IndexByte(special, text[at])])
		text = text[at+1:]
	}
}

// Markup draws a sentence.
func Markup(m wording.Message) HTML {
	return HTML(m.Format(
		func(text string) string { return string(Escape(text)) },
		func(code string) string { return string(Tag("code", "").Text(code)) }))
}

// Element is an element's name and attributes, waiting for its content.
type Element struct {
	name  string
	attrs HTML
}

// Tag starts an element. Names are always literals; the class and all values are escaped.
func Tag(name, class string) Element { return Element{name: name}.Attr("class", class) }

// Attr adds an attribute, unless its value is empty.
func (e Element) Attr(name, value string) Element {
	if value != "" {
		e.attrs += " " + HTML(name) + `="` + Escape(value) + `"`
	}
	return e
}

// Flag adds an attribute without a value, if on.
func (e Element) Flag(name string, on bool) Element {
	if on {
		e.attrs += " " + HTML(name)
	}
	return e
}

// Void returns an element that has no end tag, such as an input.
func (e Element) Void() HTML { return "<" + HTML(e.name) + e.attrs + ">" }

// Of returns the element around the children.
func (e Element) Of(children ...HTML) HTML {
	return "<" + HTML(e.name) + e.attrs + ">" + Join(children...) + "</" + HTML(e.name) + ">"
}

// Text returns the element around plain text.
func (e Element) Text(text string) HTML {
	if (e.name == "pre" || e.name == "textarea") && strings.HasPrefix(text, "\n") {
		text = "\n" + text // HTML parsers drop the first line break of these two
	}
	return e.Of(Escape(text))
}

// Around is Of, but returns nothing if the children are empty.
func (e Element) Around(children ...HTML) HTML {
	if content := Join(children...); content != "" {
		return e.Of(content)
	}
	return ""
}

// Join puts markup end to end.
func Join(pieces ...HTML) HTML {
	if len(pieces) == 1 {
		return pieces[0]
	}
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	var out strings.Builder
	out.Grow(size)
	for _, piece := range pieces {
		out.WriteString(string(piece))
	}
	return HTML(out.String())
}
