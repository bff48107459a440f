package mask

import (
	"path"
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/powershell"
)

// fields judges the parts of a word such as --flag=value, user:password@host or a URL.
func (r *reader) fields(start, end int, d doubt) {
	text := r.text[:end]
	isURL := strings.Contains(text[start:], "://")
	if login := strings.LastIndexByte(text[start:], '@'); login > 0 {
		start = r.login(start, start+login, end, d)
	}
	for own := d; start < end; start++ {
		stop := until(text, start, "=:?")
		padded := skip(text, stop, func(c byte) bool { return c == '=' })
		if padded == end && stop-start >= 8 && (padded-start)%4 == 0 && !isEnvName(text[start:stop]) && text[start] != '-' &&
			!ascii.OneOf(at(r.text, end), "\"'$(\\{[`") {
			stop = end // base64
		}
		field, next := text[start:stop], d
		switch {
		case at(text, stop) == '=':
			own = min(own, oddWords)
			if isEnvName(baseName(field)) || secrecyOf(field) != ordinary || isURL || d >= unknownWords {
				next = values
			}
		case strings.HasPrefix(text[stop:], "://"):
			own = randomStrings
		}
		r.field(start, stop, own)
		start, own = stop, next
	}
}

// login judges what stands before the "@" of user:password@host or user/password@host. It returns where to go on.
func (r *reader) login(start, sign, end int, d doubt) int {
	text := r.text[:sign]
	user := start
	if scheme := strings.Index(text[start:], "://"); scheme >= 0 {
		user += scheme + len("://")
	} else if d < unknownWords {
		return start
	}
	user += strings.LastIndexByte(text[user:until(text, user, ":")], '=') + 1
	colon := until(text, user, ":/")
	password := text[min(colon+1, sign):]
	isPackage := at(text, colon) == '/' && (user > start || colon == user || ascii.OneOf(text[user], "@.~$")) || ascii.IsDigit(at(r.text, sign+1)) && at(text, colon) == '/'
	if password == "" || isPackage || strings.Contains(password, "/") && isHarmless(password, unknownWords) ||
		password[0] == '$' && isHarmless(password, values) || password == "*" || at(text, colon) == '/' && isHarmless(password, values) {
		return start
	}
	r.fields(start, colon, min(d, oddWords))
	r.add(colon+1, sign)
	return min(sign+1, end)
}

// field judges a flag, an address, a path or a plain value.
func (r *reader) field(start, end int, d doubt) {
	// Wildcards and a sentence's full stop stay, so that a rule still matches.
	isGlob := at(r.text[:end], start) == '*' || strings.Contains(r.text[start:end], "*.")
	start = skip(r.text[:end], start, func(c byte) bool { return c == '*' })
	field := strings.TrimRight(r.text[start:end], "*.")
	end = start + len(field)
	host, _, hasSlash := strings.Cut(strings.TrimPrefix(field, "//"), "/")
	switch {
	case field == "", strings.HasPrefix(field, "mcp__"), powershell.IsVocabulary(field):
	case field[0] == '-':
		if d = min(d, unknownWords); at(field, 1) == '-' {
			d = min(d, oddWords)
		}
		if len(field) > len("-fsSLo") && !isHarmless(field, d) {
			r.field(start+len("-p"), end, d)
		}
	case hasSlash && (isFileName(host) || strings.HasPrefix(field, "//") && at(r.text, start-1) == ':' || all(host, ascii.IsDigit) && host != ""):
		r.segments(start+strings.Index(field, host)+len(host), end, oddWords)
	case hasSlash && d == values && host != "" && !ascii.OneOf(host[0], ".~$"):
		r.segments(start, end, oddWords)
	case hasSlash && !strings.Contains(field, "+"), isFileName(field) && (d < values || hasUsualEnding(field)):
		r.segments(start, end, randomStrings)
	case isGlob:
		r.segments(start, end, min(d, oddWords))
	case d <= oddWords && isRevision(field):
	case !isHarmless(field, d):
		r.add(start, end)
	}
}

// segments judges each name of a path, and leaves its extension.
func (r *reader) segments(start, end int, d doubt) {
	for text := r.text[:end]; start < end; start++ {
		stop := until(text, start, "/.*")
		if name := text[start:stop]; !isHarmless(name, d) && (!isRevision(name) || !followsHashLabel(text[:start])) {
			r.add(start, stop)
		}
		start = stop
	}
}

// isFileName also holds for a host's name.
func isFileName(text string) bool {
	dot := strings.LastIndexByte(text, '.')
	extension := text[dot+1:]
	return dot >= 0 && isLower(at(extension, 0)) && (dot == 0 || len(extension) <= 4 && all(extension, isAlnum) || isCommonWord(extension)) &&
		!strings.ContainsAny(text, "!#^")
}

// hasUsualEnding tells the name of a file or host from words that are joined by dots.
func hasUsualEnding(name string) bool {
	ending := path.Ext(name)
	return len(ending) <= len(".txt") || ending == name || ascii.Listed(".json .jsonl .yaml .toml .html .conf .lock .local .test .internal .example", ending)
}

func isRevision(text string) bool {
	hash := text[:until(text, 0, ".~^")]
	return all(hash, isHex) && !some(hash, isUpper) && (len(hash) <= 12 || len(hash) == 40 || len(hash) == 64)
}
