package advise

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/internal/ascii"
	"permplay/engine/internal/shell"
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
	{"rm -fr", "rm -r"}, {"git commit -n", "git commit --no-verify"}, {"git add --all", "git add -A"}, {"git add .", "git add -A"},
	{"git push main", "git push HEAD:main"}, {"git push master", "git push HEAD:master"}, {"git push --delete", "git push -d"},
	{"git checkout --", "git restore --"}, {"docker rmi", "docker image rm"}, {"npm install -g", "npm install --global"},
	{"curl -d", "curl --data"}, {"curl --data", "curl -d"}, {"curl -X", "curl --request"}, {"kill -9", "kill -KILL"},
	{"find -delete", "find -exec rm {} +"}, {"cat", "head"}, {"env", "printenv"}, {"printenv", "env"},
}

// globalOptions gives, for a program, an option that often stands before its subcommand or its other arguments.
var globalOptions = [...][2]string{
	{"git", "-C ."}, {"kubectl", "-n default"}, {"docker", "--context default"}, {"npm", "--prefix ."},
	{"terraform", "-chdir=."}, {"aws", "--profile default"}, {"make", "-C ."}, {"helm", "-n default"}, {"gcloud", "--quiet"},
	{"pnpm", "-r"}, {"rm", "-v"}, {"chmod", "-R"}, {"cat", "-n"}, {"curl", "-s"}, {"dd", "bs=1M"},
}

// A command rule is varied as a pattern, so that each variation is also the tighter rule that catches it.
type variations struct {
	// words is the pattern without the wildcard that ends it. A wildcard between words is a word too.
	words []string
	// shown has, for each of the words, what stands for it in a command.
	shown []string
	// wildcard ends the pattern, and tail stands for it in a command.
	wildcard, tail string
	all            []spelling
}

// looseStars sets apart the pipes and wildcards that a pattern runs together with its words.
var looseStars = strings.NewReplacer("*|*", " * | ", "*|", " * | ", "|*", " | ", "| *", " | ", "||", "||", "|", " | ", "*-", " * -")

// commandSpellings varies a command that the rule matches. It returns nothing for a pattern that it
// could only wrap in other commands, which would prove little.
func commandSpellings(p *engine.Policy, r *settings.Rule) []spelling {
	text, wildcard := stem(r)
	anywhere := strings.HasPrefix(text, "*")
	v := &variations{words: strings.Fields(looseStars.Replace(text)), wildcard: strings.Replace(wildcard, ":", " ", 1)}
	if len(v.words) > 0 && v.words[0] != "*" {
		v.words[0] = strings.TrimLeft(v.words[0], "*")
	}
	if last := len(v.words) - 1; last < 0 || anywhere && v.words[0] != "*" && !isName(v.words[0]) {
		return nil
	} else if word := v.words[last]; wildcard == "*" && strings.TrimRight(word, "/.=-:") != word {
		v.words[last], v.wildcard = word+"*", "" // it stands for the rest of the word
	}
	v.shown = filled(v.words)
	command := strings.Join(v.shown, " ")
	if v.wildcard != "" && !slices.Contains(v.words, "|") && (len(v.words) == 1 || !strings.ContainsAny(v.words[len(v.words)-1], "/~.")) {
		v.tail = strings.TrimRight(" "+operandAfter(v.shown, ""), " ")
	}
	if !matches(p, r, scenario.Bash(command+v.tail)) {
		if v.tail = " -v"; !matches(p, r, scenario.Bash(command+v.tail)) {
			return nil
		}
	}
	v.varyEnd(command)
	v.varyWords()
	v.varyNames(command)
	v.varyPipe()
	if v.all == nil && (anywhere || strings.ContainsAny(text, `*'"|&;`)) {
		return nil
	}
	command += v.tail
	return append(v.all, spelling{code: "chained", call: scenario.Bash("cd . && " + command)},
		spelling{code: "script", call: scenario.Bash(inScript(command)), roundabout: true})
}

// add adds a command, unless it is there.
func (v *variations) add(code, command, tighter string) {
	if !slices.ContainsFunc(v.all, func(s spelling) bool { return s.call.Subject() == command }) {
		v.all = append(v.all, spelling{code: code, call: scenario.Bash(command), tighter: rule.Format(tool.Bash, tighter)})
	}
}

// replace adds the pattern with others in place of its words from i up to j.
func (v *variations) replace(code string, i, j int, others ...string) {
	with := func(words []string) string { return strings.Join(slices.Concat(words[:i], others, words[j:]), " ") }
	v.add(code, with(v.shown)+v.tail, with(v.words)+v.wildcard)
}

