package mask

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"permplay/engine/internal/ascii"
)

// doubt says how much of a literal has to be recognised for it to stay. Each level masks what the last does.
type doubt int

const (
	// randomStrings suits paths, where any name may stand.
	randomStrings doubt = iota
	// oddWords suits prose and the arguments of quiet programs: letters mixed with digits go.
	oddWords
	// unknownWords suits any other argument: only common words and small numbers stay.
	unknownWords
	// values suits what is assigned: short unknown words go too.
	values
)

// wordList holds the common words of commands and programs, sorted and in lower case. Popular passwords are left out.
//
//go:embed words.txt
var wordList string

var vocabulary struct {
	once  sync.Once
	words []string
}

func isCommonWord(word string) bool {
	vocabulary.once.Do(func() { vocabulary.words = strings.Fields(wordList) })
	word = strings.ToLower(word)
	for _, ending := range [...]string{"", "s", "es", "d", "ed", "ing", "r", "er", "ly"} {
		if stem, ends := strings.CutSuffix(word, ending); ends && (ending == "" || len(stem) > 2) {
			if _, found := slices.BinarySearch(vocabulary.words, stem); found {
				return true
			}
		}
	}
	return false
}

// isHarmless reports whether a word is recognisably no credential.
func isHarmless(word string, d doubt) bool {
	if isEnvName(word) && strings.Contains(word, "_") || d == unknownWords && isIdentifier(word) {
		d = min(d, oddWords)
	}
	if looksLikePassword(word, d) {
		return false
	}
	for start := 0; start < len(word); start++ {
		end := skip(word, start, isAlnum)
		run, own := word[start:end], d
		if at(word, start-1) == '%' && len(run) >= 2 && all(run[:2], isHex) {
			run = run[2:]
		}
		if at(word, start-1) == '$' {
			if end = skip(word, start, func(c byte) bool { return isAlnum(c) || c == '_' }); !isMixed(run) {
				own = randomStrings
			}
		}
		if len(run) < len(word) {
			own = min(own, unknownWords)
		}
		if !isHarmlessRun(run, own) {
			return false
		}
		start = end
	}
	return true
}

// isHarmlessRun judges letters and digits that nothing separates.
func isHarmlessRun(run string, d doubt) bool {
	const longestNumber, longestAbbreviation, shortestRandom = 5, 4, 8
	pieces, unknown, changes := measure(run)
	switch {
	case all(run, ascii.IsDigit):
		return d <= oddWords || len(run) <= longestNumber || isDateOrLimit(run)
	case isCommonWord(run), len(run) == 1, strings.HasPrefix(run, "0x") && len(run) <= len("0xffff"):
		return true
	case d == randomStrings:
		return len(run) < shortestRandom || all(run, isHex) || unknown*2 < len(run) || changes < 3 && !isRandom(run)
	case changes > 0 && unknown > 0 && isMixed(run) && !ascii.IsDigit(run[0]) && len(run) > 3:
		return false
	case changes > 0:
		// v2, k8s, 500ms and 1920x1080, but not admin1.
		letters := len(strings.Trim(run, ascii.Digits))
		return len(run)+changes <= longestAbbreviation+1 && (changes == 1 || ascii.IsLetter(run[0])) ||
			ascii.IsDigit(run[0]) && (letters <= 2 && changes == 1 || strings.Trim(run, ascii.Digits) == "x") ||
			letters == 1 && changes == 1 && len(run) <= longestNumber ||
			d == oddWords && unknown == 0 && (changes == 2 && ascii.IsLetter(run[0]) || len(run)-letters == 1)
	case d == oddWords:
		return !isRandom(run) || unknown*2 < len(run)
	}
	return unknown == 0 || pieces > 1 && unknown == 1 || d == unknownWords && len(run) <= longestAbbreviation
}

// measure counts a run's words and numbers, the letters of its uncommon words, and its changes between letters and digits.
func measure(run string) (pieces, unknown, changes int) {
	for start := 0; start < len(run); pieces++ {
		end := wordEnd(run, start)
		if start > 0 && ascii.IsDigit(run[start]) != ascii.IsDigit(run[start-1]) {
			changes++
		}
		if !ascii.IsDigit(run[start]) && !isCommonWord(run[start:end]) {
			unknown += end - start
		}
		start = end
	}
	return pieces, unknown, changes
}

