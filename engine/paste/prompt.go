package paste

import (
	"slices"
	"strings"

	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// titles pairs each prompt's heading with its tool. Under the last two, the prompt names the tool itself.
var titles = [...][2]string{
	{"Bash command", tool.Bash}, {"PowerShell command", tool.PowerShell}, {"Edit file", tool.Edit}, {"Create file", tool.Write},
	{"Overwrite file", tool.Write}, {"Write file", tool.Write}, {"Edit notebook", tool.Notebook}, {"Fetch", tool.WebFetch},
	{"Use skill", tool.Skill}, {"Read file", ""}, {"Tool use", ""},
}

// titled returns the tool of the prompt that a line heads, and the rest of the heading.
func titled(line string) (name, rest string, isTitle bool) {
	for _, title := range titles {
		if rest, found := strings.CutPrefix(bare(line), title[0]); found && (rest == "" || rest[0] == ' ' && strings.IndexAny(rest[1:], `("· `) == 0) {
			return title[1], rest, true
		}
	}
	return "", "", false
}

// prompt is what stands between a heading and the question.
type prompt struct {
	lines []string
	// width is that of the screen, or of the box's inside. It is 0 if the text does not show it.
	width int
}

// readPrompts reads each prompt, in a box as older releases draw it, or under a rule.
func (r *Reading) readPrompts(text string) bool {
	lines := screenLines(text)
	width := screenWidth(lines)
	for at := 0; at < len(lines); at++ {
		name, rest, isTitle := titled(lines[at])
		if !isTitle {
			continue
		}
		p, boxed := prompt{width: width}, strings.Contains(lines[at], bar)
		for at+1 < len(lines) && (!boxed && inGutter(lines[at+1]) || !isQuestion(lines[at+1])) {
			at++
			p.add(lines[at], boxed)
		}
		if call, found := r.callOf(p, name, rest); found {
			r.add(call)
		}
	}
	r.Shown.Cwd = offeredFolder(lines)
	return len(r.Shown.Calls) > 0
}

// inGutter reports whether a line is one of several that a prompt quotes, and so cannot be part of its frame.
func inGutter(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), bar) }

func isQuestion(line string) bool {
	line = strings.TrimLeft(bare(line), "❯> ")
	return strings.HasPrefix(line, "Do you want to ") || line == "1. Yes"
}

func (p *prompt) add(line string, boxed bool) {
	if boxed {
		inner, opens := strings.CutPrefix(strings.TrimSpace(line), bar)
		inner, closes := strings.CutSuffix(inner, bar)
		if line = inner; opens && closes {
			p.width = length(inner)
		}
	}
	if len(p.lines) > 0 || strings.TrimSpace(line) != "" {
		p.lines = append(p.lines, strings.TrimRight(line, " "))
	}
}

func (r *Reading) callOf(p prompt, name, heading string) (call scenario.Call, found bool) {
	var subject string
	switch t := tool.Named(name); {
	case name == tool.Skill:
		subject = quotedAfter(heading, "")
	case len(p.lines) == 0:
	case t.RunsLine():
		subject = r.unwrap(p.command())
	case t.TakesPath():
		at := slices.IndexFunc(p.lines, func(line string) bool { return bare(line) != "" })
		subject = bare(p.lines[max(at, 0)])
	case name == tool.WebFetch:
		subject = p.address()
	default:
		return r.namedCall(p)
	}
	return scenario.NewCall(name, subject), subject != ""
}

// command returns the lines of the command, and the room that each had.
func (p prompt) command() (lines []string, width int) {
	const besideGutter, besideIndent = 4, 6
	for _, line := range p.lines {
		if rest, quoted := strings.CutPrefix(strings.TrimLeft(line, " "), bar); quoted {
			lines = append(lines, strings.TrimPrefix(rest, " "))
		}
	}
	preview := p.preview()
	switch {
	case preview != nil && inGutter(preview[0]):
		return lines[max(0, len(lines)-len(preview)):], p.width - besideGutter
	case preview != nil:
		return dedent(preview), p.width - besideGutter
	case lines != nil:
		return lines, p.width - besideGutter
	}
	return withoutDescription(p.indented(), p.width-besideIndent), p.width - besideIndent
}

// preview returns the lines between the dashed rules, or nil.
func (p prompt) preview() (lines []string) {
	rules := 0
	for _, line := range p.lines {
		if strings.HasPrefix(strings.TrimSpace(line), dashes) {
			rules++
		} else if rules == 1 && (line != "" || lines != nil) {
			lines = append(lines, line)
		}
	}
	return lines
}

// indented returns the first block. The reason for asking stands below it: further left, or as a paragraph of its own.
func (p prompt) indented() []string {
	end, paragraph := 0, 0
	for i, line := range p.lines {
		if line == "" {
			paragraph = i + 1
			continue
		}
		if indent(line) < indent(p.lines[0]) || i == paragraph && i > 0 && isProse(line) && indent(line) < 2 {
			break
		}
		end = i + 1
	}
	return dedent(p.lines[:end])
}

// withoutDescription drops the sentence that older releases put under the command.
func withoutDescription(lines []string, width int) []string {
	for at := len(lines) - 1; at > 0; at-- {
		if isProse(lines[at]) {
			return lines[:at]
		}
		if glue(lines[at-1], lines[at], max(width, length(lines[at-1])+1)) == "\n" || width <= 0 {
			break
		}
	}
	return lines
}

func (p prompt) address() string {
	var host string
	for i, line := range p.lines {
		if at := strings.Index(line, "http"); at >= 0 && strings.Contains(line[at:], "://") {
			address := line[at:]
			if i+1 < len(p.lines) && !strings.Contains(bare(p.lines[i+1]), " ") {
				address += bare(p.lines[i+1])
			}
			return address[:strings.IndexAny(address+" ", `" `)]
		}
		if _, named, found := strings.Cut(line, "content from "); found {
			host = "https://" + named
		}
	}
	return host
}

// namedCall finds the line that shows the call as a session does.
func (r *Reading) namedCall(p prompt) (scenario.Call, bool) {
	for i, line := range p.lines {
		shown := bare(line)
		for _, next := range p.lines[i+1 : min(i+maxWrapped, len(p.lines))] {
			if strings.Count(shown, "(") <= strings.Count(shown, ")") {
				break
			}
			if strings.Contains(shown, " ") { // a lone path breaks anywhere, and all else at a blank
				shown += " "
			}
			shown += bare(next)
		}
		if call, found := r.shownCall(shown); found {
			return call, true
		}
	}
	return scenario.Call{}, false
}

// maxWrapped bounds the lines that such a call is followed over.
const maxWrapped = 20

// offeredFolder returns the folder in which a prompt offers to stop asking, which is the project's.
func offeredFolder(lines []string) string {
	for i, line := range lines[:len(lines)-1] {
		if strings.Contains(line, "ask again for") {
			offer, _, _ := strings.Cut(bare(line)+" "+bare(lines[i+1]), " 3. ")
			if at := strings.LastIndex(offer, " in "); at >= 0 && isAbsolute(offer[at+4:]) {
				return strings.TrimSpace(offer[at+4:])
			}
		}
	}
	return ""
}
