package service

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/survey"
	"permplay/engine/tool"
	"permplay/engine/wording"
	"permplay/site/view"
	"permplay/wasm/wire"
)

func init() {
	define("advice", (*adviceRequest).form, (*advised).form, (*Service).advise)
	define("pin", wire.Key("scenario", wire.Scenario), treeForm, (*Service).pin)
	define("complete", wire.Key("before", wire.String[string]), completionsForm, (*Service).complete)
}

// advice is what is kept between requests for advice.
type advice struct {
	view.Advice
	memo advise.Memo
	// policy is the one that findings and the offered fixes are about, and loaded its scenario without the calls.
	policy     *engine.Policy
	loaded     string
	findings   []advise.Finding
	baseline   *engine.Policy
	report     surveyed[survey.Report]
	difference surveyed[survey.Difference]
}

// situation is a workbench that advice is about.
type situation struct {
	scenario *jsontree.Value
	selected int
	outcomes hook.Outcomes
	// managed lets fixes edit the managed file.
	managed bool
}

func (r *situation) form() wire.Form {
	return wire.Object{"scenario": treeForm(&r.scenario), "selected": wire.Int(&r.selected), "outcomes?": wire.Outcomes(&r.outcomes), "managed?": wire.Bool(&r.managed)}
}

// follow checks the settings up if they have changed, and returns the selected call's result, if there is one.
func (a *advice) follow(r situation) (*engine.Result, error) {
	read, err := scenario.FromJSON(r.scenario.Set(advise.EditsManaged, jsontree.NewBool(r.managed)))
	if err != nil {
		return nil, err
	}
	if loaded := r.scenario.Set("calls", jsontree.NewArray()).Compact(); loaded != a.loaded {
		a.policy, a.loaded, a.Offers = a.policy.With(read), loaded, nil
		a.findings = a.memo.CheckUp(a.policy)
	}
	a.policy.Scenario.Calls = read.Calls
	if r.selected >= 0 && r.selected < len(read.Calls) {
		return a.atSelected(r).Decide(read.Calls[r.selected], r.outcomes), nil
	}
	return nil, nil
}

// atSelected returns the policy that the selected call meets, with the skills that the calls before it start.
func (a *advice) atSelected(r situation) *engine.Policy {
	policy := a.policy
	for _, earlier := range policy.Scenario.Calls[:r.selected] {
		if earlier.Tool == tool.Skill {
			policy = policy.After(policy.Decide(earlier, r.outcomes))
		}
	}
	return policy
}

type adviceRequest struct {
	situation
	// cell names the cell of the report that is open, if any.
	panel, cell string
}

func (r *adviceRequest) form() wire.Form {
	return wire.Object{"panel": wire.String(&r.panel), "cell?": wire.String(&r.cell)}.With(r.situation.form())
}

// advised holds the parts of the page by name, and the check-up's underlines.
type advised struct {
	parts view.Slots
	marks marks
	needs []hook.Run
}

func (a *advised) form() wire.Form {
	return wire.Object{"parts": wire.Map(&a.parts, wire.String), "marks": a.marks.form(), "needs": needsForm(&a.needs)}
}

func (s *Service) advise(r adviceRequest) (advised, error) {
	a := s.advice
	selected, err := a.follow(r.situation)
	if err != nil {
		return advised{}, err
	}
	a.Advice = view.Advice{Renderer: s.renderer}
	parts := view.Slots{}
	comparison, count, needs := a.compare(r.outcomes, r.panel == view.PanelCompare)
	parts["count."+view.PanelCompare] = count
	if selected != nil {
		if needs = append(needs, selected.Needs...); len(selected.Needs) == 0 {
			parts["call"] = a.Call(selected, advise.NearMisses(a.policy, selected))
		}
	}
	groups := advise.Groups(a.findings)
	if len(groups) > 0 {
		parts["count."+view.PanelCheckUp] = a.Count("advice.checkUp.count", len(groups), groups[0][0].Severity)
	}
	switch r.panel {
	case view.PanelCheckUp:
		parts["panel"] = a.CheckUp(groups, advise.Tidy(a.findings)) + a.Unasked(survey.Unasked(a.policy))
	case view.PanelReport:
		report, more := a.report.get(a.loaded, r.outcomes, func() (*survey.Report, []hook.Run) {
			report := survey.Audit(a.policy, r.outcomes)
			return report, report.Needs
		})
		if needs = append(needs, more...); report != nil {
			parts["panel"] = a.Report(report, r.cell)
		}
	case view.PanelHolds:
		holds, more := advise.Holds(a.policy, r.outcomes)
		parts["panel"] = a.Holds(holds, a.policy.Scenario.Calls)
		needs = append(needs, more...)
	case view.PanelCompare:
		parts["panel"] = comparison
	}
	return advised{parts, a.marks(groups), needs}, nil
}

// marks underlines the findings, the gravest first. A file's own problems are underlined already.
func (a *advice) marks(groups []advise.Group) marks {
	found := marks{}
	for _, group := range groups {
		for _, f := range group {
			if scope := f.Source.Scope; slices.Contains(scenario.Scopes(), scope) && len(found[scope]) < maxMarks && strings.HasPrefix(f.Code, "advice.") {
				found[scope] = append(found[scope], mark{f.Span, f.Severity.String(), a.Underline(f)})
			}
		}
	}
	return found
}

// compare surveys the two sides only while their panel is open.
func (a *advice) compare(outcomes hook.Outcomes, open bool) (panel, count view.HTML, needs []hook.Run) {
	before, err := advise.Baseline(a.policy.Scenario)
	if before == nil {
		if a.baseline = nil; err != nil {
			panel = view.Tag("p", "notice grave").Of(a.Phrase("advice.compare.broken", wording.Clip(err.Error(), 300)))
		}
		return panel + a.Unpinned(), "", nil
	}
	a.baseline = a.baseline.With(before)
	changes, needs := advise.Compare(a.baseline, a.policy, a.policy.Scenario.Calls, outcomes)
	severity := advise.Hint
	if len(changes) > 0 && changes[0].Loosened() {
		severity = advise.Warning
	}
	var found *survey.Difference
	if open {
		var more []hook.Run
		found, more = a.difference.get(a.loaded, outcomes, func() (*survey.Difference, []hook.Run) {
			if advise.Pin(before).Compact() == advise.Pin(a.policy.Scenario).Compact() {
				return nil, nil
			}
			d := survey.Diff(a.baseline, a.policy, outcomes, nil)
			return d, d.Needs
		})
		needs = append(needs, more...)
	}
	return a.Comparison(before, a.policy.Scenario, changes, found), a.Count("advice.compare.count", len(changes), severity), needs
}

// pin answers with the "baseline" that keeps a scenario's settings.
func (*Service) pin(read *scenario.Scenario) (*jsontree.Value, error) { return advise.Pin(read), nil }

// completion inserts a snippet in CodeMirror's syntax.
type completion struct{ label, insert, detail string }

func completionsForm(p *[]completion) wire.Form {
	return wire.List(p, func(c *completion) wire.Form {
		return wire.Object{"label": wire.String(&c.label), "insert": wire.String(&c.insert), "detail": wire.String(&c.detail)}
	})
}

// complete takes a settings text up to the cursor, and answers with what may come next.
func (s *Service) complete(before string) (found []completion, _ error) {
	for _, c := range advise.Complete(before) {
		found = append(found, completion{c.Label, c.Insert, s.renderer.Words[c.About]})
	}
	return found, nil
}