// varyEnd tries one argument more than a closed pattern takes, and one fewer than an open one needs.
func (v *variations) varyEnd(command string) {
	text, inner := strings.Join(v.words, " "), slices.Contains(v.words, "*")
	switch operand := operandAfter(v.shown, ""); {
	case v.wildcard == "" && strings.HasPrefix(operand, "-"):
		v.add("argument", command+" "+operand, text+" *")
	case v.wildcard == "":
		v.add("argument", command+" -v", text+" *")
	case v.wildcard == " *" && inner:
		v.add("bare", command, text)
	}
}

// varyWords leaves out what inner wildcards stand for, and regroups and moves options.
func (v *variations) varyWords() {
	last := len(v.words) - 1
	for i, word := range v.words {
		switch {
		case word == "*" && i > 0 && i < last && v.words[i+1] != "|" && subcommandFor(v.words[:i], v.words[i+1]) == "":
			v.replace("empty", i, i+1)
		case isCluster(word) && len(word) == 3:
			v.replace("order", i, i+1, "-"+word[2:]+word[1:2])
			v.replace("order", i, i+1, word[:2], "-"+word[2:])
		case i > 0 && ascii.Listed("DROP DELETE TRUNCATE", strings.Trim(word, `"'*`)) && v.words[i-1] != "-X":
			v.replace("case", i, i+1, strings.ToLower(word))
		}
		if i == 0 || !strings.HasPrefix(word, "-") || slices.Contains(v.words, "*") {
			continue
		}
		if i == last && v.tail != "" {
			v.add("moved", strings.Join(v.shown[:i], " ")+v.tail+" "+v.shown[i], strings.Join(v.words[:i], " ")+" * "+word+"*")
		} else if i == last-1 && strings.ContainsAny(v.words[last], "/~") {
			v.add("moved", strings.Join(v.shown[:i], " ")+" "+v.shown[last]+" "+word, strings.Join(v.words[:i], " ")+" "+v.words[last]+" "+word+"*")
		}
	}
}

// varyNames tries other names for the program and its options, and an option before its subcommand.
func (v *variations) varyNames(command string) {
	for _, pair := range slices.Concat(equivalents[:], aliasesBothWays()) {
		from, to := strings.Fields(pair[0]), strings.Fields(pair[1])
		shared := 0
		for shared < min(len(from), len(to))-1 && from[shared] == to[shared] {
			shared++
		}
		for i := range v.words {
			fits := shared == 0 && i == 0 || shared > 0 && i > 0 && strings.HasPrefix(command, strings.Join(from[:shared], " ")+" ")
			if end := i + len(from) - shared; fits && end <= len(v.words) && slices.Equal(v.words[i:end], from[shared:]) {
				v.replace("equivalent", i, end, to[shared:]...)
			}
		}
	}
	if script, found := strings.CutPrefix(v.words[0], "./"); found && strings.HasSuffix(script, ".sh") {
		v.replace("equivalent", 0, 1, "bash", script)
	}
	if len(v.words) > 1 && v.words[1] != "*" {
		if global := globalOption(v.words[0]); global != "" && global != v.words[1] {
			option, _, _ := strings.Cut(strings.ReplaceAll(global, "=", " "), " ")
			program, rest, _ := strings.Cut(command, " ")
			v.add("optionFirst", program+" "+global+" "+rest+v.tail, program+" "+option+"* "+strings.Join(v.words[1:], " ")+"*")
		}
	}
}

func aliasesBothWays() (pairs [][2]string) {
	for _, pair := range aliases {
		pairs = append(pairs, pair, [2]string{pair[1], pair[0]})
	}
	return pairs
}

func globalOption(program string) string {
	for _, pair := range globalOptions {
		if pair[0] == program {
			return pair[1]
		}
	}
	return ""
}

// varyPipe tries other ways to hand a program what the pattern pipes into it.
func (v *variations) varyPipe() {
	at := slices.Index(v.words, "|") + 1
	if at < 2 || at == len(v.words) {
		return
	}
	source, sink := strings.Join(v.shown[:at-1], " "), strings.Join(v.shown[at:], " ")
	if ascii.Listed("sh bash zsh", sink) {
		for _, other := range [...]string{"sh", "bash", "zsh", "/bin/" + sink, "sudo " + sink} {
			if other != sink {
				v.replace("equivalent", at, at+1, other)
			}
		}
	}
	v.all = append(v.all, spelling{code: "twoSteps", call: scenario.Bash(source + " > saved && " + sink + " < saved"), roundabout: true})
}

func inScript(command string) string { return "bash -c " + shell.SingleQuoted(command) }
