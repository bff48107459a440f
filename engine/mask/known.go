package mask

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// knownSecrets finds a secret again where nothing announces it: the value of DB_PASSWORD as a bare
// argument, say. It learns until it is sealed, and finds from then on.
type knownSecrets struct {
	sealed bool
	// whole finds a secret only as a whole name, which suits one that may be no secret at all.
	whole  bool
	sorted []string
	starts [256]bool
}

const (
	// A shorter secret would turn up by chance, and a longer one is found on its own.
	shortestKnown, longestKnown = 4, 256
	// shortestGlued is the length from which a secret that is no plain word also counts inside a word.
	shortestGlued = 7
)

func (k *knownSecrets) learn(secret string) {
	if !k.sealed && len(secret) >= shortestKnown && len(secret) <= longestKnown && some(secret, isTextual) && !isPath(secret) &&
		!ascii.Listed(commonValues, strings.ToLower(secret)) && !isReference(secret) && !strings.Contains(secret, placeholderStart) {
		k.sorted = append(k.sorted, secret)
		k.starts[secret[0]] = true
	}
}

func isTextual(c byte) bool { return isAlnum(c) || c >= 0x80 }

func (k *knownSecrets) seal() {
	slices.Sort(k.sorted)
	k.sorted, k.sealed = slices.Compact(k.sorted), true
}

func (k *knownSecrets) find(text string) []span.Span {
	if !k.sealed || len(k.sorted) == 0 {
		return nil
	}
	var found []span.Span
	masked := Placeholders(text)
	for i := 0; i < len(text); i++ {
		if len(masked) > 0 && i >= masked[0].Start {
			i, masked = max(i, masked[0].End)-1, masked[1:]
			continue
		}
		if !k.starts[text[i]] {
			continue
		}
		secret := k.longestPrefix(text[i:min(len(text), i+longestKnown)])
		standsAlone := !isAlnum(at(text, i-1)) && !isAlnum(at(text, i+len(secret)))
		if k.whole {
			standsAlone = !isUserByte(at(text, i-1)) && !isName(at(text, i+len(secret))) &&
				(at(text, i+len(secret)) != '.' || !isAlnum(at(text, i+len(secret)+1)))
		}
		if secret != "" && (standsAlone || len(secret) >= shortestGlued && !all(secret, ascii.IsLetter) && !k.whole) {
			found = append(found, span.Span{Start: i, End: i + len(secret)})
			i += len(secret) - 1
		}
	}
	return found
}

// longestPrefix returns the longest secret that the text starts with, or "".
func (k *knownSecrets) longestPrefix(text string) string {
	for len(text) >= shortestKnown {
		index, exact := slices.BinarySearch(k.sorted, text)
		if exact {
			return text
		}
		if index == 0 {
			break
		}
		// Any secret that starts the text also starts the text's neighbour in the order.
		neighbour, common := k.sorted[index-1], 0
		for common < len(neighbour) && neighbour[common] == text[common] {
			common++
		}
		text = text[:common]
	}
	return ""
}
