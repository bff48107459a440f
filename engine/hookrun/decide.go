package hookrun

import (
	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
)

// Decide decides a call to the end: it runs the hooks that the engine asks for, until it asks for no more.
func (h *Host) Decide(policy *engine.Policy, call scenario.Call) *engine.Result {
	var outcomes hook.Outcomes
	for {
		result := policy.Decide(call, outcomes)
		if len(result.Needs) == 0 {
			return result
		}
		if outcomes == nil {
			outcomes = hook.Outcomes{}
		}
		for _, run := range result.Needs {
			outcomes[run.Key] = h.Run(policy.Scenario, run)
		}
	}
}
