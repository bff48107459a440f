package mask

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// literal is a string or a bare word of a text that is, or was meant to be, JSON.
type literal struct {
	// text is the content with its escapes read.
	text   string
	quoted bool
	isKey  bool
	// key is the key that a value belongs to. In a list it is the list's key, or the flag before the item.
	key string
	// start is the content's offset, and offsets has one for each byte of text if escapes shift them.
	start   int
	offsets []int32
}

// source turns a span of the literal's text into a span of the JSON.
func (l *literal) source(s span.Span) span.Span {
	if l.offsets != nil {
		s = span.Span{Start: int(l.offsets[s.Start]), End: int(l.offsets[s.End])}
	}
	return span.Span{Start: l.start + s.Start, End: l.start + s.End}
}

// walkLoose visits each literal of JSON, however broken: with comments, other quotes or none, or a
// bracket too few. Each object or list has a state, which enter derives from its parent's and its key.
func walkLoose(text string, root section, enter func(section, string) section, visit func(*literal, section)) {
	type frame struct {
		section section
		listKey string
	}
	stack := []frame{{section: root}}
	key, afterColon := "", false
	for i := 0; i < len(text); {
		top := stack[len(stack)-1]
		switch c := text[i]; {
		case c == '{':
			stack, key = append(stack, frame{section: enter(top.section, key)}), ""
		case c == '[':
			stack = append(stack, frame{enter(top.section, key), key})
		case c == '}', c == ']':
			stack = stack[:max(1, len(stack)-1)]
			key = stack[len(stack)-1].listKey
		case isSpace(c), ascii.OneOf(c, ",:="), c == '"' && isName(at(text, i-1)):
			// A quote right after a word closes a string whose opening quote is missing.
			afterColon = c == ':' || c == '=' || afterColon && c != ','
			i++
			continue
		default:
			var l literal
			l, i = readLiteral(text, i, afterColon)
			next := at(text, skip(text, i, func(c byte) bool { return isSpace(c) || c == '"' && !l.quoted }))
			l.isKey, l.key = (next == ':' || next == '=') && (l.quoted || !afterColon), key
			visit(&l, top.section)
			if l.isKey || at(l.text, 0) == '-' {
				key = l.text
			} else if l.quoted {
				key = top.listKey
			}
			afterColon = false
			continue
		}
		afterColon = false
		i++
	}
}

// readLiteral returns the literal at i and the offset after it. No literal goes past its line.
func readLiteral(text string, i int, isValue bool) (literal, int) {
	opening := prefixLength(text[i:], `"`, "'", "\u201c", "\u201d", "\u2018")
	if opening == 0 {
		stops := "\r\n\"',:={}[]"
		if isValue {
			stops = "\r\n\",}]"
		}
		end := i + 1
		for end < len(text) && !ascii.OneOf(text[end], stops) && prefixLength(text[end:], "\u201c", "\u2018") == 0 {
			end++
		}
		return literal{text: strings.TrimRight(text[i:end], " \t"), start: i}, end
	}
	closers := []string{text[i : i+opening]}
	if opening > 1 {
		closers = []string{"\u201d", "\u201c", "\u2019", `"`}
	}
	start := i + opening
	end, closing := start, 0
	for ; end < len(text) && text[end] != '\n' && text[end] != '\r'; end++ {
		if closing = prefixLength(text[end:], closers...); closing > 0 {
			break
		}
		if text[end] == '\\' && end+1 < len(text) && !isSpace(text[end+1]) {
			end++
		}
	}
	l := literal{quoted: true, start: start}
	l.text, l.offsets = unescape(text[start:end])
	return l, end + closing
}

// unescape reads JSON's escapes, and leaves a backslash that starts none.
func unescape(raw string) (string, []int32) {
	if !strings.Contains(raw, `\`) {
		return raw, nil
	}
	var plain []byte
	var offsets []int32
	for i := 0; i < len(raw); {
		start := i
		if short := strings.IndexByte(`"\/bfnrt`, at(raw, i+1)); raw[i] == '\\' && short >= 0 {
			plain, i = append(plain, "\"\\/\b\f\n\r\t"[short]), i+2
		} else if r, ok := escapedRune(raw[i:]); ok {
			i += len(`\u0000`)
			if low, ok := escapedRune(raw[i:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
				r, i = utf16.DecodeRune(r, low), i+len(`\u0000`)
			}
			plain = utf8.AppendRune(plain, r)
		} else {
			plain, i = append(plain, raw[i]), i+1
		}
		for len(offsets) < len(plain) {
			offsets = append(offsets, int32(start))
		}
	}
	return string(plain), append(offsets, int32(len(raw)))
}

func escapedRune(raw string) (rune, bool) {
	if len(raw) < len(`\u0000`) || raw[:2] != `\u` {
		return 0, false
	}
	code, err := strconv.ParseUint(raw[2:6], 16, 16)
	return rune(code), err == nil
}
