package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/internal/order"
	"permplay/engine/span"
)

// Kind says why a stretch of text is masked. It is the key of its wording in the catalogues.
type Kind string

// The kinds that FindSecrets reports, then those that are masked for where they stand.
const (
	// NamedSecret is the value in PASSWORD=x, --token x, "apiKey": "x" or Authorization: Bearer x.
	NamedSecret Kind = "mask.named"
	URLPassword Kind = "mask.urlPassword"
	Token       Kind = "mask.token"
	PrivateKey  Kind = "mask.privateKey"

	EnvValue         Kind = "mask.env"
	CredentialHelper Kind = "mask.helper"
	Header           Kind = "mask.header"
	FileContent      Kind = "mask.file"
	CallContent      Kind = "mask.content"
	// Doubtful is a literal that is not recognisably harmless.
	Doubtful Kind = "mask.doubtful"
	UserName Kind = "mask.user"
	Email    Kind = "mask.email"
	// Repeat is another occurrence of a secret that was found elsewhere.
	Repeat Kind = "mask.repeat"
)

// Secret is a stretch of text that should not be shared.
type Secret struct {
	Kind Kind
	Span span.Span
}

// FindSecrets returns the passwords, tokens and keys in a rule, a command, a script or prose, in
// order and without overlaps. Variables, wildcards and placeholders are not secrets. It reports only
// what a name, a flag or a format announces, so that the check-up can call it a secret. Scenario masks far more.
func FindSecrets(text string) []Secret {
	f := finder{text: text}
	f.privateKeys()
	f.urlPasswords()
	f.dataSourcePasswords()
	f.namedValues()
	f.programArguments()
	f.tokens()
	order.Stable(f.found, func(a, b Secret) int { return a.Span.Start - b.Span.Start })
	var merged []Secret
	for _, secret := range f.found {
		if last := len(merged) - 1; last >= 0 && secret.Span.Start < merged[last].Span.End {
			merged[last].Span.End = max(merged[last].Span.End, secret.Span.End)
		} else {
			merged = append(merged, secret)
		}
	}
	return merged
}

// finder makes one pass over the text for each shape of secret.
type finder struct {
	text  string
	found []Secret
}

func (f *finder) add(kind Kind, where span.Span) {
	if !where.Empty() && !isPlaceholder(where.In(f.text)) {
		f.found = append(f.found, Secret{kind, where})
	}
}

// privateKeys finds the body of each PEM block, also of one that is cut off or kept on one line.
func (f *finder) privateKeys() {
	const header, shortestBody = "PRIVATE KEY", 16
	for i := 0; ; {
		found := strings.Index(f.text[i:], header)
		if found < 0 {
			return
		}
		i += found + len(header)
		dashes := prefixLength(f.text[i:], "-----", " BLOCK-----")
		if dashes == 0 || strings.Contains(f.text[max(0, i-32):i], "--END ") {
			continue
		}
		start := skip(f.text, i+dashes, isSpace)
		for i = start; i < len(f.text) && !strings.HasPrefix(f.text[i:], "--"); i++ {
			if c := f.text[i]; !isAlnum(c) && !isSpace(c) && !ascii.OneOf(c, `+/=\:,-.`) {
				break
			}
		}
		if body := strings.TrimRight(f.text[start:i], " \t\r\n\\"); len(body) >= shortestBody {
			f.add(PrivateKey, span.Span{Start: start, End: start + len(body)})
		}
	}
}

// urlPasswords finds the password in scheme://user:password@host, and a token given as the user.
func (f *finder) urlPasswords() {
	offset := 0
	for part := range strings.SplitSeq(f.text, "://") {
		start := offset
		offset += len(part) + len("://")
		if start == 0 {
			continue
		}
		url := part[:until(part, 0, " \t\r\n\"'`")]
		userEnd := until(url, 0, ":/?#")
		if at(url, userEnd) != ':' || isPort(url[userEnd+1:]) {
			if user, _, found := strings.Cut(url[:userEnd], "@"); found && len(user) >= 12 && looksGenerated(user) {
				f.add(URLPassword, span.Span{Start: start, End: start + len(user)})
			}
			continue
		}
		// People leave "/" and "@" in passwords unescaped, so the host starts at the last "@" before the path.
		firstAt := until(url, userEnd, "@")
		end := strings.LastIndexByte(url[:until(url, firstAt, "/")], '@')
		if end > userEnd && !isReference(url[userEnd+1:end]) {
			f.add(URLPassword, span.Span{Start: start + userEnd + 1, End: start + end})
		}
	}
}

// dataSourcePasswords finds the password in user:password@tcp(host), as Go's MySQL driver spells an address.
func (f *finder) dataSourcePasswords() {
	for _, network := range [...]string{"@tcp", "@unix"} {
		end := -len(network)
		for part := range strings.SplitSeq(f.text, network) {
			end += len(network) + len(part)
			login := part[strings.LastIndexAny(part, " \t\r\n\"'`")+1:]
			_, password, _ := strings.Cut(login, ":")
			if prefixLength(f.text[end:], network+"(", network+`\(`) > 0 && !strings.Contains(login, "://") && !isReference(password) {
				f.add(URLPassword, span.Span{Start: end - len(password), End: end})
			}
		}
	}
}

func isPort(rest string) bool {
	end := skip(rest, 0, func(c byte) bool { return ascii.IsDigit(c) || c == '*' })
	return end == len(rest) || end > 0 && ascii.OneOf(rest[end], "/?")
}
