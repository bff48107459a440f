package advise

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/order"
	"permplay/engine/jsontree"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// These change the text of a settings file, and keep its layout.

// WithSetting returns a settings text with a JSON value at a path of keys. Every other byte stays, and so
// does a file that has no place for the value.
func WithSetting(text string, path []string, value string) string {
	if valueAt(text, path) == nil {
		text = appendTo(text, path, []string{value}) // lays out the keys, with an array that is replaced next
	}
	old := valueAt(text, path)
	if old == nil {
		return text
	}
	return text[:old.Span.Start] + value + text[old.Span.End:]
}

// Joined returns a settings text with a value's keys and list entries added at a path of keys. Any other value takes
// the place of what is there. Every other byte stays.
func Joined(text string, path []string, value *jsontree.Value) string {
	old := valueAt(text, path)
	switch fits := old == nil || old.Kind() == value.Kind(); {
	case fits && len(value.Members()) > 0:
		for _, member := range value.Members() {
			text = Joined(text, append(slices.Clip(path), member.Key), member.Value)
		}
	case fits && len(value.List()) > 0:
		held := map[string]bool{}
		for _, item := range old.List() {
			held[item.Compact()] = true
		}
		var items []string
		for _, item := range value.List() {
			if !held[item.Compact()] {
				items = append(items, item.Indented())
			}
		}
		if items != nil {
			text = appendTo(text, path, items)
		}
	case old == nil || !fits || value.Kind() < jsontree.Array && old.Compact() != value.Compact():
		text = WithSetting(text, path, value.Compact())
	}
	return text
}

func valueAt(text string, path []string) *jsontree.Value {
	value, _ := jsontree.Parse(text)
	for _, key := range path {
		value = value.Get(key)
	}
	return value
}

// splice makes the replacements and removals of one file in one pass.
func splice(text string, edits []*Edit) string {
	widenRemovals(text, edits)
	order.Stable(edits, func(a, b *Edit) int { return a.At.Start - b.At.Start })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.At.Start >= done {
			out.WriteString(text[done:e.At.Start])
			out.WriteString(strings.Join(e.New, ","+cmp.Or(spaceBefore(text, e.At.Start), " ")))
			done = e.At.End
		}
	}
	return out.String() + text[done:]
}

// widenRemovals makes each removal take one comma with it: the one after it, or at the end of a list
// the one before.
func widenRemovals(text string, edits []*Edit) {
	removals := map[int]*Edit{}
	for _, e := range edits {
		if e.New == nil {
			removals[e.At.Start] = e
		}
	}
	root, _ := jsontree.Parse(text)
	for _, name := range settings.Lists() {
		list := root.Get("permissions").Get(string(name))
		items, keptAfter := list.List(), false
		for i, item := range slices.Backward(items) {
			switch e := removals[item.Span.Start]; {
			case e == nil:
				keptAfter = true
			case keptAfter:
				e.At.End = items[i+1].Span.Start
			case i > 0:
				e.At.Start = items[i-1].Span.End
			default:
				e.At = span.Span{Start: list.Span.Start + 1, End: list.Span.End - 1}
			}
		}
	}
}

const jsonSpace = " \t\r\n"

// spaceBefore returns the blanks before an offset, with at most one line break.
func spaceBefore(text string, at int) string {
	space := text[len(strings.TrimRight(text[:at], jsonSpace)):at]
	if end := strings.LastIndexByte(space, '\n'); end > 0 {
		return space[len(strings.TrimSuffix(space[:end], "\r")):]
	}
	return space
}

// layout is how a file breaks and indents its lines. Both are empty for a file on one line.
type layout struct{ newline, indent string }

func layoutOf(text string, root *jsontree.Value) layout {
	space := "\n  "
	if members := root.Members(); len(members) > 0 {
		space = spaceBefore(text, members[0].KeySpan.Start)
	} else if strings.Contains(text, "\r\n") {
		space = "\r\n  "
	}
	end := strings.IndexByte(space, '\n') + 1
	if end == 0 {
		return layout{}
	}
	return layout{space[:end], space[end:]}
}

func (l layout) line(depth int) string { return l.newline + strings.Repeat(l.indent, depth) }

// entry writes what goes at some depth: the items themselves, or the keys that lead to them.
func (l layout) entry(path, items []string, depth int) string {
	if len(path) == 0 {
		lines := strings.Split(strings.Join(items, ",\n"), "\n")
		for i, line := range lines[1:] {
			bare := strings.TrimLeft(line, " ")
			lines[i+1] = l.line(depth+(len(line)-len(bare))/2) + bare
		}
		return strings.Join(lines, "")
	}
	brackets := "{}"
	if len(path) == 1 {
		brackets = "[]"
	}
	return jsontree.Quote(path[0]) + ": " + brackets[:1] + l.line(depth+1) + l.entry(path[1:], items, depth+1) + l.line(depth) + brackets[1:]
}

// appendTo adds items to the array at a path of keys, laid out like their neighbours. It leaves alone
// a file that has no place for them.
func appendTo(original string, path, items []string) string {
	text := original
	if strings.Trim(text, "\ufeff"+jsonSpace) == "" {
		text += "{}\n"
	}
	parent, _ := jsontree.Parse(text)
	style, depth := layoutOf(text, parent), 1
	for len(path) > 0 && parent.Get(path[0]) != nil {
		parent, path, depth = parent.Get(path[0]), path[1:], depth+1
	}
	var lastStart int
	switch siblings, members := parent.List(), parent.Members(); {
	case len(path) == 0 && parent.Kind() != jsontree.Array, len(path) > 0 && parent.Kind() != jsontree.Object:
		return original
	case len(siblings) > 0:
		lastStart = siblings[len(siblings)-1].Span.Start
	case len(members) > 0:
		lastStart = members[len(members)-1].KeySpan.Start
	default:
		return text[:parent.Span.Start+1] + style.line(depth) + style.entry(path, items, depth) + style.line(depth-1) + text[parent.Span.End-1:]
	}
	space := cmp.Or(spaceBefore(text, lastStart), " ")
	if !strings.Contains(space, "\n") {
		style = layout{}
	}
	end := len(strings.TrimRight(text[:parent.Span.End-1], jsonSpace))
	return text[:end] + "," + space + style.entry(path, items, depth) + text[end:]
}
