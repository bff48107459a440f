package paste

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// A session marks each call with a bullet, and its result with a hook.
const (
	bullets = "\u23fa\u25cf"
	hook    = "\u23bf"
)

// margin is the room that those marks take on a line.
const margin = 7

// readSession reads the calls that a session lists: `Bash(…)` behind a bullet, or a command behind `$`.
func (r *Reading) readSession(text string) bool {
	lines := screenLines(text)
	width := screenWidth(lines)
	for at, line := range lines {
		start := strings.TrimSpace(line)
		command, isCommand := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(start, hook)), "$ ")
		if isCommand && strings.HasPrefix(start, hook) {
			r.add(scenario.Bash(r.unwrap(continued(command, lines[at+1:]), width-margin)))
		} else if strings.IndexAny(start, bullets) == 0 {
			// What Claude says stands behind a bullet too, and must leave no doubts.
			trial := Reading{}
			shown := trial.unwrap(continued(strings.TrimLeft(start, bullets+"\ufe0e\ufe0f "), lines[at+1:]), width-margin)
			if call, found := trial.shownCall(shown); found {
				r.add(call)
				for _, doubt := range trial.Doubts {
					r.doubt(doubt)
				}
			}
		}
	}
	return len(r.Shown.Calls) > 0
}

// deniedCall reads the command out of the error that a session shows for a denial.
func deniedCall(line string) (scenario.Call, bool) {
	line, opens := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(strings.TrimPrefix(line, hook)), "Error: "), "Permission to use ")
	line, closes := strings.CutSuffix(line, " has been denied.")
	name, command, hasCommand := strings.Cut(line, " with command ")
	return scenario.NewCall(name, command), opens && closes && hasCommand
}

// continued returns a line with those below it that carry it on.
func continued(first string, below []string) []string {
	end := 0
	for ; end < len(below) && indent(below[end]) > 1; end++ {
		line := strings.TrimSpace(below[end])
		if line == "" || strings.IndexAny(line, bullets+hook) == 0 || strings.HasPrefix(line, "Waiting") || line == "Running…" {
			break
		}
	}
	return append([]string{first}, dedent(below[:end])...)
}

// shownCall reads one call as a session shows it. Unlike a typed line, other text is no command.
func (r *Reading) shownCall(shown string) (scenario.Call, bool) {
	if call, found := r.shownMCP(shown); found {
		return call, true
	}
	name, input, hasInput := strings.Cut(shown, "(")
	if end := strings.LastIndex(input, ")"); end >= 0 {
		input = input[:end]
	}
	if strings.HasSuffix(input, "…") {
		r.doubt("paste.doubt.cut")
	}
	switch name {
	case "Search":
		call := scenario.NewCall(tool.Grep, quotedAfter(input, "path: "))
		call.Input.SetString("pattern", quotedAfter(input, "pattern: "))
		return call, true
	case "Web Search":
		input = quotedAfter(input, "")
	case tool.Read:
		input, _, _ = strings.Cut(input, " · ") // the lines that were read follow
	}
	line := name + "(" + input + ")"
	call := scenario.ReadCall(line)
	// A subagent is shown with its task, which is not its name.
	return call, hasInput && call.Subject() != line && tool.Named(call.Tool).Name != tool.Agent
}

// shownMCP reads `server - tool (MCP)`, and `server — Tool Name Tool: (MCP)`, whose real name is a guess.
func (r *Reading) shownMCP(shown string) (scenario.Call, bool) {
	head, _, isMCP := strings.Cut(shown, " (MCP)")
	head, _, _ = strings.Cut(strings.TrimSuffix(head, " Tool:"), "(")
	server, title, named := strings.Cut(strings.NewReplacer(" — ", " - ", " – ", " - ").Replace(head), " - ")
	if !named {
		server, title, named = strings.Cut(head, ":")
	}
	if !isMCP || !named || title == "" {
		return scenario.Call{}, false
	}
	name := strings.ToLower(title[:1]) + title[1:]
	if strings.ContainsAny(title, " -") {
		name = strings.ToLower(title)
	}
	if name != title {
		r.doubt("paste.doubt.mcpName")
	}
	return scenario.NewCall(tool.MCPPrefix+strings.Map(nameCharacter, server+"__"+name), ""), true
}

func nameCharacter(c rune) rune {
	if strings.ContainsRune(ascii.Letters+ascii.Digits+"-", c) {
		return c
	}
	return '_'
}

// quotedAfter returns the first quoted text behind a label.
func quotedAfter(text, label string) string {
	_, rest, _ := strings.Cut(text, label+`"`)
	quoted, _, _ := strings.Cut(rest, `"`)
	return quoted
}
