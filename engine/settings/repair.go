package settings

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Repair mends the slips that have one obvious cure, and keeps every other byte. It returns the
// catalogue codes of the fixes, or the text unchanged and no fixes if the result would not be JSON.
func Repair(text string) (repaired string, fixes []string) {
	var m mender
	repaired = text
	root, err := jsontree.Parse(text)
	if err != nil {
		repaired = m.tokens(text)
		if root, err = jsontree.Parse(repaired); err != nil {
			return text, nil
		}
	}
	if lacksWrapper(root) {
		repaired = wrapped(repaired, root)
		m.note("repair.wrapper")
	}
	return repaired, m.fixes
}

// lostRules counts the rules in a text that is not JSON, where a repair shows them.
func lostRules(text string) map[scenario.Decision]int {
	repaired, _ := Repair(text)
	root, _ := jsontree.Parse(repaired)
	return countRules(root)
}

type mender struct {
	out   []byte
	fixes []string
}

func (m *mender) note(fix string) {
	if !slices.Contains(m.fixes, fix) {
		m.fixes = append(m.fixes, fix)
	}
}

// tokens copies the text, mending what stands between strings.
func (m *mender) tokens(text string) string {
	for text != "" {
		c, width := utf8.DecodeRuneInString(text)
		switch {
		case c == '"' || strings.ContainsRune(typographicQuotes, c):
			width = m.quoted(text, width)
		case strings.HasPrefix(text, "```"):
			width = m.drop("repair.codeFence", text, strings.IndexAny(text+"\n", "\r\n"))
		case commentLength(text) > 0:
			width = m.drop("repair.comments", text, commentLength(text))
		case c == ',' && closes(text[1:]):
			m.note("repair.trailingCommas")
		case c > unicode.MaxASCII && unicode.IsSpace(c):
			m.out = append(m.out, ' ')
			m.note("repair.oddSpaces")
		default:
			m.out = append(m.out, text[:width]...)
		}
		text = text[width:]
	}
	return string(m.out)
}

// drop leaves out the first length bytes of text, with their line if nothing else stands on it.
func (m *mender) drop(fix, text string, length int) int {
	m.note(fix)
	rest := text[length:]
	lineEnd := len(rest) - len(strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n"))
	if lineEnd == 0 && rest != "" {
		return length
	}
	for len(m.out) > 0 && (m.out[len(m.out)-1] == ' ' || m.out[len(m.out)-1] == '\t') {
		m.out = m.out[:len(m.out)-1]
	}
	if len(m.out) == 0 || m.out[len(m.out)-1] == '\n' {
		return length + lineEnd
	}
	return length
}

// quoted copies the string that text starts with, and returns its length. A typographic quote ends
// it only before a token that can follow a string, so such quotes inside a rule survive.
func (m *mender) quoted(text string, start int) int {
	for at := start; at < len(text); {
		c, width := utf8.DecodeRuneInString(text[at:])
		if c == '"' || strings.ContainsRune(typographicQuotes, c) && endsString(text[at+width:], start > 1) {
			if c != '"' || start > 1 {
				m.note("repair.typographicQuotes")
			}
			m.out = append(append(append(m.out, '"'), text[start:at]...), '"')
			return at + width
		}
		at += width
		if c == '\\' {
			at++
		}
	}
	m.out = append(m.out, text...)
	return len(text)
}

func endsString(rest string, openedTypographic bool) bool {
	rest = strings.TrimLeft(rest, " \t")
	if !openedTypographic {
		rest = strings.TrimPrefix(rest, ",")
		return rest == "" || rest[0] == '\n' || rest[0] == '\r'
	}
	return rest == "" || ascii.OneOf(rest[0], ",:]}\r\n")
}

var permissionKeys = []string{"allow", "ask", "deny", "defaultMode", "additionalDirectories"}

// strayList returns the first rule list that stands at the top level, outside "permissions".
func strayList(root *jsontree.Value) (jsontree.Member, bool) {
	for _, member := range root.Members() {
		if slices.Contains(Lists(), scenario.Decision(member.Key)) && member.Value.Kind() == jsontree.Array {
			return member, true
		}
	}
	return jsontree.Member{}, false
}

func lacksWrapper(root *jsontree.Value) bool {
	_, stray := strayList(root)
	return stray && root.Get("permissions") == nil
}

// wrapped moves the permission keys under "permissions".
func wrapped(text string, root *jsontree.Value) string {
	var inside, outside []jsontree.Member
	for _, member := range root.Members() {
		if slices.Contains(permissionKeys, member.Key) {
			inside = append(inside, member)
		} else {
			outside = append(outside, member)
		}
	}
	printed := jsontree.NewObject(outside...).Set("permissions", jsontree.NewObject(inside...)).Indented()
	if strings.Contains(text, "\r\n") {
		printed = strings.ReplaceAll(printed, "\n", "\r\n")
	}
	return text[:root.Span.Start] + printed + text[root.Span.End:]
}
