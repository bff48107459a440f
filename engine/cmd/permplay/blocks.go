package main

import (
	"html"
	"regexp"
	"strings"

	"permplay/engine/block"
)

// foundBlock is the text of a block in a document, and the number of the line before that text.
type foundBlock struct {
	line int
	text string
}

var (
	// blockStart matches a fence, which may follow the marks of quotes and lists; or a code span; or a tag that opens a block.
	blockStart = regexp.MustCompile(strings.NewReplacer("'", "`", "NAME", block.Language).Replace(
		`(?m)^((?:[ \t>]|[-+*] |\d+[.)] )*)('{3,}|~{3,})([^'\n]*)$|'[^'\n]+'|` +
			`(<NAME-example\b[^>]*>|<(?:pre|code)\b[^>]*(?:language-|lang(?:uage)?=\W?)NAME\b[^>]*>)`))
	// ownLanguage matches what follows a block's fence, where generators take options such as {2} and :line-numbers.
	ownLanguage = regexp.MustCompile(`^\s*(\{\s*\.?)?` + block.Language + `([^\w-]|$)`)
	elementEnd  = regexp.MustCompile(`</(permplay-example|pre|code)>|\z`)
	// jsxText matches a template literal, in which MDX and JSX keep the lines of a text.
	jsxText = regexp.MustCompile("(?s)\\A(\\s*(?:<[^>]*>\\s*)*)\\{`(.*)`\\}\\s*\\z")
	tag     = regexp.MustCompile(`</?[a-zA-Z][^>\n]*>`)
	// firstIndent matches up to the first word of a text.
	firstIndent = regexp.MustCompile(`\A(?:\s*\n)?([ \t]*)`)
)

// findBlocks returns the blocks of a Markdown, MDX or HTML document, fenced or in an element. A Markdown parser would
// miss the fences inside MDX's components, and a test would then pass without them.
func findBlocks(document string) (blocks []foundBlock) {
	rest, line := strings.TrimPrefix(strings.ReplaceAll(document, "\r\n", "\n"), "\ufeff"), 1
	take := func(length int) string {
		taken := rest[:length]
		rest, line = rest[length:], line+strings.Count(taken, "\n")
		return taken
	}
	for at := blockStart.FindStringIndex(rest); at != nil; at = blockStart.FindStringIndex(rest) {
		start := blockStart.FindStringSubmatch(rest)
		indent, fence, info, opening := start[1], start[2], start[3], start[4]
		take(at[1])
		found := foundBlock{line: line}
		if fence != "" {
			end := regexp.MustCompile(`(?m)^[ \t>]*` + fence + `+[ \t]*$|\z`).FindStringIndex(rest)
			found.text = outdent(strings.TrimPrefix(take(end[0]), "\n"), len(indent))
			if take(end[1] - end[0]); ownLanguage.MatchString(info) {
				blocks = append(blocks, found)
			}
		} else if opening != "" {
			inner := rest[:elementEnd.FindStringIndex(rest)[0]]
			text := elementText(inner)
			if bare := strings.TrimSpace(text); bare == "" || strings.HasPrefix(bare, "```") {
				continue // the element only wraps a fence
			}
			take(len(inner))
			blocks = append(blocks, foundBlock{found.line - 1, outdent(text, len(firstIndent.FindStringSubmatch(text)[1]))})
		}
	}
	return blocks
}

// elementText returns what a reader sees of an element's content, on the same lines.
func elementText(inner string) string {
	if parts := jsxText.FindStringSubmatch(inner); parts != nil {
		return tag.ReplaceAllString(parts[1], "") + parts[2]
	}
	return html.UnescapeString(tag.ReplaceAllString(inner, ""))
}

// outdent takes up to so many blanks, or marks of a block quote, off each line.
func outdent(text string, indent int) string {
	var bare strings.Builder
	for line := range strings.Lines(text) {
		bare.WriteString(line[min(indent, len(line)-len(strings.TrimLeft(line, " \t>"))):])
	}
	return bare.String()
}
