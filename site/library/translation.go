package library

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"permplay/engine/block"
	"permplay/site/bundle"
	"permplay/site/markdown"
)

// sourceKey is the front matter key under which a translation names the English that it follows.
const sourceKey = "source"

// State says how a page stands in a language.
type State string

// The states.
const (
	Current State = "current"
	// Stale means that the English has changed since the translation was stamped.
	Stale   State = "stale"
	Missing State = "missing"
)

var teaches = regexp.MustCompile(` ?teaches="[^"]*"`)

// Stamp identifies the present text of the English page, but for what its headings teach, which
// no translation repeats.
func (p *Page) Stamp() string {
	return bundle.Hash([]byte(teaches.ReplaceAllString(p.English().Source, "")))
}

// State says how the page stands in a language.
func (p *Page) State(lang Language) State {
	switch doc := p.Documents[lang.Code]; {
	case doc == nil:
		return Missing
	case doc == p.English() || doc.Meta[sourceKey] == p.Stamp():
		return Current
	}
	return Stale
}

// Gaps lists what a language lacks, a line for each file.
func (l *Library) Gaps(lang Language) []string {
	gaps, _ := l.compareMessages(lang) // Load has reported the errors
	gaps = append(gaps, l.rewordedMessages(lang)...)
	says := map[State]string{Missing: "not translated", Stale: "the English page has changed"}
	for _, page := range l.Pages {
		if state := page.State(lang); state != Current {
			gaps = append(gaps, fmt.Sprintf("content/%s/%s: %s", lang.Code, page.Name, says[state]))
		}
	}
	return gaps
}

func (l *Library) checkTranslations() error {
	var problems []error
	for _, lang := range Languages()[1:] {
		_, err := l.compareMessages(lang)
		problems = append(problems, err)
		for _, page := range l.Pages {
			if page.State(lang) == Current {
				problems = append(problems, l.checkOutline(page, page.In(lang)))
			}
		}
	}
	return errors.Join(problems...)
}

// checkOutline holds a translation to the anchors, blocks and hints of the English page, so that
// a link to any of them works in every language.
func (l *Library) checkOutline(page *Page, doc *markdown.Document) error {
	if got, want := outline(doc), outline(page.English()); !slices.Equal(got, want) {
		return doc.Errorf(1, "the anchors and blocks must be those of the English page\n  have: %v\n  want: %v", got, want)
	}
	for i, fence := range doc.Fences {
		hints, _ := block.ParseHints(fence.Body)
		if e := l.definedBy(page.English().Fences[i]); e != nil && len(hints) != len(e.hints()) {
			return doc.Errorf(fence.Line, "%d hints, but the English has %d", len(hints), len(e.hints()))
		}
	}
	return nil
}

func (l *Library) definedBy(fence *markdown.Fence) *Example {
	if e := l.Examples[fence.Name]; e != nil && e.fence == fence {
		return e
	}
	return nil
}

func outline(doc *markdown.Document) []string {
	var marks []string
	for _, heading := range doc.Headings {
		marks = append(marks, "#"+heading.Anchor)
	}
	for _, fence := range doc.Fences {
		marks = append(marks, fence.Word+":"+fence.Name)
	}
	return marks
}

var (
	headingAttributes = regexp.MustCompile(` *(\{[#t][^{}]*\})? *$`)
	englishOnlyMeta   = regexp.MustCompile(`(?m)^(order|minutes|` + sourceKey + `):.*\n`)
)

// Skeleton returns the English page in the form of a translation: every anchor is spelt out, and
// blocks keep only their name and hints. It has no stamp, so it counts as stale.
func (l *Library) Skeleton(page *Page) string {
	doc := page.English()
	lines := strings.Split(doc.Source, "\n")
	for _, heading := range doc.Headings {
		words := lines[heading.Line-1]
		lines[heading.Line-1] = words[:headingAttributes.FindStringIndex(words)[0]] + " {#" + heading.Anchor + "}"
	}
	for _, fence := range slices.Backward(doc.Fences) {
		var kept []string
		if e := l.definedBy(fence); e != nil && e.hints() != nil {
			kept = append([]string{"-- hints --"}, e.hints()...)
		}
		lines = slices.Replace(lines, fence.Line, fence.Line+strings.Count(fence.Body, "\n"), kept...)
	}
	return withMeta(strings.Join(lines, "\n"), "")
}

// Stamped returns the text of a page's translation, marked as following the present English.
func (l *Library) Stamped(page *Page, lang Language) (string, error) {
	doc := page.Documents[lang.Code]
	if doc == nil || doc == page.English() {
		return "", fmt.Errorf("content/%s/%s is no translation", lang.Code, page.Name)
	}
	return withMeta(doc.Source, sourceKey+": "+page.Stamp()+"\n"), l.checkOutline(page, doc)
}

// withMeta keeps the front matter that is translated, and adds lines to it.
func withMeta(source, lines string) string {
	front, body, _ := strings.Cut(source, "\n---\n")
	return englishOnlyMeta.ReplaceAllString(front+"\n", "") + lines + "---\n" + body
}
