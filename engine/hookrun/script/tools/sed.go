package tools

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine/hookrun/script/regex"
)

func sed(p *Process) int {
	options, names := p.Parse("n|quiet|silent E|r|regexp-extended e|expression= z|null-data")
	scripts := options["e"]
	if scripts == nil {
		if len(names) == 0 {
			p.refuseArguments()
		}
		scripts, names = names[:1], names[1:]
	}
	source := strings.Join(scripts, "\n")
	parser := sedParser{Process: p, source: source, rest: source}
	if options.Has("E") {
		parser.dialect = regex.Extended
	}
	editor := sedEditor{Process: p, commands: parser.script(), quiet: options.Has("n"), end: "\n"}
	if options.Has("z") {
		editor.end = "\x00"
	}
	text, status := p.readAll(names)
	editor.input, editor.openEnded = records(text, editor.end), !strings.HasSuffix(text, editor.end)
	for !editor.quit && editor.nextLine() {
		editor.cycle()
	}
	return 2 * status
}

type sedEditor struct {
	*Process
	commands    []*sedCommand
	input       []string
	end         string
	line        int
	space, hold string
	appended    []string
	quiet, quit bool
	replaced    bool
	// openEnded is true when the input lacks its last newline, and owed while the output does.
	openEnded, owed bool
}

func (e *sedEditor) atEnd() bool { return e.line == len(e.input) }

func (e *sedEditor) nextLine() bool {
	if e.atEnd() {
		return false
	}
	e.space, e.replaced = e.input[e.line], false
	e.line++
	return true
}

func (e *sedEditor) emit(text string, open bool) {
	if e.owed {
		text = e.end + text
	}
	e.owed = open
	if !open {
		text += e.end
	}
	e.Print(text)
}

func (e *sedEditor) printSpace() { e.emit(e.space, e.openEnded && e.atEnd()) }

func (e *sedEditor) cycle() {
	if e.runCommands() && !e.quiet {
		e.printSpace()
	}
	for _, text := range e.appended {
		e.emit(text, false)
	}
	e.appended = nil
}

// runCommands runs the script on the pattern space, and reports whether that is to be printed.
func (e *sedEditor) runCommands() bool {
	for i := 0; i < len(e.commands); i++ {
		c := e.commands[i]
		if e.selects(c) == c.negated {
			if c.name == '{' {
				i = c.target
			}
			continue
		}
		switch c.name {
		case 'b', 't':
			if c.name == 'b' || e.replaced {
				e.Step()
				i, e.replaced = c.target, e.replaced && c.name == 'b'
			}
		case 'd':
			return false
		case 'D':
			_, rest, found := strings.Cut(e.space, "\n")
			if !found {
				return false
			}
			e.Step()
			e.space, i = rest, -1
		case 'q', 'Q':
			e.quit = true
			return c.name == 'q'
		case 'n', 'N':
			if e.atEnd() {
				return true
			}
			e.advance(c.name == 'N')
		default:
			e.edit(c)
		}
	}
	return true
}

func (e *sedEditor) advance(join bool) {
	previous := e.space
	if !join && !e.quiet {
		e.printSpace()
	}
	e.nextLine()
	if join {
		e.space = previous + "\n" + e.space
	}
}

func (e *sedEditor) edit(c *sedCommand) {
	switch c.name {
	case 's':
		e.substitute(c)
	case 'y':
		from, to := []rune(c.source), []rune(c.text)
		e.space = strings.Map(func(char rune) rune {
			if i := slices.Index(from, char); i >= 0 {
				return to[i]
			}
			return char
		}, e.space)
	case 'p':
		e.printSpace()
	case 'P':
		first, _, _ := strings.Cut(e.space, "\n")
		e.emit(first, false)
	case '=':
		e.emit(strconv.Itoa(e.line), false)
	case 'a':
		e.appended = append(e.appended, c.text)
	case 'i':
		e.emit(c.text, false)
	case 'g':
		e.space = e.hold
	case 'G':
		e.space += "\n" + e.hold
	case 'h':
		e.hold = e.space
	case 'H':
		e.hold += "\n" + e.space
	case 'x':
		e.space, e.hold = e.hold, e.space
	}
}

func (e *sedEditor) matches(a *sedAddress) bool {
	return a.line == e.line || a.last && e.atEnd() || a.pattern != nil && a.pattern.MatchString(e.space)
}

func (e *sedEditor) selects(c *sedCommand) bool {
	switch {
	case c.from == nil:
		return true
	case c.inRange:
		c.inRange = !e.matches(c.to) && (c.to.line == 0 || c.to.line > e.line)
		return true
	case e.matches(c.from):
		c.inRange = c.to != nil && (c.to.line == 0 || c.to.line > e.line)
		return true
	}
	return false
}

func (e *sedEditor) substitute(c *sedCommand) {
	matches := c.pattern.FindAllStringSubmatchIndex(e.space, -1)
	if len(matches) < c.nth {
		return
	}
	matches = matches[c.nth-1:]
	if !c.global {
		matches = matches[:1]
	}
	var out strings.Builder
	done := 0
	for _, match := range matches {
		out.WriteString(e.space[done:match[0]] + e.replacement(c.text, match))
		done = match[1]
	}
	e.Step()
	e.space, e.replaced = out.String()+e.space[done:], true
	if c.print {
		e.printSpace()
	}
}

// replacement fills in & and \1 to \9.
func (e *sedEditor) replacement(template string, match []int) string {
	var out strings.Builder
	for i := 0; i < len(template); i++ {
		char, group := template[i], -1
		switch char {
		case '&':
			group = 0
		case '\\':
			i++
			char = template[i]
			if group = strings.IndexByte("0123456789", char); 2*group >= len(match) || strings.IndexByte("LUluE", char) >= 0 {
				e.Refuse(template)
			}
		}
		if group < 0 {
			out.WriteByte(char)
		} else if start := match[2*group]; start >= 0 {
			out.WriteString(e.space[start:match[2*group+1]])
		}
	}
	return out.String()
}
