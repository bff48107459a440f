package engine

import (
	"slices"
	"strconv"
	"strings"

	"permplay/engine/internal/web"
	"permplay/engine/rule"
)

// checkFetch judges a WebFetch call by its URL's host.
func (t *trial) checkFetch() {
	at := t.subject()
	writtenHost, path, valid := splitURL(t.Call.Subject())
	if !valid {
		t.add(unmodelled, StageSetup, BadInput, at, "url")
		return
	}
	// Rules ignore a final dot, and the list of preapproved sites does not.
	host, ruled := strings.TrimRight(writtenHost, "."), false
	for _, r := range slices.Concat(t.deny.hosts.candidates(host), t.ask.hosts.candidates(host), t.allow.hosts.candidates(host)) {
		if r.MatchesHost(host) {
			t.matched(r, DomainMatches, at, host)
			ruled = true
		}
	}
	switch {
	case ruled:
	case web.Preapproved(writtenHost, path):
		t.add(approved, StageAllow, PreapprovedDomain, at, host)
	default:
		t.add(unapproved, StageAllow, NoDomainRule, at, host)
	}
}

// splitURL finds the host and path as a browser does. net/url disagrees with browsers about
// backslashes, and would add to the WebAssembly build.
func splitURL(url string) (host, path string, valid bool) {
	url = urlCleaner.Replace(strings.TrimSpace(url))
	scheme, rest, valid := strings.Cut(url, ":")
	forWeb := slices.Contains([]string{"http", "https", "ws", "wss", "ftp"}, strings.ToLower(scheme))
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	rest, hasHost := strings.CutPrefix(rest, "//")
	if forWeb {
		rest = strings.TrimLeft(rest, "/")
	} else if !hasHost {
		return "", rest, valid
	}
	host, path, _ = strings.Cut(rest, "/")
	host = host[strings.LastIndexByte(host, '@')+1:]
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		_, err := strconv.ParseUint("0"+host[colon+1:], 10, 16)
		host, valid = host[:colon], valid && err == nil
	}
	host = rule.CanonicalHost(host)
	return host, "/" + path, valid && !strings.ContainsAny(host, " %<>^|") && (host != "" || !forWeb)
}

var urlCleaner = strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "")
