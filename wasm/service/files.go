package service

import (
	"permplay/engine/scenario"
	"permplay/engine/settings"
	"permplay/wasm/wire"
)

func init() {
	define("locate", (*sought).form, (*location).form, (*Service).locate)
}

type sought struct {
	scenario *scenario.Scenario
	path     string
}

func (r *sought) form() wire.Form {
	return wire.Object{"scenario": wire.Scenario(&r.scenario), "path": wire.String(&r.path)}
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
