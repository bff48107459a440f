package script

import (
	"permplay/engine/hook"
	"permplay/engine/hookrun/guest"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Server is Run for the far side of a worker or a pipe.
type Server struct {
	Runtimes guest.Runtimes
	scenario *scenario.Scenario
	err      error
}

// Answer takes a scenario and a run, and returns the outcome, all as JSON. An empty scenario means the last one.
func (s *Server) Answer(scenarioText, runText string) string {
	if scenarioText != "" || s.scenario == nil {
		s.scenario, s.err = scenario.Parse(scenarioText)
	}
	run, err := jsontree.Parse(runText)
	if s.err != nil {
		err = s.err
	}
	if err != nil {
		return hook.Outcome{Gap: hook.Remark{Code: gap.Crashed, Subject: err.Error()}}.JSON().Compact()
	}
	return Run(s.scenario, hook.ReadRun(run), s.Runtimes).JSON().Compact()
}
