package settings

import (
	"cmp"
	"slices"
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Repair mends the slips that have one obvious cure. It keeps every other byte, unless keys must move.
// It returns the catalogue codes of the fixes, or the text unchanged and no fixes if the result would not be JSON.
func Repair(text string) (repaired string, fixes []string) {
	var m mender
	repaired = text
	root, err := jsontree.Parse(text)
	if err != nil {
		repaired = m.mend(text)
		if root, err = jsontree.Parse(repaired); err != nil {
			return text, nil
		}
	}
	if _, stray := strayList(root); stray || m.fragment && slices.ContainsFunc(root.Members(), isPermission) {
		root = m.moveUnder("permissions", "repair.wrapper", root, isPermission)
	}
	if root = m.moveUnder("hooks", "repair.hooksWrapper", root, isEventList); m.fragment || m.moved {
		repaired = reprinted(repaired, root)
	}
	return repaired, m.fixes
}

// lostRules counts the rules in a text that is not JSON, where a repair shows them.
func lostRules(text string) map[scenario.Decision]int {
	repaired, _ := Repair(text)
	root, _ := jsontree.Parse(repaired)
	return countRules(root)
}

func isPermission(member jsontree.Member) bool {
	return isList(member) || member.Key == "defaultMode" || member.Key == "additionalDirectories"
}

func isList(member jsontree.Member) bool {
	return slices.Contains(Lists(), scenario.Decision(member.Key)) && member.Value.Kind() == jsontree.Array
}

func isEventList(member jsontree.Member) bool {
	return member.Value.Kind() == jsontree.Array && IsEvent(member.Key)
}

// strayList returns the first rule list that stands at the top level, outside "permissions".
func strayList(root *jsontree.Value) (jsontree.Member, bool) {
	if at := slices.IndexFunc(root.Members(), isList); at >= 0 {
		return root.Members()[at], true
	}
	return jsontree.Member{}, false
}

// moveUnder moves the top-level keys that belong under another. A list joins one that is there
// already, and any other value that is there stays in force.
func (m *mender) moveUnder(key, fix string, root *jsontree.Value, belongs func(jsontree.Member) bool) *jsontree.Value {
	home := cmp.Or(root.Get(key), jsontree.NewObject())
	if home.Kind() != jsontree.Object {
		return root
	}
	var outside []jsontree.Member
	for _, member := range root.Members() {
		switch there := home.Get(member.Key); {
		case belongs(member) && there == nil:
			home.Set(member.Key, member.Value)
		case belongs(member) && there.Kind() == jsontree.Array && member.Value.Kind() == jsontree.Array:
			there.Add(member.Value.List()...)
		default:
			outside = append(outside, member)
		}
	}
	if len(outside) == len(root.Members()) {
		return root
	}
	m.moved = true
	m.note(fix)
	moved := jsontree.NewObject(outside...).Set(key, home)
	moved.Span = root.Span
	return moved
}

// reprinted prints the root in its place, with the text's line endings.
func reprinted(text string, root *jsontree.Value) string {
	printed := root.Indented()
	if strings.Contains(text, "\r\n") {
		printed = strings.ReplaceAll(printed, "\n", "\r\n")
	}
	return text[:root.Span.Start] + printed + text[root.Span.End:]
}
