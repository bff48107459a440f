package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// syntax says how a text is read.
type syntax int

const (
	// shell is a command, a rule or a shell script.
	shell syntax = iota
	// code is a program in which only strings can hold a credential.
	code
	// prose is a note, a name or a path.
	prose
	// datum is a value that nothing is known about.
	datum
)

// deepestQuote bounds strings inside strings.
const deepestQuote = 4

// doubtfulLiterals returns every literal of a text that is not recognisably harmless.
func doubtfulLiterals(text string, how syntax) []span.Span {
	var found []span.Span
	r := reader{text: text, found: &found, base: unknownWords, isShell: how == shell, isCode: how == code}
	switch how {
	case datum:
		r.quoted(0, len(text), unknownWords)
		return found
	case code, prose:
		r.base = oddWords
	case shell:
	}
	r.read(0)
	return found
}

// reader goes through a text, or one string of it, as loosely as suits any language.
type reader struct {
	// text ends where the string does.
	text            string
	found           *[]span.Span
	isShell, isCode bool
	depth           int
	// base is the doubt that each command starts with, and doubt that of the words to come.
	base, doubt doubt
	// atProgram is set until a command's first word.
	atProgram bool
	// heredoc is the word that ends the here-document, once one is announced.
	heredoc string
	// program is the command's, operands counts the words after it, and previous is the last one.
	program, previous string
	operands          int
}

func (r *reader) startCommand(d doubt) { r.doubt, r.atProgram, r.program, r.previous = d, true, "", "" }

func isDelimiter(c byte) bool { return c <= ' ' || ascii.OneOf(c, "\"'`;|&()<>{}[],\\") }

func (r *reader) read(i int) {
	text := r.text
	for r.startCommand(r.base); i < len(text); {
		switch c := text[i]; {
		case (r.isShell || r.isCode) && opensComment(text, i):
			comment := reader{text: text[:until(text, i, "\n")], found: r.found, base: oddWords, depth: 1}
			comment.read(i + 1)
			i = len(comment.text)
		case c == '"', c == '\'', c == '`' && r.isCode:
			i = r.quote(i)
		case !isDelimiter(c):
			end := skip(text, i, func(c byte) bool { return !isDelimiter(c) })
			r.word(i, end)
			i = end
		case c == '\n' && r.heredoc != "" && r.isShell && ascii.Listed(interpreters, r.program):
			body, _, _ := strings.Cut(text[i:], "\n"+r.heredoc)
			r.code(i, i+len(body))
			i, r.program = i+len(body), ""
		default:
			r.punctuation(i)
			i++
		}
	}
}

func opensComment(text string, i int) bool {
	return (text[i] == '#' || strings.HasPrefix(text[i:], "// ")) && (i == 0 || isSpace(text[i-1]))
}

func (r *reader) punctuation(i int) {
	switch c, before := r.text[i], at(r.text, i-1); {
	case c == '(' && before == '$':
		r.startCommand(unknownWords)
	case c == '(' && before == '=':
		r.doubt, r.atProgram = max(r.doubt, r.base), false // an array
	case c == '(' && (r.atProgram || r.depth == 0 && isAlnum(before)), ascii.OneOf(c, ";|&`\n") && before != '\\' && before != '>':
		r.startCommand(r.base)
	}
}

