package service

import (
	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/link"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/site/view"
)

// maxMaskings bounds the list in the preview. The preview of the whole text shows the rest.
const maxMaskings = 200

// mask takes {scenario}. It answers with the masked {scenario}, and with {count, maskings} for a preview.
func (s *Service) mask(request *jsontree.Value) (*jsontree.Value, error) {
	read, err := scenario.FromJSON(request.Get("scenario"))
	if err != nil {
		return nil, err
	}
	masked, maskings := mask.Scenario(read)
	listed := jsontree.NewArray()
	for _, m := range maskings[:min(len(maskings), maxMaskings)] {
		listed.Add(jsontree.NewObject().SetString("placeholder", m.Placeholder).SetString("kind", string(m.Kind)).
			SetString("place", s.renderer.Words.MaskedAt(m)).SetString("name", wording.Clip(m.Name, 60)).SetString("original", wording.OneLine(wording.Clip(m.Original, 60))))
	}
	return jsontree.NewObject().Set("scenario", view.Editable(masked)).Set("count", jsontree.NewInt(len(maskings))).Set("maskings", listed), nil
}

// pack takes a scenario (see decided) as it is to leave, the address of the {page} that opens it, and
// the sender's {own} verdicts. It answers with every form of it, and with the calls whose verdict is
// not the sender's. With {unstamped}, as for a puzzle, no verdict is recorded.
func (s *Service) pack(request *jsontree.Value) (*jsontree.Value, error) {
	b, err := s.decided(request)
	if err != nil {
		return nil, err
	}
	leaving := link.Stamp(b.Scenario, engine.Version, b.Verdicts())
	if request.Get("unstamped").True() {
		leaving = link.Unstamp(leaving)
	}
	fragment, err := link.Encode(leaving)
	if err != nil {
		return nil, err
	}
	var own []scenario.Decision
	for _, decision := range request.Get("own").Strings() {
		own = append(own, scenario.Decision(decision))
	}
	changes := jsontree.NewArray()
	for _, change := range link.Changes(link.Stamp(b.Scenario, "", own), b.Verdicts()) {
		changes.Add(jsontree.NewStrings([]string{
			wording.Clip(wording.CallLine(b.Scenario.Calls[change.Call]), 80), s.renderer.Words.Verdict(change.Was), s.renderer.Words.Verdict(change.Now),
		}))
	}
	address := request.Get("page").Str() + "#" + fragment
	return jsontree.NewObject().SetString("link", address).SetString("fragment", fragment).Set("changes", changes).
		Set("long", jsontree.NewBool(len(address) > link.ChatLimit)).
		SetString("file", leaving.JSON().Indented()+"\n").
		SetString("markdown", s.renderer.Words.Report(b.Policy, b.Results, address)).
		SetString("test", mask.AsTest(b.Scenario, own).JSON().Indented()+"\n"), nil
}
