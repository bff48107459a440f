package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"permplay/engine/wording"
	"permplay/site/library"
)

// gapsInBuild is how many bytes a build prints of each list of gaps, which must not bury its other output.
const gapsInBuild = 400

func gapsCommand([]string) error {
	l, err := library.Load(os.DirFS("content"))
	if err == nil {
		printGaps(l, math.MaxInt)
	}
	return err
}

// printGaps lists what the content lacks. None of it stops a build.
func printGaps(l *library.Library, limit int) {
	lessons, _ := l.Lessons() // a build reports the errors
	var untaught []string
	for _, reason := range slices.Sorted(maps.Keys(lessons)) {
		if lessons[reason] == "" {
			untaught = append(untaught, "no section teaches the step "+reason)
		}
	}
	lists := [][]string{untaught}
	for _, lang := range library.Languages()[1:] {
		lists = append(lists, l.Gaps(lang))
	}
	for _, gaps := range lists {
		if list := strings.Join(gaps, "\n"); len(list) > limit {
			fmt.Println(wording.Clip(list, limit), "(./build.sh gaps lists all)")
		} else if list != "" {
			fmt.Println(list)
		}
	}
}

func translateCommand(args []string) error {
	t, err := openTranslation(args)
	if err != nil {
		return err
	}
	return t.writePages(t.names, func(page *library.Page) (string, error) {
		if doc := page.Documents[t.lang.Code]; doc != nil {
			return "", fmt.Errorf("%s exists already", doc.File)
		}
		return t.library.Skeleton(page), nil
	})
}

func stampCommand(args []string) error {
	t, err := openTranslation(args)
	if err != nil {
		return err
	}
	var pages, catalogues []string
	for _, name := range t.names {
		if filepath.Ext(name) != ".json" {
			pages = append(pages, name)
		} else if _, err := os.Stat(t.path(name)); err != nil {
			return err
		} else {
			catalogues = append(catalogues, name)
		}
	}
	return errors.Join(
		t.writePages(pages, func(page *library.Page) (string, error) { return t.library.Stamped(page, t.lang) }),
		writeFile(t.path(library.StampsFile), []byte(t.library.StampedMessages(t.lang, catalogues))),
	)
}

// translation is what the arguments LANG FILE… name.
type translation struct {
	library *library.Library
	lang    library.Language
	// names are below the language's folder.
	names []string
}

// languageFolder may start a name, so that the shell can expand *.md.
var languageFolder = regexp.MustCompile(`^(\./)?content/[^/]+/`)

func openTranslation(args []string) (*translation, error) {
	languages := library.Languages()[1:]
	chosen := slices.IndexFunc(languages, func(l library.Language) bool { return len(args) > 1 && l.Code == args[0] })
	if chosen < 0 {
		return nil, errors.New("expected a language and files, such as: ko learn/modes.md")
	}
	l, err := library.Load(os.DirFS("content"))
	t := &translation{library: l, lang: languages[chosen]}
	for _, name := range args[1:] {
		t.names = append(t.names, languageFolder.ReplaceAllString(name, ""))
	}
	return t, err
}

func (t *translation) path(name string) string { return filepath.Join("content", t.lang.Code, name) }

func (t *translation) writePages(names []string, text func(*library.Page) (string, error)) error {
	for _, name := range names {
		i := slices.IndexFunc(t.library.Pages, func(p *library.Page) bool { return p.Name == name })
		if i < 0 {
			return fmt.Errorf("there is no English page %s", name)
		}
		translated, err := text(t.library.Pages[i])
		if err != nil {
			return err
		}
		if err := writeFile(t.path(name), []byte(translated)); err != nil {
			return err
		}
	}
	return nil
}
