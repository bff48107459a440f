package powershell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"permplay/engine/span"
)

// roughly splits a line that does not parse, as Claude Code does so that deny rules still hold: at
// every separator and bracket, with no regard for quotes or comments.
func roughly(text string, failedAt int) *Script {
	s := &Script{Text: text, Malformed: true}
	at := span.Span{Start: failedAt, End: len(text)}
	if at.Empty() {
		at.Start = 0
	}
	s.Obstacles = []Obstacle{{Code: malformed, Span: at, Mild: true}}
	var words []Word
	start := 0
	for i, c := range text + ";" {
		separates := oneOf(c, ";|&\r\n(){}")
		if !separates && !unicode.IsSpace(c) {
			continue
		}
		if i > start {
			words = append(words, Word{Span: span.Span{Start: start, End: i}, Value: strings.ReplaceAll(text[start:i], "`", "")})
		}
		start = i + utf8.RuneLen(c)
		if separates && len(words) > 0 {
			whole := span.Span{Start: words[0].Span.Start, End: words[len(words)-1].Span.End}
			s.Commands = append(s.Commands, Command{Span: whole, Text: whole.In(text), Name: words[0], Args: words[1:], Upstream: -1, rough: true})
			words = nil
		}
	}
	return s
}

// maxRoughWords bounds each reading of a fragment, whose readings would otherwise grow with its square.
const maxRoughWords = 32

// tails returns the commands that a fragment of a malformed line may hold: any of its words could be
// a name. Of a parsed command, it returns just that.
func (c *Command) tails() []Command {
	if !c.rough {
		return []Command{*c}
	}
	words := append([]Word{c.Name}, c.Args...)
	tails := make([]Command, len(words))
	for i, name := range words {
		name.Value = strings.Map(func(c rune) rune {
			if oneOf(c, `'"`) {
				return -1
			}
			return c
		}, name.Value)
		tails[i] = Command{Span: c.Span, Text: name.Value, Name: name, Args: words[i+1 : min(len(words), i+1+maxRoughWords)]}
	}
	return tails
}
