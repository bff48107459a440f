package service

import (
	"permplay/engine/hook"
)

// surveyed keeps a survey, which is slow, for as long as the settings stay as they are.
type surveyed[T any] struct {
	found *T
	// loaded is the scenario that it is about, and outcomes how many there were by then.
	loaded   string
	outcomes int
	needs    []hook.Run
}

// maxBatch bounds the hook runs that a survey asks for at once, since those of verdicts wait behind them.
const maxBatch = 50

// get returns the survey, or nil and some of the hook runs that it still needs.
func (s *surveyed[T]) get(loaded string, outcomes hook.Outcomes, take func() (*T, []hook.Run)) (*T, []hook.Run) {
	if s.loaded != loaded || len(outcomes) < s.outcomes || len(s.needs) > 0 && s.missing(outcomes) == nil {
		s.found, s.needs = take()
		s.loaded, s.outcomes = loaded, len(outcomes)
	}
	if len(s.needs) > 0 {
		return nil, s.missing(outcomes)
	}
	return s.found, nil
}

func (s *surveyed[T]) missing(outcomes hook.Outcomes) (runs []hook.Run) {
	for _, run := range s.needs {
		if _, done := outcomes[run.Key]; !done && len(runs) < maxBatch {
			runs = append(runs, run)
		}
	}
	return runs
}
