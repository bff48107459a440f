package rule

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
	"permplay/engine/tool"
)

// runner says how a program comes to run other code, as far as auto mode is concerned. An allow rule
// for one is narrow only if it goes on to name what is run, and that is no open-ended runner itself.
type runner struct {
	// fixedCode is the option that takes code. With exactly one word after it, a rule is narrow.
	fixedCode string
	// modules is true where `-m` runs one.
	modules bool
	// subcommands run their operand in turn.
	subcommands string
	// options may stand before the operand; any other makes a rule broad. A final `=` marks a valued one.
	options string
	// operands counts the words before what is run, such as a host or a duration.
	operands int
	// timed is true where that operand must be a duration.
	timed bool
	// alwaysBroad programs have no narrow rule, and exactOnly ones none with a wildcard.
	alwaysBroad, exactOnly bool
	// remote programs are narrow once their operands are fixed and anything follows.
	remote bool
}

// runners gives each group of space-separated programs its ways.
var runners = byName(map[string]runner{
	"python pythonw pypy py":                            {fixedCode: "-c", modules: true},
	"bash sh zsh fish dash ksh mksh csh tcsh ash rbash": {fixedCode: "-c"},
	"node nodejs ruby perl lua osascript":               {fixedCode: "-e"},

	"bun":  {fixedCode: "-e", subcommands: "run x exec repl"},
	"deno": {subcommands: "run task eval repl serve x"},
	"tsx":  {subcommands: "watch"},

	"php tclsh wish expect pwsh powershell cscript wscript mshta rundll32 npx bunx pnpx busybox toybox": {},
	"eval exec source command builtin noglob trap env sudo doas pkexec runuser":                         {},
	"nohup time stdbuf setsid caffeinate arch valgrind strace ltrace nsenter unshare ionice":            {},
	"script screen crontab systemd-run":                                                                 {},

	"nice":                      {options: "-n="},
	"xargs":                     {options: "-0"},
	"timeout gtimeout":          {options: "-k= -s=", operands: 1, timed: true},
	"chroot flock taskset chrt": {operands: 1},
	"ssh rsh":                   {operands: 1, remote: true},
	"tmux wsl parallel":         {exactOnly: true},
	"cmd su at":                 {alwaysBroad: true},
	"claude codex gemini aider opencode openhands": {alwaysBroad: true},
})

// packageRunners lists the subcommands with which a package manager runs code. Its others are narrow.
var packageRunners = map[string]string{
	"npm": "run run-script exec x create init explore", "pnpm": "run exec dlx create", "yarn": "run exec dlx node create",
}

func byName(groups map[string]runner) map[string]runner {
	table := map[string]runner{}
	for names, ways := range groups {
		for name := range strings.FieldsSeq(names) {
			table[name] = ways
		}
	}
	return table
}

// CodeRunners lists the commands whose open-ended rules could approve any code.
func CodeRunners() []string {
	names := slices.Collect(maps.Keys(runners))
	for program, subcommands := range packageRunners {
		for subcommand := range strings.FieldsSeq(subcommands) {
			names = append(names, program+" "+subcommand)
		}
	}
	slices.Sort(names)
	return names
}

// RunsAnyCode reports whether a rule for commands leaves open what code is run.
func (r *Rule) RunsAnyCode() bool {
	content := strings.TrimSpace(r.Content)
	if prefix, found := strings.CutSuffix(content, ":*"); found {
		content = prefix + " *"
	}
	if r.Tool == tool.PowerShell {
		if r.opensCmdlet() {
			return true
		}
		content = strings.ReplaceAll(content, `\`, "/")
	}
	var quote rune
	commands := strings.FieldsFunc(content, func(c rune) bool {
		if c == quote {
			quote = 0
		} else if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		}
		return quote == 0 && (c == '&' || c == '|' || c == ';')
	})
	return r.Form == WholeTool || slices.ContainsFunc(commands, func(command string) bool {
		words := strings.Fields(command)
		return len(words) > 0 && leavesOpen(words)
	})
}

// leavesOpen follows a command from runner to operand, until one is fixed or open.
func leavesOpen(words []string) bool {
	for len(words) > 0 {
		first := strings.ToLower(strings.Trim(words[0], `"'`))
		if stem, _, wild := strings.Cut(first, "*"); wild {
			return couldBeRunner(stem) || strings.HasPrefix(stem, "[")
		}
		name := programName(first)
		ways, isRunner := runners[name]
		var decided, open bool
		switch {
		case strings.HasPrefix(first, "-"), strings.HasPrefix(first, "["), strings.HasPrefix(first, "/dev/"), strings.HasPrefix(first, "/proc/"):
			return true
		case strings.Contains(first, "="):
			words = words[1:]
		case packageRunners[name] != "":
			words, decided, open = afterSubcommand(words[1:], strings.Fields(packageRunners[name]))
		case isRunner:
			words, decided, open = ways.operand(words[1:])
		default:
			return false
		}
		if decided {
			return open
		}
	}
	return true
}

// programName drops a program's folder, Windows ending and version: /usr/bin/python3.12 is python.
func programName(word string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(path.Base(word), ".exe"), ".cmd")
	version := strings.IndexAny(name, ascii.Digits)
	if _, known := runners[name]; known || version < 0 || strings.Trim(name[version:], "0123456789.t") != "" {
		return name
	}
	return name[:version]
}

