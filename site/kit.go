package main

import (
	"path"

	"permplay/site/bundle"
)

// addKit puts the script for other people's pages at an address that never changes.
func (s *site) addKit(files output) {
	const script = "kit.host.js"
	delete(files, path.Join(bundle.Dir, s.assets.Names[script]))
	files["embed.js"] = s.assets.Content(script)
}
