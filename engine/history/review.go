package history

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// Decider decides a call, running whatever hooks it can. It must be safe for concurrent use.
type Decider func(*engine.Policy, scenario.Call) *engine.Result

// Report is what a set-up makes of a log. All its numbers count uses, and not distinct calls.
type Report struct {
	*Log
	// Verdicts counts the calls by verdict. One that waits on a hook counts as if that hook said nothing,
	// and in Unsure too.
	Verdicts map[scenario.Decision]int
	Unsure   int
	// Causes groups the prompts, the most frequent first.
	Causes []*Cause
	// Rules holds the proposed rules, those that save most first. The Chosen ones are the default proposal.
	Rules []Rule
	// Unused lists the set-up's allow rules that matched no call. It is empty for a log of one Tool.
	Unused []*settings.Rule
	// Comparison holds the verdicts against those that the transcripts record.
	Comparison Comparison

	base     *scenario.Scenario
	policies *policies
	decide   Decider
	prompts  []*prompt
}

// Prompts counts the calls that ask.
func (r *Report) Prompts() int { return r.Verdicts[scenario.Ask] }

// Review judges each call in its own folder and mode, under the settings of a scenario. If that has a mode,
// every call is judged in it.
func Review(log *Log, base *scenario.Scenario, decide Decider) *Report {
	r := &Report{Log: log, Verdicts: map[scenario.Decision]int{}, base: base, policies: newPolicies(base), decide: decide}
	var mutex sync.Mutex
	used, prompts := map[ruleKey]bool{}, make([]*prompt, len(log.Calls))
	inParallel(len(log.Calls), func(i int) {
		call := log.Calls[i]
		result := r.Explain(call)
		verdict := advise.Verdict(result)
		if verdict == scenario.Ask {
			prompts[i] = newPrompt(call, result)
		}
		mutex.Lock()
		defer mutex.Unlock()
		if r.Verdicts[verdict] += call.Count; result.Provisional != "" {
			r.Unsure += call.Count
		}
		for _, step := range result.Steps {
			if step.Rule != nil {
				used[keyOf(step.Rule)] = true
			}
		}
		r.compare(i, result)
	})
	r.prompts = slices.DeleteFunc(prompts, func(p *prompt) bool { return p == nil })
	slices.SortFunc(r.Comparison.Differences, func(a, b Difference) int { return cmp.Or(a.order-b.order, cmp.Compare(a.Real, b.Real)) })
	r.findUnused(used)
	r.propose()
	r.findCauses()
	r.Take(r.Proposal())
	return r
}

// Sources returns the settings files that the calls were judged under.
func (r *Report) Sources() settings.Sources { return r.policies.in(Situation{}).Sources }

// Explain decides one of the log's calls again, as the report did.
func (r *Report) Explain(call *Call) *engine.Result {
	return r.decide(r.policies.in(*call.Situation), call.Made())
}

// ruleKey names a rule across the policies of all situations.
type ruleKey struct {
	level scenario.Scope
	text  string
}

func keyOf(r *settings.Rule) ruleKey { return ruleKey{r.File.Level, r.Text} }

func (r *Report) findUnused(used map[ruleKey]bool) {
	if r.Tool != "" {
		return // a call that was dropped may have used any rule
	}
	for _, source := range r.Sources() {
		for _, saved := range source.Rules {
			if saved.List == scenario.Allow && source.Counts(saved) && !used[keyOf(saved)] {
				r.Unused = append(r.Unused, saved)
			}
		}
	}
}

func inParallel(count int, do func(i int)) {
	var workers sync.WaitGroup
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}
