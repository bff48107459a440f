// Package mask replaces the secrets in a scenario with placeholders, before it leaves the user's machine.
package mask

import (
	"slices"

	"permplay/engine/scenario"
)

// Masking is one replacement that Mask made. Original is for the sender's preview, and must not be shared.
type Masking struct {
	Kind Kind
	// Field is the scenario's key, such as "settings". Item is a scope, a masked path or a number from 1.
	Field, Item string
	// Line counts from 1 in a settings file or another file, and is 0 elsewhere.
	Line int
	// Name is the key that the value stood under, if it was masked whole.
	Name                  string
	Original, Placeholder string
}

// Scenario returns a copy of the scenario that is fit to share, and what it replaced. Every other byte
// stays, one secret gets one placeholder wherever it stands, and masking again changes nothing.
// The values whose placeholders are named as revealed stay, and the others keep their numbers.
func Scenario(s *scenario.Scenario, revealed ...string) (*scenario.Scenario, []Masking) {
	masked, made := Together([]*scenario.Scenario{s}, revealed...)
	return masked[0], made
}

// Together masks versions of one scenario, such as a puzzle and its solution, as one: a secret that
// any of them shows is masked alike in all, and a file that any of them needs stays in all.
func Together(versions []*scenario.Scenario, revealed ...string) ([]*scenario.Scenario, []Masking) {
	// A placeholder can change how the text around it reads, so masking goes on until it finds nothing.
	const mostRounds = 6
	m := newMasker(versions[0], revealed)
	versions = slices.Clone(versions)
	for ; m.round < mostRounds; m.round++ {
		before := len(m.made)
		m.learn(versions)
		for i, s := range versions {
			versions[i] = m.scenario(s)
		}
		if len(m.made) == before {
			break
		}
	}
	return versions, m.made
}

// Quotes returns a function that masks a rule, a command or a value that is quoted from the scenarios.
// It knows their secrets, and so finds them where nothing announces them.
func Quotes(versions ...*scenario.Scenario) func(string) string {
	m := newMasker(versions[0], nil)
	m.learn(versions)
	for _, s := range versions {
		m.scenario(s)
	}
	whole := slices.DeleteFunc(slices.Clone(m.made), func(made Masking) bool { return made.Kind != CredentialHelper })
	return func(text string) string {
		if at := slices.IndexFunc(whole, func(made Masking) bool { return made.Original == text }); at >= 0 {
			return whole[at].Placeholder
		}
		return m.read(m.read(text, shell), shell) // what stood beside a secret is judged the second time
	}
}

// Distinct returns the first masking of each value.
func Distinct(maskings []Masking) []Masking {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(maskings), func(m Masking) bool {
		repeated := seen[m.Placeholder]
		seen[m.Placeholder] = true
		return repeated
	})
}
