package mask

import (
	"strings"
	"testing"

	"permplay/engine/scenario"
)

func TestHomeInAnOddPlace(t *testing.T) {
	masked, _ := Scenario(&scenario.Scenario{
		Home: "/nfs/staff/jkowalski", Cwd: "/nfs/staff/jkowalski/shop", Calls: []scenario.Call{scenario.Bash("cat /nfs/staff/jkowalski/notes.md")},
	})
	if strings.Contains(masked.JSON().Compact(), "jkowalski") || masked.Cwd != masked.Home+"/shop" || masked.Calls[0].Subject() != "cat "+masked.Home+"/notes.md" {
		t.Error(masked.JSON().Compact())
	}
}
