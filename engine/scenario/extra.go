package scenario

import (
	"slices"
	"strconv"

	"permplay/engine/jsontree"
)

// Keys that features other than the engine read.
var (
	featureKeys     = []string{"id", "title", "note", "version", "puzzle", "tour", "baseline", "report", "checklist", "observed"}
	featureCallKeys = []string{"note", "quiz", "was", "observed"}
)

// Get returns the value of a key that the engine does not read, or nil.
func (s *Scenario) Get(key string) *jsontree.Value { return jsontree.NewObject(s.Extra...).Get(key) }

// Set gives a value to a key that the engine does not read. A nil value removes the key.
func (s *Scenario) Set(key string, value *jsontree.Value) { s.Extra = replaced(s.Extra, key, value) }

// Get returns the value of a key that the engine does not read, or nil.
func (c Call) Get(key string) *jsontree.Value { return jsontree.NewObject(c.Extra...).Get(key) }

// With returns the call with a value for a key that the engine does not read. Nil removes the key.
func (c Call) With(key string, value *jsontree.Value) Call {
	c.Extra = replaced(c.Extra, key, value)
	return c
}

func replaced(members []jsontree.Member, key string, value *jsontree.Value) []jsontree.Member {
	others := slices.DeleteFunc(slices.Clone(members), func(m jsontree.Member) bool { return m.Key == key })
	return jsontree.NewObject(others...).Set(key, value).Members()
}

// UnknownKeys lists the keys that nothing reads, such as "mdoe" or "calls[2].exepct".
func (s *Scenario) UnknownKeys() []string {
	var unknown []string
	for _, member := range s.Extra {
		if !slices.Contains(featureKeys, member.Key) {
			unknown = append(unknown, member.Key)
		}
	}
	for i, call := range s.Calls {
		for _, member := range call.Extra {
			if !slices.Contains(featureCallKeys, member.Key) {
				unknown = append(unknown, "calls["+strconv.Itoa(i)+"]."+member.Key)
			}
		}
	}
	for i, outcome := range s.HookOutcomes {
		for _, member := range outcome.Extra.Members() {
			unknown = append(unknown, "hookOutcomes["+strconv.Itoa(i)+"]."+member.Key)
		}
	}
	return unknown
}
