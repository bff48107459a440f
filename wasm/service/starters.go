package service

import (
	"permplay/engine/link"
	"permplay/engine/scenario"
	"permplay/site/starter"
	"permplay/wasm/wire"
)

func init() {
	define("combineStarters", (*starterChoice).form, (*combined).form, (*Service).combineStarters)
}

// starterChoice holds every starter by name, and the reader's answers.
type starterChoice struct {
	starters   map[string]*scenario.Scenario
	names      []string
	powerShell bool
}

func (c *starterChoice) form() wire.Form {
	return wire.Object{
		"starters": wire.Map(&c.starters, wire.Scenario), "names": wire.List(&c.names, wire.String), "powerShell": wire.Bool(&c.powerShell),
	}
}

// combined is a settings file, its scope, and the fragment of a link that tries it.
type combined struct {
	text, fragment string
	scope          scenario.Scope
}

func (c *combined) form() wire.Form {
	return wire.Object{"text": wire.String(&c.text), "fragment": wire.String(&c.fragment), "scope": wire.String(&c.scope)}
}

func (s *Service) combineStarters(r starterChoice) (combined, error) {
	c := starter.Combine(r.starters, r.names, r.powerShell)
	if c == nil {
		return combined{}, s.refuse("starters.none")
	}
	fragment, err := link.Encode(c.Scenario)
	return combined{c.Text(), fragment, c.Scope}, err
}
