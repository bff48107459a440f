package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// equivalents pairs the start of a command with another that does much the same.
var equivalents = [...][2]string{
	{"rm -rf", "rm -Rf"}, {"rm -rf", "rm -r"}, {"rm -rf", "rm --recursive --force"}, {"rm -r", "rm -R"}, {"rm -r", "rm -fr"},
	{"git push --force", "git push -f"}, {"git push -f", "git push --force"},
	{"git push --force", "git push --force-with-lease"}, {"git push -f", "git push --force-with-lease"},
	{"git clean -f", "git clean -df"}, {"git commit --no-verify", "git commit -n"},
	{"git add -A", "git add --all"}, {"git branch -D", "git branch --delete --force"},
	{"npm publish", "pnpm publish"}, {"pip install", "python3 -m pip install"},
	{"docker rm", "docker container rm"}, {"chmod 777", "chmod a+rwx"}, {"terraform destroy", "terraform apply -destroy"},
	{"curl", "wget"}, {"wget", "curl"},
}

// globalOptions gives, for a program, an option that often stands before its subcommand.
var globalOptions = [...][2]string{
	{"git", "-C ."}, {"kubectl", "-n default"}, {"docker", "--context default"}, {"npm", "--prefix ."},
	{"terraform", "-chdir=."}, {"aws", "--profile default"}, {"make", "-C ."},
}

// commandSpellings varies a command that the rule matches.
func commandSpellings(r *settings.Rule, command string) []spelling {
	text, wildcard := stem(r)
	if text = strings.Trim(text, "* "); strings.ContainsAny(text, "*'\"|&;") || text == "" {
		return []spelling{{code: "script", call: scenario.Bash(inScript(command)), roundabout: true}}
	}
	if wildcard == ":*" {
		wildcard = " *"
	}
	var all []spelling
	tail := strings.TrimPrefix(command, text)
	add := func(code, command, tighter string) {
		all = append(all, spelling{code: code, call: scenario.Bash(command), tighter: rule.Format(tool.Bash, tighter)})
	}
	respell := func(code, other string) { add(code, other+tail, other+wildcard) }
	if wildcard == "" {
		add("argument", command+" -v", text+" *")
	}
	words := strings.Fields(text)
	for i, word := range words {
		with := func(others ...string) string { return strings.Join(slices.Concat(words[:i], others, words[i+1:]), " ") }
		if isCluster(word) && len(word) == 3 {
			respell("order", with("-"+word[2:]+word[1:2]))
			respell("order", with(word[:2], "-"+word[2:]))
		}
		if i > 0 && i == len(words)-1 && word[0] == '-' && tail != "" {
			add("moved", with()+tail+" "+word, with("*", word+"*"))
		}
	}
	for _, pair := range equivalents {
		if rest, found := strings.CutPrefix(text+" ", pair[0]+" "); found {
			respell("equivalent", strings.TrimSpace(pair[1]+" "+rest))
		}
	}
	for _, other := range renamed(text) {
		respell("equivalent", other.command)
	}
	for _, pair := range globalOptions {
		if rest, found := strings.CutPrefix(text, pair[0]+" "); found {
			option, _, _ := strings.Cut(strings.ReplaceAll(pair[1], "=", " "), " ")
			add("optionFirst", pair[0]+" "+pair[1]+" "+rest+tail, pair[0]+" "+option+"* "+rest+"*")
		}
	}
	return append(all, spelling{code: "script", call: scenario.Bash(inScript(command)), roundabout: true})
}

func inScript(command string) string {
	return "bash -c '" + strings.ReplaceAll(command, "'", `'\''`) + "'"
}

// offerHook writes a hook for a rule with options. No list of rules has them in every order; a hook
// can look for each one by itself.
func (h *Hold) offerHook(p *engine.Policy) {
	text, _ := stem(h.Rule)
	script := blockingScript(text)
	helps := slices.ContainsFunc(h.Gaps, func(g Gap) bool { return among("advice.gap.order advice.gap.moved", g.Code) })
	off := p.Sources.Setting("disableAllHooks").True() || p.Sources.Setting("allowManagedHooksOnly").True()
	if !helps || off || !takesEdits(p, home(h.Rule)) || script == "" {
		return
	}
	handler := jsontree.NewObject().SetString("type", "command").SetString("command", script)
	group := jsontree.NewObject().SetString("matcher", tool.Bash).Set("hooks", jsontree.NewArray(handler))
	h.Hook = Fix{Note: note("fix.hook"), Edits: []Edit{{Scope: home(h.Rule), Into: []string{"hooks", "PreToolUse"}, New: []string{group.Indented()}}}}
}

// blockingScript returns a shell line that exits with 2 when one command has all the words of text,
// in any order. It returns "" unless they are plain words and options.
func blockingScript(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789 -") != "" {
		return ""
	}
	pipeline := []string{"jq -r .tool_input.command", `tr ';&|' '\n\n\n'`}
	for _, word := range options(strings.Fields(text)) {
		pattern := `\b` + word + `( |$)`
		if word[0] == '-' {
			pattern = " " + word + `\b`
		}
		if isCluster(word) {
			pattern = " -[a-zA-Z]*" + strings.Replace(word[1:], "r", "[rR]", 1)
		}
		for _, pair := range synonyms {
			if word == pair[0] {
				pattern += "| " + pair[1]
			}
		}
		pipeline = append(pipeline, "grep -E '"+pattern+"'")
	}
	return strings.Join(pipeline, " | ") + " >&2 && exit 2; exit 0"
}
