package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// slip is a way in which a rule does not say what its author meant. The zero value is no slip.
type slip struct {
	Note
	// meant holds the rules that would say it, if that can be told.
	meant []string
	// unsaid holds them instead where they are not to be offered.
	unsaid []string
	// inert is true when the rule, as it stands, matches no call at all.
	inert bool
}

func slipped(code string, meant ...string) slip {
	return slip{Note: note("slip." + code), meant: meant}
}

func (s slip) about(args ...string) slip {
	s.Args = args
	return s
}

// mender finds the slips that show in a rule's text alone.
type mender struct {
	*engine.Policy
	tools []string
}

func newMender(p *engine.Policy) mender { return mender{p, tool.Current()} }

// maxRounds bounds how many slips are mended in one rule, and maxMeant how many rules it may become.
const maxRounds, maxMeant = 4, 16

// mend returns a rule's first slip, and what was meant with every slip mended.
func (m mender) mend(r *settings.Rule) slip {
	first := m.slipIn(r)
	for range maxRounds {
		var meant []string
		for _, text := range first.meant {
			if next := m.slipIn(respelled(r, text)); next.Code == "" {
				meant = append(meant, text)
			} else {
				meant = append(meant, next.meant...)
			}
		}
		if len(meant) > maxMeant {
			meant = nil
		}
		if slices.Equal(meant, first.meant) {
			break
		}
		first.meant = meant
	}
	return m.neverLooser(r, first)
}

func (m mender) slipIn(r *settings.Rule) slip {
	if s := lookalikeIn(r); s.Code != "" {
		return s
	}
	if s := m.slipInShape(r); s.Code != "" || r.Form == rule.WholeTool {
		return s
	}
	name, value, hasColon := strings.Cut(r.Content, ":")
	switch toolName := pathTool(r.Tool); {
	case r.Form != rule.Prefix && hasColon && name == tool.Named(r.Tool).Subject && (toolName != "" || r.Tool == tool.Bash || r.Tool == tool.PowerShell || r.Tool == tool.WebFetch):
		return slipped("mainInput", rule.Format(r.Tool, value)).about(name)
	case r.Tool == tool.Bash:
		return slipInCommand(r)
	case r.Tool == tool.PowerShell:
		return slipInPowerShell(r)
	case r.Tool == tool.WebFetch:
		return slipInDomain(r)
	case toolName == "", r.Form != rule.Prefix && hasColon && isName(name):
		return slip{}
	case toolName != r.Tool:
		s := slipped("notConsulted", toolName+r.Text[len(r.Tool):]).about(r.Tool, toolName)
		s.inert = true
		return s
	}
	return m.slipInPath(r)
}

// slipInShape looks at the tool's name and the parentheses.
func (m mender) slipInShape(r *settings.Rule) slip {
	name, _, hasContent := strings.Cut(r.Text, "(")
	rest := r.Text[len(name):]
	toolName, pattern, hasColon := strings.Cut(r.Text, ":")
	switch trimmed := strings.TrimSpace(name) + strings.TrimSpace(rest); {
	case trimmed == "":
		return slip{}
	case trimmed != r.Text:
		return slipped("spaces", trimmed)
	case hasColon && slices.Contains(m.tools, tool.Named(toolName).Name):
		s := slipped("colonForm", fromRegex(toolName, strings.TrimSpace(pattern))...)
		s.inert = true
		return s
	case r.Malformed && hasContent && name != "":
		if end := strings.LastIndexByte(rest, ')'); end >= 0 {
			rest = rest[:end] + rest[end+1:]
		}
		return slipped("parentheses", name+rest+")")
	case rest == "()", r.IsMCP() && rest == "(*)":
		return slipped("parentheses", name)
	case r.IsMCP() && r.Skipped && r.Tool == "mcp__"+tool.Server(r.Tool) && hasContent:
		return slipped("parentheses", name+"__"+r.Content)
	}
	return m.slipInTool(r, rest)
}

func (m mender) slipInTool(r *settings.Rule, content string) slip {
	if r.IsMCP() || r.Malformed || slices.Contains(m.tools, r.Tool) || pathTool(r.Tool) != "" && content != "" {
		return slip{}
	}
	program, _, _ := strings.Cut(strings.ReplaceAll(r.Tool, ":", " "), " ")
	switch toolName := nearest(r.Tool, m.tools); {
	case strings.Contains(r.Tool, "*") && program == r.Tool:
		return slip{}
	case toolName != "":
		return slipped("toolName", toolName+content).about(r.Tool, toolName)
	case strings.Contains(r.Tool, "_") && !r.Skipped:
		return slip{} // as in Claude Code's own check: apps bring tools of their own
	case pathTool(r.Tool) != "" && r.List != scenario.Allow:
		return slipped("unknownTool", pathTool(r.Tool)).about(r.Tool, engine.Version)
	case content == "" && isName(program):
		return slipped("noTool", rule.Format(tool.Bash, r.Text))
	}
	return slipped("unknownTool").about(r.Tool, engine.Version)
}

