package rule

import (
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// IsMCP reports whether the rule is about MCP tools.
func (r *Rule) IsMCP() bool { return tool.IsMCP(r.Tool) }

// ToolClue returns text that the name of every tool that the rule names holds.
func (r *Rule) ToolClue() string { return longestPiece(r.Tool, `*\`) }

func (r *Rule) namesOneServer() bool {
	server := tool.Server(r.Tool)
	return server != "" && !strings.Contains(server, "*")
}

func (r *Rule) namesOneMCPTool() bool {
	return strings.Count(r.Tool, "__") >= 2 && !strings.Contains(r.Tool, "*")
}

// NamesTool reports whether the rule is about the tool: by name, by glob or by its MCP server.
func (r *Rule) NamesTool(name string) bool {
	if strings.Contains(r.Tool, "*") {
		return matchWildcard(r.Tool, name)
	}
	return r.Tool == name || r.IsMCP() && r.Tool[len(tool.MCPPrefix):] == tool.Server(name)
}

// MatchesParameter reports whether the rule reads `Tool(name:value)` and the call's input has that
// value. A tool's command, path or URL cannot be matched this way.
func (r *Rule) MatchesParameter(call scenario.Call) bool {
	name, pattern, found := strings.Cut(r.Content, ":")
	name = strings.TrimSpace(name)
	value := call.Input.Get(name)
	switch value.Kind() {
	case jsontree.String, jsontree.Number, jsontree.Boolean:
		called := tool.Named(call.Tool)
		return found && r.Tool == called.Name && !isPrimary(called, name) && matchWildcard(strings.TrimSpace(pattern), value.Text)
	default:
		return false
	}
}

// MatchesText reports whether the rule's content, in which `*` is a wildcard, covers the text.
func (r *Rule) MatchesText(text string) bool { return matchWildcard(r.Content, text) }

// MatchesSkill reports whether the rule names the skill, alone or followed by ` *` or `:*`.
func (r *Rule) MatchesSkill(skill string) bool {
	skill, name := strings.TrimPrefix(skill, "/"), strings.TrimPrefix(r.Content, "/")
	for _, mark := range []string{":*", " *"} {
		if prefix, found := strings.CutSuffix(name, mark); found {
			return strings.HasPrefix(skill, prefix)
		}
	}
	return name == skill
}

// isPrimary reports whether an input is a tool's command, path or URL.
func isPrimary(t tool.Tool, input string) bool {
	return input == t.Subject && (t.TakesPath() || t.Class == tool.Fetches || input == "command")
}
