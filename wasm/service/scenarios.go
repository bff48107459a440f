package service

import (
	"strings"

	"permplay/engine"
	"permplay/engine/hook"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/site/view"
)

// decided takes {scenario, options, outcomes}, and returns a workbench that no page holds.
func (s *Service) decided(request *jsontree.Value) (*view.Workbench, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, err
	}
	return view.NewWorkbench(s.renderer, read, view.ReadOptions(request.Get("options")), decider(request)), nil
}

// decider decides calls with a request's hook {outcomes}.
func decider(request *jsontree.Value) func(*engine.Policy, scenario.Call) *engine.Result {
	outcomes := hook.ReadOutcomes(request.Get("outcomes"))
	return func(p *engine.Policy, call scenario.Call) *engine.Result { return p.Decide(call, outcomes) }
}

// judge answers with the verdicts of any scenario (see decided).
func (s *Service) judge(request *jsontree.Value) (*jsontree.Value, error) {
	w, err := s.decided(request)
	if err != nil {
		return nil, err
	}
	return verdicts(w), nil
}

// open takes {text}: a link, or a scenario's JSON. It answers with {scenario} as editors hold it,
// and, if that recorded its verdicts, with the record in {shared}.
func (s *Service) open(request *jsontree.Value) (*jsontree.Value, error) {
	text, read := request.Get("text").Str(), link.Decode
	if strings.HasPrefix(strings.TrimLeft(text, "\ufeff \t\r\n"), "{") {
		read = scenario.Parse
	}
	opened, err := read(text)
	if err != nil {
		return nil, err
	}
	answer := jsontree.NewObject().Set("scenario", view.Editable(link.Unstamp(opened)))
	if link.StampedVersion(opened) != "" {
		record := &scenario.Scenario{Calls: opened.Calls}
		record.Set("version", opened.Get("version"))
		answer.Set("shared", record.JSON())
	}
	return answer, nil
}

// printScenario takes {scenario}, and answers with the text of its file.
func (s *Service) printScenario(request *jsontree.Value) (*jsontree.Value, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, err
	}
	return jsontree.NewString(read.JSON().Indented() + "\n"), nil
}

// repair takes {text}, and answers with that settings file mended.
func (s *Service) repair(request *jsontree.Value) (*jsontree.Value, error) {
	repaired, _ := settings.Repair(request.Get("text").Str())
	return jsontree.NewString(repaired), nil
}
