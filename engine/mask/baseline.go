package mask

import (
	"permplay/engine/scenario"
)

// pinned returns the scenario under the key "baseline", if it has files of its own. Its hooks need
// their scripts as the present ones do.
func pinned(s *scenario.Scenario) *scenario.Scenario {
	baseline := s.Get("baseline")
	if len(baseline.Get("files").Members()) == 0 {
		return nil
	}
	was, _ := scenario.FromBaseline(baseline)
	return was // one that cannot be read is masked like any other key
}
