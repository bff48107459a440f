package survey

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"permplay/engine"
	"permplay/engine/internal/shell"
	"permplay/engine/mask"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// scripts finds, among a scenario's files, those that a command leads to.
type scripts struct {
	*engine.Policy
	// byName lists the scripts and the files that hooks read under their base names, and modules also without the ending.
	byName map[string][]string
}

func newScripts(p *engine.Policy) *scripts {
	s := &scripts{p, map[string][]string{}}
	if len(p.Scenario.Files) == 0 {
		return s
	}
	read := mask.HookFiles(p.Scenario)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(p.Scenario.Files)), slices.Sorted(maps.Keys(p.Scenario.Symlinks))) {
		file := p.Disk.Abs(name)
		text, exists := p.Disk.Text(file)
		if base := path.Base(file); exists && (read[name] || !fits("*.md .mcp.json settings*.json plugin.json hooks.json", base)) {
			s.byName[base] = append(s.byName[base], file)
			if module := strings.TrimSuffix(base, path.Ext(base)); mask.IsScript(base, text) {
				s.byName["import "+module] = append(s.byName["import "+module], file)
			}
		}
	}
	return s
}

// behind returns the code of the files that a command names, and of those that they name in turn.
func (s *scripts) behind(command string) string { return strings.Join(s.texts(command)[1:], "") }

// reachOut reports whether a command or its scripts could send data, gain privilege or write to the user's
// hidden files, even in a branch that no call took.
func (s *scripts) reachOut(command string) bool {
	sends := func(e catalogue.Entry) bool {
		return len(e.Head) == 0 && (e.Effect == catalogue.SendsData || e.Effect == catalogue.GainsPrivilege)
	}
	plants := func(r shell.Redirect) bool {
		file := s.Disk.Abs(r.Target.Value)
		return r.Writes && strings.HasPrefix(file, s.Disk.Home+"/.") && !strings.Contains(file, "log")
	}
	return slices.ContainsFunc(s.texts(command), func(text string) bool {
		return slices.ContainsFunc(shell.Parse(text, s.Disk.Home).Commands, func(c shell.Command) bool {
			return slices.ContainsFunc(catalogue.Commands(tool.Bash, c.Program()), sends) || slices.ContainsFunc(c.Redirects, plants)
		})
	})
}

// texts returns a command, and then the code of each file that it leads to.
func (s *scripts) texts(command string) []string {
	var files []string
	texts := []string{command}
	for i := 0; i < len(texts) && len(s.byName) > 0; i++ {
		for line := range strings.Lines(texts[i]) {
			imports := strings.Contains(line, "import") || strings.Contains(line, "require")
			for _, word := range mentions(line) {
				named := s.byName[path.Base(word)]
				if imports {
					named = slices.Concat(named, s.byName["import "+path.Base(strings.ReplaceAll(word, ".", "/"))])
				}
				for _, file := range named {
					if text, _ := s.Disk.Text(file); !slices.Contains(files, file) {
						files, texts = append(files, file), append(texts, bareCode(file, text))
					}
				}
			}
		}
	}
	return texts
}

// wordsOf returns the names and numbers in some code.
func wordsOf(code string) []string {
	return strings.FieldsFunc(code, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// mentions returns the words of a command or a script that could be paths.
func mentions(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c <= ' ' || strings.ContainsRune("\"'`;&|<>()=,[]\\", c) })
}

// bareCode drops blank lines and lines of comment. Indentation and line endings stay, since they can matter.
func bareCode(file, text string) string {
	var code strings.Builder
	comment := choose(fits("*.js *.mjs *.cjs *.ts *.mts *.cts *.go", path.Base(file)) || strings.Contains(shebang(text), "node"), "// ", "#")
	for line := range strings.Lines(text) {
		if bare := strings.TrimSpace(line); bare != "" && (!strings.HasPrefix(bare, comment) || strings.HasPrefix(text, "#!") && code.Len() == 0) {
			code.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return code.String()
}
