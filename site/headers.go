package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"permplay/site/bundle"
	"permplay/site/serve"
)

func readHeaders() (serve.Headers, error) {
	config, err := os.ReadFile("netlify.toml")
	if err != nil {
		return nil, err
	}
	return serve.ParseHeaders(config)
}

// policy returns the Content-Security-Policy, which pages repeat for hosts that send no headers.
func (s *site) policy() string { return s.headers.For("/").Get("Content-Security-Policy") }

// checkFraming holds netlify.toml to the rule that the bare pages, and only they, may be framed.
func (s *site) checkFraming() error {
	for _, e := range s.editions {
		for _, p := range e.pages {
			for _, path := range []string{"/" + e.Prefix() + p.Path, "/" + e.file(p)} {
				if denied := s.headers.For(path).Get("X-Frame-Options") == "DENY"; denied == (p.Frame == frameBare) {
					return fmt.Errorf("netlify.toml: X-Frame-Options must be DENY for every page but the embeds, and is wrong for %s", path)
				}
			}
		}
	}
	return nil
}

// addCaching lets browsers keep each asset for good. It names them one by one, because a rule for the whole
// folder would also reach the 404 of an asset that is missing for a moment during a deployment.
func addCaching(files output) {
	var rules []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Dir(name) == bundle.Dir {
			rules = fmt.Appendf(rules, "/%s\n  Cache-Control: public, max-age=31536000, immutable\n", name)
		}
	}
	files[serve.HeadersFile] = rules
}
