package main

import (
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

// wordList draws a sentence, and under it the words in order.
func (e *edition) wordList(key string, words []string) view.HTML {
	return view.Tag("p", "").Of(e.phrase(key)) + view.Tag("p", "words").Of(codeWords(slices.Sorted(slices.Values(words))...))
}
