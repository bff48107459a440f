package history

import (
	"maps"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/scenario"
)

// Hooks hands out the hook runs that a log's calls need, for a host that cannot run them while it decides.
// Those of the most frequent calls come first, so the host may stop when it has waited long enough.
type Hooks struct {
	waiting  []*Call
	policies *policies
	outcomes hook.Outcomes
}

// NewHooks starts with no outcome known.
func NewHooks(log *Log, base *scenario.Scenario) *Hooks {
	return &Hooks{waiting: log.Calls, policies: newPolicies(base), outcomes: hook.Outcomes{}}
}

// Decide is the Decider that goes by the outcomes so far.
func (h *Hooks) Decide(p *engine.Policy, call scenario.Call) *engine.Result {
	return p.Decide(call, h.outcomes)
}

// Next takes the outcomes of the last runs, and returns those of the next call that lacks some, with the
// scenario to run them in. At the end it returns none.
func (h *Hooks) Next(outcomes hook.Outcomes) (*scenario.Scenario, []hook.Run) {
	maps.Copy(h.outcomes, outcomes)
	for ; len(h.waiting) > 0; h.waiting = h.waiting[1:] {
		policy := h.policies.in(*h.waiting[0].Situation)
		if !policy.HasHooks() {
			break
		}
		if needs := h.Decide(policy, h.waiting[0].Made()).Needs; len(needs) > 0 {
			return policy.Scenario, needs
		}
	}
	return nil, nil
}
