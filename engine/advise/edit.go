package advise

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/internal/order"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// Fix is a change to settings files. Its Note names it.
type Fix struct {
	Note
	Edits []Edit
	// Loosens is true when the fix takes back a deny or ask rule, wholly or in part.
	Loosens bool
	// Does says what the edits do, a sentence for each rule, if the fix is for one call.
	Does []Note
	// Frees holds other calls that a rule stopped which the fix takes back.
	Frees []Sample
	// Rewrite, if set, is what runs with the edits, in place of the call. It may need none.
	Rewrite *Rewrite
	// wide is true if the rules are for calls like the one in question too.
	wide bool
}

// added returns the rules that the fix puts at the end of a list.
func (f Fix) added() (rules []string) {
	for _, e := range f.Edits {
		if e.Into != nil {
			text, _ := jsontree.Parse(e.New[0])
			rules = append(rules, text.Str())
		}
	}
	return rules
}

// Edit is one change to one file.
type Edit struct {
	Scope scenario.Scope
	// At marks the text that New replaces. With nothing in New it marks a rule, which is removed.
	At span.Span
	// Into, if set, is the path of keys to an array at whose end New goes. What is missing is made.
	Into []string
	// New holds JSON texts.
	New []string
}

// replacing puts other rules, or none, in a rule's place.
func replacing(r *settings.Rule, texts ...string) Edit {
	e := Edit{Scope: r.File.Scope, At: r.Span}
	for _, text := range texts {
		e.New = append(e.New, jsontree.Quote(text))
	}
	return e
}

// adding puts a rule at the end of a list.
func adding(scope scenario.Scope, list scenario.Decision, text string) Edit {
	return Edit{Scope: scope, Into: []string{"permissions", string(list)}, New: []string{jsontree.Quote(text)}}
}

// Apply returns the scenario with the fix made. Every byte that the fix is not about stays.
func (f Fix) Apply(s *scenario.Scenario) *scenario.Scenario {
	after := s.Clone()
	for _, scope := range scenario.Scopes() {
		var inPlace []*Edit
		for _, e := range f.Edits {
			if e.Scope == scope && e.Into == nil {
				inPlace = append(inPlace, &e)
			}
		}
		if inPlace != nil {
			after.Settings[scope] = splice(s.Settings[scope], inPlace)
		}
	}
	for _, e := range f.Edits {
		if e.Into != nil {
			after.Settings[e.Scope] = appendTo(after.Settings[e.Scope], e.Into, e.New)
		}
	}
	return after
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
