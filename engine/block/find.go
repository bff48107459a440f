package block

import (
	"slices"
	"strings"
)

// Language is the word after a block's opening fence in other people's Markdown.
const Language = "permplay"

// Found is the text of a block in a document, and the line of its opening fence or tag.
type Found struct {
	Line int
	Text string
}

const openingTag, closingTag = "<permplay-example", "</permplay-example>"

// Find returns the blocks of a Markdown, MDX or HTML document: those fenced in the [Language], and the
// text of <permplay-example> elements. It goes by lines, because a Markdown parser would miss the fences
// inside MDX's components, and a test would then pass without them.
func Find(document string) (blocks []Found) {
	lines := strings.Split(strings.ReplaceAll(document, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		bare := strings.TrimLeft(lines[i], "\ufeff \t>")
		info := strings.TrimLeft(bare, "`~")
		indent, fence := len(lines[i])-len(bare), bare[:len(bare)-len(info)]
		body := lines[i+1:]
		switch {
		case len(fence) >= len("```") && !strings.Contains(info, "`"):
			body = until(body, func(line string) bool {
				line = strings.Trim(line, " \t>")
				return strings.HasPrefix(line, fence) && strings.Trim(line, fence) == ""
			})
			if word, _ := cutWord(strings.TrimSpace(info)); word == Language {
				blocks = append(blocks, Found{i + 1, outdent(body, indent)})
			}
		case strings.HasPrefix(bare, openingTag):
			body = until(body, func(line string) bool { return strings.Contains(line, closingTag) || strings.Contains(line, "</pre>") })
			first := slices.IndexFunc(body, func(line string) bool { return strings.TrimSpace(line) != "" })
			if first < 0 || strings.Contains(body[first], "```") {
				continue // the element only wraps a fence
			}
			indent = len(body[first]) - len(strings.TrimLeft(body[first], " \t"))
			blocks = append(blocks, Found{i + 1, entities.Replace(outdent(body, indent))})
		default:
			continue
		}
		i += len(body) + 1
	}
	return blocks
}

var entities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#39;", "'")

func until(lines []string, ends func(string) bool) []string {
	if end := slices.IndexFunc(lines, ends); end >= 0 {
		return lines[:end]
	}
	return lines
}

// outdent takes up to so many blanks, or marks of a block quote, off each line.
func outdent(lines []string, indent int) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line[min(indent, len(line)-len(strings.TrimLeft(line, " \t>"))):] + "\n")
	}
	return text.String()
}
