package service

import (
	"slices"

	"permplay/engine"
	"permplay/engine/advise"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/site/view"
	"permplay/wasm/wire"
)

func init() { define("fixes", (*fixesRequest).form, (*fixesDialog).form, (*Service).fixes) }

// fixesRequest has either the offer of a "fix" button, or the verdict to want for the selected call.
type fixesRequest struct {
	situation
	offer *int
	want  string
	// calls, if given, holds a call to take in place of the selected one, as it fares in mode.
	calls []scenario.Call
	mode  scenario.Mode
}

func (r *fixesRequest) form() wire.Form {
	return wire.Object{
		"offer?": wire.Pointer(&r.offer, wire.Int), "want?": wire.String(&r.want), "calls?": callsForm(&r.calls), "mode?": wire.String(&r.mode),
	}.With(r.situation.form())
}

type fixesDialog struct {
	title string
	html  view.HTML
	// after is the scenario as each fix leaves it. Only its settings files are sent.
	after []*scenario.Scenario
	needs []hook.Run
}

func (d *fixesDialog) form() wire.Form {
	files := func(s **scenario.Scenario) wire.Form {
		return wire.Custom(s, `Scenario["settings"]`, jsontree.Object, nil, func(s *scenario.Scenario) *jsontree.Value { return view.Editable(s).Get("settings") })
	}
	return wire.Object{"title": wire.String(&d.title), "html": wire.String(&d.html), "settings": wire.List(&d.after, files), "needs": needsForm(&d.needs)}
}

func (s *Service) fixes(r fixesRequest) (fixesDialog, error) {
	a := s.advice
	selected, err := a.follow(r.situation)
	if err != nil {
		return fixesDialog{}, err
	}
	a.Renderer = s.renderer
	var fixes []advise.Fix
	var opening, closing view.HTML
	var title string
	var needs []hook.Run
	aim := -1
	mend := func(policy *engine.Policy, call scenario.Call) {
		now, remedy := policy.Decide(call, r.outcomes), advise.Remedies(policy, call, scenario.Decision(r.want), r.outcomes)
		title, fixes, needs = "advice.want."+r.want, slices.Concat(remedy.Fixes, remedy.Rewrites), now.Needs
		opening, closing = a.Remedy(remedy, now)
	}
	switch want, offer := r.want, r.offer; {
	case want != "" && len(r.calls) > 0:
		inMode := a.policy.Scenario.Clone()
		inMode.Mode = r.mode
		mend(a.policy.With(inMode), r.calls[0])
	case want != "" && selected != nil:
		aim = r.selected
		mend(a.atSelected(r.situation), a.policy.Scenario.Calls[aim])
	case want == "" && offer != nil && *offer >= 0 && *offer < len(a.Offers):
		fixes = a.Offers[*offer : *offer+1]
		title = fixes[0].Code
	default:
		return fixesDialog{}, s.refuse("advice.stale")
	}
	var previews []advise.Preview
	dialog := fixesDialog{title: a.Words.Text(title), needs: needs}
	for _, fix := range fixes {
		preview := fix.Preview(a.policy, r.outcomes)
		previews, dialog.needs = append(previews, preview), append(dialog.needs, preview.Needs...)
		dialog.after = append(dialog.after, preview.After.Scenario)
	}
	dialog.html = opening + a.Fixes(a.policy.Scenario, fixes, previews, aim) + closing
	return dialog, nil
}
