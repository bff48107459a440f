package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// namedValues finds values that follow a telling name.
func (f *finder) namedValues() {
	previous := ""
	for i := 0; i < len(f.text); {
		start := i
		if i = skip(f.text, i, isName); i == start {
			i++
			continue
		}
		name := f.text[start:i]
		if level := secrecyOf(name); level != ordinary {
			if where := f.valueAfter(name, level, f.jointAfter(name, previous, i)); !where.Empty() {
				i = f.addWord(where)
			}
		}
		if at(f.text, i) != '.' {
			previous = name
		}
	}
}

// addWord adds a value, and the pieces that quotes join to it, as in 'it'\”s'. It returns the end.
func (f *finder) addWord(where span.Span) int {
	for {
		f.add(NamedSecret, where)
		next := skip(f.text, where.End, isQuoting)
		if next == where.End || !isAlnum(at(f.text, next)) {
			return where.End
		}
		where, _ = valueAt(f.text, next)
	}
}

func isQuoting(c byte) bool { return ascii.OneOf(c, `\"'`) }

// joint is what stands between a name and its value.
type joint struct {
	// start is the value's offset, or 0 if no value follows.
	start int
	// operator is true for "=", ":" and the like, and spaced if a blank follows that.
	operator, spaced bool
	// assigned is true where the syntax leaves no doubt that a value follows.
	assigned bool
}

// jointAfter reads on from the name that ends at i. previous is the word before the name.
func (f *finder) jointAfter(name, previous string, i int) joint {
	text := f.text
	closed := skip(text, i, func(c byte) bool { return isQuoting(c) || c == ']' })
	operator := skip(text, closed, isBlank)
	width := prefixLength(text[operator:], ":=", "=>", ":-", "===", "==", "!=", "=", ":")
	start := skip(text, operator+width, isBlank)
	switch {
	case at(text, i) == '>' && at(text, i-len(name)-1) == '<':
		return joint{start: i + 1, assigned: true}
	case width == 0 && (closed > i || start == i), strings.HasPrefix(text[i:], "= "):
		return joint{}
	case width > 0:
		return joint{start, true, start > operator+width, start == i+width && text[i:start] != ":"}
	}
	start += prefixLength(text[start:], "is ", "was ")
	takesValue := name[0] == '-' || ascii.Listed("set setx config", previous)
	return joint{start: start, assigned: takesValue && at(text, start) != '-' || name == "PASSWORD" && at(text, start) == '\''}
}

// valueAfter returns the value at a joint, if it is a secret.
func (f *finder) valueAfter(name string, level secrecy, j joint) span.Span {
	if j.start == 0 {
		return span.Span{}
	}
	text := f.text
	where, quoted := valueAt(text, j.start)
	if scheme := schemeLength(text[where.Start:]); scheme > 0 {
		where, _ = valueAt(text, where.Start+scheme)
		j.assigned = j.assigned || j.operator
	}
	value := where.In(text)
	if isReference(value) && !isLiteralDollar(text, where) || isSwitch(value) || isPath(value) {
		return span.Span{}
	}
	sure := level == surely
	switch {
	case !quoted && j.operator && strings.HasSuffix(strings.ToLower(name), "cookie") && strings.Contains(value, "="):
		return span.Span{Start: where.Start, End: until(text, where.End, "\"'\\\r\n")}
	case isPlaceholder(value), len(value) > longestValue && !quoted, sure && (j.assigned || j.operator && quoted):
		return where
	case isCode(value):
	case sure && j.spaced && endsPhrase(text, where.End):
		return where
	case looksGenerated(value) && (sure && j.operator || !strings.ContainsAny(value, "/.[(") || strings.EqualFold(name, "bearer")):
		return where
	}
	return span.Span{}
}

// isLiteralDollar tells the password '$uper' from a variable.
func isLiteralDollar(text string, where span.Span) bool {
	return at(text, where.Start-1) == '\'' && at(text, where.Start) == '$' && isLower(at(text, where.Start+1))
}

func isPath(value string) bool {
	isAbsolute := at(value, 0) == '/' && strings.Contains(value[1:], "/")
	return (isAbsolute || prefixLength(value, "./", "../", "~/") > 0) && len(value) <= longestValue && !isRandom(value)
}

