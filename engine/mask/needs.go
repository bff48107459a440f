package mask

import (
	"path"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/span"
)

// needs tells which contents a decision can depend on, from the text of the hooks and rules. In doubt
// it says no: a masked content that mattered shows as a changed verdict, while a leak shows nowhere.
type needs struct {
	scenario *scenario.Scenario
	// byName lists the paths of the files and symlinks with each base name, and under each globKey.
	byName map[string][]string
	files  map[string]bool
	// inputs holds "Tool.key" for each content that a hook or rule looks at.
	inputs map[string]bool
	// followed holds a matcher's tools and a path, for each file that was already gone through.
	followed map[[2]string]bool
}

const (
	contentTools = "Write Edit MultiEdit NotebookEdit"
	// leadingWords may come before a command's program.
	leadingWords = "if elif while until then do else ! { exec command env local export readonly"
	// readers use the files that they are given. Those in searchers take a pattern or program first.
	readers   = ". source cat head tail cut sort wc bash sh zsh dash python python3 node ruby perl uv npx tsx bun deno"
	searchers = "grep egrep fgrep sed awk jq"
)

func findNeeds(versions ...*scenario.Scenario) *needs {
	n := &needs{files: map[string]bool{}, inputs: map[string]bool{}}
	for _, s := range versions {
		if was := pinned(s); was != nil {
			n.readScenario(was)
		}
		n.readScenario(s)
	}
	// Whoever solves an edit puzzle may register any of its scripts. Its author masks it with the solution, which tells more.
	if s := versions[0]; len(versions) == 1 && s.Get("puzzle").Get("kind").Str() == "edit" {
		for name, text := range s.Files {
			if IsScript(name, text) {
				n.files[name] = true
				n.follow(text, contentTools)
			}
		}
	}
	return n
}

func (n *needs) readScenario(s *scenario.Scenario) {
	n.scenario, n.byName, n.followed = s, map[string][]string{}, map[[2]string]bool{}
	for _, paths := range []map[string]string{s.Files, s.Symlinks} {
		for name := range paths {
			for _, key := range []string{baseName(name), globKey(name)} {
				n.byName[key] = append(n.byName[key], name)
			}
		}
	}
	for _, text := range s.Settings {
		n.readSettings(text)
	}
	for name, text := range s.Files {
		if isSettingsFile(name) {
			n.readSettings(text)
		} else if isDefinition(name) {
			fields(text, func(key string, value span.Span) {
				if key == "hooks" {
					n.follow(strings.ReplaceAll(value.In(text), "command:", "\n"), contentTools)
				}
			})
		}
	}
	for _, member := range s.Extra {
		walkLoose(member.Value.Compact(), section{}, section.enter, func(l *literal, _ section) {
			if !l.isKey && isScope(l.key) {
				n.readSettings(l.text)
			}
		})
		n.readSettings(member.Value.Compact())
	}
}

func (n *needs) input(tool, key string) bool { return n.inputs[tool+"."+key] }

func (n *needs) readSettings(text string) {
	tools := contentTools
	walkLoose(text, section{}, section.enter, func(l *literal, s section) {
		switch tool, parameter, isRule := strings.Cut(l.text, "("); {
		case l.isKey:
		case s.inHooks && l.key == "matcher":
			tools = toolsMatching(l.text)
		case s.inHooks && (l.key == "command" || l.key == "args"):
			n.follow(l.text, tools)
		case l.key == "path" && strings.Contains(text, `"policyHelper"`):
			n.follow(l.text, "")
		case isRule:
			key, _, _ := strings.Cut(parameter, ":")
			n.inputs[tool+"."+key] = true
		}
	})
}

func toolsMatching(matcher string) string {
	var tools []string
	for tool := range strings.FieldsSeq(contentTools) {
		if matcher == "" || strings.Trim(matcher, ".*") == "" || strings.Contains(matcher, tool) {
			tools = append(tools, tool)
		}
	}
	return strings.Join(tools, " ")
}

