package advise

import (
	"testing"

	"permplay/engine/scenario"
)

func TestSuggestFolders(t *testing.T) {
	for rules, want := range map[string]Folders{
		`"Bash(git -C /Users/al/code/shop log:*)", "Read(//Users/al/code/shop/**)", "Read(//Users/al/notes/a)"`: {"/Users/al", "/Users/al/code/shop"},
		`"Bash(dir \"C:\\Users\\al\\Desktop\\shop\\src\")"`:                                                     {`C:\Users\al`, `C:\Users\al\Desktop\shop`},
		`"Bash(type C:\\\\Users\\\\al\\\\shop\\\\a.txt)"`:                                                       {`C:\Users\al`, `C:\Users\al\shop`},
		`"Read(//c/Users/al/AppData/Local/**)"`:                                                                 {`C:\Users\al`, ""},
		`"Read(//home/al/.ssh/**)", "Read(//home/al/a.txt)"`:                                                    {"/home/al", ""},
		`"Read(//c/Users/Al de Vries/shop/**)"`:                                                                 {`C:\Users\Al de Vries`, `C:\Users\Al de Vries\shop`},
		`"Bash(cp C:/Users/al ./a)", "Bash(dir C:/Users/al /s)"`:                                                {`C:\Users\al`, ""},
		`"Bash(cp /Users/al src/a)"`:                                                                            {"/Users/al", ""},
		`"Edit(//home/dev/shop/**)"`:                                                                            {"", "/home/dev/shop"},
		`"Edit(//home/dev/project/**)"`:                                                                         {},
		`"Read(//home/*/a)", "Edit(app/home/al/x)", "Bash(/home/linuxbrew/bin/a)", "Bash(curl https://a.test/Users/al)"`: {},
	} {
		if got := SuggestFolders(withRules("allow", rules)); got != want {
			t.Errorf("%s: got %+v, want %+v", rules, got, want)
		}
	}
}

func withRules(list, rules string) *scenario.Scenario {
	return &scenario.Scenario{Settings: map[scenario.Scope]string{scenario.Local: `{"permissions": {"` + list + `": [` + rules + `]}}`}}
}
