// Package starter combines starter policies into one settings file. Each starter is an example of the
// site, with its file in the scope that it is meant for. It is small enough for the WebAssembly.
package starter

import (
	"slices"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/settings"
)

// PowerShell ends the name of the starter that holds another's rules for that shell.
const PowerShell = "-powershell"

// Combination is one settings file, and a scenario that tries it on the starters' calls.
type Combination struct {
	Scope    scenario.Scope
	Scenario *scenario.Scenario
}

// Text returns the file.
func (c *Combination) Text() string { return c.Scenario.Settings[c.Scope] }

// Combine merges the named starters, or returns nil if there are none. One that is not for a
// project says where the file goes, and how the session starts.
func Combine(starters map[string]*scenario.Scenario, names []string, powerShell bool) *Combination {
	var parts []*scenario.Scenario
	for _, name := range names {
		if part := starters[name]; part != nil {
			parts = append(parts, part)
		}
	}
	if parts == nil {
		return nil
	}
	lead := parts[0]
	for _, part := range parts {
		if scopeOf(part) != scenario.Project {
			lead = part
		}
	}
	for _, name := range names {
		if part := starters[name+PowerShell]; powerShell && part != nil {
			parts = append(parts, part)
		}
	}
	c := &Combination{scopeOf(lead), lead.Clone()}
	c.Scenario.Settings, c.Scenario.Calls = map[scenario.Scope]string{c.Scope: merged(lead, parts).Indented() + "\n"}, nil
	for _, part := range parts {
		for _, call := range part.Calls {
			if !slices.ContainsFunc(c.Scenario.Calls, func(other scenario.Call) bool { return other.Tool == call.Tool && other.Subject() == call.Subject() }) {
				c.Scenario.Calls = append(c.Scenario.Calls, scenario.Call{Tool: call.Tool, Input: call.Input})
			}
		}
	}
	return c
}

// scopeOf returns a starter's highest scope. Any lower file only shows what it holds against.
func scopeOf(s *scenario.Scenario) scenario.Scope {
	for _, scope := range scenario.Scopes() {
		if s.Settings[scope] != "" {
			return scope
		}
	}
	return scenario.Project
}

func fileOf(s *scenario.Scenario) *jsontree.Value {
	file, _ := jsontree.Parse(s.Settings[scopeOf(s)]) // the site's tests hold each starter to the check-up
	return file
}

// merged returns the lead's file with the rules of all parts. A rule stands once, in the strictest list that has it.
func merged(lead *scenario.Scenario, parts []*scenario.Scenario) *jsontree.Value {
	lists, taken := map[string][]string{}, map[string]bool{}
	for _, list := range settings.Lists() {
		for _, part := range parts {
			for _, rule := range fileOf(part).Get("permissions").Get(string(list)).Strings() {
				if !taken[rule] {
					taken[rule], lists[string(list)] = true, append(lists[string(list)], rule)
				}
			}
		}
	}
	file, permissions := jsontree.NewObject(fileOf(lead).Members()...), jsontree.NewObject()
	for _, member := range file.Get("permissions").Members() {
		if member.Value.Kind() != jsontree.Array {
			permissions.Set(member.Key, member.Value)
		}
	}
	for _, list := range slices.Backward(settings.Lists()) {
		if rules := lists[string(list)]; rules != nil {
			permissions.Set(string(list), jsontree.NewStrings(rules))
		}
	}
	return file.Set("permissions", permissions)
}
