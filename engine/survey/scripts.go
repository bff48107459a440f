package survey

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/mask"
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
func (s *scripts) behind(command string) string {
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
						files, texts = append(files, file), append(texts, bareCode(text))
					}
				}
			}
		}
	}
	return strings.Join(texts[1:], "")
}

// mentions returns the words of a command or a script that could be paths.
func mentions(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c <= ' ' || strings.ContainsRune("\"'`;&|<>()=,[]\\", c) })
}

// bareCode drops blank lines and lines of comment. Indentation and line endings stay, since they can matter.
func bareCode(text string) string {
	var code strings.Builder
	for line := range strings.Lines(text) {
		if bare := strings.TrimSpace(line); bare != "" && (bare[0] != '#' || strings.HasPrefix(text, "#!") && code.Len() == 0) && !strings.HasPrefix(bare, "// ") {
			code.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	return code.String()
}
