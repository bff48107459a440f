package main

import (
	"html/template"
	"slices"
	"strings"

	"permplay/engine/builtin"
	"permplay/site/view"
)

// The parts of the reference page, drawn from the tables that the engine decides by.

func readOnlyPart(e *edition, _ string) (part, error) {
	var free, exact []string
	var rows [][]view.HTML
	for _, entry := range builtin.ReadOnlyCommands() {
		switch {
		case entry.Form == builtin.Exact:
			exact = append(exact, entry.Name)
		case entry.Form == builtin.AnyArguments && entry.Condition == "":
			free = append(free, entry.Name)
		default:
			rows = append(rows, []view.HTML{codeWords(entry.Name), e.limits(entry)})
		}
	}
	return plainPart(
		e.wordList("reference.anyArguments", free),
		e.wordList("reference.exact", exact),
		e.table("", []string{"reference.command", "reference.limits"}, rows),
	), nil
}

func (e *edition) limits(entry builtin.ReadOnlyCommand) view.HTML {
	var limits view.HTML
	if key := "reference.condition." + string(entry.Condition); e.Messages.Has(key) {
		limits = e.phrase(key)
	} else if entry.Condition != "" {
		limits = e.phrase("reference.someArguments")
	}
	limits = view.Tag("div", "").Around(limits)
	flags := strings.Fields(entry.Flags)
	switch {
	case entry.Form != builtin.ListedFlags:
		return limits
	case len(flags) == 0:
		return limits + e.phrase("reference.noFlags")
	}
	summary := view.Tag("summary", "").Of(view.Markup(e.Messages.Count("reference.flags", len(flags))))
	return limits + view.Tag("details", "words").Of(summary, codeWords(flags...))
}

// listsPart draws the named lists of builtin.Words, each under its sentence.
func listsPart(names ...string) func(*edition, string) (part, error) {
	return func(e *edition, _ string) (part, error) {
		var lists []view.HTML
		for _, name := range names {
			lists = append(lists, e.wordList("reference."+name, builtin.Words()[name]))
		}
		return plainPart(lists...), nil
	}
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

// wordList draws a sentence, and under it the words in order.
func (e *edition) wordList(key string, words []string) view.HTML {
	return view.Tag("p", "").Of(e.phrase(key)) + view.Tag("p", "words").Of(codeWords(slices.Sorted(slices.Values(words))...))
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
