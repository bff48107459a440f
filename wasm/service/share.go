package service

import (
	"slices"
	"strings"

	"permplay/engine"
	"permplay/engine/link"
	"permplay/engine/mask"
	"permplay/engine/puzzle"
	"permplay/engine/scenario"
	"permplay/engine/wording"
	"permplay/wasm/wire"
)

func init() {
	define("mask", (*unmasked).form, (*masked).form, (*Service).mask)
	define("pack", (*packing).form, (*packed).form, (*Service).pack)
}

// maxMaskings bounds the list in the preview. The preview of the whole text shows the rest.
const maxMaskings = 200

// unmasked is a scenario that is to leave, and the placeholders whose values are to leave as they are.
// An edit puzzle comes with its solution, which stays here but is masked along with it.
type unmasked struct {
	scenario, solution *scenario.Scenario
	revealed           []string
}

func (u *unmasked) form() wire.Form {
	return wire.Object{"scenario": wire.Scenario(&u.scenario), "solution?": wire.Scenario(&u.solution), "revealed?": wire.List(&u.revealed, wire.String)}
}

// masked is a scenario that is fit to share, with a masking for each value. Its count may be more than are listed.
type masked struct {
	scenario, solution *scenario.Scenario
	count              int
	maskings           []masking
}

func (m *masked) form() wire.Form {
	return wire.Object{
		"scenario": wire.Scenario(&m.scenario), "solution?": wire.Scenario(&m.solution),
		"count": wire.Int(&m.count), "maskings": wire.List(&m.maskings, (*masking).form),
	}
}

// masking is a line of the preview. Its kind is a catalogue key.
type masking struct{ placeholder, kind, place, name, original string }

func (m *masking) form() wire.Form {
	return wire.Named("Masking", wire.Object{
		"placeholder": wire.String(&m.placeholder), "kind": wire.String(&m.kind), "place": wire.String(&m.place),
		"name": wire.String(&m.name), "original": wire.String(&m.original),
	})
}

func (s *Service) mask(r unmasked) (masked, error) {
	versions := []*scenario.Scenario{r.scenario}
	if r.solution != nil {
		versions = append(versions, r.solution)
	}
	versions, maskings := mask.Together(versions, r.revealed...)
	answer := masked{scenario: versions[0]}
	if maskings = mask.Distinct(maskings); r.solution != nil {
		leaving := answer.scenario.JSON().Compact()
		answer.solution, maskings = versions[1], slices.DeleteFunc(maskings, func(m mask.Masking) bool {
			return !strings.Contains(leaving, m.Placeholder) && !slices.Contains(r.revealed, m.Placeholder)
		})
	}
	answer.count = len(maskings)
	for _, m := range maskings[:min(len(maskings), maxMaskings)] {
		answer.maskings = append(answer.maskings,
			masking{m.Placeholder, string(m.Kind), s.renderer.Words.MaskedAt(m), wording.Clip(m.Name, 60), wording.OneLine(wording.Clip(m.Original, 60))})
	}
	return answer, nil
}

// packing is a scenario as it is to leave, with the address of the page that opens it and the sender's
// own verdicts. A puzzle records no verdict, since that is its answer.
type packing struct {
	subject
	page string
	own  []scenario.Decision
}

func (p *packing) form() wire.Form {
	return wire.Object{"page": wire.String(&p.page), "own": wire.List(&p.own, decisionForm)}.With(p.subject.form())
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
	if puzzle.Of(b.Scenario) != nil {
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
