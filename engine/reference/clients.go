package reference

import (
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

// Recordings returns each of the family's cases under each of its clients.
func (f Family) Recordings() (all []*scenario.Scenario) {
	for _, s := range f.Scenarios {
		all = append(all, ByClient(s)...)
	}
	return all
}

// ByClient returns a case once for each client that it was recorded under, its own first.
//
// The scenario's `observed.clients` names the others, each with its starting mode. A call's
// `observed.clients` holds their answers where these differ.
func ByClient(s *scenario.Scenario) []*scenario.Scenario {
	all := []*scenario.Scenario{s}
	for _, client := range s.Get("observed").Get("clients").Members() {
		other := s.Clone()
		other.Client = scenario.Client(client.Key)
		other.Set("observed", client.Value)
		for i, call := range other.Calls {
			answer := call.Get("observed").Get("clients").Get(client.Key)
			if answer != nil {
				call.Expect = scenario.Decision(answer.Get("expect").Str())
			}
			other.Calls[i] = call.With("observed", jsontree.NewObject().Set("by", answer.Get("by")))
		}
		all = append(all, other)
	}
	return all
}
