package mask

import (
	"strconv"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// A placeholder, such as __MASKED_1__, means nothing special in JSON, a shell, a URL or a rule.
const placeholderStart, placeholderEnd = "__MASKED_", "__"

// Placeholder returns the placeholder with a number.
func Placeholder(number int) string { return placeholderStart + strconv.Itoa(number) + placeholderEnd }

// Placeholders returns where a text holds masked values, which must not end up in a real file.
func Placeholders(text string) []span.Span {
	var spans []span.Span
	for i := 0; ; {
		found := strings.Index(text[i:], placeholderStart)
		if found < 0 {
			return spans
		}
		start := i + found
		digits := start + len(placeholderStart)
		if i = skip(text, digits, ascii.IsDigit); i > digits && strings.HasPrefix(text[i:], placeholderEnd) {
			i += len(placeholderEnd)
			spans = append(spans, span.Span{Start: start, End: i})
		}
	}
}

func isPlaceholder(text string) bool {
	text = strings.TrimLeft(text, `\`)
	return strings.HasPrefix(text, placeholderStart) &&
		text[skip(text, len(placeholderStart), ascii.IsDigit):] == placeholderEnd
}
