package advise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Example returns an everyday call that the rule, by itself, matches, if it can make one up.
func Example(p *engine.Policy, r *settings.Rule) (scenario.Call, bool) {
	call := example(p, r)
	return call, matches(p, r, call)
}

// filler stands for a wildcard in an example.
const filler = "example"

// operands gives what people usually put after a command.
var operands = [...][2]string{
	{"rm", "build"}, {"git push", "origin main"}, {"git reset", "HEAD~1"}, {"git commit", "-m wip"}, {"git add", "src"},
	{"git clean", "src"}, {"curl", "https://example.com"}, {"wget", "https://example.com"}, {"sudo", "make install"},
	{"Remove-Item", "build"}, {"Invoke-WebRequest", "https://example.com"}, {"Invoke-RestMethod", "https://example.com"},
}

func operandOf(command string) string {
	for _, entry := range operands {
		if strings.HasPrefix(command+" ", entry[0]+" ") {
			return entry[1]
		}
	}
	return filler
}

// example makes up a call from a rule's text, unchecked.
func example(p *engine.Policy, r *settings.Rule) scenario.Call {
	subject := fill(r.Content)
	switch {
	case r.Form == rule.WholeTool && r.IsMCP() && r.Tool == "mcp__"+tool.Server(r.Tool):
		return scenario.NewCall(fill(r.Tool)+"__"+filler, "")
	case r.Tool == tool.WebFetch:
		subject = "https://" + strings.TrimPrefix(subject, "domain:")
		if r.Form == rule.WholeTool {
			subject = "https://example.com"
		}
	case r.Form == rule.WholeTool:
		subject = filler
	case isPathRule(r):
		subject = fill(strings.ReplaceAll(pathOf(p, r), "**/", ""))
	case r.Tool == tool.Bash:
		subject = exampleCommand(r)
	case r.Tool == tool.PowerShell:
		if subject = exampleCommand(r); r.Form == rule.Wildcard {
			subject = strings.ReplaceAll(subject, `\\`, `\`)
		}
	default:
		subject, _ = stem(r)
	}
	return scenario.NewCall(fill(r.Tool), subject)
}

func exampleCommand(r *settings.Rule) string {
	command, wildcard := stem(r)
	switch r.Form {
	case rule.Exact:
		return r.Content
	case rule.Wildcard:
		command = strings.TrimSpace(fill(strings.TrimPrefix(command, "*")))
	case rule.Prefix, rule.WholeTool:
	}
	last := command[strings.LastIndexByte(command, ' ')+1:]
	switch operand := operandOf(command); {
	case wildcard == "*" && strings.HasSuffix(command, "/"):
		return command + filler
	case wildcard == "", wildcard == "*" && operand == filler, strings.ContainsAny(last, "/~.") && last != command:
		return command
	default:
		return command + " " + operand
	}
}

// fill puts a word in the place of each wildcard, unless it ends a word anyway.
func fill(pattern string) string {
	var out []byte
	for i, piece := range strings.Split(strings.ReplaceAll(pattern, "**", "*"), "*") {
		if i > 0 && (out == nil || strings.IndexByte(" /._:=-", out[len(out)-1]) >= 0) {
			out = append(out, filler...)
		}
		out = append(out, piece...)
	}
	return string(out)
}

// pathOf returns a path rule's pattern as a call would spell it.
func pathOf(p *engine.Policy, r *settings.Rule) string {
	pattern := r.Content
	if p.Disk.Windows {
		pattern = r.PosixContent()
	}
	if pattern = strings.TrimPrefix(pattern, "./"); strings.HasSuffix(pattern, "/") {
		pattern += "*"
	}
	switch anchor := anchorOf(p, r); {
	case strings.HasPrefix(pattern, "//"):
		return pattern[1:]
	case !strings.HasPrefix(pattern, "/"):
		return pattern
	case anchor == p.Disk.Cwd:
		return pattern[1:]
	default:
		return path.Join(anchor, pattern)
	}
}

// anchorOf returns the folder at which a rule's single leading slash starts.
func anchorOf(p *engine.Policy, r *settings.Rule) string {
	return p.Sources.In(r.File.Scope).Anchor(p.Disk)
}

// operandAfter returns the usual operands of a command, less those that it has or that come next.
func operandAfter(words []string, next string) string {
	usual := strings.Fields(operandOf(strings.Join(words, " ")))
	has := strings.Join(words, " ") + " " + next
	return strings.Join(slices.DeleteFunc(usual, func(word string) bool { return ascii.Listed(has, word) }), " ")
}

// filled puts everyday words in the place of a pattern's wildcards.
func filled(pattern []string) []string {
	words := make([]string, len(pattern))
	for i, word := range pattern {
		next := ""
		if i+1 < len(pattern) {
			next = pattern[i+1]
		}
		switch subcommand := subcommandFor(words[:i], next); {
		case word != "*":
			words[i] = fill(word)
		case subcommand != "":
			words[i] = subcommand
		case i == 1 && isName(next) && globalOption(words[0]) != "":
			words[i] = globalOption(words[0])
		default:
			words[i] = cmp.Or(operandAfter(words[:i], next), filler)
		}
	}
	return words
}

// usedWith gives the command that an option or a pipe is best known from.
var usedWith = [...][2]string{
	{"--no-verify", "git commit"}, {"--amend", "git commit"}, {"--force", "git push"}, {"-f", "git push"}, {"--force-with-lease", "git push"},
	{"--hard", "git reset"}, {"-D", "git branch"}, {"--privileged", "docker run"}, {"-auto-approve", "terraform apply"},
	{"--all", "kubectl delete pods"}, {"-g", "npm install"}, {"--global", "git config"}, {"|", "curl https://example.com"},
}

// subcommandFor returns what must stand between some words and an option to make a command, or "".
func subcommandFor(before []string, option string) string {
	for _, pair := range usedWith {
		if rest, found := strings.CutPrefix(pair[1], strings.Join(append(slices.Clip(before), ""), " ")); found && pair[0] == option {
			return rest
		}
	}
	if len(before) == 1 && ascii.Listed(hasSubcommands, before[0]) && strings.HasPrefix(option, "-") {
		return filler
	}
	return ""
}
