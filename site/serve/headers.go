package serve

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/BurntSushi/toml"
)

// Headers are the [[headers]] rules of netlify.toml.
type Headers []struct {
	For    string
	Values map[string]string
}

// ParseHeaders reads the text of netlify.toml.
func ParseHeaders(config []byte) (Headers, error) {
	var parsed struct{ Headers Headers }
	if err := toml.Unmarshal(config, &parsed); err != nil {
		return nil, fmt.Errorf("netlify.toml: %w", err)
	}
	return parsed.Headers, nil
}

// For returns the headers of all rules that match a path, such as /play/.
func (h Headers) For(path string) http.Header {
	header := http.Header{}
	for _, rule := range h {
		if matches(rule.For, path) {
			for name, value := range rule.Values {
				header.Add(name, value)
			}
		}
	}
	return header
}

// matches follows Netlify: a :placeholder stands for one segment, and a final * for all the rest.
func matches(pattern, path string) bool {
	segments := strings.Split(path, "/")
	wanted := strings.Split(pattern, "/")
	for i, want := range wanted {
		switch {
		case i == len(segments):
			return false
		case want == "*":
			return true
		case want != segments[i] && (!strings.HasPrefix(want, ":") || segments[i] == ""):
			return false
		}
	}
	return len(wanted) == len(segments)
}

// HeadersFile lies at the root of a site, and holds further headers: a path on one line, and its headers indented below.
const HeadersFile = "_headers"

func addListed(header http.Header, listing, path string) {
	applies := false
	for line := range strings.Lines(listing) {
		if name, value, _ := strings.Cut(strings.TrimSpace(line), ": "); !strings.HasPrefix(line, " ") {
			applies = name == path
		} else if applies {
			header.Add(name, value)
		}
	}
}
