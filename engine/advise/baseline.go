package advise

import (
	"maps"
	"slices"
	"strings"

	"permplay/engine/hook"
	"permplay/engine/internal/ascii"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// The keys of a scenario that the two sides of a comparison have for themselves. The others are shared.
const (
	settingKeys = "settings allowedTools disallowedTools addDirs"
	// fileKeys are what hooks see. A baseline without "files" shares them.
	fileKeys = "files symlinks absent filesComplete hookOutcomes"
)

// Pin returns the value of the scenario key "baseline" that keeps all but the calls.
func Pin(s *scenario.Scenario) *jsontree.Value {
	bare := s.Clone()
	bare.Extra = nil
	pinned := bare.WithoutCalls()
	if pinned.Get("files") == nil {
		pinned.Set("files", jsontree.NewObject())
	}
	return pinned
}

// Baseline returns the scenario as it is with its pinned settings, flags and files, or nil if it has none.
func Baseline(s *scenario.Scenario) (*scenario.Scenario, error) {
	pinned := s.Get("baseline")
	if pinned == nil {
		return nil, nil
	}
	if pinned.Kind() != jsontree.Object {
		return nil, &scenario.Error{Key: "baseline", Want: "a JSON object"}
	}
	was, err := scenario.FromBaseline(pinned)
	if err != nil {
		return nil, err
	}
	before := s.Clone()
	before.Settings = was.Settings
	before.AllowedTools, before.DisallowedTools, before.AddDirs = was.AllowedTools, was.DisallowedTools, was.AddDirs
	if PinsFiles(s) {
		before.Files, before.Symlinks, before.Absent = was.Files, was.Symlinks, was.Absent
		before.FilesComplete, before.HookOutcomes = was.FilesComplete, was.HookOutcomes
	}
	return before, nil
}

// PinsFiles reports whether the baseline holds more than settings and flags.
func PinsFiles(s *scenario.Scenario) bool { return s.Get("baseline").Get("files") != nil }

// Drift is a key of a scenario, other than its settings and files, that has changed since the pin.
type Drift struct {
	Key string
	// Was and Is are its values as indented JSON, or empty.
	Was, Is string
	// Shared is true if both sides are judged with the present value.
	Shared bool
}

// Drifts lists what has changed since the pin, beside the texts of files.
func Drifts(s *scenario.Scenario) (drifts []Drift) {
	was, is := s.Get("baseline"), Pin(s)
	text := func(v *jsontree.Value) string {
		if v == nil || v.Kind() == jsontree.Array && len(v.List()) == 0 {
			return ""
		}
		return v.Indented()
	}
	for _, m := range slices.Concat(was.Members(), is.Members()) {
		d := Drift{m.Key, text(was.Get(m.Key)), text(is.Get(m.Key)), !ascii.Listed(settingKeys+" "+fileKeys, m.Key)}
		if d.Was != d.Is && !ascii.Listed("settings files", d.Key) && (PinsFiles(s) || ascii.Listed(settingKeys, d.Key)) && !slices.Contains(drifts, d) {
			drifts = append(drifts, d)
		}
	}
	return drifts
}

// PinnedMark starts the key of a hook run that the host is to do among the baseline's files.
const PinnedMark = "pinned:"

// EarlierMark returns what starts the keys of the earlier side's hook runs. A run's key does not tell which
// script it meets, so two sides with other files cannot share outcomes.
func EarlierMark(before, after *scenario.Scenario) string {
	if maps.Equal(before.Files, after.Files) && maps.Equal(before.Symlinks, after.Symlinks) &&
		slices.Equal(before.Absent, after.Absent) && before.FilesComplete == after.FilesComplete && after.Get("baseline") != nil {
		return ""
	}
	return PinnedMark
}

// pinnedOutcomes returns the outcomes of the earlier side, and the mark of their keys. Without a baseline,
// the two sides are a scenario and a fix to its settings.
func pinnedOutcomes(before, after *scenario.Scenario, outcomes hook.Outcomes) (mark string, earlier hook.Outcomes) {
	if after.Get("baseline") == nil || EarlierMark(before, after) == "" {
		return "", outcomes
	}
	earlier = hook.Outcomes{}
	for key, outcome := range outcomes {
		if key, marked := strings.CutPrefix(key, PinnedMark); marked {
			earlier[key] = outcome
		}
	}
	return PinnedMark, earlier
}
