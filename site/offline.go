package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"

	"permplay/site/bundle"
)

// manifest tells the service worker what to keep. src/offline/keep.ts has the same type.
type manifest struct {
	// Version changes with any file of the site.
	Version string `json:"version"`
	// Shared is what every language needs, and Languages what only one does.
	Shared    []string            `json:"shared"`
	Languages map[string][]string `json:"languages"`
	// Optional is kept only on request. Its keys are plain names.
	Optional map[string]string `json:"optional"`
}

// optionalAssets are the hook runner and the readers of histories and folders, each kept once it has been
// needed, and the runtimes, kept when the user says so.
var optionalAssets = []string{"hooks.wasm", "history.wasm", "folder.wasm", "node.wasm", "typescript.wasm", "python.wasm", "python.zip"}

// release identifies the engine, the scripts and the wording. An open tab compares it with
// release.txt to learn that it is out of date.
func (s *site) release() string {
	return bundle.Hash(fmt.Append(nil, slices.Sorted(maps.Keys(s.assets.Files))))
}

// addOffline writes release.txt and the service worker, which must sit at the root to serve all pages.
func (s *site) addOffline(files output) error {
	files["release.txt"] = []byte(s.release())
	asset := func(name string) string { return path.Join(bundle.Dir, s.assets.Names[name]) }
	const worker = "offline.worker.js"
	delete(files, asset(worker))

	m := manifest{Version: files.hash(), Languages: map[string][]string{}, Optional: map[string]string{}}
	for _, name := range optionalAssets {
		m.Optional[name] = asset(name)
	}
	notShared := slices.Collect(maps.Values(m.Optional))
	for _, e := range s.editions {
		own := []string{asset(e.catalogueAsset()), asset(e.searchAsset())}
		notShared = append(notShared, own...)
		for _, p := range e.pages {
			if p.Frame != frameBare {
				own = append(own, "./"+e.Prefix()+p.Path)
			}
		}
		m.Languages[e.Code] = own
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Dir(name) == bundle.Dir && !slices.Contains(notShared, name) {
			m.Shared = append(m.Shared, name)
		}
	}
	data, err := json.Marshal(m)
	files["offline.js"] = fmt.Appendf(nil, "const MANIFEST=%s;\n%s", data, s.assets.Content(worker))
	return err
}
