package advise

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/settings"
	"permplay/engine/tool"
)

// Completion is one way to finish the string that is being typed.
type Completion struct {
	Label string
	// Insert replaces what has been typed of the string. `${…}` in it marks a part to fill in.
	Insert string
	// About is the catalogue code of a few words on it, or "".
	About string
}

// ruleForms pairs each shape of rule with the code that explains it.
var ruleForms = [...][2]string{
	{"Bash(${command} *)", "prefix"}, {"Bash(${command})", "exact"},
	{"Read(${path})", "path"}, {"Read(~/${path})", "home"}, {"Read(//${path})", "root"},
	{"Edit(${path})", "path"}, {"Edit(~/${path})", "home"}, {"Edit(//${path})", "root"},
	{"WebFetch(domain:${example.com})", "domain"}, {"Agent(${name})", "name"}, {"Skill(${name})", "name"},
	{"mcp__${server}", "server"}, {"mcp__${server}__${name}", "serverTool"},
}

// Complete lists what may stand in the string that a settings text breaks off in: keys, a key's values,
// tool names or rule forms.
func Complete(before string) (all []Completion) {
	typed, path, isKey, inString := placeOf(before)
	if !inString || strings.ContainsAny(typed, "( ") {
		return nil
	}
	add := func(insert, about string) {
		all = append(all, Completion{strings.NewReplacer("${", "", "}", "").Replace(insert), insert, about})
	}
	if isKey {
		for _, key := range settings.Keys(path...) {
			add(key.Name, "")
		}
		return all
	}
	if len(path) == 0 {
		return nil
	}
	parent, name := path[:len(path)-1], path[len(path)-1]
	isRule := len(path) == 2 && path[0] == "permissions" && ascii.Listed("allow ask deny", name) || path[0] == "hooks" && name == "if"
	if isRule {
		for _, form := range ruleForms {
			add(form[0], "advice.form."+form[1])
		}
	}
	if isRule || path[0] == "hooks" && name == "matcher" {
		for _, name := range tool.Current() {
			add(name, "advice.form.tool")
		}
	}
	for _, key := range settings.Keys(parent...) {
		if key.Name == name {
			for _, value := range key.Values {
				add(value, "")
			}
		}
	}
	return all
}

// placeOf reads unfinished JSON to its end. For a string that is open there, it gives the keys that
// lead to it, and whether it is itself a key.
func placeOf(text string) (typed string, path []string, isKey, inString bool) {
	// keys has an entry for each open bracket: "[" for an array, else the current key or "" before it.
	var keys []string
	start, last := 0, ""
	for i := 0; i < len(text) && len(keys) <= jsontree.MaxDepth; i++ {
		top := len(keys) - 1
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"' && !inString:
			inString, start = true, i+1
		case inString:
			last, inString = text[start:i], c != '"' && c != '\n'
		case c == '{':
			keys = append(keys, "")
		case c == '[':
			keys = append(keys, "[")
		case top < 0:
		case c == '}' || c == ']':
			keys = keys[:top]
		case keys[top] == "[":
		case c == ':':
			keys[top] = last
		case c == ',':
			keys[top] = ""
		}
	}
	for _, key := range keys {
		if isKey = key == ""; !isKey && key != "[" {
			path = append(path, key)
		}
	}
	return text[start:], path, isKey, inString
}