// looksLikePassword judges a word by how its runs are joined.
func looksLikePassword(word string, d doubt) bool {
	if d < unknownWords {
		return hasPasswordSigns(word) && isMixed(word) && some(word, ascii.IsDigit)
	}
	return hasPasswordSigns(word) || isSerial(word) || isNumberedWord(word) || d == values && callsItselfSecret(word)
}

// isDateOrLimit finds long numbers such as 20240101, 600000 and 999999.
func isDateOrLimit(digits string) bool {
	return len(digits) == len("20060102") && strings.HasPrefix(digits, "202") || strings.HasSuffix(digits, "0000") || strings.HasSuffix(digits, "9999")
}

// hasPasswordSigns finds the signs that people add to a word to make it a password.
func hasPasswordSigns(word string) bool {
	for i := 1; i < len(word); i++ {
		isPackage := word[i] == '@' && (i > 2 && !some(word, isUpper) || i == len(word)-1)
		if ascii.OneOf(word[i], "!#@") && isAlnum(word[i-1]) && !isPackage && len(word) >= 6 && some(word, ascii.IsLetter) {
			return true
		}
	}
	return false
}

// isIdentifier finds names such as donor_name and BedrockRuntimeClient, most of whose words are common.
func isIdentifier(word string) bool {
	balance := 0
	for start := 0; start < len(word); start = wordEnd(word, start) {
		switch end := wordEnd(word, start); {
		case ascii.OneOf(word[start], "_-."):
		case !ascii.IsLetter(word[start]):
			return false
		case end-start > 3 && isCommonWord(word[start:end]):
			balance++
		default:
			balance--
		}
	}
	return balance > 0 || balance == 0 && strings.Contains(word, "_")
}

// isNumberedWord finds passwords such as Spring.2030.
func isNumberedWord(word string) bool {
	end := skip(word, 1, isLower)
	return isUpper(at(word, 0)) && end > 2 && len(word)-end > 2 && all(word[end+1:], ascii.IsDigit)
}

// isSerial finds keys made of short groups, such as LK-88213-AZ and mF_9.B5f.
func isSerial(word string) bool {
	groups, odd, isDay := 0, 0, prefixLength(word, "19", "20") > 0 && at(word, 4) == '-'
	for group := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		if groups++; len(group) > 1 && some(group, isUpper) && all(group, isAlnum) && !isCommonWord(group) {
			odd++
		}
	}
	isCode := groups > 2 && len(word) >= 10 && !isDay && all(word, func(c byte) bool { return isName(c) && !isLower(c) && c != '_' })
	return (odd > 1 || isCode) && some(word, ascii.IsDigit)
}

// callsItselfSecret finds values such as my-secret-key.
func callsItselfSecret(word string) bool {
	return strings.ContainsAny(word, "-.") && isLower(word[0]) && secrecyOf(word) == surely
}

// isScrambled reports whether a string is one password with brackets or other shell signs in it.
func isScrambled(text string) bool {
	first := text[:skip(text, 0, isAlnum)]
	return len(text) <= 40 && !strings.ContainsAny(text, " \t\n\"'/:=.|*") && !strings.Contains(text, "${") && !strings.Contains(text, `\n`) &&
		strings.ContainsAny(text, "&;()<>[]{},") && some(text, ascii.IsDigit) && isMixed(text) && first != "" && !isCommonWord(first)
}

// isPassphrase reports whether a string is a row of plain words, too many of them uncommon.
func isPassphrase(text string) bool {
	if !strings.Contains(text, " ") || !all(text, func(c byte) bool { return isLower(c) || c == ' ' }) {
		return false
	}
	words, unknown := strings.Fields(text), 0
	for _, word := range words {
		if !isHarmless(word, unknownWords) {
			unknown++
		}
	}
	return unknown > 0 && unknown*3 >= len(words) && !ascii.Listed(quietPrograms, words[0]) || len(words) >= 12 && unknown > 1
}

// isSentence tells a message from a command, a query or a header.
func isSentence(text string) bool {
	first := text[:until(text, 0, " ")]
	isWord := isUpper(at(first, 0)) && all(first[1:], isLower) || at(first, 0) >= 0x80 || strings.HasSuffix(first, ":") && strings.Count(text, " ") > 2
	return isWord && strings.Count(text, " ") >= 2
}
