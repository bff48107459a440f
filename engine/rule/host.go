package rule

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"permplay/engine/internal/ascii"
	"permplay/engine/tool"
)

const domainPrefix = "domain:"

// NamesHosts reports whether the rule reads `WebFetch(domain:PATTERN)`.
func (r *Rule) NamesHosts() bool {
	return r.Tool == tool.WebFetch && strings.HasPrefix(r.Content, domainPrefix)
}

// HostClue returns text that every matching host holds.
func (r *Rule) HostClue() string {
	pattern, _ := r.hostPattern()
	return longestPiece(pattern, `*\`)
}

func (r *Rule) hostPattern() (string, bool) {
	pattern, found := strings.CutPrefix(r.Content, domainPrefix)
	return strings.TrimRight(asciiName(pattern), "."), found
}

// MatchesHost reports whether the rule reads `domain:PATTERN` and the pattern covers the host,
// which must be in the form that CanonicalHost gives.
func (r *Rule) MatchesHost(host string) bool {
	pattern, found := r.hostPattern()
	if !found || pattern == "*" {
		return found
	}
	pattern, anyDepth := strings.CutPrefix(pattern, "*.")
	spare := strings.Count(host, ".") - strings.Count(pattern, ".")
	if spare < 0 || (spare > 0) != anyDepth || strings.HasPrefix(host, ".") {
		return false
	}
	for range spare {
		_, host, _ = strings.Cut(host, ".")
	}
	for want := range strings.SplitSeq(pattern, ".") {
		var label string
		if label, host, _ = strings.Cut(host, "."); !matchWildcard(want, label) {
			return false
		}
	}
	return true
}

// CanonicalHost spells a URL's host as a browser does: without percent escapes, in lower-case
// ASCII, and an IPv4 address as four decimal numbers. The packages that do this, net/url and
// x/net/idna, are too large for the WebAssembly build.
func CanonicalHost(host string) string {
	host = asciiName(unescaped(host))
	if address, isAddress := ipv4(host); isAddress {
		return address
	}
	return host
}

func unescaped(text string) string {
	pieces := strings.Split(text, "%")
	for i, piece := range pieces[1:] {
		if c, err := strconv.ParseUint(piece[:min(2, len(piece))], 16, 8); err == nil && len(piece) >= 2 {
			pieces[i+1] = string([]byte{byte(c)}) + piece[2:]
		} else {
			pieces[i+1] = "%" + piece
		}
	}
	return strings.Join(pieces, "")
}

func isWide(c rune) bool { return c > unicode.MaxASCII }

// maxLabel bounds the quadratic work of encoding. No real label is that long.
const maxLabel = 255

func asciiName(name string) string {
	if name = strings.Map(narrowed, name); !strings.ContainsFunc(name, isWide) {
		return name
	}
	labels := strings.Split(name, ".")
	for i, label := range labels {
		if len(label) <= maxLabel && strings.ContainsFunc(label, isWide) {
			labels[i] = "xn--" + punycode([]rune(label))
		}
	}
	return strings.Join(labels, ".")
}

// narrowed folds letter case, full-width forms and the ideographic full stop.
func narrowed(c rune) rune {
	switch {
	case c == '\u3002':
		return '.'
	case c >= '\uff01' && c <= '\uff5e':
		c += '!' - '\uff01'
	}
	return unicode.ToLower(c)
}

// ipv4 reads up to four numbers in any base, of which the last fills the rest of the address.
func ipv4(host string) (string, bool) {
	if host == "" || !ascii.IsDigit(host[0]) {
		return "", false
	}
	parts := strings.Split(strings.TrimSuffix(host, "."), ".")
	var address uint64
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 0, 32)
		last := i == len(parts)-1
		if err != nil || i > 3 || !last && n > math.MaxUint8 || n > math.MaxUint32>>(8*i) {
			return "", false
		}
		if !last {
			n <<= 8 * (3 - i)
		}
		address |= n
	}
	numbers := make([]string, 4)
	for i := range numbers {
		numbers[i] = strconv.FormatUint(address>>(8*(3-i))&math.MaxUint8, 10)
	}
	return strings.Join(numbers, "."), true
}
