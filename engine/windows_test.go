package engine

import (
	"slices"
	"testing"

	"permplay/engine/jsontree"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

func onWindows(list string, rules ...string) *scenario.Scenario {
	s := withRules(list, "")
	s.Home, s.Cwd = Windows.Home, Windows.Cwd
	for scope := range s.Settings {
		s.Settings[scope] = jsontree.NewObject().Set("permissions", jsontree.NewObject().Set(list, jsontree.NewStrings(rules))).Compact()
	}
	return s
}

func TestEveryWindowsSpellingOfARuleCoversEverySpellingOfItsPath(t *testing.T) {
	calls := []scenario.Call{
		scenario.NewCall(tool.Read, `C:\Users\dev\.ssh\id_rsa`), scenario.NewCall(tool.Read, `c:/users/DEV/.ssh/id_rsa`),
		scenario.NewCall(tool.PowerShell, `Get-Content C:\Users\dev\.ssh\id_rsa`), scenario.NewCall(tool.PowerShell, `gc ..\.ssh\id_rsa`),
		scenario.Bash("cat /c/Users/dev/.ssh/id_rsa"), scenario.Bash(`cat 'C:\Users\dev\.ssh\id_rsa'`),
	}
	for _, text := range []string{
		"Read(~/.ssh/**)", `Read(~\.ssh\**)`, "Read(//c/Users/dev/.ssh/**)", "Read(//**/.ssh/**)",
		`Read(C:\Users\dev\.ssh\**)`, `Read(C:\\Users\\dev\\.ssh\\**)`, "Read(c:/users/dev/.ssh/**)",
	} {
		policy := Load(onWindows("deny", text))
		for _, call := range calls {
			result := policy.Decide(call, nil)
			if marked := slices.ContainsFunc(result.Steps, func(s Step) bool { return s.Reason == WindowsDocumented }); result.Decision() != scenario.Deny || !marked {
				t.Errorf("%s, %s: got %s, marked %v", text, call.Subject(), result.Decision(), marked)
			}
		}
		if got := policy.Decide(scenario.NewCall(tool.Read, `C:\Users\dev\project\a`), nil).Decision(); got != scenario.Allow {
			t.Errorf("%s reaches the project: %s", text, got)
		}
	}
}

func TestWindowsFollowsItsDocumentation(t *testing.T) {
	sandboxed := onWindows("allow")
	sandboxed.Settings[scenario.User] = `{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true}}`
	for _, test := range []struct {
		s          *scenario.Scenario
		tool, line string
		want       scenario.Decision
	}{
		{onWindows("allow"), tool.PowerShell, `Get-Content C:\Users\dev\project\a.txt`, scenario.Allow},
		{onWindows("allow"), tool.PowerShell, `Get-Content D:\a.txt`, scenario.Ask},
		{onWindows("allow"), tool.PowerShell, `findstr /s /i TODO *.ts`, scenario.Allow},
		{onWindows("allow"), tool.PowerShell, `Write-Output \\server\share`, scenario.Ask},
		{onWindows("allow"), tool.Bash, `stat '\\server\share'`, scenario.Ask},
		{onWindows("allow"), tool.Bash, `echo //server/share`, scenario.Ask},
		{onWindows("allow", "PowerShell(git *)"), tool.PowerShell, `git commit -m 'say "hi"'`, scenario.Ask},
		{onWindows("allow", "PowerShell"), tool.PowerShell, `Remove-Item C:\Users\dev -Recurse`, scenario.Deny},
		{onWindows("allow", "PowerShell"), tool.PowerShell, `Remove-Item ..\.. -Recurse`, scenario.Deny},
		{onWindows("allow", "PowerShell"), tool.PowerShell, `Remove-Item C:\Users\dev\old -Recurse`, scenario.Allow},
		{onWindows("deny", `Read(\\server\share\**)`), tool.Read, `\\server\share\a`, scenario.Deny},
		{sandboxed, tool.Bash, "make", scenario.Ask},
	} {
		if got := Load(test.s).Decide(scenario.NewCall(test.tool, test.line), nil).Decision(); got != test.want {
			t.Errorf("%s: got %s, want %s", test.line, got, test.want)
		}
	}
}
