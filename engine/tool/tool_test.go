package tool

import "testing"

func TestEveryNameLeadsToItsOwnRow(t *testing.T) {
	for _, row := range All() {
		for _, name := range row.Names() {
			if got := Named(name); got != row {
				t.Errorf("%s leads to %s, not %s", name, got.Name, row.Name)
			}
		}
		if family := Named(row.Family); row.Family != "" && (family.Family != family.Name || row.Subject == "") {
			t.Errorf("%s has the family %s, whose rules cannot judge it", row.Name, row.Family)
		}
	}
}

func TestNamesOutsideTheTable(t *testing.T) {
	for name, want := range map[string]Class{"mcp__github__get_issue": MCP, "mcp__": Unmodelled, "bash": Unmodelled} {
		if got := Named(name); got.Class != want || got.Name != name {
			t.Errorf("%s: got %+v, want class %d", name, got, want)
		}
	}
}
