package view

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine"
	"permplay/engine/scenario"
	"permplay/engine/span"
	"permplay/engine/wording"
)

// Renderer draws results in one language, for a page at one place in the site.
type Renderer struct {
	Words wording.Catalogue
	// Root is the address of the language's home page, ending in a slash. Links to lessons start with it.
	Root string
	// posed is true in a puzzle, whose reader must not change what a hook does.
	posed bool
}

// Phrase draws the message of a key.
func (v Renderer) Phrase(key string, args ...string) HTML { return Markup(v.Words.Say(key, args...)) }

// Badge draws a decision in a side view. Only a call's own verdict carries data-decision.
func (v Renderer) Badge(d scenario.Decision) HTML { return badge(d).Text(v.Words.Verdict(d)) }

func badge(d scenario.Decision) Element { return Tag("span", "verdict is-"+string(d)) }

func hasEditor(o wording.Origin) bool {
	return o.File != nil && slices.Contains(scenario.Scopes(), o.File.Scope)
}

// pointing makes an element light a place in its settings editor when it is pointed at.
func pointing(o wording.Origin, e Element) Element {
	if !hasEditor(o) {
		return e
	}
	return e.Attr("data-in", string(o.File.Scope)).Attr("data-span", spanAttr(o.Span))
}

// Jump draws a button, named by its place, that selects that place in its editor.
func (v Renderer) Jump(o wording.Origin) HTML {
	switch {
	case o.File == nil:
		return ""
	case !hasEditor(o):
		return Tag("span", "place").Text(v.Words.Place(o))
	}
	return pointing(o, Action("jump", "place")).Text(v.Words.Place(o))
}

// Action starts a button that the page's script answers by name.
func Action(name, class string) Element {
	return Tag("button", class).Attr("type", "button").Attr("data-action", name)
}

// Lesson draws the link to the section that teaches a reason, if there is one.
func (v Renderer) Lesson(reason string) HTML {
	path := v.Words[reason+".learn"]
	if path == "" {
		return ""
	}
	return Tag("a", "lesson").Attr("href", v.Root+path).Of(v.Phrase("why.learn"))
}

func spanAttr(s span.Span) string {
	if s.Empty() {
		return ""
	}
	return strconv.Itoa(s.Start) + "," + strconv.Itoa(s.End)
}

// classes joins class names, skipping empty ones.
func classes(names ...string) string {
	return strings.Join(strings.Fields(strings.Join(names, " ")), " ")
}

func when[T any](condition bool, value T) (zero T) {
	if condition {
		return value
	}
	return zero
}

func tone(d scenario.Decision) string { return when(d != "", "is-"+string(d)) }

// face returns the badge and the word of a result's verdict.
func (v Renderer) face(r *engine.Result) (Element, string) {
	if r.Refused() {
		return badge(scenario.Deny), v.Words.Text("verdict.refused")
	}
	return badge(r.Decision()), v.Words.Verdict(r.Decision())
}
