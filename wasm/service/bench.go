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
	result *engine.Result
	// current is false when the result is from before an edit, and only saves parsing.
	current  bool
	byMode   []*engine.Result
	outcomes hook.Outcomes
}

// bench returns the workbench that a request names.
func (s *Service) bench(request *jsontree.Value) (*bench, error) {
	if b := s.benches[request.Get("bench").Int()]; b != nil {
		return b, nil
	}
	return nil, errors.New("there is no such workbench")
}

func (s *Service) newBench() *bench {
	return &bench{Workbench: view.Workbench{Renderer: s.renderer, Scenario: &scenario.Scenario{}}, marked: map[scenario.Scope]string{}}
}

// apply takes in a change, of which every key is optional:
//
//	outcomes     hook outcomes by run key, for the scenario as it was before this change
//	environment  the whole scenario but its settings and calls
//	settings     the files that changed, by scope; null removes one
//	calls        {at, remove, insert}, as JavaScript's splice
//	options      view.Options, and "shared"
func (b *bench) apply(change *jsontree.Value) error {
	b.receive(hook.ReadOutcomes(change.Get("outcomes")))
	if err := b.applyEnvironment(change.Get("environment")); err != nil {
		return err
	}
	if err := b.applyCalls(change.Get("calls")); err != nil {
		return err
	}
	if files := change.Get("settings"); files != nil || change.Get("environment") != nil || b.Policy == nil {
		b.applySettings(files)
	}
	if options := change.Get("options"); options != nil {
		b.Options = view.ReadOptions(options)
		b.shared, _ = scenario.FromJSON(options.Get("shared")) // nil when there is none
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
				r.outcomes[run.Key], r.current, r.byMode = outcome, false, nil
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

func (b *bench) applyCalls(splice *jsontree.Value) error {
	if splice == nil {
		return nil
	}
	at, remove, insert := splice.Get("at").Int(), splice.Get("remove").Int(), splice.Get("insert")
	if at < 0 || remove < 0 || at+remove > len(b.rows) {
		return errors.New("the calls to replace are not there")
	}
	read, err := scenario.FromJSON(jsontree.NewObject().Set("calls", insert))
	if err != nil {
		return err
	}
	if len(b.rows)-remove+len(read.Calls) > scenario.MaxCalls {
		return refusal(b.Words.Count("bench.tooManyCalls", scenario.MaxCalls).Text())
	}
	b.Scenario.Calls = slices.Replace(b.Scenario.Calls, at, at+remove, read.Calls...)
	b.rows = slices.Replace(b.rows, at, at+remove, make([]row, len(read.Calls))...)
	return nil
}

// applySettings loads the policy anew. A script may read any file, so hook outcomes go as well.
func (b *bench) applySettings(files *jsontree.Value) {
	b.Scenario = b.Scenario.Clone()
	for _, file := range files.Members() {
		if scope := scenario.Scope(file.Key); file.Value.Kind() == jsontree.String {
			b.Scenario.Settings[scope] = file.Value.Text
		} else {
			delete(b.Scenario.Settings, scope)
		}
	}
	b.Policy = b.Policy.With(b.Scenario)
	for i, old := range b.rows {
		b.rows[i] = row{result: old.result}
	}
}

// decide fills in the results that are missing.
func (b *bench) decide() {
	b.Results, b.ByMode = make([]*engine.Result, len(b.rows)), map[int][]*engine.Result{}
	for i, call := range b.Scenario.Calls {
		r := &b.rows[i]
		if !r.current {
			r.result, r.current = b.Policy.Decide(call, r.outcomes), true
		}
		if !b.Options.ComparesModes(i) {
			r.byMode = nil
		} else if r.byMode == nil {
			r.byMode = b.decideByMode(call, r)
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

func (b *bench) decideByMode(call scenario.Call, r *row) []*engine.Result {
	var results []*engine.Result
	for _, mode := range scenario.Modes() {
		results = append(results, b.Policy.InMode(mode).Decide(call, r.outcomes))
	}
	return results
}

// verdicts returns {decisions, needs}: the verdicts so far, and the hook runs that are missing.
func verdicts(w *view.Workbench) *jsontree.Value {
	var missing []hook.Run
	decided := jsontree.NewArray()
	for i, decision := range w.Verdicts() {
		decided.Add(jsontree.NewString(string(decision)))
		missing = append(missing, needs(w, i)...)
	}
	return jsontree.NewObject().Set("decisions", decided).Set("needs", needsJSON(missing))
}

// needs returns the hook runs that one call waits for, in any mode that is shown.
func needs(w *view.Workbench, call int) []hook.Run {
	runs := slices.Clip(w.Results[call].Needs)
	for _, result := range w.ByMode[call] {
		runs = append(runs, result.Needs...)
	}
	return runs
}

func needsJSON(runs []hook.Run) *jsontree.Value {
	needs, listed := jsontree.NewArray(), map[string]bool{}
	for _, run := range runs {
		if !listed[run.Key] {
			listed[run.Key] = true
			needs.Add(run.JSON())
		}
	}
	return needs
}