// couldBeRunner reports whether the text before a wildcard may go on to name a runner. A plain
// folder in the project is taken to hold none.
func couldBeRunner(stem string) bool {
	folder, name := path.Split(stem)
	if name == "" {
		folder = strings.TrimPrefix(folder, "./")
		return folder == "" || strings.ContainsAny(folder[:1], "/~.-") || strings.Contains(folder, "/.")
	}
	if _, known := runners[programName(name)]; known || strings.Contains(stem, "=") || stem[0] == '-' {
		return true
	}
	for runner := range runners {
		if strings.HasPrefix(runner, name) {
			return true
		}
	}
	return false
}

// afterSubcommand returns what a package manager is told to run, or else the verdict.
func afterSubcommand(words, subcommands []string) (rest []string, decided, open bool) {
	for i, word := range words {
		stem, _, wild := strings.Cut(word, "*")
		isValue := i > 0 && (strings.HasPrefix(words[i-1], "-") || words[i-1] == "workspace")
		switch {
		case wild:
			return nil, true, stem != "" && slices.ContainsFunc(subcommands, func(s string) bool { return strings.HasPrefix(s, stem) })
		case slices.Contains(subcommands, word):
			return words[i+1:], false, false
		case !isValue && word != "workspace" && !strings.HasPrefix(word, "-"):
			return nil, true, false
		}
	}
	return nil, true, false
}

// operand returns what the runner is told to run, or else the verdict.
func (ways *runner) operand(words []string) (rest []string, decided, open bool) {
	switch {
	case len(words) == 0 || ways.alwaysBroad || ways.exactOnly && slices.ContainsFunc(words, isWild):
		return nil, true, true
	case words[0] == "-m" && ways.modules:
		// A module with a dot in its name may take any arguments.
		fixedModule := len(words) == 3 && words[2] == "*" && strings.Contains(words[1], ".") && !isWild(words[1])
		return nil, true, !fixedModule && (len(words) < 2 || slices.ContainsFunc(words, isWild))
	case words[0] == ways.fixedCode:
		code := strings.Join(words[1:], " ")
		oneWord := len(words) == 2 || len(code) > 1 && strings.ContainsAny(code[:1], `"'`) && code[len(code)-1] == code[0]
		open = !oneWord || isWild(code)
		return words[1:], open || len(words) > 2, open
	case ascii.Listed(ways.subcommands, words[0]):
		return words[1:], false, false
	}
	return ways.pastOptions(words)
}

func (ways *runner) pastOptions(words []string) (rest []string, decided, open bool) {
	for len(words) > 1 && (ascii.Listed(ways.options, words[0]) || ascii.Listed(ways.options, words[0]+"=")) {
		if ascii.Listed(ways.options, words[0]+"=") {
			words = words[1:]
		}
		words = words[1:]
	}
	if len(words) <= ways.operands || ways.operands > 0 && (isWild(words[0]) || words[0][0] == '-') ||
		ways.timed && !unicode.IsDigit(rune(words[0][0])) {
		return nil, true, true
	}
	return words[ways.operands:], ways.remote, false
}

func isWild(word string) bool { return strings.Contains(word, "*") }

// RunsInlineCode reports whether a command hands an interpreter code on its command line.
func RunsInlineCode(words []string) bool {
	if len(words) == 0 {
		return false
	}
	option := runners[programName(words[0])].fixedCode
	return option != "" && slices.Contains(words[1:], option)
}

// ApprovesAnyCode reports whether an allow rule is one that auto mode ignores as too broad.
func (r *Rule) ApprovesAnyCode() bool {
	return r.Tool == tool.Agent || r.Tool == tool.Monitor || (r.Tool == tool.Bash || r.Tool == tool.PowerShell) && r.RunsAnyCode()
}
