package advise

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// bashParameters are the inputs that a rule may name, as in `Bash(run_in_background:true)`.
const bashParameters = "command timeout description run_in_background dangerouslyDisableSandbox"

// slipInCommand reads only what stands before the first quote: saved commands hold all kinds of text.
func slipInCommand(r *settings.Rule) slip {
	text, wildcard := stem(r)
	head := r.Content[:strings.IndexAny(r.Content+`"`, `"'`)]
	words := strings.Fields(head)
	switch trimmed := strings.TrimSpace(text); {
	case len(words) == 0 || trimmed == "":
		return slip{}
	case trimmed != text:
		return slipped("spaces", rule.Format(r.Tool, trimmed+wildcard))
	case isRegex(head, words):
		return slipped("regex", fromRegex(r.Tool, r.Content)...)
	case r.Form == rule.Prefix && (text[0] == '*' || strings.Contains(head, " * ")):
		return literalStar(r)
	}
	verb := verbOf(words)
	name, operand, _ := strings.Cut(verb, ":")
	if name == verb && r.List != scenario.Allow {
		return colonAfterOption(r, words)
	}
	switch before, after, _ := strings.Cut(r.Content, name+":"); {
	case !isName(name) || name == verb || ascii.Listed(bashParameters, name) || after == "*" || strings.HasPrefix(operand, "/"):
		return slip{}
	case operand == "*":
		return colonInMiddle(r)
	case r.List == scenario.Allow || strings.HasPrefix(after, "-") || strings.Contains(after, "*"):
		return slipped("colon", rule.Format(r.Tool, before+name+" "+after))
	default:
		return slipped("colon", formatAll(r.Tool, []string{before + name + " " + after, before + name + " * " + after})...)
	}
}

// colonAfterOption finds `rm -rf:/` and `git push --force:main`. Other programs have options such as `-c:v`.
func colonAfterOption(r *settings.Rule, words []string) slip {
	for _, word := range words[1:] {
		option, operand, _ := strings.Cut(word, ":")
		if ascii.Listed("rm chmod chown git", words[0]) && isOption(option) && !strings.ContainsAny(option, "=L") && operand != "" && operand != "*" {
			return slipped("colon", rule.Format(r.Tool, strings.Replace(r.Content, word, option+" "+operand, 1)))
		}
	}
	return slip{}
}

// verbOf returns the word that says what a command does: its subcommand, or else its program.
func verbOf(words []string) string {
	if len(words) > 1 && ascii.Listed(hasSubcommands, words[0]) {
		return words[1]
	}
	return words[0]
}

func literalStar(r *settings.Rule) slip {
	text, _ := stem(r)
	return slipped("literalStar", formatAll(r.Tool, []string{text, text + " *"})...)
}

func colonInMiddle(r *settings.Rule) slip {
	return slipped("colonInMiddle", rule.Format(r.Tool, strings.ReplaceAll(r.Content, ":*", " *")))
}

// isRegex looks for what a regular expression has and a command does not. `ls .*` and `cat a.*` are commands.
func isRegex(head string, words []string) bool {
	last := words[len(words)-1]
	return head[0] == '^' || strings.HasPrefix(head, ".*") || strings.Contains(head, `\s+`) ||
		strings.HasSuffix(verbOf(words), ".*") || last[0] == '-' && strings.HasSuffix(last, ".*") && !strings.Contains(last, "=") ||
		len(words) > 2 && last == ".*" && ascii.Listed(hasSubcommands, words[0]) && words[1] != "add" ||
		strings.HasPrefix(verbOf(words), "(") && len(expand(verbOf(words), "(|)")) > 1
}
