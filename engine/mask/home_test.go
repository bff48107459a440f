package mask

import (
	"strings"
	"testing"

	"permplay/engine"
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

func TestUserNameBesideAHyphen(t *testing.T) {
	const home = "/Users/jkowalski"
	for _, project := range []string{"jkowalski/shop", "jkowalski-shop", "shop-jkowalski"} {
		memory := home + "/.claude/projects/" + dashed(home+"/code/"+project) + "/memory/a.md"
		s := &scenario.Scenario{
			Home: home, Cwd: home + "/code/" + project,
			AllowedTools: []string{"Read(//tmp/pytest-of-jkowalski/**)", "Bash(jkowalski-deploy *)", "mcp__db-jkowalski", "WebFetch(domain:jkowalski-blog.example.com)"},
			Calls: []scenario.Call{
				scenario.NewCall("Read", memory), scenario.NewCall("Read", "/tmp/pytest-of-jkowalski/a.txt"), scenario.Bash("jkowalski-deploy now"),
				scenario.NewCall("mcp__db-jkowalski__query", ""), scenario.NewCall("WebFetch", "https://jkowalski-blog.example.com/a"),
			},
		}
		masked, _ := Scenario(s)
		text := masked.JSON().Compact()
		if again, _ := Scenario(masked); strings.Contains(text, "jkowalski") || again.JSON().Compact() != text {
			t.Errorf("masked as %s, and again as %s", text, again.JSON().Compact())
		}
		for _, version := range []*scenario.Scenario{s, masked} {
			for _, call := range version.Calls {
				if got := engine.Load(version).Decide(call, nil).Decision(); got != scenario.Allow {
					t.Errorf("in %s, %s %s gets %s", version.Cwd, call.Tool, call.Subject(), got)
				}
			}
		}
	}
}
