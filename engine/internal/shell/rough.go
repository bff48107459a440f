package shell

import (
	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

var keywords = set("if then elif else fi while until for in do done case esac select function { } !")

// splitRoughly cuts a line that cannot be parsed at its unquoted operators, so that deny and ask
// rules still see its commands.
func (l *Line) splitRoughly() {
	l.Compound = true
	command := Command{source: l.Text}
	for at := 0; at <= len(l.Text); at++ {
		if at == len(l.Text) || ascii.OneOf(l.Text[at], ";&|\n()`") {
			if len(command.Words) > 0 {
				command.Span.End = command.Words[len(command.Words)-1].Span.End
				l.Commands = append(l.Commands, command)
			}
			command = Command{source: l.Text}
		} else if !ascii.OneOf(l.Text[at], " \t") {
			word := roughWord(l.Text, at)
			command.addRoughly(word)
			at = word.Span.End - 1
		}
	}
}

func (c *Command) addRoughly(word Word) {
	if len(c.Words)+len(c.Assigns) == 0 {
		if keywords[word.Value] {
			return
		}
		c.Span.Start = word.Span.Start
	}
	if len(c.Words) == 0 && isAssignment(word.Value) {
		c.Assigns = append(c.Assigns, word)
		return
	}
	c.Words = append(c.Words, word)
}

func roughWord(text string, start int) Word {
	var value []byte
	var quote byte
	at := start
	for ; at < len(text) && (quote != 0 || !ascii.OneOf(text[at], " \t;&|\n()`")); at++ {
		switch c := text[at]; {
		case c == '\\' && quote != '\'' && at+1 < len(text):
			at++
			value = append(value, text[at])
		case c == quote && c != 0:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		default:
			value = append(value, c)
		}
	}
	return Word{Value: string(value), Span: span.Span{Start: start, End: at}}
}
