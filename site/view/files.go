package view

import (
	"strconv"
	"strings"

	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
	"permplay/engine/wording"
)

func (v Renderer) drawStatus(source *settings.Source) HTML {
	state := scenario.Allow
	if !source.Loaded {
		state = scenario.Deny
	} else if len(source.Notes)+len(source.Problems) > 0 {
		state = scenario.Ask
	}
	return Tag("span", "status "+tone(state)).Of(Markup(v.Words.Status(source)))
}

func (v Renderer) drawProblems(source *settings.Source, editable bool) HTML {
	var items []HTML
	for _, p := range source.Problems[:min(len(source.Problems), wording.MaxProblems)] {
		line, _ := p.Span.Position(source.Text)
		origin := wording.Origin{File: source.File, Span: p.Span}
		items = append(items, pointing(origin, Tag("li", when(!source.Loaded, "grave"))).Of(
			pointing(origin, Action("jump", "place")).Of(v.Phrase("file.line", strconv.Itoa(line))), " ",
			wording.Sentences(v.Words.Problem(source.File, p), Markup), " ", v.Lesson(p.Code)))
	}
	if more := len(source.Problems) - wording.MaxProblems; more > 0 {
		items = append(items, Tag("li", "").Of(Markup(v.Words.Count("file.moreProblems", more))))
	}
	if editable && len(source.Problems) > 0 {
		items = append(items, v.drawRepair(source))
	}
	for _, note := range source.Notes {
		items = append(items, Tag("li", "").Of(v.Phrase(note), " ", v.Lesson(note)))
	}
	return Tag("ul", "problems").Around(items...)
}

func (v Renderer) drawRepair(source *settings.Source) HTML {
	_, fixes := settings.Repair(source.Text)
	if len(fixes) == 0 {
		return ""
	}
	content := Action("repair", "button small primary").Attr("value", string(source.Scope)).Of(v.Phrase("file.repair"))
	for _, fix := range fixes {
		content += Tag("span", "").Of(v.Phrase(fix))
	}
	return Tag("li", "offers").Of(content)
}

// drawCode draws a file's text as its editor will show it, so that waking moves nothing.
func drawCode(text string, json bool, lit span.Span) HTML {
	var lines []HTML
	offset := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	for line := range strings.SplitSeq(text[offset:], "\n") {
		shown := strings.TrimSuffix(line, "\r")
		content := Escape(shown)
		if json {
			content = colourJSON(shown, span.Span{Start: lit.Start - offset, End: lit.End - offset})
		}
		lines = append(lines, Tag("span", "line").Of(content, "\n"))
		offset += len(line) + 1
	}
	return Tag("pre", "still").Attr("tabindex", "0").Of(lines...)
}

// colourJSON marks the keys and strings of one line.
func colourJSON(line string, lit span.Span) HTML {
	var pieces []HTML
	done, open := 0, -1
	for at := 0; at < len(line); at++ {
		switch {
		case line[at] == '\\':
			at++
		case line[at] != '"':
		case open < 0:
			open = at
		default:
			class := "code-string"
			if strings.HasPrefix(strings.TrimLeft(line[at+1:], " "), ":") {
				class = "code-key"
			}
			pieces = append(pieces, Escape(line[done:open]), Tag("span", classes(class, when(holds(lit, open), "lit"))).Text(line[open:at+1]))
			done, open = at+1, -1
		}
	}
	return Join(append(pieces, Escape(line[done:]))...)
}
