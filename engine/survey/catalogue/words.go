package catalogue

import (
	_ "embed"
	"strings"
	"sync"
)

// Each line of these tables is a word, a colon, and the words that stand for it.
var (
	//go:embed aliases.txt
	aliasTable string
	//go:embed verbs.txt
	verbTable string

	aliases = sync.OnceValue(func() map[string]string { return meanings(aliasTable) })
	verbs   = sync.OnceValue(func() map[string]string { return meanings(verbTable) })
)

func meanings(table string) map[string]string {
	index := map[string]string{}
	for line := range strings.Lines(table) {
		meaning, words, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(words) {
			index[word] = meaning
		}
	}
	return index
}

// Program returns the name under which the catalogue knows a program: without folder, ending and version,
// and the same for programs that take the same commands. /usr/bin/python3.12 is python, and podman is docker.
func Program(word string) string {
	name := strings.ToLower(strings.Trim(word, `"'`))
	name, _, _ = strings.Cut(name[strings.LastIndexAny(name, `/\`)+1:], "@")
	for _, ending := range [...]string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ending)
	}
	if version := strings.IndexAny(name, "0123456789"); version > 0 && strings.Trim(name[version:], "0123456789.t") == "" {
		name = strings.TrimSuffix(name[:version], "-")
	}
	if usual, found := aliases()[name]; found {
		return usual
	}
	return name
}

// Suggests returns the harm that a subcommand's or a folder's name speaks of, as `delete-bucket` and
// `db:drop` do, or "". It is a guess, for what no entry covers.
func Suggests(name string) Effect {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(c rune) bool { return c < 'a' || c > 'z' }) {
		if effect, found := verbs()[word]; found {
			return Effect(effect)
		}
	}
	return ""
}
