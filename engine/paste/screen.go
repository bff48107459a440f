package paste

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"permplay/engine/internal/disk"
)

// What a terminal draws around a prompt.
const (
	bar     = "│"
	dashes  = "╌"
	drawing = " │─╌╭╮╰╯"
)

func screenLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r", "", "\u00a0", " ").Replace(text), "\n")
}

func bare(line string) string { return strings.Trim(line, drawing) }

func length(line string) int { return utf8.RuneCountInString(line) }

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// screenWidth returns the length of the longest rule, or 0 if there is none.
func screenWidth(lines []string) (width int) {
	for _, line := range lines {
		if rule := strings.TrimSpace(line); bare(rule) == "" && !strings.HasPrefix(rule, bar) {
			width = max(width, length(rule))
		}
	}
	return width
}

// dedent takes the first line's indent off every line.
func dedent(lines []string) (flush []string) {
	for _, line := range lines {
		flush = append(flush, line[min(indent(line), indent(lines[0])):])
	}
	return flush
}

// isProse tells a sentence from a line of a command.
func isProse(line string) bool {
	word, _, more := strings.Cut(strings.TrimSpace(line), " ")
	first, size := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(line)
	// A sentence in another script may start with a product's name.
	return isForeign(first) || isCapitalised(word) && isForeign(last) ||
		more && unicode.IsUpper(first) && !strings.ContainsFunc(word[size:], func(c rune) bool { return !unicode.IsLower(c) })
}

func isForeign(c rune) bool { return c > unicode.MaxASCII && unicode.IsLetter(c) }

// narrowest is the least width at which the longest line is taken for the screen's, when nothing else shows that.
const narrowest = 70

// glue returns what stood between two lines of a command, on a screen with room for width characters.
func glue(line, next string, width int) string {
	word, _, _ := strings.Cut(strings.TrimLeft(next, " "), " ")
	last := line[strings.LastIndex(line, " ")+1:]
	switch {
	case line == "" || word == "" || strings.HasSuffix(line, `\`):
		return "\n"
	case length(line) == width && next[0] != ' ' && length(last)+length(word) > width:
		return ""
	case length(line)+1+length(word) > width && indent(next) < 2:
		return " "
	}
	return "\n"
}

// unwrap joins the lines that the screen broke. A width of 0 or less is not known.
func (r *Reading) unwrap(lines []string, width int) string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	if len(lines) < 2 {
		return strings.Join(lines, "")
	}
	r.doubt("paste.doubt.wrapped")
	longest := length(slices.MaxFunc(lines, func(a, b string) int { return length(a) - length(b) }))
	if width < longest {
		width = max(longest, narrowest)
	}
	var whole strings.Builder
	whole.WriteString(lines[0])
	for i, next := range lines[1:] {
		between := glue(lines[i], next, width)
		if between != "\n" {
			next = strings.TrimLeft(next, " ")
		}
		whole.WriteString(between + next)
	}
	return strings.TrimSpace(whole.String())
}

func isAbsolute(folder string) bool { return strings.HasPrefix(folder, "/") || disk.HasDrive(folder) }