func slipInDomain(r *settings.Rule) slip {
	address, marked := strings.CutPrefix(r.Content, "domain:")
	if _, rest, isURL := strings.Cut(address, "://"); isURL {
		address = rest
	} else if !marked && strings.Contains(address, ":") {
		return slip{} // a parameter
	}
	host, _, _ := strings.Cut(strings.TrimSpace(address), "/")
	host, _, _ = strings.Cut(host, ":")
	if host == "" || "domain:"+host == r.Content || strings.HasPrefix(host, "[") {
		return slip{}
	}
	return slipped("domain", rule.Format(r.Tool, "domain:"+host))
}

func (m mender) slipInPath(r *settings.Rule) slip {
	as := func(code, pattern string) slip { return slipped(code, rule.Format(r.Tool, pattern)) }
	pattern := r.Content
	if inWindowsSpelling(r) {
		if pattern = r.PosixContent(); !m.Disk.Windows {
			return as("windowsPath", pattern)
		}
	}
	first, rest, _ := strings.Cut(pattern, "/")
	switch choices := expand(pattern, "{,}"); {
	case strings.TrimSpace(pattern) != pattern && strings.TrimSpace(pattern) != "":
		return as("spaces", strings.TrimSpace(pattern))
	case r.Form == rule.Prefix:
		return as("pathPrefix", strings.TrimSuffix(pattern, ":*")+"*")
	case pattern[0] == '^' || strings.HasSuffix(pattern, "$") || strings.Contains(pattern, ".*") && strings.Contains(pattern, `\.`):
		return slipped("regex", fromRegex(r.Tool, pattern)...)
	case len(choices) > 1:
		return slipped("braces", formatAll(r.Tool, choices)...)
	case ascii.Listed("$HOME ${HOME} %USERPROFILE%", first):
		return as("variable", "~/"+rest).about(first)
	case ascii.Listed("$CLAUDE_PROJECT_DIR ${CLAUDE_PROJECT_DIR} $PWD", first):
		return as("variable", "./"+rest).about(first)
	case first == ".." && m.Disk.Cwd == scenario.DefaultCwd:
		return as("parentUnknown", "/"+m.Disk.Abs(pattern)).withheld()
	case first == "..":
		return as("parent", "/"+m.Disk.Abs(pattern))
	case first == "" && m.startsAtRoot(r, rest):
		return as("singleSlash", "/"+pattern)
	}
	return slip{}
}

// topFolders are the names at the root of a file system. Projects often have the same names as
// sharedFolders, so one of those counts only with one of systemNames after it.
const (
	topFolders    = "home Users root etc tmp var usr opt mnt private dev proc Volumes Library System c d C D"
	sharedFolders = "private dev c d"
	systemNames   = "etc tmp var null shm Users Windows"
)

// startsAtRoot reports whether the text after a rule's one slash was surely meant as an absolute path.
func (m mender) startsAtRoot(r *settings.Rule, rest string) bool {
	names := strings.Split(rest+"/", "/")
	exists, assumed := m.Disk.HasFolder(anchorOf(m.Policy, r) + "/" + names[0])
	return ascii.Listed(topFolders, names[0]) && (!ascii.Listed(sharedFolders, names[0]) || ascii.Listed(systemNames, names[1])) && (!exists || assumed)
}

func formatAll(toolName string, contents []string) []string {
	rules := make([]string, len(contents))
	for i, content := range contents {
		rules[i] = rule.Format(toolName, content)
	}
	return rules
}

// expand writes out the first group of alternatives in a text. marks opens, separates and closes them.
func expand(text, marks string) []string {
	before, rest, _ := strings.Cut(text, marks[:1])
	group, after, closed := strings.Cut(rest, marks[2:])
	choices := strings.Split(group, marks[1:2])
	if !closed || len(choices) < 2 || len(choices) > maxMeant {
		return []string{text}
	}
	for i := range choices {
		choices[i] = before + choices[i] + after
	}
	return choices
}

// fromRegex returns the rules that say what a regular expression does, or none if it is too intricate.
func fromRegex(toolName, pattern string) []string {
	pattern = strings.TrimSuffix(strings.TrimPrefix(pattern, "^"), "$")
	if pattern == ".*" || pattern == "*" {
		return []string{toolName}
	}
	if pathTool(toolName) != "" {
		if rest, anywhere := strings.CutPrefix(pattern, ".*"); anywhere {
			pattern = "//**/*" + rest
		}
		if folder, found := strings.CutSuffix(pattern, "/.*"); found {
			pattern = folder + "/**"
		}
	}
	pattern = strings.NewReplacer(`\.`, ".", ".*", "*", ".+", "*", `\s+`, " ", `\s`, " ").Replace(pattern)
	if strings.ContainsAny(pattern, `\[+?`) {
		return nil
	}
	return formatAll(toolName, expand(pattern, "(|)"))
}
