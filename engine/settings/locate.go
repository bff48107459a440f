package settings

import (
	"maps"
	"slices"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// Locate says where a scenario keeps the file at a path, however that is spelt: under a scope, or
// under a key of its files. For a new file, the key is the path as given.
func Locate(s *scenario.Scenario, file string) (scope scenario.Scope, key string) {
	d := disk.New(s)
	wanted := d.Real(d.Abs(file))
	isWanted := func(name string) bool { return d.Real(d.Abs(name)) == wanted }
	for _, other := range scenario.Scopes() {
		if _, given := s.Settings[other]; given && isWanted(Path(s, other)) {
			return other, ""
		}
	}
	// Of two spellings, a hook reads the later one.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(s.Files))) {
		if isWanted(name) {
			return "", name
		}
	}
	for _, other := range scenario.Scopes() {
		if other != scenario.Flag && isWanted(Path(s, other)) {
			return other, ""
		}
	}
	return "", file
}
