package library

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"permplay/content"
	"permplay/engine/wording"
)

// These files hold the wording of the engine's steps, by reason.
const (
	stepsFile           = content.English + "/messages/steps.json"
	powerShellStepsFile = content.English + "/messages/powershell.json"
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Catalogue returns a language's messages, with English for those that it lacks. It adds a key
// REASON.learn, the address below the language's root, for each step that a section teaches.
func (l *Library) Catalogue(lang Language) (wording.Catalogue, error) {
	catalogue, err := content.Messages(l.files, lang.Code)
	if err != nil {
		return nil, err
	}
	lessons, err := l.Lessons()
	for reason, address := range lessons {
		if address != "" {
			catalogue[reason+".learn"] = address
		}
	}
	return catalogue, err
}

// Lessons gives each reason the address of the section that teaches it, or "" if none does.
func (l *Library) Lessons() (map[string]string, error) {
	messages, err := content.ReadMessages(l.files, content.English)
	problems := []error{err}
	lessons, specificity := map[string]string{}, map[string]int{}
	for key, message := range messages {
		if (message.File == stepsFile || message.File == powerShellStepsFile) && !strings.HasSuffix(key, ".cause") {
			lessons[key] = ""
		}
	}
	for _, page := range l.Pages {
		for _, heading := range page.English().Headings {
			for _, pattern := range heading.Teaches {
				reasons, rank := matching(lessons, pattern)
				if reasons == nil {
					problems = append(problems, page.English().Errorf(heading.Line, "%q matches no key of content/%s or %s", pattern, stepsFile, path.Base(powerShellStepsFile)))
				}
				for _, reason := range reasons {
					if rank > specificity[reason] {
						lessons[reason], specificity[reason] = page.Path()+"#"+heading.Anchor, rank
					}
				}
			}
		}
	}
	return lessons, errors.Join(problems...)
}

// matching returns the keys that a pattern stands for, and a rank that grows with its precision.
func matching(keys map[string]string, pattern string) (matched []string, rank int) {
	prefix, open := strings.CutSuffix(pattern, "*")
	for key := range keys {
		if key == pattern || open && strings.HasPrefix(key, prefix) {
			matched = append(matched, key)
		}
	}
	if open {
		return matched, len(pattern)
	}
	return matched, len(pattern) + len("**")
}

// compareMessages checks a translation's placeholders, and notes its missing and leftover keys.
func (l *Library) compareMessages(lang Language) (gaps []string, err error) {
	english, englishErr := content.ReadMessages(l.files, content.English)
	translated, err := content.ReadMessages(l.files, lang.Code)
	problems := []error{englishErr, err}
	missing := map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(english)) {
		message, found := translated[key]
		if !found {
			missing[english[key].File] = append(missing[english[key].File], key)
		} else if got, want := marks(message.Text), marks(english[key].Text); got != want {
			problems = append(problems, fmt.Errorf("content/%s:%d: %s has %s, but the English has %s", message.File, message.Line, key, got, want))
		}
	}
	for _, file := range slices.Sorted(maps.Keys(missing)) {
		translation := strings.Replace(file, content.English, lang.Code, 1)
		gaps = append(gaps, fmt.Sprintf("content/%s: not translated: %s", translation, strings.Join(missing[file], " ")))
	}
	for _, key := range slices.Sorted(maps.Keys(translated)) {
		if _, found := english[key]; !found {
			gaps = append(gaps, fmt.Sprintf("content/%s:%d: %s is no longer in English", translated[key].File, translated[key].Line, key))
		}
	}
	return gaps, errors.Join(problems...)
}

// marks describes what a translation has to keep: the set of placeholders, and paired backticks.
func marks(text string) string {
	described := fmt.Sprint("the placeholders ", slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1)))))
	if strings.Count(text, "`")%2 == 1 {
		return described + " and an unpaired backtick"
	}
	return described
}