// quote reads the string that opens at i, and returns the offset after it.
func (r *reader) quote(i int) int {
	text, mark := r.text, r.text[i]
	end, isEscaped := i+1, at(text, i-1) == '\\'
	if r.depth >= deepestQuote || mark == '\'' && ascii.IsLetter(at(text, i-1)) && ascii.IsLetter(at(text, i-2)) {
		return end // an apostrophe
	}
	for end < len(text) && (text[end] != mark || mark == '"' && !isEscaped && text[end-1] == '\\') {
		end++
	}
	if end == len(text) {
		return i + 1
	}
	d := r.doubt
	switch inner, lead := text[i+1:end], strings.TrimRight(text[:i], `- \`); {
	case strings.HasSuffix(lead, "<<<"), r.depth > 0 && strings.HasSuffix(lead, " ="):
		d = unknownWords
	case strings.HasSuffix(lead, "<<"):
		r.heredoc, d = inner, oddWords
	case ascii.Listed(interpreters, r.program) && ascii.Listed("-c -e -r -p eval runner", r.previous):
		r.code(i+1, end)
		r.previous = ""
		return end + 1
	case at(text, end+1) == ':' && at(text, i-1) != '=':
		d = oddWords // a key
	case r.isCode, at(text, i-1) == '=' && isEnvName(strings.TrimSuffix(r.previous, "=")):
		d = unknownWords
	}
	r.quoted(i+1, i+1+len(strings.TrimSuffix(text[i+1:end], `\`)), d)
	return end + 1
}

// code reads a program that stands inside a command.
func (r *reader) code(start, end int) {
	program := reader{text: r.text[:end], found: r.found, base: oddWords, isCode: true, depth: r.depth + 1}
	program.read(start)
}

// quoted reads the inside of a string: as one value if it can be one, or else word by word.
func (r *reader) quoted(start, end int, d doubt) {
	inner := r.text[start:end]
	switch {
	case d < unknownWords:
	case isPassphrase(inner), isScrambled(inner):
		r.add(start, end)
		return
	case isSentence(inner):
		d = oddWords
	case all(inner, isName):
		d = values
	}
	within := reader{text: r.text[:end], found: r.found, base: d, depth: r.depth + 1}
	within.read(start)
}

func (r *reader) add(start, end int) {
	// What is left around a placeholder is judged by itself.
	if masked := Placeholders(r.text[start:end]); len(masked) > 0 {
		done := start
		for _, where := range append(masked, span.Span{Start: end - start, End: end - start}) {
			if rest := r.text[done : start+where.Start]; !isHarmless(rest, oddWords) {
				r.add(done, done+len(rest))
			}
			done = start + where.End
		}
	} else if start < end {
		*r.found = append(*r.found, span.Span{Start: start, End: end})
	}
}

// word judges one word by its place in the command.
func (r *reader) word(start, end int) {
	text, word, d := r.text, r.text[start:end], r.doubt
	before, after := at(text, start-1), at(text, end)
	switch lead := strings.TrimRight(text[max(0, start-4):start], " "); {
	case word == r.heredoc:
		r.heredoc, d = "", oddWords
	case strings.HasSuffix(lead, "<<<"):
		d = unknownWords
	case strings.HasSuffix(lead, "<<"):
		r.heredoc, d = strings.TrimPrefix(word, "-"), oddWords
	case before == '\\' && word[0] == 'n' && d >= unknownWords && !isHarmless(word, d):
		start++ // a line break
	case before == '\\':
		d = randomStrings // a Windows path or a pattern
	case before == '{' && at(text, start-2) == '$':
		r.expansion(start, end)
		return
	case after == '(', r.operands < 2 && ascii.Listed(suites, r.program) && word[0] != '-' && !strings.HasPrefix(r.previous, "-"), r.depth > 0 && (before == '|' || after == '|'):
		d = min(d, oddWords) // a function, a subcommand or an alternative
	case r.atProgram && r.isShell && r.heredoc == "" && !strings.Contains(word, "="):
		if d = oddWords; !some(word, isUpper) {
			d = randomStrings // such as python311
		}
	case strings.HasSuffix(r.previous, ":") && (d >= unknownWords || isUpper(r.previous[0]) && strings.Contains(r.previous, "-") && r.depth > 0):
		d = values
	}
	r.fields(start, end, d)
	r.follow(word, end)
}

// expansion reads the inside of ${NAME:-value}.
func (r *reader) expansion(start, end int) {
	name := skip(r.text, start, func(c byte) bool { return isAlnum(c) || c == '_' })
	if operator := prefixLength(r.text[name:end], ":-", ":=", ":+", "-", "="); operator > 0 {
		r.fields(name+operator, end, values)
	}
}