// schemeLength measures the word that opens an Authorization header's value.
func schemeLength(value string) int {
	return prefixLength(value, "Bearer ", "bearer ", "Basic ", "Token ", "token ", "Bot ", "ApiKey ")
}

// longestValue is the length past which a value is masked unseen, or left unread if it is a
// reference. That keeps the cost linear in text that is all names.
const longestValue = 300

// valueAt reads the quoted string or the shell word that starts at i.
func valueAt(text string, i int) (where span.Span, quoted bool) {
	if strings.HasPrefix(text[i:], "$'") {
		i++
	}
	opened := skip(text, i, func(c byte) bool { return c == '\\' })
	if c := at(text, opened); c == '"' || c == '\'' {
		quote := text[i : opened+1]
		for end := opened + 1; end < len(text); end++ {
			if strings.HasPrefix(text[end:], quote) {
				// A quote that starts a word on a later line opens another string.
				if strings.Contains(text[i:end], "\n") && startsWord(text, end, end+len(quote)) {
					break
				}
				return span.Span{Start: opened + 1, End: end}, true
			}
			if text[end] == '\\' && quote == `"` {
				end++
			}
		}
		i = opened + 1
	}
	return wordAt(text, i), false
}

// startsWord reports whether the quote from start to end follows a blank, or has text joined to it.
func startsWord(text string, start, end int) bool {
	return isBlank(text[start-1]) || end < len(text) && !ascii.OneOf(text[end], " \t\r\n;&|),")
}

// wordAt reads the unquoted shell word that starts at i.
func wordAt(text string, i int) span.Span {
	end := i
	for judged := false; end < len(text) && !endsWord(text, end); end++ {
		if !judged && end-i > longestValue {
			if judged = true; isReference(text[i:end]) {
				break
			}
		}
		if text[end] == '\\' && ascii.OneOf(at(text, end+1), " ;&|<>") {
			end++
		}
	}
	// What closes a rule, a list or an escaped quote is not part of the value.
	return span.Span{Start: i, End: i + len(strings.TrimRight(text[i:end], `)*:,\}`))}
}

func endsWord(text string, i int) bool {
	if text[i] != '&' {
		return ascii.OneOf(text[i], " \t\r\n\"'`;|<>")
	}
	// An ampersand separates commands and query parameters, but also turns up inside passwords.
	next := skip(text, i+1, isName)
	return next == i+1 || at(text, next) == '='
}

// endsPhrase tells `password: hunter` from `Found a secret: do not commit it`.
func endsPhrase(text string, end int) bool {
	next := skip(text, end, isBlank)
	return next == len(text) || ascii.OneOf(text[next], "\r\n\"'\\#,})")
}

// isReference reports whether a value stands for a secret, or matches one, without being it.
func isReference(value string) bool {
	if strings.Trim(value, "*.") == "" || isBlank(value[0]) ||
		prefixLength(value, "$(", `$\(`, "${", `\$`, "$env:", "`", "{{", "[^", "[[:", "[A-Z", "[a-z", ".*", ".+", `\s`, `\S`) > 0 {
		return true
	}
	if value[0] == '<' && strings.HasSuffix(value, ">") || value[0] == '%' && strings.HasSuffix(value, "%") {
		return true
	}
	name := value[1:skip(value, 1, func(c byte) bool { return isAlnum(c) || c == '_' })]
	return value[0] == '$' && name != "" && (!some(name, isLower) || !some(name, ascii.IsDigit))
}

func isSwitch(value string) bool {
	return len(value) <= 9 && ascii.Listed("true false null none nil undefined yes no on off str string", strings.ToLower(value))
}

// isCode recognises the right side of `token = read_token()` and `password: args.password`.
func isCode(value string) bool {
	end := skip(value, 0, func(c byte) bool { return ascii.IsLetter(c) || c == '_' || c == '.' })
	if end == len(value) {
		return strings.Contains(value, ".") && secrecyOf(value) != ordinary
	}
	return ascii.OneOf(value[end], "([{")
}
