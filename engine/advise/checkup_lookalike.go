package advise

import (
	"strconv"
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Characters that pass for others. In a list of pairs, each stands before the one that it passes for.
const (
	invisibles = "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
	dashes     = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63"
	signPairs  = "\u2217*\u204e*\u2731*\u2733*\ufe61*\u2236:\ua789:\u02d0:\ufe55:\u2215/\u2044/\u223c~\u02dc~\u301c~\u3002.\u2024.\u2223|"
	quotePairs = "\u2018'\u2019'\u201c\"\u201d\""
	// letterPairs holds Cyrillic and Greek letters.
	letterPairs = "\u0430a\u0435e\u043eo\u0440p\u0441c\u0443y\u0445x\u0455s\u0456i\u0458j\u04bbh\u03bfo\u03bdv" +
		"\u0410A\u0412B\u0415E\u041aK\u041cM\u041dH\u041eO\u0420P\u0421C\u0422T\u0425X\u0391A\u0392B\u0395E\u039fO"
)

// lookalikeIn finds a character that an editor, a web page or an input method put in place of a plain one.
// Quoted text and words of other scripts may really hold such characters, and are left alone.
func lookalikeIn(r *settings.Rule) slip {
	if !strings.ContainsFunc(r.Text, isWide) {
		return slip{}
	}
	var plain strings.Builder
	var first, quote rune
	text := []rune(r.Text)
	for i, c := range text {
		meant := string(c)
		switch {
		case quote == 0 && (c == '"' || c == '\'') && !isPathRule(r):
			quote = c
		case c == quote:
			quote = 0
		case quote == 0 && isWide(c):
			meant = plainFor(r, text, i)
		}
		if plain.WriteString(meant); first == 0 && meant != string(c) {
			first = c
		}
	}
	if first == 0 {
		return slip{}
	}
	return slipped("lookalike", plain.String()).about("U+" + strings.ToUpper(strconv.FormatInt(0x10000+int64(first), 16)[1:]))
}

func isWide(c rune) bool { return c > unicode.MaxASCII }

// plainFor returns what the character at i was meant to be, which may be itself.
func plainFor(r *settings.Rule, text []rune, i int) string {
	c := text[i]
	before, after := wordAround(text, i)
	foreign := strings.ContainsFunc(before+after, func(c rune) bool { return isWide(c) && twinOf(c) == 0 && !strings.ContainsRune(invisibles+dashes, c) })
	saved := r.List == scenario.Allow && r.Form == rule.Exact
	twin := twinOf(c)
	switch {
	case twin == '*', twin == ':' && (strings.HasPrefix(after, "*") || strings.HasPrefix(after, "\uff0a")):
		return string(twin)
	case strings.ContainsRune(invisibles, c) && (!foreign || c == '\u200b' || c == '\ufeff'):
		return ""
	case foreign:
	case unicode.IsSpace(c) && (!isPathRule(r) || c != '\u202f'): // macOS puts that one in the names of screenshots
		return " "
	case strings.ContainsRune(dashes, c) && before+after != "":
		return dashFor(c, r.Content, before, after)
	case strings.ContainsRune(quotePairs, c) && (saved || isPathRule(r)):
	case strings.ContainsRune(letterPairs, c) && !strings.ContainsFunc(before+after, func(c rune) bool { return !isWide(c) && unicode.IsLetter(c) }):
	case twin != 0:
		return string(twin)
	}
	return string(c)
}

// wordAround returns the rest of the word, or of the path's segment, on each side of a character.
func wordAround(text []rune, i int) (before, after string) {
	const ends, reach = " /()", 40
	before, after = string(text[max(0, i-reach):i]), string(text[i+1:min(len(text), i+reach)])
	return before[strings.LastIndexAny(before, ends)+1:], after[:strings.IndexAny(after+" ", ends)]
}

// twinOf returns the ASCII character that a wide one passes for, or 0.
func twinOf(c rune) rune {
	if c >= '\uff01' && c <= '\uff5e' {
		return c - '\uff01' + '!'
	}
	if _, rest, found := strings.Cut(signPairs+quotePairs+letterPairs, string(c)); found && isWide(c) {
		return rune(rest[0])
	}
	return 0
}

// dashFor tells one hyphen from two: editors make a single long dash of the two before a long option.
func dashFor(c rune, command, before, after string) string {
	option := strings.TrimRight(after, ":*")
	long := len(option) > 3 && option[0] != '-' && !ascii.Listed("find go java terraform openssl", rule.FirstWord(command))
	if before == "" && long && (c == '\u2013' || c == '\u2014') {
		return "--"
	}
	return "-"
}
