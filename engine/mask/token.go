package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// hasTokenPrefix reports whether the text starts as the tokens of a well-known service do.
func hasTokenPrefix(text string) bool {
	return prefixLength(text, "sk-", "sk_", "rk_", "pk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_",
		"glpat-", "xox", "xapp-", "AKIA", "ASIA", "AIza", "ya29.", "GOCSPX-", "eyJ", "npm_", "pypi-", "hf_", "gsk_", "xai-",
		"pplx-", "sbp_", "sb_secret_", "shpat_", "dop_v1_", "dckr_pat_", "lin_api_", "ntn_", "figd_", "SG.", "hvs.", "tvly-") > 0
}

// tokens finds strings that a machine made up: by a known prefix, or because they hold no words.
func (f *finder) tokens() {
	text := f.text
	var inURL, inGit bool
	for i := 0; i < len(text); {
		start := i
		if i = skip(text, i, func(c byte) bool { return isName(c) || c == '+' || c == '/' }); i == start {
			inURL = inURL && !ascii.OneOf(text[i], " \t\n\"'") || strings.HasPrefix(text[i:], "://")
			inGit = inGit && !ascii.OneOf(text[i], "\n;&|")
			i++
			continue
		}
		run := text[start:i]
		inGit = inGit || run == "git" || run == "gh"
		if !inURL && len(run) >= 32 && !strings.ContainsAny(run, "-_") && (run[0] != '/' || len(run) == 40) && isRandom(run) && isMixed(run) {
			i = f.addToken(start, i)
			continue
		}
		for end := i; start < end; start++ {
			stop := until(text[:end], start, "/")
			if piece := text[start:stop]; isToken(piece, inURL, inGit || followsHashLabel(text[:start])) {
				stop = f.addToken(start, stop)
				i = max(i, stop)
			} else if dotted := dottedTokenEnd(text, start, stop); dotted > 0 {
				stop = f.addToken(start, dotted)
				i = max(i, stop)
			}
			start = stop
		}
	}
}

// dottedTokenEnd returns the end of a token whose prefix ends in a dot, such as "SG.", or 0.
func dottedTokenEnd(text string, start, dot int) int {
	if dot-start > len("ya29") || at(text, dot) != '.' || !hasTokenPrefix(text[start:]) {
		return 0
	}
	if end := skip(text, dot+1, isName); isToken(text[start:end], false, false) {
		return end
	}
	return 0
}

// addToken takes in the further parts of a dotted token, such as a JWT, and base64 padding. It returns the end.
func (f *finder) addToken(start, end int) int {
	const shortestPart = 6
	for at(f.text, end) == '.' {
		next := skip(f.text, end+1, isName)
		if part := f.text[end+1 : next]; len(part) < shortestPart || all(part, isLower) {
			break
		}
		end = next
	}
	if padded := skip(f.text, end, func(c byte) bool { return c == '=' }); !isName(at(f.text, padded)) {
		end = padded
	}
	f.add(Token, span.Span{Start: start, End: end})
	return end
}

func followsHashLabel(before string) bool {
	for _, label := range []string{"sha256:", "sha1:", "commit/", "commits/", "blob/", "tree/", "@"} {
		if strings.HasSuffix(before, label) {
			return true
		}
	}
	return false
}

// isToken judges a run of letters, digits, "-", "_" and "+". Where hashes are expected, hex is no token.
func isToken(piece string, inURL, hashExpected bool) bool {
	const shortest, shortestRandom, shortestHex, uuidLength = 16, 20, 32, 36
	if len(piece) < shortest || len(Placeholders(piece)) > 0 {
		return false
	}
	if hasTokenPrefix(piece) && (looksGenerated(piece[3:]) || longestPart(piece) >= shortest) {
		return true
	}
	if len(piece) == uuidLength && strings.Count(piece, "-") == 4 && all(piece, func(c byte) bool { return isHex(c) || c == '-' }) {
		return inURL // a webhook's address is its password; elsewhere a UUID names a session or a folder
	}
	for start := 0; start < len(piece); start++ {
		end := skip(piece, start, isAlnum)
		switch part := piece[start:end]; {
		case len(part) < shortestRandom:
		case all(part, isHex):
			if len(part) >= shortestHex && !hashExpected && some(part, ascii.IsLetter) && some(part, ascii.IsDigit) {
				return true
			}
		case isRandom(part):
			return true
		}
		start = end
	}
	return len(piece) >= 24 && isMixed(piece) && longestPart(piece) >= 12 && isRandom(piece)
}

func longestPart(piece string) int {
	longest := 0
	for start := 0; start < len(piece); start++ {
		end := skip(piece, start, isAlnum)
		longest, start = max(longest, end-start), end
	}
	return longest
}

func isMixed(text string) bool { return some(text, isUpper) && some(text, isLower) }

// isRandom tells "x7Kq9ZpL2mV" from "getUserById2024": little of it is pronounceable words or long
// numbers, or its pieces are very short, or it keeps changing between letters and digits.
func isRandom(text string) bool {
	var wordy, numbers, glued int
	for start := 0; start < len(text); {
		end := wordEnd(text, start)
		if isAlnum(text[start]) && isAlnum(at(text, start-1)) {
			glued++
		}
		word, vowels := text[start:end], 0
		for i := range len(word) {
			if ascii.OneOf(word[i]|0x20, "aeiouy") {
				vowels++
			}
		}
		switch {
		case ascii.IsDigit(word[0]) && ascii.IsLetter(at(text, start-1)) && ascii.IsLetter(at(text, end)):
			numbers++
		case !isAlnum(word[0]), len(word) >= 4 && ascii.IsDigit(word[0]), len(word) >= 3 && vowels*4 >= len(word)-1 && vowels > 0:
			wordy += len(word)
		}
		start = end
	}
	return glued >= 3 && (wordy*2 < len(text) || glued*15 >= len(text)*4 || numbers >= 3 && numbers*12 >= len(text))
}

// looksGenerated reports whether a value is unlikely to be a word, a number or a name.
func looksGenerated(value string) bool {
	const shortest = 6
	for start := 0; start < len(value); start++ {
		end := skip(value, start, func(c byte) bool { return isAlnum(c) || ascii.OneOf(c, "!@#%^+") })
		if part := value[start:end]; len(part) >= shortest && some(part, ascii.IsLetter) && (!all(part, ascii.IsLetter) || isRandom(part)) {
			return true
		}
		start = end
	}
	return false
}
