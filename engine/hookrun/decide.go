package hookrun

import (
	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
)

// DecideAll decides a scenario's calls in order, each under what the ones before it left in force.
func (h *Host) DecideAll(policy *engine.Policy, calls []scenario.Call) []*engine.Result {
	results := make([]*engine.Result, len(calls))
	for i, call := range calls {
		results[i] = h.Decide(policy, call)
		policy = policy.After(results[i])
	}
	return results
}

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
			outcomes[run.Key] = h.Run(policy, run)
		}
	}
}
