package tools

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"permplay/engine/hookrun/script/gap"
)

// jsonPrinter prints jq's results. jq keeps an object's keys in the order they came, and gojq
// forgets it, so keys are printed in the order of their first appearance in input and program.
type jsonPrinter struct {
	*Process
	options Options
	indent  string
	rank    map[string]int
}

func newJSONPrinter(p *Process, options Options) *jsonPrinter {
	indent := strings.Repeat(" ", min(7, p.count(options.Value("indent", "2"))))
	switch {
	case options.Has("c"):
		indent = ""
	case options.Has("tab"):
		indent = "\t"
	}
	return &jsonPrinter{Process: p, options: options, indent: indent, rank: map[string]int{}}
}

var jsonKey = regexp.MustCompile(`[{,]\s*"?([\w.-]+)"?\s*:`)

func (j *jsonPrinter) learnOrder(text string) {
	for _, match := range jsonKey.FindAllStringSubmatch(text, -1) {
		if j.rank[match[1]] == 0 && !j.options.Has("S") {
			j.rank[match[1]] = len(j.rank) + 1
		}
	}
}

func (j *jsonPrinter) compareKeys(a, b string) int {
	return cmp.Or(cmp.Compare(cmp.Or(j.rank[a], many), cmp.Or(j.rank[b], many)), strings.Compare(a, b))
}

// orderKeys sorts the result of jq's "keys", which for an array holds numbers.
func (j *jsonPrinter) orderKeys(list any) any {
	keys, _ := list.([]any)
	return append([]any{}, slices.SortedStableFunc(slices.Values(keys), func(a, b any) int {
		left, _ := a.(string)
		right, _ := b.(string)
		return j.compareKeys(left, right)
	})...)
}

func (j *jsonPrinter) print(value any) {
	text, isText := value.(string)
	if !isText || !j.options.Has("r", "j") {
		text = string(j.encode(nil, value, j.indent, 0))
	}
	if !j.options.Has("j") {
		text += "\n"
	}
	j.Print(text)
}

func (j *jsonPrinter) compact(value any) string { return string(j.encode(nil, value, "", 0)) }

// maxJSONDepth is where jq itself stops printing.
const maxJSONDepth = 256

func (j *jsonPrinter) encode(out []byte, value any, indent string, depth int) []byte {
	if depth > maxJSONDepth {
		gap.Raise(gap.Recursion, "")
	}
	brackets, margin, colon := "[]", "", ":"
	items, _ := value.([]any)
	object, _ := value.(map[string]any)
	keys := slices.SortedFunc(maps.Keys(object), j.compareKeys)
	for _, key := range keys {
		brackets, items = "{}", append(items, object[key])
	}
	if len(items) == 0 {
		text, _ := gojq.Marshal(value) // fails for no value that gojq makes
		return append(out, text...)
	}
	j.Step()
	if indent != "" {
		margin, colon = "\n"+strings.Repeat(indent, depth), ": "
	}
	out = append(out, brackets[0])
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, margin+indent...)
		if keys != nil {
			out = append(j.encode(out, keys[i], "", 0), colon...)
		}
		out = j.encode(out, item, indent, depth+1)
	}
	return append(out, margin+brackets[1:]...)
}
