package service

import (
	"strings"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/site/view"
)

// advice is what is kept between requests for advice.
type advice struct {
	view.Advice
	memo advise.Memo
	// policy is the one that findings and the offered fixes are about, and loaded its scenario without the calls.
	policy   *engine.Policy
	loaded   string
	findings []advise.Finding
	baseline *engine.Policy
}

// follow takes {scenario, selected, outcomes}. It checks the settings up if they have changed, and
// returns the selected call's result, if there is one.
func (a *advice) follow(request *jsontree.Value) (*engine.Result, hook.Outcomes, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, nil, err
	}
	if loaded := request.Get("scenario").Set("calls", jsontree.NewArray()).Compact(); loaded != a.loaded {
		a.policy, a.loaded, a.Offers = a.policy.With(read), loaded, nil
		a.findings = a.memo.CheckUp(a.policy)
	}
	a.policy.Scenario.Calls = read.Calls
	outcomes := hook.ReadOutcomes(request.Get("outcomes"))
	if at := request.Get("selected").Int(); at >= 0 && at < len(read.Calls) {
		return a.policy.Decide(read.Calls[at], outcomes), outcomes, nil
	}
	return nil, outcomes, nil
}

// advise takes a {panel} and a scenario (see follow). It answers with {parts}, the HTML by name, with the
// check-up's {marks} by scope, and with the hook runs that it {needs}.
func (s *Service) advise(request *jsontree.Value) (*jsontree.Value, error) {
	a := s.advice
	selected, outcomes, err := a.follow(request)
	if err != nil {
		return nil, err
	}
	a.Advice = view.Advice{Renderer: s.renderer}
	parts := jsontree.NewObject()
	draw := func(name string, html view.HTML) { parts.SetString(name, string(html)) }
	comparison, count, needs := a.compare(outcomes)
	draw("count."+view.PanelCompare, count)
	if selected != nil {
		if needs = append(needs, selected.Needs...); len(selected.Needs) == 0 {
			draw("call", a.Call(selected, advise.NearMisses(a.policy, selected)))
		}
	}
	groups := advise.Groups(a.findings)
	if len(groups) > 0 {
		draw("count."+view.PanelCheckUp, a.Count("advice.checkUp.count", len(groups), groups[0][0].Severity))
	}
	switch request.Get("panel").Str() {
	case view.PanelCheckUp:
		draw("panel", a.CheckUp(groups, advise.Tidy(a.findings)))
	case view.PanelHolds:
		holds, more := advise.Holds(a.policy, outcomes)
		draw("panel", a.Holds(holds, a.policy.Scenario.Calls))
		needs = append(needs, more...)
	case view.PanelCompare:
		draw("panel", comparison)
	}
	return jsontree.NewObject().Set("parts", parts).Set("marks", a.marks(groups)).Set("needs", needsJSON(needs)), nil
}

// marks underlines the findings, the gravest first. A file's own problems are underlined already.
func (a *advice) marks(groups []advise.Group) *jsontree.Value {
	marks := jsontree.NewObject()
	for _, scope := range scenario.Scopes() {
		marks.Set(string(scope), jsontree.NewArray())
	}
	for _, group := range groups {
		for _, f := range group {
			if inFile := marks.Get(string(f.Source.Scope)); inFile != nil && len(inFile.List()) < maxMarks && strings.HasPrefix(f.Code, "advice.") {
				inFile.Add(mark(f.Span, f.Severity.String(), a.Underline(f)))
			}
		}
	}
	return marks
}

func (a *advice) compare(outcomes hook.Outcomes) (panel, count view.HTML, needs []hook.Run) {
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
	return a.Comparison(before, a.policy.Scenario, changes), a.Count("advice.compare.count", len(changes), severity), needs
}

// fixes takes a scenario (see follow), and either the {offer} of a "fix" button or the verdict to {want} for
// the selected call. It answers with a dialog's {title} and {html}, with {settings}, the files as each of
// its fixes leaves them, and with the hook runs that it {needs}.
func (s *Service) fixes(request *jsontree.Value) (*jsontree.Value, error) {
	a := s.advice
	selected, outcomes, err := a.follow(request)
	if err != nil {
		return nil, err
	}
	a.Renderer = s.renderer
	var fixes []advise.Fix
	var html view.HTML
	var title string
	aim := -1
	switch want, offer := request.Get("want").Str(), request.Get("offer").Int(); {
	case want != "" && selected != nil:
		title, aim = "advice.want."+want, request.Get("selected").Int()
		remedy := advise.Remedies(a.policy, a.policy.Scenario.Calls[aim], scenario.Decision(want), outcomes)
		if fixes = remedy.Fixes; fixes == nil {
			html = a.Stuck(remedy, selected)
		} else if selected.Provisional != "" {
			html = view.Tag("p", "notice").Of(a.Phrase("advice.hookUnknown"))
		}
	case want == "" && offer >= 0 && offer < len(a.Offers):
		fixes = a.Offers[offer : offer+1]
		title = fixes[0].Code
	default:
		return nil, s.refuse("advice.stale")
	}
	var previews []advise.Preview
	var needs []hook.Run
	settings := jsontree.NewArray()
	for _, fix := range fixes {
		preview := fix.Preview(a.policy, outcomes)
		previews, needs = append(previews, preview), append(needs, preview.Needs...)
		settings.Add(view.Editable(preview.After.Scenario).Get("settings"))
	}
	return jsontree.NewObject().SetString("title", a.Words.Text(title)).Set("settings", settings).Set("needs", needsJSON(needs)).
		SetString("html", string(html+a.Fixes(a.policy.Scenario, fixes, previews, aim))), nil
}

// pin takes {scenario}, and answers with the "baseline" that keeps its settings.
func (s *Service) pin(request *jsontree.Value) (*jsontree.Value, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, err
	}
	return advise.Pin(read), nil
}

// complete takes {before}, a settings text up to the cursor, and answers with what may come next.
func (s *Service) complete(request *jsontree.Value) (*jsontree.Value, error) {
	options := jsontree.NewArray()
	for _, c := range advise.Complete(request.Get("before").Str()) {
		options.Add(jsontree.NewObject().SetString("label", c.Label).SetString("insert", c.Insert).SetString("detail", s.renderer.Words[c.About]))
	}
	return options, nil
}
