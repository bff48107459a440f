package service

import (
	"strings"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/wasm/wire"
)

func init() {
	define("isScenario", wire.Key("text", wire.String[string]), wire.Bool, func(_ *Service, text string) (bool, error) {
		return isScenario(text), nil
	})
	define("locate", (*sought).form, (*location).form, (*Service).locate)
}

// isScenario tells a scenario's file from settings, which may hold any key, "calls" too.
func isScenario(text string) bool {
	repaired, _ := settings.Repair(text)
	root, err := jsontree.Parse(repaired)
	if err != nil {
		return strings.Contains(text, `"calls"`) && strings.Contains(text, `"tool"`)
	}
	if root.Get("permissions") != nil || root.Get("hooks") != nil {
		calls := root.Get("calls").List()
		return len(calls) > 0 && calls[0].Get("tool") != nil
	}
	return root.Get("calls") != nil
}

type sought struct {
	scenario *scenario.Scenario
	path     string
}

func (r *sought) form() wire.Form {
	return wire.Object{"scenario": scenarioForm(&r.scenario), "path": wire.String(&r.path)}
}

// location is a scope, or else a key of a scenario's files.
type location struct {
	scope scenario.Scope
	key   string
}

func (l *location) form() wire.Form {
	return wire.Object{"scope": wire.String(&l.scope), "key": wire.String(&l.key)}
}

func (*Service) locate(r sought) (l location, _ error) {
	l.scope, l.key = settings.Locate(r.scenario, r.path)
	return l, nil
}
