package mask

import (
	"errors"
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/span"
)

// hit is a stretch of a text to replace.
type hit struct {
	Secret
	// value is the secret itself, with JSON's escapes read, and name is the key that it stood under.
	value, name string
	// before and after go around the placeholder, so that JSON parses if and only if it did.
	before, after string
	// isDashed spells the placeholder as a folder under ~/.claude/projects would.
	isDashed bool
}

// deepestDocument bounds JSON inside a JSON string, such as a baseline's settings text.
const deepestDocument = 3

// documentHits finds what to mask in a settings file or other JSON, whether or not it parses.
func (m *masker) documentHits(text string, root section, depth int) []hit {
	if strings.Contains(text, "\x00") {
		return throughNULs(text, func(plain string) []hit { return m.documentHits(plain, root, depth) })
	}
	var hits []hit
	_, err := jsontree.Parse(text)
	broken, _ := errors.AsType[*jsontree.Error](err)
	walkLoose(text, root, section.enter, func(l *literal, s section) {
		var inner []hit
		switch kind := m.wholeKind(l, s); {
		case kind != "":
			inner = []hit{m.wholeHit(kind, l.key, l.text)}
			if !l.quoted && err == nil {
				inner[0].before, inner[0].after = `"`, `"`
			}
		case !l.quoted && err == nil, l.isKey && all(l.text, func(c byte) bool { return ascii.IsLetter(c) || c == '_' }):
			// Numbers and plain keys are structure.
		case !l.isKey && depth < deepestDocument && (isScope(l.key) || l.key == "settings"):
			inner = m.documentHits(l.text, section{inSettings: true}, depth+1)
		default:
			inner = m.textHits(l.text, syntaxOf(l), depth+1)
		}
		for _, h := range inner {
			h.Span = l.source(h.Span)
			if l.quoted {
				h.before, h.after = escaped(h.before), escaped(h.after)
			}
			if broken != nil && l.quoted && h.Span.Start <= broken.Offset && broken.Offset < h.Span.End {
				h.before = `\` // the fault, such as "C:\Users", goes with the value: leave one in its place
			}
			hits = append(hits, h)
		}
	})
	if err != nil {
		// Where quotes are out of step, a secret may straddle what looked like two literals.
		hits = slices.Concat(hits, m.plainHits(text, prose), m.hitsAfterKeys(text))
	}
	return hits
}

// hitsAfterKeys reads on from each key that hides its values, whatever is wrong with the
// punctuation around the key.
func (m *masker) hitsAfterKeys(text string) []hit {
	var hits []hit
	for i := 0; i < len(text); i++ {
		key := text[i:skip(text, i, isName)]
		opensKey := ascii.OneOf(at(text, i-1), `"'{,`)
		if i += len(key); !opensKey {
			continue
		}
		s := section{inSettings: true}.enter(key)
		if s.hidden == "" || s.hidden == NamedSecret {
			continue
		}
		start := skip(text, i, func(c byte) bool { return isSpace(c) || ascii.OneOf(c, `"':{`) })
		if s.hidden != CredentialHelper && !strings.ContainsAny(text[i:start], ":{") || !isName(at(text, start)) && at(text, start-1) != '"' {
			continue
		}
		if ascii.OneOf(text[start-1], `"'`) {
			start--
		}
		if s.hidden == CredentialHelper && start < len(text) {
			_, i = readLiteral(text, start, true)
		} else {
			i = until(text, start, "}")
		}
		walkLoose(text[start:i], s, section.enter, func(l *literal, inner section) {
			if inner.hidden != "" && m.wholeKind(l, inner) != "" && some(l.text, isTextual) {
				h := m.wholeHit(inner.hidden, l.key, l.text)
				l.start += start
				h.Span = l.source(h.Span)
				hits = append(hits, h)
			}
		})
	}
	return hits
}

func escaped(text string) string {
	quoted := jsontree.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// textHits finds what to mask in any text.
func (m *masker) textHits(text string, how syntax, depth int) []hit {
	if depth <= deepestDocument && strings.HasPrefix(strings.TrimLeft(text, "\ufeff \t\r\n"), "{") {
		if _, err := jsontree.Parse(text); err == nil {
			return m.documentHits(text, section{inSettings: true}, depth)
		}
	}
	return m.plainHits(text, how)
}

// throughNULs searches a file that was saved as UTF-16, in which a NUL follows each letter.
func throughNULs(text string, search func(string) []hit) []hit {
	var l literal
	for i := range len(text) {
		if text[i] != 0 {
			l.offsets = append(l.offsets, int32(i))
		}
	}
	l.offsets = append(l.offsets, int32(len(text)))
	hits := search(strings.ReplaceAll(text, "\x00", ""))
	for i := range hits {
		hits[i].Span = l.source(hits[i].Span)
	}
	return hits
}

// wholeHit masks all of a text, and learns the secrets in it, which may turn up elsewhere.
func (m *masker) wholeHit(kind Kind, name, text string) hit {
	if !m.known.sealed {
		m.plainHits(text, prose)
		value := text[schemeLength(text):]
		isOneWord := !strings.ContainsAny(value, " /\\\n")
		if kind == NamedSecret || secrecyOf(name) == surely && kind != FileContent || isOneWord && looksGenerated(value) {
			m.known.learn(value)
		} else if kind != FileContent && kind != CallContent && isOneWord && !isFileName(value) && !isHarmless(value, unknownWords) {
			m.doubted.learn(value)
		}
	}
	return hit{Secret: Secret{kind, span.Span{End: len(text)}}, value: text, name: name}
}

// dotenvHits masks every value of a .env file that a hook reads, and keeps the names.
func (m *masker) dotenvHits(text string) []hit {
	hits := m.plainHits(text, prose)
	offset := 0
	for line := range strings.Lines(text) {
		if name, rest, found := strings.Cut(line, "="); found {
			value := strings.Trim(rest, " \t\r\n\"'")
			if start := offset + len(name) + 1 + strings.Index(rest, value); value != "" && !isPlaceholder(value) {
				h := m.wholeHit(EnvValue, strings.TrimSpace(name), value)
				h.Span = span.Span{Start: start, End: start + len(value)}
				hits = append(hits, h)
			}
		}
		offset += len(line)
	}
	return hits
}
