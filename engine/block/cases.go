package block

import "permplay/engine/scenario"

// Case is one scenario that a block puts before its reader.
type Case struct {
	// ID is the block's name, then the mode or "solution" where there are several cases.
	ID       string
	Scenario *scenario.Scenario
	// Unsolved marks the start of an edit puzzle, whose expectations are a goal and not yet met.
	Unsolved bool
}

// Cases lists the block's scenarios, under a name.
func (b *Block) Cases(name string) []Case {
	if b.Solution != nil {
		return []Case{{name, b.Scenario, true}, {name + "/solution", b.Solution, false}}
	}
	if b.InModes == nil {
		return []Case{{name, b.Scenario, false}}
	}
	var cases []Case
	for _, s := range b.InModes {
		cases = append(cases, Case{name + "/" + string(s.Mode), s, false})
	}
	return cases
}
