package link

import (
	"strconv"
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
)

// findFragment picks the version ("v1") and the base64url payload out of a pasted link.
func findFragment(link string) (version, payload string) {
	// A redirector escapes the link once more than it came.
	link = unescapePercents(unescapePercents(link))
	for part := range strings.SplitSeq(strings.TrimSpace(link), "#") {
		name, rest, _ := strings.Cut(part, ".")
		if len(name) < 2 || name[0] != 'v' || !ascii.ConsistsOf(name[1:], ascii.Digits) {
			continue
		}
		// A Markdown or Slack link may hold a shortened copy as its label.
		if found := payloadOf(rest); len(found) >= len(payload) {
			version, payload = name, found
		}
	}
	return version, payload
}

// payloadOf reads base64 up to the first character that neither belongs to it nor comes from
// wrapping, quoting or escaping a message.
func payloadOf(text string) string {
	var payload []byte
	for _, r := range text {
		switch {
		case r < unicode.MaxASCII && ascii.OneOf(byte(r), ascii.Letters+ascii.Digits):
			payload = append(payload, byte(r))
		case r == '-', r == '+':
			payload = append(payload, '-')
		case r == '_', r == '/':
			payload = append(payload, '_')
		case r == '\u2014', r == '\u2013': // what smart punctuation makes of two hyphens
			payload = append(payload, "--"...)
		case unicode.IsSpace(r), strings.ContainsRune("\\>=\u00ad\u200b\u2060", r):
		default:
			return string(payload)
		}
	}
	return string(payload)
}

func unescapePercents(text string) string {
	var plain []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		plain = append(plain, c)
	}
	return string(plain)
}
