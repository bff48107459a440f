package block

import (
	"strings"

	"permplay/engine/jsontree"
)

// settingsText returns the file of a settings section: its exact text, or its short lines as JSON.
func settingsText(s section) (string, error) {
	root := jsontree.NewObject()
	for i, l := range s.entries() {
		switch {
		case addShortLine(root, l.text):
		case i == 0:
			return s.text(), nil
		default:
			return "", l.errorf("expected allow, ask, deny, additionalDirectories, defaultMode, PreToolUse or PermissionRequest")
		}
	}
	return printSettings(root), nil
}

// inlineWidth is about what an example's editor shows without wrapping.
const inlineWidth = 42

// printSettings puts each short list of rules on one line, which keeps examples low.
func printSettings(root *jsontree.Value) string {
	const margin = "\n    "
	text := root.Indented() + "\n"
	for _, list := range root.Get("permissions").Members() {
		var rules []string
		for _, rule := range list.Value.List() {
			rules = append(rules, rule.Compact())
		}
		start := margin + jsontree.Quote(list.Key) + ": "
		if inline := start + "[" + strings.Join(rules, ", ") + "]"; rules != nil && len(inline) <= inlineWidth {
			text = strings.Replace(text, start+strings.ReplaceAll(list.Value.Indented(), "\n", margin), inline, 1)
		}
	}
	return text
}

func addShortLine(root *jsontree.Value, text string) bool {
	key, value := cutWord(text)
	switch key {
	case "allow", "ask", "deny", "additionalDirectories":
		child(child(root, "permissions", jsontree.NewObject()), key, jsontree.NewArray()).Add(jsontree.NewString(value))
	case "defaultMode":
		child(root, "permissions", jsontree.NewObject()).SetString(key, value)
	case "PreToolUse", "PermissionRequest":
		matcher, command := cutWord(value)
		handler := jsontree.NewObject().SetString("type", "command").SetString("command", command)
		group := jsontree.NewObject().SetString("matcher", matcher).Set("hooks", jsontree.NewArray(handler))
		child(child(root, "hooks", jsontree.NewObject()), key, jsontree.NewArray()).Add(group)
	default:
		return false
	}
	return true
}

// child returns an object's value for the key, setting it to empty first if there is none.
func child(object *jsontree.Value, key string, empty *jsontree.Value) *jsontree.Value {
	if object.Get(key) == nil {
		object.Set(key, empty)
	}
	return object.Get(key)
}

// shortLines writes a file's permissions as short lines. They may leave things out.
func shortLines(file string) string {
	root, _ := jsontree.Parse(file) // without JSON there are no lines
	var lines strings.Builder
	for _, member := range root.Get("permissions").Members() {
		for _, value := range append(member.Value.Strings(), member.Value.Str()) {
			if value != "" {
				lines.WriteString(member.Key + " " + value + "\n")
			}
		}
	}
	return lines.String()
}
