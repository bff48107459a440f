package mask

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// plainHits finds what to mask in a text that is no JSON.
func (m *masker) plainHits(text string, how syntax) []hit {
	if strings.Contains(text, "\x00") {
		return throughNULs(text, func(plain string) []hit { return m.plainHits(plain, how) })
	}
	var hits []hit
	for _, secret := range FindSecrets(text) {
		hits = append(hits, hit{Secret: secret, value: secret.Span.In(text)})
		m.known.learn(secret.Span.In(text))
	}
	add := func(kind Kind, spans []span.Span) {
		for _, where := range spans {
			if kind == Doubtful {
				where.Start += m.stemLength(where.In(text))
			}
			hits = append(hits, hit{Secret: Secret{kind, where}, value: where.In(text)})
		}
	}
	add(Repeat, m.known.find(text))
	m.learnStems(text)
	hits = append(hits, m.people.hits(text)...)
	doubtful := besides(text, doubtfulLiterals(text, how), hits)
	for _, where := range doubtful {
		if !isHarmless(where.In(text), unknownWords) {
			m.doubted.learn(where.In(text))
		}
	}
	add(Doubtful, doubtful)
	add(Doubtful, besides(text, m.doubted.find(text), hits))
	return hits
}

// learnStems notes the common words that a wildcard follows, as in Bash(pytest*).
func (m *masker) learnStems(text string) {
	for i := 0; i < len(text); i++ {
		word := text[i:skip(text, i, ascii.IsLetter)]
		if i += len(word); at(text, i) == '*' && len(word) > 1 && isCommonWord(word) {
			m.stems[word] = true
		}
	}
}

// stemLength measures the start of a literal that a rule spells out, and that has to stay for the rule to match.
func (m *masker) stemLength(literal string) int {
	const longestStem = 20
	length := min(len(literal)-1, longestStem)
	for length > 0 && !m.stems[literal[:length]] {
		length--
	}
	return length
}

// besides returns the spans that no hit touches, so that a secret keeps the bounds that announced it.
// What is left of such a span is judged in the next round.
func besides(text string, spans []span.Span, hits []hit) []span.Span {
	if len(spans) == 0 {
		return nil
	}
	covered := make([]bool, len(text))
	for _, h := range hits {
		for i := h.Span.Start; i < h.Span.End; i++ {
			covered[i] = true
		}
	}
	return slices.DeleteFunc(spans, func(where span.Span) bool { return slices.Contains(covered[where.Start:where.End], true) })
}
