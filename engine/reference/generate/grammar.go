package generate

import (
	_ "embed" // the grammar
	"strconv"
	"strings"
)

//go:embed grammar.txt
var grammarText string

// grammar maps a list's name to its entries, each repeated by its weight.
type grammar map[string][]string

func readGrammar(text string) grammar {
	lists, name := grammar{}, ""
	for line := range strings.SplitSeq(text, "\n") {
		if heading, isHeading := strings.CutPrefix(line, "["); isHeading && !strings.Contains(line, " ") {
			name = strings.TrimSuffix(heading, "]")
			continue
		}
		if line == "" || line[0] == '#' {
			continue
		}
		for entry := range strings.SplitSeq(strings.ReplaceAll(line, "⏎", "\n"), " ¦ ") {
			weight := 1
			if count, rest, weighted := strings.Cut(entry, "× "); weighted {
				weight, _ = strconv.Atoi(count)
				entry = rest
			}
			for range weight {
				lists[name] = append(lists[name], entry)
			}
		}
	}
	return lists
}

// draw picks an entry of a list, and fills in the lists that it names.
func (g *Generator) draw(list string) string {
	entries := g.grammar[list]
	var text strings.Builder
	for rest, more := entries[g.random.IntN(len(entries))], true; more; {
		var before, name string
		before, rest, more = strings.Cut(rest, "‹")
		text.WriteString(before)
		if more {
			name, rest, _ = strings.Cut(rest, "›")
			text.WriteString(g.draw(name))
		}
	}
	if list == "command" {
		g.commands = append(g.commands, text.String())
	}
	return text.String()
}
