package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// nobodies are the folders beside homes, and the accounts, that name no person. "dev" is the user of a scenario that names none.
const nobodies = "dev shared public default linuxbrew git noreply"

// people finds user names in home paths, and what stands before the "@" of e-mail addresses. Like
// knownSecrets it learns first, so that a name gets one placeholder in every spelling.
type people struct {
	// users maps a name's dashed form to the name.
	users     map[string]string
	mailboxes map[string]bool
	// foldCase is set on Windows, where C:\Users\Al and c:\users\al are one folder.
	foldCase bool
}

// dashed spells a text as Claude Code does in the folder names under ~/.claude/projects.
func dashed(text string) string {
	return strings.Map(func(r rune) rune {
		if r < 0x80 && isAlnum(byte(r)) {
			return r
		}
		return '-'
	}, text)
}

func isPersonal(name string) bool {
	return some(name, isTextual) && !ascii.Listed(nobodies, strings.ToLower(name)) && !strings.Contains(strings.ToUpper(name), placeholderStart)
}

func isUserByte(c byte) bool { return isName(c) || c == '.' || c >= 0x80 }

func (p *people) hits(text string) []hit {
	var hits []hit
	for i := range len(text) {
		var h hit
		switch {
		case text[i] == '@':
			h = p.mailbox(text, i)
		case ascii.OneOf(text[i], `/\-`):
			h = p.user(text, i)
		}
		if !h.Span.Empty() {
			hits = append(hits, h)
		}
		if text[i] == '-' && len(p.users) > 0 {
			hits = append(hits, p.hyphenated(text, i)...)
		}
	}
	return hits
}

// user reads the name after a /home, \Users or -Users at i.
func (p *people) user(text string, i int) hit {
	folder := i + 1 + prefixLength(text[i+1:], "home", "Users", "users", "USERS")
	if folder == i+1 {
		return hit{}
	}
	if text[i] == '-' {
		return p.dashedUser(text, i, folder)
	}
	start := skip(text, folder, func(c byte) bool { return c == '/' || c == '\\' })
	end := skip(text, start, isUserByte)
	// "Ann Lee" is one name where the path goes on after it.
	for next := end; next-start < 40; {
		word := next + prefixLength(text[next:], " ", `\ `, `\\ `, "%20")
		if word == next || !isUpper(at(text, word)) && at(text, word) < 0x80 {
			break
		}
		if next = skip(text, word, isUserByte); next == len(text) || ascii.OneOf(text[next], `/\"'`) {
			end = next
		}
	}
	name := strings.TrimRight(text[start:end], ".")
	where := span.Span{Start: start, End: start + len(name)}
	if name = strings.NewReplacer(`\`, "", "%20", " ").Replace(name); p.foldCase {
		name = strings.ToLower(name)
	}
	if start == folder || !isPersonal(name) || name[0] == '.' || p.users[dashed(name)] == "" && !startsPath(text, i) {
		return hit{}
	}
	p.users[dashed(name)] = name
	return hit{Secret: Secret{UserName, where}, value: name}
}

// startsPath tells /home/al, /mnt/c/Users/al and C:\users\al from src/home/page and /users/42.
func startsPath(text string, i int) bool {
	before := strings.TrimRight(text[max(0, i-16):i], `/\`)
	last := len(before) - 1
	onDrive := ascii.IsLetter(at(before, last)) && at(before, last-1) == '/' ||
		at(before, last) == ':' && ascii.IsLetter(at(before, last-1)) && !isAlnum(at(before, last-2))
	isMounted := strings.HasSuffix(before, "/var") || strings.HasSuffix(before, "/Data") || strings.HasSuffix(before, "/export") || text[i] == '\\'
	return onDrive || text[i+1] != 'u' && (isMounted || !isUserByte(at(before, last)) && !ascii.OneOf(at(before, last), "*~})]"))
}

// dashedUser reads the name in -Users-al-shop and C--Users-al-shop.
func (p *people) dashedUser(text string, i, folder int) hit {
	start := folder + 1
	afterDrive := ascii.IsLetter(at(text, i-2)) && at(text, i-1) == '-' || strings.HasSuffix(text[:max(0, i-1)], "-mnt-")
	if at(text, folder) != '-' || !afterDrive && !ascii.OneOf(at(text, i-1), `/\`) && (isName(at(text, i-1)) || len(p.users) == 0) {
		return hit{}
	}
	name, end := p.knownAt(text, start)
	if name == "" {
		end = skip(text, start, isAlnum)
		name = text[start:end]
	}
	if !isPersonal(name) {
		return hit{}
	}
	return hit{Secret: Secret{UserName, span.Span{Start: start, End: end}}, value: name, isDashed: true}
}

// knownAt returns the user whose dashed name starts there, or "", and where that ends.
func (p *people) knownAt(text string, start int) (name string, end int) {
	const longestName = 40
	for end = min(len(text), start+longestName); end > start; end-- {
		if isAlnum(at(text, end)) {
			continue
		}
		spelt := text[start:end]
		if p.foldCase {
			spelt = strings.ToLower(spelt)
		}
		if name = p.users[spelt]; name != "" {
			break
		}
	}
	return name, end
}

// hyphenated finds known users beside the hyphen at i, as in pytest-of-NAME and NAME-notes. After a hyphen the
// placeholder is dashed, so that a project's folder under ~/.claude/projects still spells its path.
func (p *people) hyphenated(text string, i int) (hits []hit) {
	before := i
	for isUserByte(at(text, before-1)) && text[before-1] != '-' {
		before--
	}
	for _, start := range [...]int{before, i + 1} {
		if name, end := p.knownAt(text, start); len(name) >= shortestKnown && !isCommonWord(name) && end >= i {
			hits = append(hits, hit{Secret: Secret{UserName, span.Span{Start: start, End: end}}, value: name, isDashed: at(text, start-1) == '-'})
		}
	}
	return hits
}

// mailbox reads what stands before the "@" at i. The domain stays, since rules match on hosts.
func (p *people) mailbox(text string, i int) hit {
	start := i
	for isUserByte(at(text, start-1)) || at(text, start-1) == '+' {
		start--
	}
	name, domain := text[start:i], strings.TrimRight(text[i+1:skip(text, i+1, isUserByte)], ".")
	ending := domain[strings.LastIndexByte(domain, '.')+1:]
	isAddress := len(ending) >= 2 && len(ending) < len(domain) && all(ending, ascii.IsLetter) && !ascii.Listed("png jpg svg webp service", ending)
	if !isPersonal(name) || !isAddress && !p.mailboxes[name] {
		return hit{}
	}
	p.mailboxes[name] = true
	return hit{Secret: Secret{Email, span.Span{Start: start, End: i}}, value: name}
}
