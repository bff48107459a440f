package history

import (
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/survey/catalogue"
	"permplay/engine/tool"
)

// Bounds on the search for rules. A draft is costly, since it is held against the catalogue.
const (
	maxDrafts     = 400
	draftsPerKind = 12
)

// propose drafts rules for what prompts most, sees which prompts each could remove, and chooses among them.
func (r *Report) propose() {
	drafts := r.draft()
	r.findNeeds(drafts)
	r.choose(drafts, r.refusedBy(drafts))
}

// wanted is one want, with the prompt that has it.
type wanted struct {
	*prompt
	*want
}

// kinds sorts the wants into those that one rule might cover, the most frequent first.
func (r *Report) kinds() [][]wanted {
	type kind struct {
		members []wanted
		count   int
	}
	var kinds []*kind
	byAbout := map[string]*kind{}
	for _, p := range r.prompts {
		for i := range p.wants {
			w := &p.wants[i]
			if w.Reason == engine.NoEditRule {
				continue // edits in the project are for acceptEdits mode
			}
			if byAbout[w.About] == nil {
				byAbout[w.About] = &kind{}
				kinds = append(kinds, byAbout[w.About])
			}
			k := byAbout[w.About]
			k.members, k.count = append(k.members, wanted{p, w}), k.count+p.Count
		}
	}
	slices.SortStableFunc(kinds, func(a, b *kind) int { return b.count - a.count })
	var frequent [][]wanted
	for _, k := range kinds {
		if k.count >= fewestSaved {
			frequent = append(frequent, k.members)
		}
	}
	return frequent
}

func (r *Report) draft() (drafts []string) {
	var parsed []rule.Rule
	tried := map[string]bool{}
	for _, members := range r.kinds() {
		limit := min(maxDrafts, len(tried)+draftsPerKind)
		for _, w := range members {
			call := w.call()
			covered := func(draft rule.Rule) bool {
				return draft.Tool == call.Tool && tool.Named(call.Tool).Class == tool.Command && draft.MatchesCommand(rule.NewCommand(call.Subject()))
			}
			if len(tried) == limit {
				break
			}
			if key := call.Tool + " " + call.Subject(); !tried[key] && !w.Refused && !slices.ContainsFunc(parsed, covered) {
				tried[key] = true
				for _, text := range rulesFor(r.policies.in(*w.Situation), call) {
					if !slices.Contains(drafts, text) {
						drafts, parsed = append(drafts, text), append(parsed, rule.Parse(text))
					}
				}
			}
		}
	}
	return drafts
}

// call returns the want as a call of its own.
func (w wanted) call() scenario.Call {
	if w.Reason == engine.NoPartRule {
		return scenario.NewCall(tool.Named(w.tool).Family, w.at.In(w.subject))
	}
	return w.Made()
}

// rulesFor returns the widest rules that advice offers for a call. Advice also lets a user allow just one
// harmful call on purpose, which nobody has asked for here.
func rulesFor(p *engine.Policy, call scenario.Call) []string {
	proposals := advise.Propose(p, call, nil)
	if len(proposals) == 0 {
		return nil
	}
	widest, called := proposals[len(proposals)-1], tool.Named(call.Tool)
	switch {
	case called.Class == tool.Skills:
		return proposals[0].Rules
	case called.Class == tool.MCP && catalogue.Suggests(call.Tool).Harmful():
		return nil
	case !widest.Wide && (called.Class == tool.Command || called.TakesPath()) && !advise.ProgramsOf(widest.Rules...).RunsCode():
		return nil
	}
	return widest.Rules
}

// findNeeds judges each prompt with all the drafts in force, to see which of them it takes to let it run.
func (r *Report) findNeeds(drafts []string) {
	with := newPolicies(addRules(r.base, scenario.Allow, drafts...))
	index := map[string]int{}
	for at, text := range drafts {
		index[text] = at
	}
	inParallel(len(r.prompts), func(i int) {
		if p := r.prompts[i]; p.wants != nil {
			p.findNeeds(r.policies.in(*p.Situation), with.in(*p.Situation), index)
		}
	})
}

// findNeeds first tries the drafts and acceptEdits mode together, which for most prompts settles both.
func (p *prompt) findNeeds(now, with *engine.Policy, drafts map[string]int) {
	widest := with
	if p.inManual {
		widest = with.InMode(scenario.AcceptEdits)
	}
	result, runs := p.try(widest)
	if !runs {
		return
	}
	for _, step := range result.Steps {
		if _, drafted := draftOf(step, drafts); drafted {
			p.matching = append(p.matching, step.Rule.Text)
		}
	}
	if p.accepted = p.inManual && p.matching == nil; p.accepted {
		return
	}
	p.needs = p.covering(result, drafts)
	if !p.inManual {
		return
	}
	_, p.accepted = p.try(now.InMode(scenario.AcceptEdits))
	if slices.ContainsFunc(p.needs, func(covering []int) bool { return covering == nil }) { // the mode had a part in it
		if _, runs = p.try(with); !runs {
			p.needs = nil
		}
	}
}

// covering returns, for each want, the drafts that cover it in a result.
func (p *prompt) covering(result *engine.Result, drafts map[string]int) [][]int {
	needs := make([][]int, len(p.wants))
	for i, w := range p.wants {
		for _, step := range result.Steps {
			if at, drafted := draftOf(step, drafts); drafted && (step.Span == w.at || step.Part == engine.WholeCall) {
				needs[i] = append(needs[i], at)
			}
		}
	}
	return needs
}

func draftOf(step engine.Step, drafts map[string]int) (at int, drafted bool) {
	if step.Rule != nil && step.Effect == scenario.Allow {
		at, drafted = drafts[step.Rule.Text]
	}
	return at, drafted
}

// refusedBy marks the drafts that together would let a call run which the user refused, in whatever mode.
func (r *Report) refusedBy(drafts []string) []bool {
	refused, with := make([]bool, len(drafts)), newPolicies(addRules(r.base, scenario.Allow, drafts...))
	for _, call := range r.Calls {
		if !call.Refused {
			continue
		}
		result := with.in(*call.Situation).InMode(scenario.Default).Decide(call.Made(), nil)
		if advise.Verdict(result) != scenario.Allow {
			continue
		}
		for _, step := range result.Steps {
			if at := slices.IndexFunc(drafts, func(text string) bool { return step.Rule != nil && step.Rule.Text == text }); at >= 0 {
				refused[at] = true
			}
		}
	}
	return refused
}
