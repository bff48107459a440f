package scenario

import (
	"cmp"
	"fmt"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/tool"
)

// ParseCall reads Tool(subject), Tool() or Tool {json}. Any other text is a command.
func ParseCall(text string) (Call, error) {
	end := strings.IndexAny(text, "( ")
	if end < 0 || !isToolName(text[:end]) {
		return Bash(text), nil
	}
	name, rest := text[:end], text[end:]
	switch {
	case strings.HasPrefix(rest, " {"):
		input, err := jsontree.Parse(rest)
		if err != nil {
			return Call{}, fmt.Errorf("the input of %s is not JSON: %w", name, err)
		}
		return Call{Tool: name, Input: input}, nil
	case rest[0] != '(' || !strings.HasSuffix(rest, ")"):
		return Bash(text), nil
	case rest == "()":
		return Call{Tool: name, Input: jsontree.NewObject()}, nil
	case tool.Named(name).Subject == "":
		return Call{}, fmt.Errorf("%s has no main input: write %[1]s() or %[1]s {…}", name)
	}
	return NewCall(name, rest[1:len(rest)-1]), nil
}

func isToolName(word string) bool {
	const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	plain := strings.Trim(word, capitals+strings.ToLower(capitals)+"0123456789_-") == ""
	return plain && (strings.IndexAny(word, capitals) == 0 || tool.IsMCP(word))
}

// shownAs pairs the names under which a session shows some tools with their real ones.
var shownAs = [...][2]string{{"Update(", "Edit("}, {"Create(", "Write("}, {"Fetch(", "WebFetch("}, {"Web Search(", "WebSearch("}}

// ReadCall reads a line that someone typed or copied as a call of any tool. Beside the forms of ParseCall, it
// takes a tool's bare name, a tool as a session shows it, and a URL. It never fails: the rest is a command.
func ReadCall(line string) Call {
	text := strings.TrimSpace(strings.TrimLeft(line, " \t\u23fa\u25cf"))
	for _, pair := range shownAs {
		if rest, found := strings.CutPrefix(text, pair[0]); found {
			text = pair[1] + rest
		}
	}
	name := text[:strings.IndexAny(text+" ", "( \t\n")]
	server, action, _ := strings.Cut(text, " - ")
	shownMCP := tool.MCPPrefix + server + "__" + action[:strings.IndexAny(action+" ", "( ")]
	switch call, err := ParseCall(text); {
	case !strings.ContainsAny(text, " \t\n") && (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")):
		return NewCall(tool.WebFetch, text)
	case action != "" && strings.Contains(action, " (MCP)") && isToolName(shownMCP):
		return NewCall(shownMCP, "")
	case !isToolName(name) || !tool.IsMCP(name) && !tool.IsBuiltIn(name):
		return Bash(line)
	case err != nil, name == text, tool.IsMCP(name) && call.Tool != name:
		return NewCall(name, "")
	case call.Tool != name:
		return Bash(line)
	case name == tool.WebFetch && call.Subject() != "" && !strings.Contains(call.Subject(), "://"):
		_, host, _ := strings.Cut(call.Subject(), "domain:")
		return NewCall(name, "https://"+cmp.Or(host, call.Subject()))
	default:
		return call
	}
}
