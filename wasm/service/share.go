package service

import (
	"permplay/engine"
	"permplay/engine/link"
	"permplay/engine/mask"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/wasm/wire"
)

func init() {
	define("mask", wire.Key("scenario", scenarioForm), (*masked).form, (*Service).mask)
	define("pack", (*packing).form, (*packed).form, (*Service).pack)
}

// maxMaskings bounds the list in the preview. The preview of the whole text shows the rest.
const maxMaskings = 200

// masked is a scenario that is fit to share. Its count may be more than are listed.
type masked struct {
	scenario *scenario.Scenario
	count    int
	maskings []masking
}

func (m *masked) form() wire.Form {
	return wire.Object{"scenario": scenarioForm(&m.scenario), "count": wire.Int(&m.count), "maskings": wire.List(&m.maskings, (*masking).form)}
}

// masking is a line of the preview. Its kind is a catalogue key.
type masking struct{ placeholder, kind, place, name, original string }

func (m *masking) form() wire.Form {
	return wire.Named("Masking", wire.Object{
		"placeholder": wire.String(&m.placeholder), "kind": wire.String(&m.kind), "place": wire.String(&m.place),
		"name": wire.String(&m.name), "original": wire.String(&m.original),
	})
}

func (s *Service) mask(read *scenario.Scenario) (masked, error) {
	safe, maskings := mask.Scenario(read)
	answer := masked{scenario: safe, count: len(maskings)}
	for _, m := range maskings[:min(len(maskings), maxMaskings)] {
		answer.maskings = append(answer.maskings,
			masking{m.Placeholder, string(m.Kind), s.renderer.Words.MaskedAt(m), wording.Clip(m.Name, 60), wording.OneLine(wording.Clip(m.Original, 60))})
	}
	return answer, nil
}

// packing is a scenario as it is to leave, with the address of the page that opens it and the sender's
// own verdicts. With unstamped, as for a puzzle, no verdict is recorded.
type packing struct {
	subject
	page      string
	own       []scenario.Decision
	unstamped bool
}

func (p *packing) form() wire.Form {
	return wire.Object{"page": wire.String(&p.page), "own": wire.List(&p.own, decisionForm), "unstamped?": wire.Bool(&p.unstamped)}.With(p.subject.form())
}

// packed is every form of a scenario, and the calls whose verdict is not the sender's.
type packed struct {
	link, fragment, file, markdown, test string
	long                                 bool
	changes                              [][]string // the call, its own verdict and its shared one, in words
}

func (p *packed) form() wire.Form {
	return wire.Object{
		"link": wire.String(&p.link), "fragment": wire.String(&p.fragment), "long": wire.Bool(&p.long),
		"file": wire.String(&p.file), "markdown": wire.String(&p.markdown), "test": wire.String(&p.test),
		"changes": wire.List(&p.changes, func(words *[]string) wire.Form { return wire.List(words, wire.String) }),
	}
}

func (s *Service) pack(r packing) (packed, error) {
	b, words := s.decided(r.subject), s.renderer.Words
	leaving := link.Stamp(b.Scenario, engine.Version, b.Verdicts())
	if r.unstamped {
		leaving = link.Unstamp(leaving)
	}
	fragment, err := link.Encode(leaving)
	if err != nil {
		return packed{}, err
	}
	var changes [][]string
	for _, c := range link.Changes(link.Stamp(b.Scenario, "", r.own), b.Verdicts()) {
		changes = append(changes, []string{wording.Clip(wording.CallLine(b.Scenario.Calls[c.Call]), 80), words.Verdict(c.Was), words.Verdict(c.Now)})
	}
	address := r.page + "#" + fragment
	return packed{
		link: address, fragment: fragment, long: len(address) > link.ChatLimit, changes: changes,
		file:     leaving.JSON().Indented() + "\n",
		markdown: words.Report(b.Policy, b.Results, address),
		test:     mask.AsTest(b.Scenario, r.own).JSON().Indented() + "\n",
	}, nil
}
