package service

import (
	"permplay/engine/block"
	"permplay/engine/scenario"
	"permplay/engine/track"
	"permplay/engine/wording"
	"permplay/wasm/wire"
)

func init() {
	define("readBlock", wire.Key("text", wire.String[string]), (*shownBlock).form, (*Service).readBlock)
	define("export", (*subject).form, (*exported).form, (*Service).export)
}

// shownBlock is what a block in someone's page shows, and whether it compares the modes.
type shownBlock struct {
	scenario *scenario.Scenario
	modes    bool
}

func (b *shownBlock) form() wire.Form {
	return wire.Object{"scenario": wire.Scenario(&b.scenario), "modes": wire.Bool(&b.modes)}
}

func (s *Service) readBlock(text string) (shownBlock, error) {
	b, err := block.Parse(text)
	if err != nil {
		return shownBlock{}, s.refuse("export.badBlock", wording.Clip(err.Error(), 300))
	}
	return shownBlock{b.Scenario, b.InModes != nil}, nil
}

// exported is a scenario's verdicts as a Markdown table, and its selected call's decision as an SVG.
type exported struct{ table, picture string }

func (e *exported) form() wire.Form {
	return wire.Object{"table": wire.String(&e.table), "picture": wire.String(&e.picture)}
}

func (s *Service) export(r subject) (exported, error) {
	w := s.decided(r)
	answer := exported{table: w.Words.Table(w.Results)}
	if selected := w.Selected(); selected != nil {
		answer.picture = track.SVG(w.Words, selected)
	}
	return answer, nil
}
