package advise

import "strings"

// nearest returns the name that a word is a misspelling of, or "". Letter case and separators are
// free; beyond that it may be one slip away for every four letters, and two at most.
func nearest(word string, names []string) string {
	folded, best, limit := fold(word), "", min(len(word)/4, 2)
	for _, name := range names {
		if other := fold(name); max(len(other)-len(folded), len(folded)-len(other)) <= limit {
			if d := distance(folded, other); d <= limit {
				best, limit = name, d-1
			}
		}
	}
	return best
}

func fold(word string) string { return strings.ToLower(without(word, "_- ")) }

// without returns the text less some characters.
func without(text, characters string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(characters, c) {
			return -1
		}
		return c
	}, text)
}

// distance counts the bytes to add, drop, change or swap to get from a to b, up to 3.
func distance(a, b string) int { return distanceWithin(a, b, 3) }

func distanceWithin(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || limit == 0 {
		return min(len(a)+len(b), limit)
	}
	rest := min(distanceWithin(a[1:], b, limit-1), distanceWithin(a, b[1:], limit-1), distanceWithin(a[1:], b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distanceWithin(a[2:], b[2:], limit-1))
	}
	return 1 + rest
}
