package settings

import (
	"slices"
	"strings"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
)

// mender copies a text token by token, and mends what keeps it from being JSON.
type mender struct {
	out   []byte
	fixes []string
	// open holds the bracket that will close each open array and object.
	open []byte
	// due is the comma or colon that must come before another key or value, or 0.
	due      byte
	afterKey bool
	// last is the latest key, value or bracket, and end is where it stops in out.
	last string
	end  int
	// fragment is true for keys without their braces, and moved once a key has changed its place.
	fragment, moved bool
}

func (m *mender) note(fix string) {
	if !slices.Contains(m.fixes, fix) {
		m.fixes = append(m.fixes, fix)
	}
}

// wideSigns are what an East Asian keyboard types for JSON's punctuation.
var wideSigns = map[rune]rune{'\uff0c': ',', '\uff1a': ':', '\uff3b': '[', '\uff3d': ']', '\uff5b': '{', '\uff5d': '}'}

// pythonWords are the literals of a printed dict.
var pythonWords = map[string]string{"True": "true", "False": "false", "None": "null"}

func (m *mender) mend(whole string) string {
	text := strings.TrimPrefix(whole, "\ufeff")
	m.out = append(m.out, whole[:len(whole)-len(text)]...)
	for text != "" {
		text = text[m.token(text):]
	}
	m.closeTheRest()
	return string(m.out)
}

// token copies what text starts with, and returns its length.
func (m *mender) token(text string) int {
	c, width := utf8.DecodeRuneInString(text)
	if plain, wide := wideSigns[c]; wide {
		c = plain
		m.note("repair.wideSigns")
	}
	switch {
	case strings.ContainsRune(quotes, c) || ascii.OneOf(text[0], wordBytes):
		return m.scalar(text)
	case strings.HasPrefix(text, "```"):
		return m.drop("repair.codeFence", text, strings.IndexAny(text+"\n", "\r\n"))
	case commentLength(text) > 0:
		return m.drop("repair.comments", text, commentLength(text))
	case c == ',' && (m.due != ',' || closes(text[width:]) || endsHere(text[width:])):
		m.note("repair.trailingCommas")
	case c == ',' || c == ':':
		m.out, m.due = append(m.out, byte(c)), 0
	case c == '[' || c == '{':
		m.separate()
		m.open = append(m.open, byte(c)+']'-'[')
		m.put(string(c), 0)
	case c == ']' || c == '}':
		m.close(byte(c), text[width:])
	case isOddSpace(c):
		m.out = append(m.out, ' ')
		m.note("repair.oddSpaces")
	default:
		m.out = append(m.out, text[:width]...)
	}
	return width
}

// endsHere reports whether no more JSON follows.
func endsHere(text string) bool {
	text = skipBlanks(text)
	return text == "" || strings.HasPrefix(text, "```")
}

func (m *mender) put(token string, due byte) {
	m.out = append(m.out, token...)
	m.last, m.end, m.due, m.afterKey = token, len(m.out), due, due == ':'
}

// scalar copies the key, string, number or literal that text starts with, and returns its length.
func (m *mender) scalar(text string) int {
	token := leadingWord(text)
	length, bare := len(token), token != ""
	if !bare {
		token, length = m.quoted(text)
	}
	beforeColon := startsWithColon(text[length:])
	if m.last == "" && beforeColon {
		m.fragment, m.open = true, []byte{'}'}
		m.put("{", 0)
		m.note("repair.braces")
	}
	switch {
	case bare && beforeColon:
		token = `"` + token + `"`
		m.note("repair.bareKeys")
	case pythonWords[token] != "":
		token = pythonWords[token]
		m.note("repair.literals")
	}
	if m.separate(); m.wantsKey() {
		m.put(token, ':')
	} else {
		m.put(token, ',')
	}
	return length
}

// wantsKey reports whether a key comes next, once the sign before it is there.
func (m *mender) wantsKey() bool {
	return len(m.open) > 0 && m.open[len(m.open)-1] == '}' && !m.afterKey
}

// separate adds the comma or colon that is due.
func (m *mender) separate() {
	if m.due == 0 {
		return
	}
	gap := string(m.out[m.end:])
	// Two strings on a line may be one, with quotes in it that nobody escaped.
	oneString := m.due == ',' && strings.HasPrefix(m.last, `"`) && !strings.Contains(gap, "\n") && (gap == "" || inParentheses(m.last))
	if !oneString {
		m.out, m.due = slices.Insert(m.out, m.end, m.due), 0
		m.note("repair.missingSigns")
	}
}

// close copies a closing bracket, unless it is left over from the file that a piece was copied out of.
func (m *mender) close(bracket byte, rest string) {
	if len(m.open) > 0 {
		m.open = m.open[:len(m.open)-1]
	} else if rest = strings.TrimPrefix(rest, ","); closes(rest) || endsHere(rest) {
		m.out = m.out[:m.end]
		m.note("repair.extraBrackets")
		return
	}
	m.put(string(bracket), ',')
}

// closeTheRest adds a fragment's last brace, and the one that a file lacks if its indented last line
// shows that it is missing there, and not further up. A text that stops in a list may have lost rules.
func (m *mender) closeTheRest() {
	if string(m.open) != "}" || m.due != ',' {
		return
	}
	before := string(m.out[:m.end])
	lineStart, brace := strings.LastIndexByte(before, '\n'), "}"
	if !m.fragment {
		if lineStart < 0 || m.last != "}" || !ascii.OneOf(before[lineStart+1], " \t") {
			return
		}
		brace = before[len(strings.TrimSuffix(before[:lineStart], "\r")):lineStart+1] + brace
		m.note("repair.lastBrace")
	}
	m.out = slices.Insert(m.out, m.end, []byte(brace)...)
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
