package history

import (
	"slices"

	"permplay/engine/advise"
)

// Rule is a proposed allow rule.
type Rule struct {
	Text string
	// Chosen is true for the rules of the default proposal.
	Chosen bool
	// Saves counts the prompts that it removes, given the Chosen rules beside it.
	Saves int
	// Reach is what else it lets run.
	Reach advise.Reach
}

const (
	// A proposal is small, so that it gets read. Further rules are only listed.
	maxChosen = 10
	maxListed = 25
	// fewestSaved keeps out the rules for a call that was made once.
	fewestSaved = 2
)

// choose takes rules one after the other, each time those that save the most prompts for their number.
func (r *Report) choose(drafts []string, barred []bool) {
	var order []int
	taken := make([]bool, len(drafts))
	savable := slices.DeleteFunc(slices.Clone(r.prompts), func(p *prompt) bool { return p.needs == nil })
	for len(order) < maxListed {
		next := bestNext(savable, taken, barred)
		if next == nil {
			break
		}
		for _, draft := range next {
			taken[draft], order = true, append(order, draft)
		}
	}
	clear(taken)
	for _, draft := range order[:min(len(order), maxChosen)] {
		taken[draft] = true
	}
	saved := savedBy(savable, taken)
	for _, draft := range order {
		chosen := taken[draft]
		taken[draft] = !chosen
		otherwise := savedBy(savable, taken)
		saves := max(saved-otherwise, otherwise-saved)
		if saves == 0 {
			taken[draft] = false // a later, wider rule covers all that it did
			continue
		}
		taken[draft] = chosen
		r.Rules = append(r.Rules, Rule{drafts[draft], chosen, saves, advise.ReachOf(r.policies.in(Situation{}), drafts[draft])})
	}
	for _, p := range r.prompts {
		_, possible := p.missing(taken, barred)
		p.barred = p.needs != nil && !possible
	}
	slices.SortStableFunc(r.Rules, func(a, b Rule) int { return b.Saves - a.Saves })
}

// bestNext returns the drafts to take next: one, or the few that only help together.
func bestNext(prompts []*prompt, taken, barred []bool) (best []int) {
	const most = 3
	gains, bestGain := map[[most]int]int{}, 0
	for _, p := range prompts {
		missing, possible := p.missing(taken, barred)
		if !possible || len(missing) == 0 || len(missing) > most {
			continue
		}
		key := [most]int{-1, -1, -1}
		copy(key[:], missing)
		gains[key] += p.Count
		if gain := gains[key]; gain >= max(fewestSaved, len(missing)) && (best == nil || gain*len(best) > bestGain*len(missing)) {
			best, bestGain = missing, gain
		}
	}
	return best
}

// missing returns, in order, the drafts that it would take beside those taken to let the call run.
func (p *prompt) missing(taken, barred []bool) (drafts []int, possible bool) {
	for _, covering := range p.needs {
		if slices.ContainsFunc(covering, func(draft int) bool { return taken[draft] }) {
			continue
		}
		at := slices.IndexFunc(covering, func(draft int) bool { return barred == nil || !barred[draft] })
		if at < 0 {
			return nil, false
		}
		drafts = append(drafts, covering[at])
	}
	slices.Sort(drafts)
	return slices.Compact(drafts), p.needs != nil
}

func (p *prompt) runsWith(taken []bool) bool {
	missing, possible := p.missing(taken, nil)
	return possible && len(missing) == 0
}

func savedBy(prompts []*prompt, taken []bool) (saved int) {
	for _, p := range prompts {
		if p.runsWith(taken) {
			saved += p.Count
		}
	}
	return saved
}
