package hook

import (
	"path"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/settings"
)

const (
	maxLabel = 40
	// maxRivals bounds the handlers that one is told apart from.
	maxRivals     = 50
	scriptEndings = ".sh .bash .py .js .mjs .cjs .ts .mts .rb .ps1"
)

// Label returns a short name for a handler: its script's file name where it has one, and else how it starts.
// Where another handler of its file would get the same, it shows where the two part.
func Label(h *settings.Handler) string {
	label, words := plainLabel(h), strings.Fields(h.Name)
	shared := -1
	for _, other := range h.File.Handlers[:min(len(h.File.Handlers), maxRivals)] {
		if other.Name != h.Name && plainLabel(other) == label {
			shared = max(shared, sharedWords(words, strings.Fields(other.Name)))
		}
	}
	if shared < 0 || shared == len(words) {
		return label
	}
	script := scriptAt(h, words)
	if shared <= script {
		return "…" + lastRunes(strings.Trim(words[script], `"';`), maxLabel-1)
	}
	if script < 0 {
		label = words[0]
	}
	return clipped(label + " … " + strings.Join(words[shared:], " "))
}

func plainLabel(h *settings.Handler) string {
	words := strings.Fields(h.Name)
	if at := scriptAt(h, words); at >= 0 {
		return path.Base(strings.Trim(words[at], `"';`))
	}
	return clipped(strings.Join(words, " "))
}

// scriptAt finds the script among a command's first words, which may start it, as `uv run --script` does.
func scriptAt(h *settings.Handler, words []string) int {
	const maxWords = 3
	seen := 0
	for i, word := range words {
		if h.Type == "command" && ascii.Listed(scriptEndings, path.Ext(strings.Trim(word, `"';`))) {
			return i
		}
		if word[0] != '-' {
			seen++
		}
		if seen == maxWords || slices.Contains([]string{"-c", "-e", "|"}, word) {
			break
		}
	}
	return -1
}

func sharedWords(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func clipped(text string) string {
	if runes := []rune(text); len(runes) > maxLabel {
		return string(runes[:maxLabel-1]) + "…"
	}
	return text
}

func lastRunes(text string, count int) string {
	runes := []rune(text)
	return string(runes[max(0, len(runes)-count):])
}
