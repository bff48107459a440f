package mask

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

const (
	moduleEndings = ".py .js .mjs .cjs .ts .mts .cts"
	dataEndings   = ".json .yaml .yml .toml .txt .ini .cfg"
)

// followImports marks all that a script loads, directly or not, and returns the texts of those files.
func (n *needs) followImports(script string) (texts []string) {
	for queue := []string{script}; len(queue) > 0; queue = queue[1:] {
		if !ascii.Listed(moduleEndings, path.Ext(queue[0])) {
			continue
		}
		for _, name := range n.imported(queue[0]) {
			n.files[name], queue, texts = true, append(queue, name), append(texts, n.scenario.Files[name])
		}
	}
	return texts
}

// imported returns the files that a script in Python or JavaScript may load: modules that an import names, package.json,
// and data in .claude that it names. Data elsewhere is left out, since a guard also names the files that it protects.
func (n *needs) imported(script string) (names []string) {
	modules, words := map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(n.scenario.Files[script]) {
		imports := strings.Contains(line, "import") || strings.Contains(line, "require(") || strings.Contains(line, "from ")
		for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return !strings.ContainsRune(ascii.Letters+ascii.Digits+"_-.", c) }) {
			words[word] = true
			for part := range strings.SplitSeq(word, ".") {
				modules[part] = modules[part] || imports
			}
		}
	}
	isJavaScript := path.Ext(script) != ".py"
	for _, name := range slices.Sorted(maps.Keys(n.scenario.Files)) {
		base := baseName(name)
		stem := strings.TrimSuffix(base, path.Ext(base))
		if stem == "__init__" || stem == "index" {
			stem = baseName(path.Dir(name))
		}
		isModule := ascii.Listed(moduleEndings, path.Ext(base)) && modules[stem]
		isData := ascii.Listed(dataEndings, path.Ext(base)) && words[base] && strings.Contains("/"+name, "/.claude/") && secrecyOf(stem) == ordinary
		if !n.files[name] && (isModule || isData || isJavaScript && base == "package.json") {
			names = append(names, name)
		}
	}
	return names
}
