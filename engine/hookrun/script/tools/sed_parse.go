package tools

import (
	"regexp"
	"strings"

	"permplay/engine/hookrun/script/regex"
)

// sedAddress selects lines by number, by pattern, or the last one.
type sedAddress struct {
	line    int
	pattern *regexp.Regexp
	last    bool
}

type sedCommand struct {
	from, to *sedAddress
	negated  bool
	// inRange is true between the two addresses.
	inRange bool
	name    byte
	// text is a replacement, a label or text to add. The y command maps source to it.
	text, source string
	pattern      *regexp.Regexp
	// nth is the first match that s replaces.
	nth           int
	global, print bool
	// target indexes the command that a branch goes to, or that closes a block.
	target int
}

type sedParser struct {
	*Process
	source, rest string
	dialect      regex.Dialect
}

func (s *sedParser) refuse() { s.Refuse(s.source) }

func (s *sedParser) skip(chars string) { s.rest = strings.TrimLeft(s.rest, chars) }

func (s *sedParser) accept(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *sedParser) take() byte {
	if s.rest == "" {
		s.refuse()
	}
	char := s.rest[0]
	s.rest = s.rest[1:]
	return char
}

// until takes the text before any of the characters.
func (s *sedParser) until(chars string) string {
	end := strings.IndexAny(s.rest+chars, chars)
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

// number takes a decimal number, or returns 0.
func (s *sedParser) number() int {
	n, rest := digits(s.rest, 10, 9)
	s.rest = rest
	return int(n)
}

func (s *sedParser) script() (commands []*sedCommand) {
	var blocks []*sedCommand
	labels := map[string]int{}
	for s.skip(" \t\n;"); s.rest != ""; s.skip(" \t\n;") {
		command := s.command()
		switch last := len(blocks) - 1; {
		case command.name == '{':
			blocks = append(blocks, command)
		case command.name == '}' && last < 0:
			s.refuse()
		case command.name == '}':
			blocks[last].target, blocks = len(commands), blocks[:last]
		case command.name == ':':
			labels[command.text] = len(commands)
		}
		commands = append(commands, command)
	}
	labels[""] = len(commands)
	for _, command := range commands {
		if command.name == 'b' || command.name == 't' {
			var found bool
			if command.target, found = labels[command.text]; !found {
				s.refuse()
			}
		}
	}
	if len(blocks) > 0 {
		s.refuse()
	}
	return commands
}

func (s *sedParser) command() *sedCommand {
	c := &sedCommand{from: s.address()}
	if c.from != nil && s.accept(",") {
		if c.to = s.address(); c.to == nil {
			s.refuse()
		}
	}
	s.skip(" ")
	c.negated = s.accept("!")
	s.skip(" ")
	switch c.name = s.take(); c.name {
	case '{':
		return c
	case '}', '=', 'd', 'D', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'q', 'Q', 'x':
	case '#':
		s.until("\n")
	case ':', 'b', 't':
		c.text = strings.TrimSpace(s.until(";\n"))
	case 'a', 'i':
		s.skip(" \\\n")
		if c.text = s.until("\n"); strings.Contains(c.text, `\`) {
			s.refuse()
		}
	case 's':
		s.substitution(c)
	case 'y':
		delimiter := s.take()
		c.source, _ = Unescape(s.delimited(delimiter, false), plainEscapes)
		c.text, _ = Unescape(s.delimited(delimiter, false), plainEscapes)
		if len([]rune(c.source)) != len([]rune(c.text)) {
			s.refuse()
		}
	default:
		s.refuse()
	}
	if strings.TrimSpace(s.until(";\n}")) != "" {
		s.refuse()
	}
	return c
}

func (s *sedParser) address() *sedAddress {
	switch line := s.number(); {
	case line > 0:
		return &sedAddress{line: line}
	case s.accept("$"):
		return &sedAddress{last: true}
	case s.accept(`\`) || strings.HasPrefix(s.rest, "/"):
		pattern := s.delimited(s.take(), true)
		return &sedAddress{pattern: s.compile(pattern, s.accept("I"))}
	}
	return nil
}

func (s *sedParser) compile(pattern string, ignoreCase bool) *regexp.Regexp {
	if pattern == "" {
		s.refuse() // stands for whichever pattern was used last
	}
	return regex.Compile(pattern, s.dialect, ignoreCase)
}

func (s *sedParser) substitution(c *sedCommand) {
	delimiter := s.take()
	pattern := s.delimited(delimiter, true)
	c.text, c.nth = s.delimited(delimiter, false), 1
	ignoreCase := false
	for {
		switch nth := s.number(); {
		case nth > 0:
			c.nth = nth
		case s.accept("g"):
			c.global = true
		case s.accept("p"):
			c.print = true
		case s.accept("i"), s.accept("I"):
			ignoreCase = true
		default:
			c.pattern = s.compile(pattern, ignoreCase)
			return
		}
	}
}

// delimited takes text up to the delimiter, which may stand in a pattern's brackets or after a backslash.
func (s *sedParser) delimited(delimiter byte, isPattern bool) string {
	var text []byte
	bracketEnd := 0 // the length of the rest after the open bracket expression
	inBracket := false
	for {
		inBracket = inBracket && len(s.rest) > bracketEnd
		char := s.take()
		switch {
		case char == delimiter && !inBracket:
			return string(text)
		case char == '\n':
			s.refuse()
		case char == '[' && isPattern && !inBracket:
			text, inBracket, bracketEnd = append(text, char), true, len(regex.AfterBracket(s.rest))
		case char != '\\':
			text = append(text, char)
		case strings.IndexAny(s.rest, "ntrx") == 0:
			var plain string
			plain, s.rest = formatEscapes.escape(s.rest)
			if strings.ContainsAny(plain, `\&.*[]^$+?(){}|`) {
				s.refuse()
			}
			text = append(text, plain...)
		case inBracket:
			text = append(text, char)
			if s.accept(`\`) {
				text = append(text, char)
			}
		case s.accept(string(delimiter)):
			text = append(text, delimiter)
		default:
			text = append(text, char, s.take())
		}
	}
}
