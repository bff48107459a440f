package settings

import (
	"slices"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Origin describes where settings come from that stand in no settings file: a plugin, a skill, an
// agent, or the output of a policy helper.
type Origin struct {
	// Managed is true for what an administrator put there.
	Managed bool
	// Installed is true for a plugin from a marketplace, which strictPluginOnlyCustomization spares.
	Installed bool
	// Variables holds the NAME=value pairs that its hooks get.
	Variables []string
	// Options holds the values that the user gave a plugin.
	Options *jsontree.Value
	// FailsBy names what keeps a plugin from loading, if anything does.
	FailsBy string
}

// Derive makes a source of such settings, named after the file that they were taken from. Its Text is
// not that file's, so its spans point at nothing that a user wrote.
func (all Sources) Derive(file string, values *jsontree.Value, origin *Origin) *Source {
	level := scenario.CommandLine // rules are taken as they come, as in a flag
	if origin.Managed {
		level = scenario.Managed
	}
	f := readAs(scenario.Scope(file), level, values.Compact())
	f.Origin = origin
	return &Source{File: f, Path: file, Overruled: !origin.Managed && all.onlyManagedRules()}
}

// UnderPolicy returns the sources with other managed settings in place of their own.
func (all Sources) UnderPolicy(policy *Source) Sources {
	replaced := slices.DeleteFunc(slices.Clone(all), func(s *Source) bool { return s.Level == scenario.Managed })
	for i, source := range replaced {
		replaced[i] = new(*source)
	}
	return append(Sources{policy}, replaced...).settled()
}
