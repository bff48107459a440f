package service

import (
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/link"
	"permplay/engine/paste"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/engine/wording"
	"permplay/site/view"
	"permplay/wasm/wire"
)

func init() {
	define("judge", (*subject).form, (*verdicts).form, (*Service).judge)
	define("open", wire.Key("text", wire.String[string]), (*opened).form, (*Service).open)
	define("print", wire.Key("scenario", wire.Scenario), wire.String, (*Service).printScenario)
	define("repair", wire.Key("text", wire.String[string]), wire.String, (*Service).repair)
}

// subject is a scenario that no workbench of the page holds, with the outcomes of its hooks.
type subject struct {
	scenario *scenario.Scenario
	options  options
	outcomes hook.Outcomes
}

func (r *subject) form() wire.Form {
	return wire.Object{"scenario": wire.Scenario(&r.scenario), "options?": r.options.form(), "outcomes?": wire.Outcomes(&r.outcomes)}
}

func (r *subject) decide(p *engine.Policy, call scenario.Call) *engine.Result {
	return p.Decide(call, r.outcomes)
}

func (s *Service) decided(r subject) *view.Workbench {
	return view.NewWorkbench(s.renderer, r.scenario, r.options.Options, r.decide)
}

// verdicts holds "" for each call that waits for one of the hook runs in needs.
type verdicts struct {
	decisions []scenario.Decision
	needs     []hook.Run
}

func (v *verdicts) form() wire.Form {
	choices := append(scenario.Decisions(), "")
	soFar := func(p *scenario.Decision) wire.Form { return wire.OneOf(p, choices...) }
	return wire.Object{"decisions": wire.List(&v.decisions, soFar), "needs": needsForm(&v.needs)}
}

func verdictsOf(w *view.Workbench) verdicts {
	v := verdicts{decisions: w.Verdicts()}
	for i := range v.decisions {
		v.needs = append(v.needs, needs(w, i)...)
	}
	return v
}

func (s *Service) judge(r subject) (verdicts, error) { return verdictsOf(s.decided(r)), nil }

// opened is a scenario, and the record of its verdicts if it came with one.
type opened struct{ scenario, shared *scenario.Scenario }

func (o *opened) form() wire.Form {
	return wire.Object{"scenario": wire.Scenario(&o.scenario), "shared?": wire.Scenario(&o.shared)}
}

// open reads a link, or a scenario's JSON.
func (s *Service) open(text string) (opened, error) {
	decode := link.Decode
	if strings.HasPrefix(strings.TrimLeft(text, "\ufeff \t\r\n"), "{") || paste.IsScenario(text) {
		decode = scenario.Parse
	}
	read, err := decode(text)
	if slip := s.renderer.Words.Syntax(text, err); slip != nil {
		return opened{}, refusal(wording.Sentences(slip, wording.Message.Text))
	}
	if err != nil {
		return opened{}, err
	}
	answer := opened{scenario: link.Unstamp(read)}
	if link.StampedVersion(read) != "" {
		answer.shared = &scenario.Scenario{Calls: read.Calls}
		answer.shared.Set("version", read.Get("version"))
	}
	return answer, nil
}

// printScenario answers with the text of a scenario's file.
func (*Service) printScenario(read *scenario.Scenario) (string, error) {
	return read.JSON().Indented() + "\n", nil
}

// repair answers with a settings file mended.
func (*Service) repair(text string) (string, error) {
	repaired, _ := settings.Repair(text)
	return repaired, nil
}