// follow goes through a hook's command, and every script that it leads to.
func (n *needs) follow(command, tools string) {
	for queue := []string{command}; len(queue) > 0; queue = queue[1:] {
		for key := range strings.FieldsSeq(contentKeys) {
			if strings.Contains(queue[0], "."+key) || strings.Contains(queue[0], `"`+key+`"`) || strings.Contains(queue[0], "'"+key+"'") {
				for tool := range strings.FieldsSeq(tools) {
					n.inputs[tool+"."+key] = true
				}
			}
		}
		wordsRead(queue[0], func(word string, isProgram bool) {
			for _, name := range n.resolve(word, tools) {
				// A line of a list of protected paths looks like a command too.
				if text := n.scenario.Files[name]; !isProgram || queue[0] == command && !strings.Contains(word, "*") || IsScript(name, text) {
					n.files[name], n.followed[[2]string{tools, word}] = true, true
					queue = append(queue, text)
					queue = append(queue, n.followImports(name)...)
				}
			}
		})
	}
}

// resolve returns the files that a shell word can name, judging by what follows its last variable.
func (n *needs) resolve(word, tools string) []string {
	if n.followed[[2]string{tools, word}] {
		return nil
	}
	if strings.Contains(baseName(word), "*") {
		n.followed[[2]string{tools, word}] = true
		return n.byName[globKey(word)]
	}
	tail := word
	if variable := strings.LastIndexAny(word, "$~"); variable >= 0 {
		tail = word[until(word, variable, "/"):]
	}
	tail = path.Clean("/" + tail)
	var names []string
	for _, name := range n.byName[baseName(word)] {
		if full := path.Clean("/" + strings.ReplaceAll(name, `\`, "/")); !strings.HasSuffix(full, tail) && !strings.HasSuffix(tail, full) {
			continue
		}
		if target, isLink := n.scenario.Symlinks[name]; isLink {
			names = append(names, n.byName[baseName(target)]...)
		} else {
			names = append(names, name)
		}
	}
	return names
}

// globKey stands for all the files in a folder of that name.
func globKey(name string) string { return baseName(path.Dir(name)) + "/*" }

func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

// setUpFiles are the files, beside the settings files, that say what a session loads.
const setUpFiles = "hooks.json installed_plugins.json known_marketplaces.json managed-settings.json marketplace.json plugin.json " +
	"remote-settings.json settings.json settings.local.json"

func isSettingsFile(name string) bool {
	folder, base := baseName(path.Dir(name)), baseName(name)
	return ascii.Listed(setUpFiles, base) && folder != ".vscode" || folder == settings.DropInFolder && settings.IsDropIn(base)
}

// IsScript reports whether a file is a program, by its first line or its extension.
func IsScript(name, text string) bool {
	return strings.HasPrefix(text, "#!") || ascii.Listed(".sh .bash .py .js .mjs .cjs .ts .mts .cts .rb", path.Ext(name))
}

// wordsRead visits the words of a script that it runs or reads. A word that it only compares, as a
// hook that guards .env does, is left out.
func wordsRead(script string, visit func(word string, isProgram bool)) {
	variables := map[string]string{}
	script = strings.NewReplacer(`"`, "", "'", "", "${", "$", "}", "", "<<", " ", "<", " < ", `$(dirname "$0")`, "$0").Replace(script)
	for command := range strings.FieldsFuncSeq(script, func(r rune) bool { return strings.ContainsRune("\n;|&(`", r) }) {
		program, previous, operands := "", "", 0
		for word := range strings.FieldsSeq(command) {
			name, value, isAssignment := strings.Cut(word, "=")
			word = strings.TrimRight(word[strings.LastIndex(word, ")/")+1:], ")")
			if known, isVariable := variables[word]; isVariable {
				word = known
			}
			switch {
			case previous == "<":
				visit(word, false)
			case program == "" && isAssignment:
				variables["$"+name] = value
			case word == "<", at(word, 0) == '-', program == "" && ascii.Listed(leadingWords, word):
			case program == "":
				program = baseName(word)
				visit(word, true)
			case program == "for":
				visit(word, true)
			default:
				fromFile := at(previous, 0) == '-' && strings.HasSuffix(previous, "f")
				if ascii.Listed(readers, program) || ascii.Listed(searchers, program) && (operands > 0 || fromFile) {
					visit(word, false)
				}
				operands++
			}
			previous = word
		}
	}
}
