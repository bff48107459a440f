package script

import (
	"permplay/engine/hook"
	"permplay/engine/hookrun/script/gap"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// RunJSON is Run for the far side of a worker or a pipe: a scenario and a run in, an outcome out, all as JSON.
func RunJSON(scenarioText, runText string) string {
	s, err := scenario.Parse(scenarioText)
	var run *jsontree.Value
	if err == nil {
		run, err = jsontree.Parse(runText)
	}
	if err != nil {
		return hook.Outcome{Gap: hook.Remark{Code: gap.Crashed, Subject: err.Error()}}.JSON().Compact()
	}
	return Run(s, hook.ReadRun(run)).JSON().Compact()
}
