package service

import (
	"errors"
	"slices"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/scenario"
	"permplay/site/view"
)

// bench is one workbench of the page, as the last request left it.
type bench struct {
	view.Workbench
	rows []row
	// shared is the stamped scenario of an opened link that is not yet edited.
	shared *scenario.Scenario
	// sent is what the page holds.
	sent   view.Slots
	marked map[scenario.Scope]string
}

// row keeps what is known about one call. It goes with the call, so nothing piles up.
type row struct {
	// result is nil until the call is decided, and policy what it was decided under.
	result   *engine.Result
	policy   *engine.Policy
	inManual *engine.Result
	byMode   []*engine.Result
	outcomes hook.Outcomes
}

func (s *Service) newBench() *bench {
	return &bench{Workbench: view.Workbench{Renderer: s.renderer, Scenario: &scenario.Scenario{}}, marked: map[scenario.Scope]string{}}
}

func (b *bench) apply(c change) error {
	b.receive(c.outcomes)
	if err := b.applyEnvironment(c.environment); err != nil {
		return err
	}
	if err := b.applyCalls(c.calls); err != nil {
		return err
	}
	if c.settings != nil || c.environment != nil || b.Policy == nil {
		b.applySettings(c.settings)
	}
	if c.options != nil {
		b.Options, b.shared = c.options.Options, c.options.shared
	}
	b.decide()
	return nil
}

func (b *bench) receive(outcomes hook.Outcomes) {
	if len(outcomes) == 0 {
		return
	}
	for i := range b.rows {
		r := &b.rows[i]
		for _, run := range needs(&b.Workbench, i) {
			if outcome, came := outcomes[run.Key]; came {
				if r.outcomes == nil {
					r.outcomes = hook.Outcomes{}
				}
				r.outcomes[run.Key], r.result = outcome, nil
			}
		}
	}
}

func (b *bench) applyEnvironment(environment *jsontree.Value) error {
	if environment == nil {
		return nil
	}
	next, err := scenario.FromJSON(environment.Set("calls", jsontree.NewArray()))
	if err != nil {
		return err
	}
	next.Settings, next.Calls = b.Scenario.Settings, b.Scenario.Calls
	b.Scenario = next
	return nil
}

func (b *bench) applyCalls(c splice) error {
	if c.at < 0 || c.remove < 0 || c.at+c.remove > len(b.rows) {
		return errors.New("the calls to replace are not there")
	}
	if len(b.rows)-c.remove+len(c.insert) > scenario.MaxCalls {
		return refusal(b.Words.Count("bench.tooManyCalls", scenario.MaxCalls).Text())
	}
	b.Scenario.Calls = slices.Replace(b.Scenario.Calls, c.at, c.at+c.remove, c.insert...)
	b.rows = slices.Replace(b.rows, c.at, c.at+c.remove, make([]row, len(c.insert))...)
	return nil
}

// applySettings loads the policy anew. A script may read any file, so hook outcomes go as well.
func (b *bench) applySettings(files map[scenario.Scope]*string) {
	b.Scenario = b.Scenario.Clone()
	for scope, text := range files {
		if text != nil {
			b.Scenario.Settings[scope] = *text
		} else {
			delete(b.Scenario.Settings, scope)
		}
	}
	b.Policy = b.Policy.With(b.Scenario)
	clear(b.rows)
}

// modesAtOnce bounds the calls that one request decides in every mode, so that a long list holds up no
// verdict. The page asks again for the rest.
const modesAtOnce = 400

// decide fills in the results that are missing.
func (b *bench) decide() {
	b.Results, b.ByMode = make([]*engine.Result, len(b.rows)), map[int][]*engine.Result{}
	b.InManual = nil
	policy, compared := b.Policy, 0
	for i, call := range b.Scenario.Calls {
		r, call := &b.rows[i], b.Meant(call)
		if r.result == nil || r.policy != policy {
			*r = row{result: policy.Decide(call, r.outcomes), policy: policy, outcomes: r.outcomes}
		}
		if b.Options.ComparesManual(i, r.result) {
			if r.inManual == nil {
				r.inManual = policy.InMode(scenario.Default).Decide(call, r.outcomes)
			}
			b.InManual = r.inManual
		}
		policy = policy.After(r.result)
		if !b.ComparesModes(i) {
			r.byMode = nil
		} else if r.byMode == nil && (compared < modesAtOnce || !b.Options.Full) {
			r.byMode, compared = r.decideByMode(call), compared+1
		}
		if b.Results[i] = r.result; r.byMode != nil {
			b.ByMode[i] = r.byMode
		}
	}
	b.Was = nil
	if b.shared != nil {
		b.Was, b.WasVersion = map[int]scenario.Decision{}, link.StampedVersion(b.shared)
		for _, change := range link.Changes(b.shared, b.Verdicts()) {
			if b.Options.Shows(change.Call) {
				b.Was[change.Call] = change.Was
			}
		}
	}
}

func (r *row) decideByMode(call scenario.Call) []*engine.Result {
	var results []*engine.Result
	for _, mode := range scenario.Modes() {
		result := r.result
		if mode != result.Mode {
			result = r.policy.InMode(mode).Decide(call, r.outcomes)
		}
		results = append(results, result)
	}
	return results
}

// needs returns the hook runs that one call waits for, in any mode that is shown.
func needs(w *view.Workbench, call int) []hook.Run {
	runs := slices.Clip(w.Results[call].Needs)
	for _, result := range w.ByMode[call] {
		runs = append(runs, result.Needs...)
	}
	if call == w.Options.Selected && w.InManual != nil {
		runs = append(runs, w.InManual.Needs...)
	}
	return runs
}
