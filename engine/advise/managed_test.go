package advise

import (
	"testing"

	"permplay/engine"
	"permplay/engine/jsontree"
	"permplay/engine/scenario"
)

func TestFixesEditTheManagedFileOnlyByChoice(t *testing.T) {
	for _, chosen := range []bool{false, true} {
		s := &scenario.Scenario{Settings: map[scenario.Scope]string{
			scenario.Managed: `{"allowManagedPermissionRulesOnly": true, "permissions": {"deny": ["Bash(make *)", "Read(/etc/**)"]}}`,
		}}
		s.Set(EditsManaged, jsontree.NewBool(chosen))
		p := engine.Load(s)
		for call, want := range map[string]scenario.Decision{"make test": scenario.Allow, "npm ci": scenario.Deny} {
			fixes := Remedies(p, scenario.Bash(call), want, nil).Fixes
			if len(fixes) > 0 != chosen || chosen && engine.Load(fixes[0].Apply(s)).Decide(scenario.Bash(call), nil).Decision() != want {
				t.Errorf("chosen %v: %s gets the fixes %v", chosen, call, fixes)
			}
		}
		if repair := CheckUp(p)[0].Fix; (repair.Edits != nil) != chosen {
			t.Errorf("chosen %v: the repair is %v", chosen, repair)
		}
	}
}
