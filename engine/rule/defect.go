package rule

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"permplay/engine/tool"
)

// Defect returns the problem code for a rule that Claude Code skips, or "" for a sound one.
// Allow rules are held to more than deny and ask rules.
func (r *Rule) Defect(allow bool) string {
	first, _ := utf8.DecodeRuneInString(r.Tool)
	switch {
	case strings.TrimSpace(r.Text) == "":
		return "problem.ruleEmpty"
	case r.Malformed:
		return "problem.ruleParentheses"
	case r.Content == "" && strings.HasSuffix(r.Text, "()"):
		return "problem.ruleEmptyParentheses"
	case allow && strings.Contains(r.Tool, "*") && !r.namesOneServer():
		return "problem.ruleAllowGlob"
	case r.IsMCP():
		if r.Content != "" && (allow || !r.namesOneMCPTool() || !strings.Contains(r.Content, ":")) {
			return "problem.ruleMCPContent"
		}
	case unicode.IsLower(first) && !strings.Contains(r.Tool, "_"):
		return "problem.ruleLowerCase"
	case r.Form != WholeTool:
		return r.contentDefect()
	}
	return ""
}

func (r *Rule) contentDefect() string {
	switch r.Tool {
	case tool.Bash:
		if r.Content == ":*" {
			return "problem.ruleEmptyPrefix"
		}
	case tool.WebFetch:
		if strings.Contains(r.Content, "://") || !strings.HasPrefix(r.Content, domainPrefix) {
			return "problem.ruleDomain"
		}
	case tool.WebSearch:
		if strings.ContainsAny(r.Content, "*?") {
			return "problem.ruleSearchWildcard"
		}
	case tool.Read, tool.Edit, tool.Write, tool.Glob, tool.Notebook, "NotebookRead", "Cd":
		if strings.Contains(r.Content, ":*") {
			return "problem.rulePathPrefix"
		}
	}
	return ""
}
