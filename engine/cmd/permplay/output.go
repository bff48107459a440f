package main

import (
	_ "embed" // for ownMessages
	"flag"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"strings"
	"unicode"

	"permplay/content"
	"permplay/engine/jsontree"
	"permplay/engine/wording"
)

// ownMessages is the wording that only the command line uses, and so the site need not load.
//
//go:embed messages.json
var ownMessages string

// loadWords returns the site's English wording, and the command line's own.
func loadWords() (wording.Catalogue, error) {
	words, err := content.Messages(content.FS, content.English)
	if err != nil {
		return wording.Catalogue{}, err
	}
	own, err := jsontree.Parse(ownMessages)
	maps.Copy(words, wording.ReadCatalogue(own))
	return (words), err
}

// say prints lines. Whatever came from a user must have been through wording.OneLine or Message.Terminal.
func say(out io.Writer, lines ...string) {
	for _, line := range lines {
		_, _ = fmt.Fprintln(out, line) // nobody is left to tell
	}
}

// sayJSON also escapes the characters that JSON allows and a terminal acts on.
func sayJSON(out io.Writer, value *jsontree.Value) {
	var text strings.Builder
	for _, r := range value.Indented() {
		if r != '\n' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			fmt.Fprintf(&text, `\u%04x`, r)
		} else {
			text.WriteRune(r)
		}
	}
	say(out, text.String())
}

// section returns a heading and its indented lines after a blank line, or nothing without lines.
func section(heading string, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	all := []string{"", heading}
	for _, line := range lines {
		all = append(all, "  "+line)
	}
	return all
}

// relativeTo shortens a path that lies inside the folder.
func relativeTo(folder, name string) string {
	if relative, err := filepath.Rel(folder, name); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return name
}

func jsonFlag(flags *flag.FlagSet) *bool { return flags.Bool("json", false, "print JSON") }

func inTerminal(messages ...wording.Message) string {
	return wording.Sentences(messages, wording.Message.Terminal)
}
