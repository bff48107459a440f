package shell

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/span"
)

// Reading is one text that rules are tried against.
type Reading struct {
	Text string
	// Skipped marks the assignments and wrappers that the text leaves out.
	Skipped span.Span
}

// maxWrappers bounds the readings of one command, which would otherwise grow with its square.
const maxWrappers = 16

// AllowReadings appends the texts that an allow rule may match: the command itself, and the command
// without safe variables and harmless wrappers.
func (c *Command) AllowReadings(readings []Reading) []Reading {
	readings = append(readings, Reading{Text: c.Text()})
	assigns, words := c.Assigns, c.Words
	for len(assigns) > 0 && c.isSafe(assigns[0]) {
		assigns = assigns[1:]
	}
	if len(assigns) == 0 {
		words = c.Inner(SeenByAllow)
	}
	if len(words) == 0 || c.Span.Start < c.firstWord().Span.Start {
		return readings
	}
	return appendNew(readings, c.reading(assigns, words))
}

// DenyReadings appends the texts that a deny or ask rule may match: the command behind each of its
// wrappers in turn, with and without quotes and the program's folder.
func (c *Command) DenyReadings(readings []Reading) []Reading {
	readings = append(readings, Reading{Text: c.Text()})
	for words, peeled := c.Words, 0; len(words) > 0; peeled++ {
		if peeled == maxWrappers {
			words = c.Inner(SeenByDeny)
		}
		reading := c.reading(nil, words)
		readings = appendNew(readings, reading)
		if slices.ContainsFunc(words, func(w Word) bool { return c.Typed(w) != w.Value }) || strings.Contains(reading.Text, "  ") ||
			strings.ContainsAny(reading.Text, "\t<") {
			reading.Text = strings.Join(Values(words), " ")
			readings = appendNew(readings, reading)
		}
		if program := words[0].Value; strings.Contains(program, "/") {
			reading.Text = path.Base(program) + strings.TrimPrefix(reading.Text, program)
			readings = appendNew(readings, reading)
		}
		if c.bare && !isAssignment(words[0].Value) {
			break
		}
		inner, _ := peel(words, SeenByDeny)
		for len(inner) > 1 && isAssignment(inner[0].Value) {
			inner = inner[1:]
		}
		if len(inner) == len(words) {
			break
		}
		words = inner
	}
	return c.withoutExpansions(readings)
}

// withoutExpansions appends the command as it would be if its unquoted expansions came to nothing.
func (c *Command) withoutExpansions(readings []Reading) []Reading {
	isDroppable := func(w Word) bool { return w.droppable }
	if slices.IndexFunc(c.Words, isDroppable) <= 0 {
		return readings
	}
	rest := Command{Words: slices.DeleteFunc(slices.Clone(c.Words), isDroppable)}
	for _, words := range [][]Word{rest.Words, rest.Inner(SeenByDeny)} {
		readings = appendNew(readings, Reading{Text: strings.Join(Values(words), " ")})
	}
	return readings
}

func appendNew(readings []Reading, reading Reading) []Reading {
	if slices.ContainsFunc(readings, func(r Reading) bool { return r.Text == reading.Text }) {
		return readings
	}
	return append(readings, reading)
}

func (c *Command) firstWord() Word {
	if len(c.Assigns) > 0 {
		return c.Assigns[0]
	}
	return c.Words[0]
}

func (c *Command) isSafe(assignment Word) bool {
	name, value, _ := strings.Cut(c.Typed(assignment), "=")
	return isSafeSetting(name, value)
}

// Text returns the command as rules see it: as typed, unless it has variables or line breaks.
func (c *Command) Text() string {
	if c.Respelled() {
		return c.respell(c.Assigns, c.Words)
	}
	return c.Span.In(c.source)
}

// Respelled reports whether the command is judged as its words written out again, with single quotes at most.
func (c *Command) Respelled() bool {
	typed := c.Span.In(c.source)
	for i := range len(typed) {
		if typed[i] == '\n' || typed[i] == '$' && i+1 < len(typed) && isNameStart(typed[i+1]) {
			return len(c.Words) > 0
		}
	}
	return false
}

// reading returns the command from some assignment or word on, with the program's name unquoted.
func (c *Command) reading(assigns, words []Word) Reading {
	first := words[0]
	if len(assigns) > 0 {
		first = assigns[0]
	}
	r := Reading{Text: c.source[first.Span.Start:c.Span.End], Skipped: span.Span{Start: c.Span.Start, End: first.Span.Start}}
	if c.Respelled() {
		r.Text = c.respell(assigns, words)
	} else if len(assigns) == 0 && c.Typed(first) != first.Value && !strings.Contains(first.Value, " ") {
		r.Text = first.Value + c.source[first.Span.End:c.Span.End]
	}
	return r
}

