package hook

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/tool"
)

// Matches reports whether a matcher covers a tool. For a pattern that JavaScript can run and Go
// cannot, it says yes, but not for certain.
func Matches(matcher, called string) (matches, certain bool) {
	if matcher == "" || matcher == "*" {
		return true, true
	}
	if names, isList := nameList(matcher); isList {
		return slices.ContainsFunc(names, func(name string) bool { return tool.Named(name).Name == tool.Named(called).Name }), true
	}
	has := func(features string) bool {
		return slices.ContainsFunc(strings.Fields(features), func(feature string) bool { return strings.Contains(matcher, feature) })
	}
	if has(invalidInJavaScript) {
		return false, true
	}
	pattern, err := regexp.Compile(matcher)
	failure, _ := errors.AsType[*syntax.Error](err)
	if has(readDifferently) || failure != nil && (failure.Code == syntax.ErrInvalidEscape || has(javaScriptOnly)) {
		return true, false
	}
	return err == nil && slices.ContainsFunc(tool.Named(called).Names(), pattern.MatchString), true
}

// Where the two languages' regular expressions part.
const (
	invalidInJavaScript = `(?i) (?s) (?m) (?U) (?P<`
	readDifferently     = `\A \z \p \P \Q [[: [^] []`
	javaScriptOnly      = `(?= (?! (?<= (?<!`
)

func nameList(matcher string) (names []string, isList bool) {
	const nameCharacters = ascii.Letters + ascii.Digits + "_- ,|"
	names = strings.FieldsFunc(matcher, func(c rune) bool { return c == '|' || c == ',' })
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names, strings.Trim(matcher, nameCharacters) == ""
}

// NeverMatches reports whether a matcher can match no tool: names in lower case, an MCP server
// without a tool, or a permission rule.
func NeverMatches(matcher string) bool {
	names, isList := nameList(matcher)
	if !isList {
		r := rule.Parse(matcher)
		_, toolIsName := nameList(r.Tool)
		return toolIsName && !strings.Contains(r.Tool, "|") && strings.ContainsAny(r.Content, " :/")
	}
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		return strings.Count(name, "__") >= 2 || name != "" && name[0] >= 'A' && name[0] <= 'Z'
	})
}
