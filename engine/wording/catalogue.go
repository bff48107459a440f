// Package wording turns results and advice into sentences in one language: for a terminal, for
// Markdown, or for a view to draw. The sentences themselves are in content/LANGUAGE/messages.
package wording

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"permplay/engine/jsontree"
)

// Catalogue is one language's wording, by key. In a text, {0}, {1}… and {name} are placeholders,
// and `backticks` mark code. A key that it lacks is shown as itself.
type Catalogue map[string]string

// ReadCatalogue reads a JSON object of keys and texts.
func ReadCatalogue(object *jsontree.Value) Catalogue {
	catalogue := make(Catalogue, len(object.Members()))
	for _, member := range object.Members() {
		catalogue[member.Key] = member.Value.Str()
	}
	return catalogue
}

// Has reports whether there is wording for the key.
func (c Catalogue) Has(key string) bool { return c[key] != "" }

// Say returns the key's message, with args for {0}, {1}…
func (c Catalogue) Say(key string, args ...string) Message {
	if !c.Has(key) {
		return Message{template: key}
	}
	return Message{template: c[key], args: args}
}

// Count is Say with n for {0}, and args from {1} on. If n is 1 it prefers the key KEY.one.
func (c Catalogue) Count(key string, n int, args ...string) Message {
	if n == 1 && c.Has(key+".one") {
		key += ".one"
	}
	return c.Say(key, append([]string{strconv.Itoa(n)}, args...)...)
}

// Text is short for Say(key, args...).Text().
func (c Catalogue) Text(key string, args ...string) string { return c.Say(key, args...).Text() }

// Message is a sentence and what fills it, not yet bound to a format. What fills it is always
// text: a backtick or a placeholder there means nothing.
type Message struct {
	template string
	args     []string
	named    map[string]string
	// next is a further sentence.
	next *Message
}

// Marked returns a message for a text that is in no catalogue, in which backticks mark code.
func Marked(text string) Message { return Message{template: text} }

// With returns the message with values for its {name} placeholders.
func (m Message) With(named map[string]string) Message {
	m.named = named
	return m
}

// Text returns the sentence with code unmarked, for a title or an attribute.
func (m Message) Text() string {
	same := func(text string) string { return text }
	return m.Format(same, same)
}

// Terminal returns the sentence on one line, with code in backticks.
func (m Message) Terminal() string {
	return m.Format(OneLine, func(code string) string { return "`" + OneLine(code) + "`" })
}

// Markdown returns the sentence as one line of Markdown.
func (m Message) Markdown() string { return m.Format(MarkdownText, MarkdownCode) }

// Format returns the sentence with its prose and its code each put through a function.
func (m Message) Format(prose, code func(string) string) string {
	var out strings.Builder
	for i, piece := range strings.Split(m.template, "`") {
		if i%2 == 0 {
			out.WriteString(prose(m.fill(piece)))
		} else {
			out.WriteString(code(m.fill(piece)))
		}
	}
	if m.next != nil {
		out.WriteString(GapAfter(m.template) + m.next.Format(prose, code))
	}
	return out.String()
}

// Gap returns what goes between the message and the next sentence. Full-width punctuation has its own space.
func (m Message) Gap() string {
	if m.next != nil {
		return m.next.Gap()
	}
	return GapAfter(m.template)
}

// GapAfter is Gap for a sentence that has been formatted.
func GapAfter(text string) string {
	last, _ := utf8.DecodeLastRuneInString(text)
	return when(!strings.ContainsRune("\u3002\uff01\uff1a\uff1f", last), " ")
}

// fill replaces the placeholders that have a value. Other braces, as in `{a,b}`, stay.
func (m Message) fill(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		name, rest, closed := strings.Cut(after, "}")
		if value, known := m.value(name); closed && known {
			out.WriteString(value)
			text = rest
		} else {
			out.WriteByte('{')
			text = after
		}
	}
}

func (m Message) value(name string) (string, bool) {
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(m.args) {
		return m.args[i], true
	}
	value, known := m.named[name]
	return value, known
}

// Sentences formats messages, such as with Message.Terminal, and puts them in a row.
func Sentences[T ~string](messages []Message, format func(Message) T) T {
	var row T
	for i, m := range messages {
		row += format(m) + when(i < len(messages)-1, T(m.Gap()))
	}
	return row
}