// respell writes the words out again from their values.
func (c *Command) respell(assigns, words []Word) string {
	texts := make([]string, 0, len(assigns)+len(words))
	for _, assign := range assigns {
		texts = append(texts, c.Typed(assign))
	}
	for _, word := range words {
		text := word.Value
		if needsQuotes(text) {
			text = SingleQuoted(text)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}

func needsQuotes(value string) bool {
	return value == "" || strings.ContainsAny(value, "\"'\\ \t\n$`;|&<>(){}#")
}

// globs reports whether a wildcard stands unquoted in the words as they are judged. Respelling drops the
// quotes of a word that has no other need for them.
func (c *Command) globs(words []Word) bool {
	respelled := c.Respelled()
	return slices.ContainsFunc(words, func(w Word) bool {
		return w.Glob || respelled && strings.ContainsAny(w.Value, "*?[") && !needsQuotes(w.Value)
	})
}

// Readings returns the texts that a rule for the whole line may spell: the line as typed, and its
// commands joined again without comments, redirections and spare blanks.
func (l *Line) Readings(readings []Reading) []Reading {
	readings = append(readings, Reading{Text: strings.TrimSpace(l.Text)})
	switch {
	case l.Compound || len(l.Commands) == 0:
		// The commands in a substitution come first, so a last one with no operator stands alone.
		if last := len(l.Commands) - 1; last > 0 && l.Blocks == nil && l.Commands[last].Operator == "" && !l.Commands[last].Nested {
			readings = appendNew(readings, Reading{Text: l.Commands[last].Span.In(l.Text)})
		}
		return appendNew(readings, Reading{Text: withoutCommentLines(l.Text)})
	case len(l.Commands) == 1:
		c := &l.Commands[0]
		for _, reading := range c.AllowReadings(make([]Reading, 0, 2)) {
			readings = appendNew(readings, reading)
			if c.Respelled() {
				readings = appendNew(readings, Reading{Text: l.Text[max(c.Span.Start, reading.Skipped.End):c.Span.End]})
			}
		}
		return readings
	}
	return appendNew(readings, Reading{Text: l.joined(false)})
}

// joined returns the line's commands and operators alone, or the line as typed if it is compound.
// withoutAssigns leaves out the assignments that it starts with.
func (l *Line) joined(withoutAssigns bool) string {
	if last := len(l.Commands) - 1; l.Compound && last >= 0 && len(l.Commands[last].Words) == 0 {
		return strings.TrimSpace(l.Text[:l.Commands[last].Span.Start]) // without a block's redirection
	} else if l.Compound {
		return strings.TrimSpace(l.Text)
	}
	var joined strings.Builder
	joined.Grow(len(l.Text) + len(l.Commands))
	for i := range l.Commands {
		c := &l.Commands[i]
		if i > 0 {
			joined.WriteByte(' ')
			joined.WriteString(c.Operator)
			joined.WriteByte(' ')
		}
		if i == 0 && withoutAssigns && len(c.Words) > 0 {
			joined.WriteString(l.Text[c.Words[0].Span.Start:c.Span.End])
		} else {
			joined.WriteString(c.Span.In(l.Text))
		}
	}
	if rest := l.Text[l.Background.End:]; !l.Background.Empty() && strings.TrimSpace(rest) == "" {
		joined.WriteString(" &")
	}
	return joined.String()
}

// WildcardReadings returns the texts in which a wildcard may reach across parts: the line, and each block
// of one that cannot be analysed.
func (l *Line) WildcardReadings() []Reading {
	readings := []Reading{{Text: l.joined(false)}}
	if len(l.Commands) > 0 && len(l.Commands[0].Words) > 0 && l.Commands[0].Span.Start < l.Commands[0].Words[0].Span.Start {
		readings = append(readings, Reading{Text: l.joined(true)})
	}
	for i := 0; l.Level >= Grouped && i < len(l.Blocks); i++ {
		readings = append(readings, Reading{Text: l.Blocks[i].In(l.Text)})
	}
	return readings
}

// Piece returns the text between the two pipes around an offset.
func (l *Line) Piece(offset int) string {
	start, end := 0, len(l.Text)
	for _, pipe := range l.Pipes {
		if pipe.End <= offset {
			start = max(start, pipe.End)
		} else {
			end = min(end, pipe.Start)
		}
	}
	return strings.TrimSpace(l.Text[start:end])
}

// PieceNumber counts the pipes before a command.
func (l *Line) PieceNumber(c *Command) (pipes int) {
	for _, pipe := range l.Pipes {
		if pipe.End <= c.Span.Start {
			pipes++
		}
	}
	return pipes
}

func withoutCommentLines(text string) string {
	if !strings.Contains(text, "#") {
		return strings.TrimSpace(text)
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

// PieceReadings returns what a rule may spell to approve a command of a pipeline: the text between
// its pipes, and the command as typed if it stands alone there.
func (l *Line) PieceReadings(c *Command) []Reading {
	piece, typed := l.Piece(c.Span.Start), c.Span.In(l.Text)
	if rest, first := strings.CutPrefix(piece, typed); first && !containsAny(rest, "&&", "||", ";", "\n") {
		return []Reading{{Text: piece}, {Text: typed}}
	}
	return []Reading{{Text: piece}}
}
