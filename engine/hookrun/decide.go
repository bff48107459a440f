package hookrun

import (
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

// Decide decides a call to the end: it runs the hooks that the engine asks for, until it asks for no more.
func (h *Host) Decide(policy *engine.Policy, call scenario.Call) *engine.Result {
	result := policy.Decide(call, nil)
	if len(result.Needs) == 0 {
		return result
	}
	results := []*engine.Result{result}
	h.finish(policy, []scenario.Call{call}, results)
	return results[0]
}

// DecideAll decides a scenario's calls in order, each under what the ones before it left in force.
// Only a skill leaves anything, so the hooks of the calls up to one run on all cores.
func (h *Host) DecideAll(policy *engine.Policy, calls []scenario.Call) []*engine.Result {
	results := make([]*engine.Result, len(calls))
	start := 0
	for i, call := range calls {
		if results[i] = policy.Decide(call, nil); call.Tool == tool.Skill || i == len(calls)-1 {
			h.finish(policy, calls[start:i+1], results[start:i+1])
			policy, start = policy.After(results[i]), i+1
		}
	}
	return results
}

// Each yields what DecideAll returns, and keeps no result that it need not. Each is good until the next.
func (h *Host) Each(policy *engine.Policy, calls []scenario.Call) iter.Seq[*engine.Result] {
	return func(yield func(*engine.Result) bool) {
		var decider engine.Decider
		for i, call := range calls {
			result := decider.Decide(policy, call, nil)
			if len(result.Needs) > 0 {
				slices.Values(h.DecideAll(policy, calls[i:]))(yield)
				return
			}
			if policy = policy.After(result); !yield(result) {
				return
			}
		}
	}
}

// finish decides again each call whose result waits for a run, until none does.
func (h *Host) finish(policy *engine.Policy, calls []scenario.Call, results []*engine.Result) {
	outcomes := hook.Outcomes{}
	for {
		var runs []hook.Run
		for _, result := range results {
			for _, run := range result.Needs {
				if _, listed := outcomes[run.Key]; !listed {
					runs, outcomes[run.Key] = append(runs, run), hook.Outcome{}
				}
			}
		}
		if len(runs) == 0 {
			return
		}
		for i, outcome := range h.runAll(policy, runs) {
			outcomes[runs[i].Key] = outcome
		}
		for i, result := range results {
			if len(result.Needs) > 0 {
				results[i] = policy.Decide(calls[i], outcomes)
			}
		}
	}
}

// runsPerChild is about how many runs make up for starting a child.
const runsPerChild = 16

func (h *Host) runAll(policy *engine.Policy, runs []hook.Run) []hook.Outcome {
	outcomes := make([]hook.Outcome, len(runs))
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 1+len(runs)/runsPerChild) {
		group.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(runs)); i = taken.Add(1) - 1 {
				outcomes[i] = h.Run(policy, runs[i])
			}
		})
	}
	group.Wait()
	return outcomes
}
