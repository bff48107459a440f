package rule

import "strings"

// Squeeze turns each run of spaces and tabs into one space.
func Squeeze(text string) string {
	if !strings.Contains(text, "  ") && strings.IndexByte(text, '\t') < 0 {
		return text
	}
	squeezed := make([]byte, 0, len(text))
	for i := range len(text) {
		switch c := text[i]; {
		case c != ' ' && c != '\t':
			squeezed = append(squeezed, c)
		case len(squeezed) == 0 || squeezed[len(squeezed)-1] != ' ':
			squeezed = append(squeezed, ' ')
		}
	}
	return string(squeezed)
}

// Command is a command's text, prepared once for matching against many rules.
type Command struct{ text, squeezed string }

// NewCommand prepares a command for matching.
func NewCommand(text string) Command { return Command{text, Squeeze(text)} }

// Squeezed returns the text in which a matching rule's Clue stands.
func (c Command) Squeezed() string { return c.squeezed }

// FirstWord returns the text before the first blank.
func FirstWord(command string) string {
	end := 0
	for end < len(command) && command[end] != ' ' && command[end] != '\t' {
		end++
	}
	return command[:end]
}

// FirstWord returns the word that every matching command starts with, if there is one.
func (r *Rule) FirstWord() (string, bool) {
	word := FirstWord(r.pattern)
	return word, r.Form != Wildcard || !strings.ContainsAny(word, `*\`)
}

// Clue returns text that every matching command holds, once its blanks are squeezed.
func (r *Rule) Clue() string { return longestPiece(Squeeze(r.pattern), `*\`) }

// longestPiece returns the last of the longest runs between the special characters, without outer spaces.
func longestPiece(pattern, special string) (longest string) {
	for pattern != "" {
		start := strings.LastIndexAny(pattern, special) + 1
		if piece := strings.Trim(pattern[start:], " "); len(piece) > len(longest) {
			longest = piece
		}
		pattern = pattern[:max(0, start-1)]
	}
	return longest
}

// Spells reports whether the rule names exactly this command, with no wildcard at work.
func (r *Rule) Spells(c Command) bool {
	return r.Form == Exact && r.pattern == c.text || r.Form == Prefix && r.pattern == c.squeezed
}

// MatchesCommand reports whether the rule's content covers the command.
func (r *Rule) MatchesCommand(c Command) bool {
	switch r.Form {
	case Exact:
		return r.pattern == c.text
	case Prefix:
		rest, found := strings.CutPrefix(c.squeezed, r.pattern)
		return found && (rest == "" || rest[0] == ' ')
	case Wildcard:
		if !strings.HasPrefix(c.squeezed, r.pattern[:r.head]) {
			return false
		}
		// `ls *` also covers a bare `ls`, unless the pattern has another wildcard.
		bare, trailing := strings.CutSuffix(r.pattern, " *")
		return matchWildcard(r.pattern, c.squeezed) || trailing && bare == c.squeezed && indexUnescaped(bare, '*') < 0
	case WholeTool:
	}
	return true
}
